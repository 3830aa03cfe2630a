// Hops and matrices.
#include "cases.h"

// The call that dslash_quda.h has for this action alone, or else dslashCuda.
static qudaError_t own_hop(Problem *p, QudaSpinorField *out, const QudaSpinorField *in, QudaParity parity, int dagger,
                           const QudaSpinorField *x, double k) {
  switch (p->model.kind) {
  case WILSON: return wilsonDslashCuda(out, p->gauge, in, parity, dagger, x, k, NULL);
  case CLOVER: return cloverDslashCuda(out, p->gauge, p->clover, in, parity, dagger, x, k, NULL);
  case DOMAIN_WALL: return domainWallDslashCuda(out, p->gauge, in, parity, dagger, x, p->model.mass, k, NULL);
  case STAGGERED:
  case HISQ: return staggeredDslashCuda(out, p->gauge, p->long_gauge, in, parity, dagger, x, k, NULL);
  case LAPLACE: return ApplyLaplace(out, in, p->gauge, p->model.omitted, k, x, parity, dagger, NULL);
  default: return dslashCuda(out, &p->dirac, in, parity, dagger, x, k, NULL);
  }
}

static Field with_xpay(Kind kind, Field hopped, Field x, double k) {
  return is_staggered(kind) ? combine(k, x, -1, hopped) : combine(1, x, k, hopped);
}

static void check_hop(Problem *p, Field psi, Field chi, Field want, QudaParity parity, int dagger) {
  const Kind kind = p->model.kind;
  const double k = -0.3;
  QudaSpinorField *in = upload(p, psi, !parity), *x = upload(p, chi, parity), *out = new_spinor(p, parity);
  OK(own_hop(p, out, in, parity, dagger, NULL, k));
  CHECK_FIELD(p, out, parity, want);
  OK(dslashCuda(out, &p->dirac, in, parity, dagger, x, k, NULL));
  CHECK_FIELD(p, out, parity, with_xpay(kind, want, chi, k));
  // A coefficient of zero is a coefficient like any other.
  OK(own_hop(p, out, in, parity, dagger, x, 0));
  CHECK_FIELD(p, out, parity, with_xpay(kind, want, chi, 0));
  OK(own_hop(p, x, in, parity, dagger, x, k));
  CHECK_FIELD(p, x, parity, with_xpay(kind, want, chi, k));
  OK(dslashCuda(in, &p->dirac, in, parity, dagger, NULL, 0, NULL));
  CHECK_FIELD(p, in, parity, want);

  Complex *array = to_array(psi, !parity);
  p->param.dagger = dagger;
  dslashQuda(array, array, &p->param, parity);
  CHECK_BELOW(distance(from_array(psi.shape, array, parity), only(parity, want)), p->tolerance);
}

static void check_batch_on_both_parities(Problem *p, const Field sources[2]) {
  QudaSpinorField *in = create_spinor(spinor_param(p, BOTH, 2)), *out = create_spinor(spinor_param(p, BOTH, 2));
  for (int i = 0; i < 2; i++) OK(uploadSpinorCuda(in, i, to_array(sources[i], BOTH), NULL));
  OK(own_hop(p, out, in, QUDA_INVALID_PARITY, 0, NULL, 0));
  for (int i = 0; i < 2; i++)
    CHECK_BELOW(distance(download(p, out, i, BOTH), even_odd_hop(&p->model, sources[i], false, true)), p->tolerance);
}

void test_hop(Kind kind) {
  const Model m = rough_model(kind);
  const Field psi = random_field(m.shape), chi = random_field(m.shape);
  const Field want[2] = {even_odd_hop(&m, psi, false, true), even_odd_hop(&m, psi, true, true)};
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    for (int dagger = 0; dagger < 2; dagger++) {
      context("%d-byte precision, dagger %d", precision, dagger);
      check_hop(p, psi, chi, want[dagger], (dagger + (precision == QUDA_SINGLE_PRECISION)) % 2, dagger);
    }
    if (precision == QUDA_DOUBLE_PRECISION) check_batch_on_both_parities(p, (Field[]){psi, chi});
  }
}

// Four spins, and the spatial operator.
void test_laplace_variants(Kind kind) {
  Model m = rough_model(kind);
  for (m.shape.spins = 1; m.shape.spins <= 4; m.shape.spins += 3) {
    m.omitted = m.shape.spins == 1 ? 3 : 4;
    const Field psi = random_field(m.shape), want = combine(1, psi, 0.2, hop(&m, psi, false));
    FOR_EACH_PRECISION(precision) {
      Problem *p = load_problem(m, precision);
      QudaSpinorField *field = upload(p, psi, BOTH);
      OK(own_hop(p, field, field, QUDA_INVALID_PARITY, 0, field, 0.2));
      CHECK_FIELD(p, field, BOTH, want);
    }
  }
}

void test_matrix(Kind kind) {
  static const struct {
    int parity;
    bool symmetric, dagger, normal, all_precisions;
  } systems[] = {
      {BOTH, true, false, false, true}, {BOTH, true, true, true, false},   {EVEN, true, false, true, true},
      {ODD, true, true, false, false},  {EVEN, false, true, false, false}, {ODD, false, false, false, false},
  };
  const Model m = rough_model(kind);
  Field in[COUNT(systems)], want[COUNT(systems)];
  for (int i = 0; i < COUNT(systems); i++) {
    want[i] = in[i] = only(systems[i].parity, random_field(m.shape));
    for (int factor = 0; factor <= systems[i].normal; factor++) {
      bool dagger = systems[i].dagger != factor;
      want[i] = systems[i].parity == BOTH ? matrix(&m, want[i], dagger)
                                          : schur_complement(&m, want[i], dagger, systems[i].symmetric);
    }
  }
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    for (int i = 0; i < COUNT(systems); i++) {
      if (precision != QUDA_DOUBLE_PRECISION && !systems[i].all_precisions) continue;
      select_system(p, systems[i].parity, systems[i].symmetric);
      for (Layer layer = 0; layer < LAYERS; layer++) {
        context("%d-byte precision, system %d, layer %d", precision, i, layer);
        Field got = apply_matrix(p, layer, in[i], systems[i].parity, systems[i].dagger, systems[i].normal);
        CHECK_BELOW(distance(got, want[i]), p->tolerance);
      }
    }
  }
}
