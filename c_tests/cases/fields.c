// Creating, filling, viewing and reading resident fields.
#include <math.h>
#include <string.h>

#include "cases.h"

static void check_batch_and_views(Problem *p, Field a, Field b) {
  QudaSpinorField *batch = create_spinor(spinor_param(p, BOTH, 2)), *second, *odd;
  double norms[2];
  OK(uploadSpinorCuda(batch, 1, to_array(a, BOTH), NULL));
  OK(norm2SpinorCuda(norms, batch));
  CHECK(norms[0] == 0);
  CHECK_BELOW(fabs(norms[1] / norm2(a) - 1), p->tolerance);

  OK(viewMemberCuda(&second, batch, 1));
  OK(viewParityCuda(&odd, second, QUDA_ODD_PARITY));
  CHECK_FIELD(p, odd, ODD, a);
  QudaSpinorParam exact = spinor_param(p, ODD, 1);
  exact.precision = QUDA_DOUBLE_PRECISION;
  QudaSpinorField *source = create_spinor(exact);
  OK(uploadSpinorCuda(source, 0, to_array(b, ODD), NULL));
  OK(copySpinorCuda(odd, source));
  const Field want = combine(1, only(EVEN, a), 1, only(ODD, b));
  CHECK_BELOW(distance(download(p, batch, 1, BOTH), want), p->tolerance);
  // A view keeps the memory alive.
  OK(destroySpinorCuda(batch));
  CHECK_FIELD(p, second, BOTH, want);
}

// Floats with the spin running fastest, in the chiral basis.
static void check_layout(Problem *p, Field psi) {
  const QudaSpinorLayout layout = {QUDA_SINGLE_PRECISION, QUDA_QDP_DIRAC_ORDER, QUDA_CHIRAL_GAMMA_BASIS};
  const int length = array_length(psi.shape, BOTH);
  const Complex *plain = to_array(psi, BOTH);
  float complex *array = allocate(length * sizeof *array);
  QudaSpinorField *field = upload(p, psi, BOTH);
  OK(downloadSpinorCuda(array, field, 0, &layout));
  for (int i = 0; i < length; i++) {
    int spin = i % 4, colour = i % 12 / 4;
    Complex want = (spin == 0 || spin == 3 ? -1 : 1) * plain[i - i % 12 + 3 * (3 - spin) + colour];
    CHECK_BELOW(cabs(array[i] - want), 2e-7);
    array[i] *= 2;
  }
  OK(uploadSpinorCuda(field, 0, array, &layout));
  CHECK_BELOW(distance(download(p, field, 0, BOTH), scaled(2, psi)), 2e-7);
}

void test_spinor_fields(Kind kind) {
  const Model m = rough_model(kind);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    check_batch_and_views(p, random_field(m.shape), random_field(m.shape));
    if (kind == WILSON && precision == QUDA_DOUBLE_PRECISION) check_layout(p, random_field(m.shape));
  }
}

static void check_links(Problem *p, const Link *links, QudaGaugeParam param) {
  double want[3];
  plaquette(links, want);
  for (Layer layer = 0; layer < LAYERS; layer++) {
    Link *array = allocate(4 * lattice.local_volume * sizeof *array);
    double got[3];
    if (layer == RESIDENT) {
      OK(downloadGaugeCuda(array, p->gauge, &param));
      OK(plaquetteCuda(got, p->gauge));
    } else {
      saveGaugeQuda(array, &param);
      plaqQuda(got);
    }
    CHECK_BELOW(array_distance(array, links_array(links), 72 * lattice.local_volume), p->tolerance);
    CHECK_BELOW(array_distance(got, want, 3), p->tolerance);
  }
}

void test_gauge_fields(Kind kind) {
  const Model m = rough_model(kind), unit = free_model(kind);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    QudaGaugeParam param = gauge_param(kind, false, precision);
    check_links(p, m.links, param);
    param.reconstruct = QUDA_RECONSTRUCT_8;
    loadGaugeQuda(links_array(unit.links), &param);
    OK(uploadGaugeCuda(p->gauge, links_array(unit.links), &param));
    check_links(p, unit.links, param);
  }
}

static void check_clover(Problem *p, const QudaCloverField *clover, const CloverSite *want) {
  double *array = allocate(clover_array_length() * sizeof *array), logs[2];
  OK(downloadCloverCuda(array, clover, 0, NULL));
  CHECK_BELOW(array_distance(array, clover_array(want), clover_array_length()), p->tolerance);
  OK(traceLogCloverCuda(logs, clover));
  for (int parity = EVEN; parity <= ODD; parity++)
    CHECK_BELOW(fabs(logs[parity] - trace_log(want, parity)) / lattice.volume, p->tolerance);
}

void test_clover_fields(Kind kind) {
  const Model m = rough_model(kind);
  const CloverSite *other = clover_term(m.links, 0.2);
  const Field psi = random_field(m.shape);
  FOR_EACH_PRECISION(precision) {
    Problem *p = load_problem(m, precision);
    check_clover(p, p->clover, m.clover);
    CHECK_BELOW(fabs(p->param.trlogA[ODD] - trace_log(m.clover, ODD)) / lattice.volume, p->tolerance);

    // The inverse, loaded as a term of its own, applies A^-1.
    QudaCloverField *supplied;
    double *inverse = allocate(clover_array_length() * sizeof *inverse);
    OK(downloadCloverCuda(inverse, p->clover, 1, NULL));
    OK(createCloverCuda(&supplied, lattice.local, inverse, NULL, precision));
    QudaSpinorField *field = upload(p, psi, BOTH);
    OK(ApplyClover(field, field, supplied, 0, QUDA_INVALID_PARITY));
    CHECK_FIELD(p, field, BOTH, local_term(&m, psi, false, true));

    const QudaCloverLayout packed = {QUDA_DOUBLE_PRECISION, QUDA_PACKED_CLOVER_ORDER};
    OK(uploadCloverCuda(p->clover, clover_array(other), &packed));
    check_clover(p, p->clover, other);
  }
}
