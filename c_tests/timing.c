// Times calls as a C program makes them, by the wall clock: timing [X Y Z T]
#define _POSIX_C_SOURCE 200809L
#include <dslash_quda.h>
#include <quda_milc_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/check.h"
#include "support/field.h"

// Fields repeat after PERIOD entries: a prime, so that no shift maps them to themselves.
enum { PERIOD = 16381, BATCHES = 3, KERNEL_CALLS = 20, SHIFTS = 10, MILC_DOUBLE = 2, MILC_HALF = 2 };
static const double KAPPA = 0.13, MASS = 0.05, TOLERANCE = 1e-10;

static int extents[4] = {32, 32, 32, 64};
static size_t sites;

static double now(void) {
  struct timespec time;
  OK(synchronizeCuda());
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

// Prints the time of one call: the best of a few batches, of which the first compiles.
#define TIME(name, kind, calls, ...)                          \
  do {                                                        \
    double best = 1e9;                                        \
    for (int batch = 0; batch <= BATCHES; batch++) {          \
      double start = now();                                   \
      for (int call = 0; call < (calls); call++) __VA_ARGS__; \
      double each = (now() - start) / (calls);                \
      if (each < best) best = each;                           \
    }                                                         \
    printf("%-24s%-8s%12.1f us\n", name, kind, 1e6 * best);   \
  } while (0)

static Complex *noise_array(size_t count) {
  Complex *array = malloc(count * sizeof *array);
  for (size_t i = 0; i < count; i++) array[i] = i < PERIOD ? noise() : array[i - PERIOD];
  return array;
}

static QudaGaugeField *resident_links(const Link *links, QudaPrecision precision) {
  QudaGaugeParam g = newQudaGaugeParam();
  g.type = QUDA_WILSON_LINKS, g.gauge_order = QUDA_MILC_GAUGE_ORDER, g.reconstruct = QUDA_RECONSTRUCT_12;
  g.anisotropy = 1, g.t_boundary = QUDA_PERIODIC_T, g.cpu_prec = QUDA_DOUBLE_PRECISION, g.cuda_prec = precision;
  memcpy(g.X, extents, sizeof extents);
  QudaGaugeField *gauge;
  OK(createGaugeCuda(&gauge, links, &g));
  return gauge;
}

static void time_resident(const Link *links, const Complex *source, QudaPrecision precision, const char *kind) {
  QudaSpinorParam shape = {.nSpin = 4, .Ls = 1, .batch = 1, .site_subset = QUDA_PARITY_SITE_SUBSET, .precision = precision};
  memcpy(shape.X, extents, sizeof extents);
  QudaGaugeField *gauge = resident_links(links, precision);
  QudaCloverField *clover;
  QudaSpinorField *in, *out;
  OK(computeCloverCuda(&clover, gauge, KAPPA, precision));
  OK(createSpinorCuda(&in, &shape));
  OK(createSpinorCuda(&out, &shape));
  OK(uploadSpinorCuda(in, 0, source, NULL));
  const QudaParity even = QUDA_EVEN_PARITY;
  TIME("wilsonDslashCuda", kind, KERNEL_CALLS, OK(wilsonDslashCuda(out, gauge, in, even, 0, NULL, 0, NULL)));
  TIME("cloverDslashCuda", kind, KERNEL_CALLS, OK(cloverDslashCuda(out, gauge, clover, in, even, 0, NULL, 0, NULL)));
  TIME("ApplyClover", kind, KERNEL_CALLS, OK(ApplyClover(out, in, clover, 0, even)));
  TIME("ApplyGamma", kind, KERNEL_CALLS, OK(ApplyGamma(out, in, 4)));
  OK(destroySpinorCuda(in));
  OK(destroySpinorCuda(out));
  OK(destroyCloverCuda(clover));
  OK(destroyGaugeCuda(gauge));
}

static void time_milc_clover(const Link *links, Complex *source) {
  const QudaCloverLayout packed = {QUDA_DOUBLE_PRECISION, QUDA_PACKED_CLOVER_ORDER};
  const QudaInvertArgs_t args = {.max_iter = 5000, .mixed_precision = MILC_HALF, .solver_type = QUDA_BICGSTAB_INVERTER};
  Complex *term = malloc(36 * sites * sizeof *term), *x = noise_array(12 * sites);
  QudaGaugeField *gauge = resident_links(links, QUDA_DOUBLE_PRECISION);
  QudaCloverField *clover;
  OK(computeCloverCuda(&clover, gauge, KAPPA, QUDA_DOUBLE_PRECISION));
  OK(downloadCloverCuda(term, clover, 0, &packed));
  OK(destroyCloverCuda(clover));
  OK(destroyGaugeCuda(gauge));
  double plain, fermilab;
  int iterations = 0;
  TIME("qudaCloverInvert", "mixed", 1,
       qudaCloverInvert(MILC_DOUBLE, MILC_DOUBLE, KAPPA, KAPPA, args, TOLERANCE, 0, links, term, NULL, source, x, &plain, &fermilab,
                        &iterations));
  printf("  %d iterations\n", iterations);
  free(term), free(x);
}

static void time_milc_staggered(Link *links, Complex *source) {
  const double asqtad[6] = {5.0 / 8, -1.0 / 24, 1.0 / 16, 1.0 / 64, 1.0 / 384, -1.0 / 16};
  const QudaInvertArgs_t args = {.max_iter = 5000, .evenodd = QUDA_EVEN_PARITY, .mixed_precision = MILC_HALF};
  Link *fat = malloc(4 * sites * sizeof *fat), *lng = malloc(4 * sites * sizeof *lng);
  double offsets[SHIFTS], targets[SHIFTS], no_targets[SHIFTS] = {0}, plain[SHIFTS], fermilab[SHIFTS];
  void *x[SHIFTS];
  for (int i = 0; i < SHIFTS; i++) offsets[i] = 4 * MASS * MASS * (1 << i), targets[i] = TOLERANCE, x[i] = noise_array(3 * sites);
  int iterations = 0;

  TIME("qudaLoadKSLink", "double", 1, qudaLoadKSLink(MILC_DOUBLE, (QudaFatLinkArgs_t){0}, asqtad, links, fat, lng));
  TIME("qudaDslash", "double", 1, qudaDslash(MILC_DOUBLE, MILC_DOUBLE, args, fat, lng, source, x[0], &iterations));
  // Each batch has another source, so the last solution is no better a guess than zero.
  TIME("qudaInvert", "mixed", 1,
       qudaInvert(MILC_DOUBLE, MILC_DOUBLE, MASS, args, TOLERANCE, 0, fat, lng, source + batch, x[0], plain, fermilab, &iterations));
  printf("  %d iterations\n", iterations);
  TIME("qudaMultishiftInvert", "mixed", 1,
       qudaMultishiftInvert(MILC_DOUBLE, MILC_DOUBLE, SHIFTS, offsets, args, targets, no_targets, fat, lng, source, x, plain,
                            fermilab, &iterations));
  printf("  %d iterations\n", iterations);
  for (int i = 0; i < SHIFTS; i++) free(x[i]);
  free(fat), free(lng);
}

int main(int argc, char **argv) {
  if (argc != 1 && argc != 5) return fputs("usage: timing [X Y Z T]\n", stderr), 2;
  for (int mu = 0; mu < argc - 1; mu++) extents[mu] = atoi(argv[mu + 1]);
  const int one_rank[4] = {1, 1, 1, 1};
  qudaInit((QudaInitArgs_t){.verbosity = QUDA_SILENT, .layout = {.latsize = extents, .machsize = one_rank}});
  sites = (size_t)extents[0] * extents[1] * extents[2] * extents[3];

  Link *links = malloc(4 * sites * sizeof *links);
  for (size_t i = 0; i < 4 * sites; i++) links[i] = i < PERIOD ? random_su3(0.3) : links[i - PERIOD];
  Complex *source = noise_array(12 * sites);
  time_resident(links, source, QUDA_HALF_PRECISION, "half");
  time_resident(links, source, QUDA_SINGLE_PRECISION, "single");
  time_resident(links, source, QUDA_DOUBLE_PRECISION, "double");
  time_milc_clover(links, source);
  time_milc_staggered(links, source);
  free(links), free(source);
  qudaFinalize();
}
