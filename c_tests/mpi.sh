#!/bin/bash
# Runs the MPI tests on this machine's cores: mpi.sh FOLDER_OF_PROGRAMS MPIRUN...
set -euo pipefail
programs=$1
mpirun=("${@:2}")
export QUDA_BACKEND=${QUDA_BACKEND:-host} RAYON_NUM_THREADS=1
# Open MPI 4 and 5 need leave to start more ranks than there are cores.
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_mpi_yield_when_idle=1

# on RANKS GRID PROGRAM ARGUMENT...
on() {
  echo "$1 ranks as $2: ${*:3}" >&2
  GRID=$2 timeout 600 "${mpirun[@]}" -n "$1" "$programs/$3" "${@:4}"
}

# ends_with MESSAGE RANKS GRID SCENARIO: the job fails with that message, and not by the timeout.
ends_with() {
  local output status=0
  output=$(on "$2" "$3" mpi_scenarios "$4" 2>&1) || status=$?
  if [[ $status == 0 || $status == 124 || $output != *"QUDA ERROR"*"$1"* ]]; then
    printf '%s\nstatus %d, where an error naming "%s" was due\n' "$output" "$status" "$1"
    return 1
  fi
}

for grid in "2 1 1 1" "1 2 1 1" "1 1 2 1"; do
  on 2 "$grid" mpi_harness halos fields/gauge fields/clover
  on 2 "$grid" mpi_scenarios compare
done
on 2 "1 1 1 2" mpi_harness fields local hop matrix halos symmetries solve
on 2 "1 1 1 2" mpi_scenarios compare
# Among four ranks in a row, the two neighbours differ.
for grid in "4 1 1 1" "1 4 1 1" "1 1 4 1" "1 1 1 4"; do
  on 4 "$grid" mpi_harness halos/clover halos/hisq
done
for grid in "2 2 1 1" "1 1 2 2"; do
  on 4 "$grid" mpi_harness halos fields/gauge fields/clover
  on 4 "$grid" mpi_scenarios compare
  on 4 "$grid" mpi_scenarios gauge-file
done
on 4 "1 2 1 2" mpi_scenarios default-map
on 4 "2 1 2 1" mpi_scenarios fortran-map
on 2 "1 2 1 1" mpi_scenarios refuse

ends_with "null" 4 "1 1 2 2" fatal
ends_with "even" 2 "1 1 1 2" odd-extent
ends_with "differ" 2 "1 1 1 2" unequal-blocks
ends_with "communicator has 2" 2 "1 1 2 2" start
ends_with "communicator has 2" 2 "1 1 1 2" no-grid
ends_with "rank map" 2 "1 1 1 2" bad-map
echo "the MPI tests passed"
