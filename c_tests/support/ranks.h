// The processes that share the lattice: ranks/one.c stands for one, ranks/mpi.c for several.
#pragma once

#include <stdbool.h>

// One block's extents. A single size keeps the number of run-time compilations down.
#define LOCAL_EXTENTS ((const int[4]){6, 4, 4, 8})

// Sets `lattice`. With MPI, $GRID gives the ranks along x, y, z and t, as in "1 1 2 2".
void start_ranks(void);
void stop_ranks(void);
int this_rank(void);
// Initialises the library on those ranks.
void start_library(void);
void sum_over_ranks(double *values, int count);
