// Mistakes get a message that names the cause, and the library stays usable.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cases.h"

void test_handles(Kind kind) {
  Problem *p = load_problem(rough_model(kind), QUDA_DOUBLE_PRECISION);
  QudaSpinorField *field = new_spinor(p, EVEN), *freed = new_spinor(p, EVEN);
  OK(destroySpinorCuda(freed));
  CHECK(new_spinor(p, EVEN) != freed);
  REFUSED(ApplyGamma(field, freed, 4), "in was destroyed");
  REFUSED(destroySpinorCuda(freed), "destroyed");
  REFUSED(ApplyGamma(NULL, field, 4), "out is null");
  REFUSED(ApplyGamma(field, (QudaSpinorField *)p->gauge, 4), "in is a gauge field");
  REFUSED(ApplyGamma(field, (QudaSpinorField *)&field, 4), "in is not a handle");
  REFUSED(destroyGaugeCuda((QudaGaugeField *)p->clover), "is a clover field");
  OK(destroySpinorCuda(NULL));

  // A clover term outlives the links that it came from.
  OK(destroyGaugeCuda(p->gauge));
  OK(ApplyClover(field, field, p->clover, 1, QUDA_EVEN_PARITY));
  REFUSED(MatCuda(field, &p->dirac, field), "gauge was destroyed");
  OK(destroyCloverCuda(p->clover));
  REFUSED(ApplyClover(field, field, p->clover, 1, QUDA_EVEN_PARITY), "clover was destroyed");

  endQuda();
  QudaSpinorParam param = spinor_param(p, EVEN, 1);
  CHECK(createSpinorCuda(&freed, &param) == QUDA_ERROR_UNINITIALIZED && freed == NULL);
  REFUSED(synchronizeCuda(), "initQuda");
  start_library();
  for (int i = 0; i < 8; i++) CHECK(new_spinor(p, EVEN) != field);
  REFUSED(ApplyGamma(field, field, 4), "endQuda");
  // Clean-up code may run after endQuda.
  OK(destroySpinorCuda(field));
}

void test_stale_clover(Kind kind) {
  Problem *p = load_problem(rough_model(kind), QUDA_DOUBLE_PRECISION);
  const Model unit = free_model(kind);
  const Field psi = random_field(unit.shape);
  QudaSpinorField *in = upload(p, psi, BOTH), *out = new_spinor(p, BOTH);
  QudaInvertParam param = p->param;
  QudaDirac dirac = {p->gauge, NULL, p->clover, &param};
  param.clover_coeff = 0;
  OK(MatCuda(out, &dirac, in));
  param.clover_csw = CSW;
  OK(MatCuda(out, &dirac, in));
  param.kappa *= 0.99;
  REFUSED(invertCuda(out, &dirac, in), "clover_csw");
  param = p->param;

  const QudaGaugeParam links = gauge_param(kind, false, p->precision);
  OK(uploadGaugeCuda(p->gauge, links_array(unit.links), &links));
  REFUSED(invertCuda(out, &dirac, in), "replaced");
  REFUSED(cloverDslashCuda(out, p->gauge, p->clover, in, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "replaced");
  REFUSED(cloverCuda(out, p->gauge, p->clover, in, QUDA_EVEN_PARITY), "replaced");

  // The links of another handle may be paired with it on purpose.
  QudaGaugeField *other;
  OK(createGaugeCuda(&other, links_array(p->model.links), &links));
  dirac.gauge = other;
  OK(MatCuda(out, &dirac, in));
  CHECK_FIELD(p, out, BOTH, matrix(&p->model, psi, false));
  OK(computeCloverCuda(&p->clover, p->gauge, param.clover_coeff, p->precision));
  dirac = (QudaDirac){p->gauge, NULL, p->clover, &param};
  OK(MatCuda(out, &dirac, in));
  CHECK_FIELD(p, out, BOTH, matrix(&unit, psi, false));
}

// `statement` spoils `param`.
#define BAD_SPINOR(statement, cause)                  \
  do {                                                \
    QudaSpinorParam param = spinor_param(p, EVEN, 1); \
    statement;                                        \
    REFUSED(createSpinorCuda(&field, &param), cause); \
  } while (0)

static void check_creation(Problem *p) {
  QudaSpinorField *field;
  BAD_SPINOR(param.X[1] = 5, "even");
  BAD_SPINOR(param.X[2] = 0, "0");
  BAD_SPINOR(param.X[3] = -4, "-4");
  BAD_SPINOR(param.nSpin = 2, "nSpin");
  BAD_SPINOR(param.Ls = 3, "Ls");
  BAD_SPINOR(param.batch = 0, "batch");
  BAD_SPINOR(param.precision = QUDA_QUARTER_PRECISION, "precision");
  BAD_SPINOR(param.site_subset = 7, "site_subset");
  BAD_SPINOR(param.twist_flavor = 7, "twist_flavor");
  BAD_SPINOR((param.twist_flavor = QUDA_TWIST_NONDEG_DOUBLET, param.Ls = 4), "Ls");
  BAD_SPINOR((param.X[0] = param.X[1] = param.X[2] = param.X[3] = 128, param.batch = 1000), "bytes");
  REFUSED(createSpinorCuda(&field, NULL), "param is a null pointer");

  QudaGaugeField *gauge;
  QudaCloverField *clover;
  QudaGaugeParam param = gauge_param(CLOVER, false, p->precision);
  Link *links = links_array(p->model.links);
  REFUSED(createGaugeCuda(NULL, links, &param), "gauge is a null pointer");
  REFUSED(createGaugeCuda(&gauge, NULL, &param), "null");
  param.anisotropy = 2;
  OK(createGaugeCuda(&gauge, links, &param));
  REFUSED(computeCloverCuda(&clover, gauge, 0.1, p->precision), "anisotrop");
  REFUSED(computeCloverCuda(&clover, p->gauge, NAN, p->precision), "NaN");
  param.X[0] -= 2;
  REFUSED(downloadGaugeCuda(links, gauge, &param), "X");
  param.X[0] += 2;
  QudaGaugeParam thin = gauge_param(HISQ, true, p->precision);
  thin.X[1] = 2;
  REFUSED(createGaugeCuda(&gauge, links, &thin), "three-link");
  links[5].c[1][1] = NAN;
  REFUSED(uploadGaugeCuda(p->gauge, links, &param), "NaN");
}

// A field like the problem's, but for `statement`.
#define UNLIKE(name, statement)                              \
  QudaSpinorField *name;                                     \
  {                                                          \
    QudaSpinorParam param = spinor_param(p, EVEN, 1);        \
    statement;                                               \
    name = create_spinor(param);                             \
  }

static void check_operators(Problem *p, QudaSpinorField *f) {
  const QudaParity even = QUDA_EVEN_PARITY;
  const QudaTwistGamma5Type direct = QUDA_TWIST_GAMMA5_DIRECT, inverse = QUDA_TWIST_GAMMA5_INVERSE;
  UNLIKE(single, param.precision = QUDA_SINGLE_PRECISION)
  UNLIKE(longer, param.X[3] += 2)
  UNLIKE(one_spin, param.nSpin = 1)
  UNLIKE(doublet, param.twist_flavor = QUDA_TWIST_NONDEG_DOUBLET)
  UNLIKE(five_d, param.Ls = 4)
  REFUSED(ApplyGamma(f, f, 5), "5");
  REFUSED(ApplyGamma(f, f, -1), "-1");
  REFUSED(ApplyGamma(f, single, 4), "precision");
  REFUSED(ApplyGamma(one_spin, one_spin, 4), "spin");
  REFUSED(ApplyTwistGamma(f, f, 2, 0.1, 0.1, 0, 0, direct), "d = 2");
  REFUSED(ApplyTwistGamma(f, f, 4, 0.1, 0.1, 0, 0, 9), "twist");
  REFUSED(ApplyTwistGamma(f, f, 4, 0.1, 0.1, 0.3, 0, direct), "epsilon");
  REFUSED(ApplyTwistGamma(doublet, doublet, 4, 0.5, 0, 1, 0, inverse), "singular");
  REFUSED(ApplyTwistClover(doublet, doublet, p->clover, 0.1, 0.1, 0, even, 0, direct), "doublet");
  REFUSED(ApplyClover(f, f, p->clover, 0, QUDA_INVALID_PARITY), "parity");
  REFUSED(ApplyClover(longer, longer, p->clover, 0, even), "lattice");
  REFUSED(wilsonDslashCuda(longer, p->gauge, longer, even, 0, NULL, 0, NULL), "lattice");
  REFUSED(wilsonDslashCuda(f, p->gauge, f, even, 0, single, 1, NULL), "precision");
  REFUSED(wilsonDslashCuda(f, p->gauge, f, even, 0, f, NAN, NULL), "NaN");
  REFUSED(wilsonDslashCuda(f, p->gauge, f, even, 2, NULL, 0, NULL), "dagger");
  REFUSED(wilsonDslashCuda(one_spin, p->gauge, one_spin, even, 0, NULL, 0, NULL), "spin");
  REFUSED(wilsonDslashCuda(five_d, p->gauge, five_d, even, 0, NULL, 0, NULL), "Ls");
  REFUSED(domainWallDslashCuda(f, p->gauge, f, even, 0, NULL, 0.1, 0, NULL), "Ls");
  REFUSED(staggeredDslashCuda(f, p->gauge, NULL, f, even, 0, NULL, 0, NULL), "spin");
  REFUSED(staggeredDslashCuda(one_spin, p->gauge, p->gauge, one_spin, even, 0, NULL, 0, NULL), "long");
  REFUSED(ApplyLaplace(f, f, p->gauge, 5, 0, NULL, even, 0, NULL), "dir");
  REFUSED(contractCuda(f, f, unset_array(p->model.shape, BOTH), QUDA_CONTRACT_TYPE_DR_FT_T, p->precision), "DR_FT_T");
  REFUSED(uploadSpinorCuda(f, 1, unset_array(p->model.shape, EVEN), NULL), "member");
  REFUSED(uploadSpinorCuda(f, 0, NULL, NULL), "null");
  REFUSED(viewParityCuda(&single, f, even), "parity");

  QudaCloverField *zero;
  OK(createCloverCuda(&zero, lattice.local, allocate(clover_array_length() * sizeof(double)), NULL, p->precision));
  REFUSED(ApplyClover(f, f, zero, 1, even), "singular");
}

static void check_descriptors(Problem *p, QudaSpinorField *f) {
  QudaInvertParam param = p->param;
  QudaDirac dirac = {p->gauge, NULL, NULL, &param};
  REFUSED(dslashCuda(f, NULL, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "dirac is a null pointer");
  REFUSED(dslashCuda(f, &dirac, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "clover");
  dirac.clover = p->clover;
  param.clover_rho = 0.1;
  REFUSED(dslashCuda(f, &dirac, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "clover_rho");
  param.dslash_type = QUDA_ASQTAD_DSLASH;
  REFUSED(dslashCuda(f, &dirac, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "long");
  param.dslash_type = QUDA_MOBIUS_DWF_DSLASH;
  REFUSED(dslashCuda(f, &dirac, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "MOBIUS");
  param.dslash_type = QUDA_TWISTED_MASS_DSLASH;
  param.twist_flavor = QUDA_TWIST_NONDEG_DOUBLET;
  REFUSED(dslashCuda(f, &dirac, f, QUDA_EVEN_PARITY, 0, NULL, 0, NULL), "twist_flavor");
  REFUSED(invertCuda(f, &p->dirac, f), "parit");
  QudaSpinorField *many = create_spinor(spinor_param(p, BOTH, QUDA_MAX_MULTI_SRC + 1));
  REFUSED(invertCuda(many, &p->dirac, many), "128");
  QudaSpinorField *not_a_number = new_spinor(p, BOTH);
  OK(uploadSpinorCuda(not_a_number, 0, unset_array(p->model.shape, BOTH), NULL));
  REFUSED(invertCuda(new_spinor(p, BOTH), &p->dirac, not_a_number), "NaN");
}

// A residual in double precision would say nothing of the caller's own operator.
static void check_coarse_fields(Problem *p) {
  QudaSpinorField *f = new_spinor(p, BOTH);
  QudaGaugeField *gauge;
  QudaCloverField *clover;
  const QudaGaugeParam param = gauge_param(CLOVER, false, QUDA_HALF_PRECISION);
  OK(createGaugeCuda(&gauge, links_array(p->model.links), &param));
  OK(computeCloverCuda(&clover, p->gauge, p->param.clover_coeff, QUDA_SINGLE_PRECISION));
  const QudaDirac coarse_links = {gauge, NULL, p->clover, &p->param}, coarse_term = {p->gauge, NULL, clover, &p->param};
  REFUSED(invertCuda(f, &coarse_links, f), "links only in half");
  REFUSED(invertCuda(f, &coarse_term, f), "clover term only in single");
}

void test_refusals(Kind kind) {
  Problem *p = load_problem(rough_model(kind), QUDA_DOUBLE_PRECISION);
  const Field psi = random_field(p->model.shape);
  QudaSpinorField *field = upload(p, psi, EVEN);
  check_creation(p);
  check_operators(p, field);
  check_descriptors(p, field);
  check_coarse_fields(p);
  // No refused call has touched the field or the links.
  OK(wilsonDslashCuda(field, p->gauge, field, QUDA_ODD_PARITY, 0, NULL, 0, NULL));
  CHECK_FIELD(p, field, ODD, hop(&p->model, psi, false));
}

enum { MESSAGE_SIZE = 400 };

static void keep_message(const char *message, void *kept) { snprintf(kept, MESSAGE_SIZE, "%s", message); }

#define REPORTED(function, arguments, cause)                     \
  do {                                                           \
    message[0] = '\0';                                           \
    function arguments;                                          \
    context("%s", message);                                      \
    CHECK(strstr(message, #function) && strstr(message, cause)); \
  } while (0)

void test_error_handler(Kind kind) {
  Problem *p = load_problem(rough_model(kind), QUDA_DOUBLE_PRECISION);
  const Field psi = random_field(p->model.shape);
  Complex *array = to_array(psi, BOTH);
  char message[MESSAGE_SIZE];
  setErrorHandlerQuda(keep_message, message);
  QudaInvertParam param = p->param;
  REPORTED(MatQuda, (NULL, array, &param), "null");
  REPORTED(dslashQuda, (array, array, &param, 5), "parity");
  REPORTED(gaussGaugeQuda, (1, 0.1), "not");
  param.kappa = NAN;
  REPORTED(invertQuda, (array, array, &param), "kappa");
  CHECK_BELOW(distance(apply_matrix(p, ARRAYS, psi, BOTH, false, false), matrix(&p->model, psi, false)), p->tolerance);
  freeGaugeQuda();
  REPORTED(MatQuda, (array, array, &p->param), "loadGaugeQuda");
  setErrorHandlerQuda(NULL, NULL);
}
