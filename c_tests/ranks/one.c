#include <quda.h>

#include "../support/field.h"
#include "../support/ranks.h"

void start_ranks(void) { set_lattice(LOCAL_EXTENTS, (const int[4]){1, 1, 1, 1}, (const int[4]){0}); }

void stop_ranks(void) {}

int this_rank(void) { return 0; }

void start_library(void) { initQuda(-1); }

void sum_over_ranks(double *values, int count) { (void)values, (void)count; }
