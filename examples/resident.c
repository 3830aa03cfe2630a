// Applies 1 - kappa^2 D_eo D_oe to a constant field on unit links, where D is 8.
#include <dslash_quda.h>
#include <math.h>
#include <stdlib.h>

enum { SITES = 8 * 8 * 8 * 8 };
static double _Complex links[4 * SITES][3][3], data[12 * SITES / 2];

static void check(qudaError_t status) {
  if (status == QUDA_SUCCESS) return;
  fprintf(stderr, "%s\n", lastErrorCuda());
  exit(1);
}

int main(void) {
  for (int i = 0; i < 4 * SITES; i++) links[i][0][0] = links[i][1][1] = links[i][2][2] = 1;
  for (int i = 0; i < 12 * SITES / 2; i++) data[i] = 1;
  QudaGaugeParam g = newQudaGaugeParam();
  g.X[0] = g.X[1] = g.X[2] = g.X[3] = 8, g.anisotropy = 1, g.t_boundary = QUDA_PERIODIC_T;
  g.type = QUDA_WILSON_LINKS, g.gauge_order = QUDA_MILC_GAUGE_ORDER, g.reconstruct = QUDA_RECONSTRUCT_12;
  g.cpu_prec = g.cuda_prec = QUDA_DOUBLE_PRECISION;
  const QudaSpinorParam shape = {.X = {8, 8, 8, 8}, .nSpin = 4, .Ls = 1, .batch = 1,
                                 .site_subset = QUDA_PARITY_SITE_SUBSET, .precision = QUDA_SINGLE_PRECISION};
  const double kappa = 0.1;

  QudaGaugeField *gauge;
  QudaSpinorField *even, *odd;
  initQuda(-1);
  check(createGaugeCuda(&gauge, links, &g));
  check(createSpinorCuda(&even, &shape));
  check(createSpinorCuda(&odd, &shape));
  check(uploadSpinorCuda(even, 0, data, NULL));
  check(wilsonDslashCuda(odd, gauge, even, QUDA_ODD_PARITY, 0, NULL, 0, NULL));
  check(wilsonDslashCuda(even, gauge, odd, QUDA_EVEN_PARITY, 0, even, -kappa * kappa, NULL));
  check(downloadSpinorCuda(data, even, 0, NULL));
  endQuda(); // frees the fields

  printf("1 - 64 kappa^2 = %f\n", (double)data[0]);
  return fabs((double)data[0] - 0.36) < 1e-6 ? 0 : 1;
}
