// Holds both C layers against plain loops.
//
//   harness [PREFIX...]   runs the cases whose names start with a prefix, or all
//   harness --list        names the cases
#include <stdio.h>
#include <string.h>

#include "cases/cases.h"

#define FOR(kind) (1u << (kind))
#define FOR_ALL (FOR(KINDS) - 1)

static const struct {
  const char *name;
  void (*run)(Kind);
  unsigned kinds;
} GROUPS[] = {
    {"fields/spinor", test_spinor_fields, FOR(WILSON) | FOR(STAGGERED)},
    {"fields/gauge", test_gauge_fields, FOR(WILSON)},
    {"fields/clover", test_clover_fields, FOR(CLOVER)},
    {"local/gamma", test_gamma, FOR(WILSON) | FOR(DOMAIN_WALL)},
    {"local/term", test_local_term, FOR(CLOVER) | FOR(TWISTED) | FOR(DOUBLET) | FOR(TWISTED_CLOVER)},
    {"local/contraction", test_contraction, FOR(WILSON)},
    {"hop", test_hop, FOR_ALL},
    {"hop/variants", test_laplace_variants, FOR(LAPLACE)},
    {"matrix", test_matrix, FOR_ALL},
    {"halos", test_halos, FOR_ALL},
    {"symmetries", test_symmetries, FOR_ALL},
    {"solve", test_solve, FOR_ALL},
    {"solve/shifts", test_shifts, FOR(CLOVER) | FOR(HISQ)},
    {"solve/methods", test_methods, FOR(CLOVER)},
    {"errors/handles", test_handles, FOR(CLOVER)},
    {"errors/stale", test_stale_clover, FOR(CLOVER)},
    {"errors/refusals", test_refusals, FOR(CLOVER)},
    {"errors/handler", test_error_handler, FOR(WILSON)},
    {"threads", test_threads, FOR(CLOVER)},
};

static bool is_selected(const char *name, char **prefixes) {
  if (!*prefixes) return true;
  for (; *prefixes; prefixes++)
    if (strncmp(name, *prefixes, strlen(*prefixes)) == 0) return true;
  return false;
}

int main(int argc, char **argv) {
  bool list = argc == 2 && strcmp(argv[1], "--list") == 0;
  int passed = 0;
  start_ranks();
  for (int group = 0; group < COUNT(GROUPS); group++)
    for (Kind kind = 0; kind < KINDS; kind++) {
      char name[80];
      snprintf(name, sizeof name, "%s/%s/", GROUPS[group].name, KIND_NAMES[kind]);
      if (!(GROUPS[group].kinds & FOR(kind))) continue;
      if (list) puts(name);
      if (!is_selected(name, argv + 1)) continue;
      begin_case(name);
      start_library();
      GROUPS[group].run(kind);
      endQuda();
      end_case();
      passed++;
    }
  if (!list && this_rank() == 0) printf("%d cases passed\n", passed);
  stop_ranks();
  return !list && !passed;
}
