// Solutions, judged by their residual under the reference operator.
#include <math.h>

#include "cases.h"

static void check_solution(const Problem *p, int index, Field x, Field b) {
  const double residual = distance(matrix(&p->model, x, false), b);
  // The solver stops on the even-odd system, whose residual differs from this one by a modest factor.
  CHECK_BELOW(residual, 50 * p->param.tol);
  CHECK_BELOW(p->param.true_res[index], p->param.tol);
  CHECK(p->param.true_res[index] > 0 && p->param.iter > 0);
}

void test_solve(Kind kind) {
  const Model m = rough_model(kind);
  const Field b[] = {random_field(m.shape), zero_field(m.shape), only(ODD, random_field(m.shape))};
  Field x[COUNT(b)];
  Problem *p = load_problem(m, QUDA_DOUBLE_PRECISION);
  p->param.cuda_prec_sloppy = QUDA_HALF_PRECISION;
  for (Layer layer = 0; layer < LAYERS; layer++) {
    context("layer %d", layer);
    solve(p, layer, COUNT(b), x, b, BOTH);
    check_solution(p, 0, x[0], b[0]);
    CHECK(norm2(x[1]) == 0);
    check_solution(p, 2, x[2], b[2]);
  }
}

static void check_guess_and_aliasing(Problem *p, Field b) {
  QudaSpinorField *x = upload(p, b, BOTH);
  OK(invertCuda(x, &p->dirac, x));
  check_solution(p, 0, download(p, x, 0, BOTH), b);
  p->param.use_init_guess = QUDA_USE_INIT_GUESS_YES;
  p->param.tol *= 100;
  OK(invertCuda(x, &p->dirac, upload(p, b, BOTH)));
  CHECK_BELOW(p->param.iter, 1);
  CHECK_BELOW(distance(matrix(&p->model, download(p, x, 0, BOTH), false), b), p->param.tol);
}

void test_methods(Kind kind) {
  const QudaInverterType methods[] = {QUDA_CGNR_INVERTER,      QUDA_CGNE_INVERTER, QUDA_BICGSTAB_INVERTER,
                                      QUDA_BICGSTABL_INVERTER, QUDA_MR_INVERTER,   QUDA_GCR_INVERTER};
  const Model m = rough_model(kind);
  const Field b = random_field(m.shape);
  Field x;
  Problem *p = load_problem(m, QUDA_DOUBLE_PRECISION);
  p->param.cuda_prec_sloppy = QUDA_SINGLE_PRECISION;
  p->param.solve_type = QUDA_DIRECT_PC_SOLVE;
  for (int i = 0; i < COUNT(methods); i++) {
    context("inv_type %d", methods[i]);
    p->param.inv_type = methods[i];
    solve(p, i % LAYERS, 1, &x, &b, BOTH);
    check_solution(p, 0, x, b);
  }
  check_guess_and_aliasing(p, b);
}

void test_shifts(Kind kind) {
  enum { SHIFTS = 3 };
  const double offsets[SHIFTS] = {0.9, 0.4, 2.5};
  const Model m = rough_model(kind);
  const Field b = only(EVEN, random_field(m.shape));
  Problem *p = load_problem(m, QUDA_DOUBLE_PRECISION);
  p->param.cuda_prec_sloppy = QUDA_SINGLE_PRECISION;
  p->param.solution_type = is_staggered(kind) ? QUDA_MATPC_SOLUTION : QUDA_MATPCDAG_MATPC_SOLUTION;
  p->param.num_offset = SHIFTS;
  void *arrays[SHIFTS];
  for (int i = 0; i < SHIFTS; i++) {
    p->param.offset[i] = offsets[i];
    p->param.tol_offset[i] = p->param.tol;
    arrays[i] = unset_array(m.shape, EVEN);
  }
  for (Layer layer = 0; layer < LAYERS; layer++) {
    QudaSpinorField *x = create_spinor(spinor_param(p, EVEN, SHIFTS));
    if (layer == RESIDENT) OK(invertMultiShiftCuda(x, &p->dirac, upload(p, b, EVEN)));
    else invertMultiShiftQuda(arrays, to_array(b, EVEN), &p->param);
    for (int i = 0; i < SHIFTS; i++) {
      context("layer %d, shift %d", layer, i);
      Field solution = layer == RESIDENT ? download(p, x, i, EVEN) : from_array(m.shape, arrays[i], EVEN);
      Field product = schur_complement(&m, solution, false, true);
      if (is_staggered(kind)) product = combine(1, product, -4 * m.mass * m.mass, solution);
      else product = schur_complement(&m, product, true, true);
      const double residual = distance(combine(1, product, offsets[i], solution), b);
      CHECK_BELOW(residual, p->param.tol);
      CHECK_BELOW(fabs(p->param.true_res_offset[i] - residual), 1e-14);
    }
  }
}
