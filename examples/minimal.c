#include <quda.h>
static double _Complex links[4 * 4096][3][3], b[4096][4][3] = {{{1}}}, x[4096][4][3];

int main(void) { // Solves M x = b for Wilson fermions on 8^4 unit links.
  for (int i = 0; i < 4 * 4096; i++) links[i][0][0] = links[i][1][1] = links[i][2][2] = 1;
  QudaGaugeParam g = newQudaGaugeParam();
  QudaInvertParam p = newQudaInvertParam();
  g.X[0] = g.X[1] = g.X[2] = g.X[3] = 8, g.anisotropy = 1, g.t_boundary = QUDA_PERIODIC_T;
  g.type = QUDA_WILSON_LINKS, g.gauge_order = QUDA_MILC_GAUGE_ORDER, g.reconstruct = QUDA_RECONSTRUCT_12;
  g.cpu_prec = g.cuda_prec = p.cpu_prec = p.cuda_prec = QUDA_DOUBLE_PRECISION;
  p.dslash_type = QUDA_WILSON_DSLASH, p.kappa = 0.12, p.mass_normalization = QUDA_KAPPA_NORMALIZATION;
  p.dirac_order = QUDA_DIRAC_ORDER, p.gamma_basis = QUDA_DEGRAND_ROSSI_GAMMA_BASIS, p.dagger = QUDA_DAG_NO;
  p.solution_type = QUDA_MAT_SOLUTION, p.solve_type = QUDA_NORMOP_PC_SOLVE, p.matpc_type = QUDA_MATPC_EVEN_EVEN;
  p.inv_type = QUDA_CG_INVERTER, p.cuda_prec_sloppy = QUDA_HALF_PRECISION, p.tol = 1e-10, p.maxiter = 1000;
  initQuda(-1);
  loadGaugeQuda(links, &g);
  invertQuda(x, b, &p);
  printf("%d iterations, residual %.1e\n", p.iter, p.true_res[0]);
  endQuda();
}
