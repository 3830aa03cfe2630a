#include <mpi.h>
#include <quda.h>
#include <stdio.h>
#include <stdlib.h>

#include "../support/check.h"
#include "../support/field.h"
#include "../support/ranks.h"

static int grid[4];

// x runs fastest, unlike in the library's own map.
static int rank_at(const int *position, void *data) {
  const int *ranks = data;
  return position[0] + ranks[0] * (position[1] + ranks[1] * (position[2] + ranks[2] * position[3]));
}

void start_ranks(void) {
  const char *text = getenv("GRID");
  CHECK(text && sscanf(text, "%d %d %d %d", grid, grid + 1, grid + 2, grid + 3) == 4);
  MPI_Init(NULL, NULL);
  int position[4];
  for (int mu = 0, rest = this_rank(); mu < 4; rest /= grid[mu++]) position[mu] = rest % grid[mu];
  set_lattice(LOCAL_EXTENTS, grid, position);
}

void stop_ranks(void) { MPI_Finalize(); }

int this_rank(void) {
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

void start_library(void) {
  initCommsGridQuda(4, grid, rank_at, grid);
  initQuda(-1);
}

void sum_over_ranks(double *values, int count) {
  MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}
