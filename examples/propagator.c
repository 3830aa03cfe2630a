// Solves for a clover propagator from a point source, and prints the pion correlator
// C(t) = sum_x tr S(x, t) S(x, t)^dag with its effective mass.
#include <complex.h>
#include <math.h>
#include <quda.h>
#include <stdlib.h>

enum { L = 8, T = 16, SITES = L * L * L * T, SOURCES = 12 };

// Even sites come first. Within a parity, x runs fastest and t slowest.
static double complex links[SITES][4][3][3], source[SOURCES][SITES][12], propagator[SOURCES][SITES][12];

static int time_of(int site) { return site % (SITES / 2) / (L * L * L / 2); }

static double complex noise(void) { return CMPLX(2.0 * rand() / RAND_MAX - 1, 2.0 * rand() / RAND_MAX - 1); }

// A product of small SU(2) rotations, one for each pair of colours.
static void random_link(double complex u[3][3], double sign) {
  for (int i = 0; i < 3; i++) u[i][i] = sign;
  for (int i = 0; i < 3; i++) {
    double complex a = 1 + 0.25 * noise(), b = 0.25 * noise(), *first = u[i], *second = u[(i + 1) % 3];
    double length = hypot(cabs(a), cabs(b));
    for (int j = 0; j < 3; j++) {
      double complex rotated = (a * first[j] + b * second[j]) / length;
      second[j] = (conj(a) * second[j] - conj(b) * first[j]) / length;
      first[j] = rotated;
    }
  }
}

static void load_links(void) {
  // The links carry the sign of the antiperiodic boundary.
  for (int site = 0; site < SITES; site++)
    for (int mu = 0; mu < 4; mu++) random_link(links[site][mu], mu == 3 && time_of(site) == T - 1 ? -1 : 1);
  QudaGaugeParam param = newQudaGaugeParam();
  for (int mu = 0; mu < 4; mu++) param.X[mu] = mu < 3 ? L : T;
  param.type = QUDA_WILSON_LINKS;
  param.gauge_order = QUDA_MILC_GAUGE_ORDER;
  param.t_boundary = QUDA_ANTI_PERIODIC_T;
  param.anisotropy = 1;
  param.cpu_prec = param.cuda_prec = QUDA_DOUBLE_PRECISION;
  param.reconstruct = QUDA_RECONSTRUCT_12;
  loadGaugeQuda(links, &param);
}

static QudaInvertParam clover_solver(double kappa, double csw) {
  QudaInvertParam param = newQudaInvertParam();
  param.dslash_type = QUDA_CLOVER_WILSON_DSLASH;
  param.kappa = kappa;
  param.clover_coeff = kappa * csw;
  param.compute_clover = param.compute_clover_inverse = 1;
  param.dagger = QUDA_DAG_NO;
  param.mass_normalization = QUDA_KAPPA_NORMALIZATION;
  param.cpu_prec = param.cuda_prec = param.clover_cuda_prec = QUDA_DOUBLE_PRECISION;
  param.dirac_order = QUDA_DIRAC_ORDER;
  param.gamma_basis = QUDA_DEGRAND_ROSSI_GAMMA_BASIS;
  param.solution_type = QUDA_MAT_SOLUTION;
  param.solve_type = QUDA_NORMOP_PC_SOLVE;
  param.matpc_type = QUDA_MATPC_EVEN_EVEN;
  param.inv_type = QUDA_CG_INVERTER;
  param.cuda_prec_sloppy = QUDA_HALF_PRECISION;
  param.tol = 1e-10;
  param.maxiter = 2000;
  param.num_src = param.num_src_per_sub_partition = SOURCES;
  return param;
}

int main(void) {
  initQuda(-1);
  load_links();
  double plaquette[3];
  plaqQuda(plaquette);
  QudaInvertParam param = clover_solver(0.12, 1);
  loadCloverQuda(NULL, NULL, &param);

  void *x[SOURCES], *b[SOURCES];
  for (int i = 0; i < SOURCES; i++) {
    source[i][0][i] = 1;
    x[i] = propagator[i];
    b[i] = source[i];
  }
  invertMultiSrcQuda(x, b, &param);
  endQuda();

  double correlator[T] = {0}, residual = 0;
  for (int i = 0; i < SOURCES; i++) {
    residual = fmax(residual, param.true_res[i]);
    for (int site = 0; site < SITES; site++)
      for (int j = 0; j < 12; j++) correlator[time_of(site)] += pow(cabs(propagator[i][site][j]), 2);
  }
  printf("%d^3 x %d random links with plaquette %.6f, kappa = %g\n", L, T, plaquette[0], param.kappa);
  printf("%d sources: %d iterations, %.2f s, residual %.1e\n\n", SOURCES, param.iter, param.secs, residual);
  printf(" t  C(t)          effective mass\n");
  for (int t = 0; t < T; t++) {
    printf("%2d  %.6e", t, correlator[t]);
    if (t > 0) printf("  %.4f", acosh((correlator[t - 1] + correlator[(t + 1) % T]) / (2 * correlator[t])));
    printf("\n");
  }
  return residual <= param.tol ? EXIT_SUCCESS : EXIT_FAILURE;
}
