// Gamma matrices, site-local terms and contractions.
#include "cases.h"

void test_gamma(Kind kind) {
  const Model m = rough_model(kind);
  const Field psi = random_field(m.shape);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    for (int d = kind == WILSON ? 0 : 4; d <= 4; d++) {
      context("%d-byte precision, gamma %d", precision, d);
      QudaSpinorField *in = upload(p, psi, BOTH), *out = new_spinor(p, BOTH);
      OK(ApplyGamma(out, in, d));
      CHECK_FIELD(p, out, BOTH, times_gamma(d, psi));
      OK(ApplyGamma(out, out, d));
      CHECK_FIELD(p, out, BOTH, psi);
    }
  }
}

static qudaError_t apply_term(Problem *p, QudaSpinorField *out, const QudaSpinorField *in, int parity, int dagger,
                              int inverse) {
  const Model *m = &p->model;
  const QudaTwistGamma5Type twist = inverse ? QUDA_TWIST_GAMMA5_INVERSE : QUDA_TWIST_GAMMA5_DIRECT;
  const QudaParity of = parity == BOTH ? QUDA_INVALID_PARITY : (QudaParity)parity;
  if (m->kind == CLOVER) return dagger && !inverse ? cloverCuda(out, p->gauge, p->clover, in, of)
                                                   : ApplyClover(out, in, p->clover, inverse, of);
  if (m->kind == TWISTED_CLOVER) return ApplyTwistClover(out, in, p->clover, m->kappa, m->mu, 0, of, dagger, twist);
  return ApplyTwistGamma(out, in, 4, m->kappa, m->mu, m->epsilon, dagger, twist);
}

static void check_term(Problem *p, Field psi, int parity, int dagger, int inverse) {
  context("%d-byte precision, parity %d, dagger %d, inverse %d", p->precision, parity, dagger, inverse);
  const Field want = local_term(&p->model, psi, dagger, inverse);
  QudaSpinorField *in = upload(p, psi, parity), *out = new_spinor(p, parity);
  OK(apply_term(p, out, in, parity, dagger, inverse));
  CHECK_FIELD(p, out, parity, want);
  OK(apply_term(p, in, in, parity, dagger, inverse));
  CHECK_FIELD(p, in, parity, want);
  if (p->model.kind == CLOVER && parity != BOTH) {
    Complex *array = unset_array(psi.shape, parity);
    cloverQuda(array, to_array(psi, parity), &p->param, parity, inverse);
    CHECK_BELOW(distance(from_array(psi.shape, array, parity), only(parity, want)), p->tolerance);
  }
}

void test_local_term(Kind kind) {
  const Model m = rough_model(kind);
  const Field psi = random_field(m.shape);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    for (int variant = 0; variant < 4; variant++) check_term(p, psi, (variant + precision) % 3, variant % 2, variant / 2);
    // Another twist needs no reload.
    p->model.mu *= -0.5;
    check_term(p, psi, ODD, false, true);
  }
}

void test_contraction(Kind kind) {
  const Model m = rough_model(kind);
  const Field x = random_field(m.shape), y = random_field(m.shape);
  const int sites = lattice.local_volume;
  Complex(*got)[16] = allocate(sites * sizeof *got), (*want)[16] = allocate(sites * sizeof *want);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    for (int open = 0; open < 2; open++) {
      const QudaContractType type = open ? QUDA_CONTRACT_TYPE_OPEN : QUDA_CONTRACT_TYPE_DR;
      for (int i = 0; i < sites; i++) {
        int site = site_of(2 * i / sites, i % (sites / 2));
        (open ? contract_open : contract_gammas)(at(x, 0, site), at(y, 0, site), want[i]);
      }
      OK(contractCuda(upload(p, x, BOTH), upload(p, y, BOTH), got, type, QUDA_DOUBLE_PRECISION));
      CHECK_BELOW(array_distance(got, want, 32 * sites), p->tolerance);
      Complex *from_arrays = allocate(sites * sizeof *got);
      contractQuda(to_array(x, BOTH), to_array(y, BOTH), from_arrays, type, &p->param, lattice.local);
      CHECK_BELOW(array_distance(from_arrays, want, 32 * sites), p->tolerance);
    }
  }
}
