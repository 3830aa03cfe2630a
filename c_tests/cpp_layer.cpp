// The C++ layer gives what the C calls give, which the harness holds against plain loops.
#include <cstdio>
#include <cstdlib>
#include <dslash_quda.hpp>
#include <random>
#include <string>

using namespace quda;

#define CHECK(condition) \
  if (!(condition)) std::exit(std::fprintf(stderr, "FAILED line %d: %s\n", __LINE__, #condition) > 0)

namespace {

constexpr int SITES = 6 * 4 * 4 * 8;
constexpr QudaPrecision DOUBLE = QUDA_DOUBLE_PRECISION;

std::vector<double> noise(size_t count) {
  static std::mt19937 generator(1);
  std::vector<double> values(count);
  for (double &value : values) value = std::uniform_real_distribution<>(-0.5, 0.5)(generator);
  return values;
}

GaugeField random_links(QudaLinkType type) {
  QudaGaugeParam param = newQudaGaugeParam();
  param.X[0] = 6, param.X[1] = param.X[2] = 4, param.X[3] = 8;
  param.type = type;
  param.gauge_order = QUDA_MILC_GAUGE_ORDER;
  param.t_boundary = QUDA_PERIODIC_T;
  param.anisotropy = 1;
  param.cpu_prec = param.cuda_prec = DOUBLE;
  param.reconstruct = QUDA_RECONSTRUCT_NO;
  return GaugeField(noise(72 * SITES).data(), param);
}

QudaSpinorParam shape(int spins, int slices) {
  return {{6, 4, 4, 8}, spins, slices, QUDA_TWIST_NO, QUDA_PARITY_SITE_SUBSET, 1, DOUBLE};
}

// `out` takes the result of a C++ call, and `expected` that of the C call.
struct Fields {
  size_t reals;
  ColorSpinorField out, expected, in, x;

  Fields(int spins, int slices)
      : reals(3 * spins * slices * SITES),
        out(shape(spins, slices)),
        expected(shape(spins, slices)),
        in(shape(spins, slices)),
        x(shape(spins, slices)) {
    in.upload(noise(reals).data());
    x.upload(noise(reals).data());
  }

  bool agree(qudaError_t status_in_c) const {
    std::vector<double> got(reals), want(reals);
    out.download(got.data());
    expected.download(want.data());
    return status_in_c == QUDA_SUCCESS && got == want && out.norm2()[0] > 0;
  }
};

const QudaParity parity = QUDA_ODD_PARITY;
const int dagger = 1, commDim[4] = {1, 1, 1, 1};
const double k = 0.3, mass = 0.1;

void check_staggered(const GaugeField &gauge) {
  const GaugeField longGauge = random_links(QUDA_ASQTAD_LONG_LINKS);
  Fields f(1, 1);
  QudaSpinorField *want = f.expected.handle(), *in = f.in.handle(), *x = f.x.handle();
  staggeredDslashCuda(&f.out, gauge, &f.in, parity, dagger, 0, 0, commDim);
  CHECK(f.agree(staggeredDslashCuda(want, gauge.handle(), nullptr, in, parity, dagger, nullptr, 0, commDim)));
  staggeredDslashCuda(&f.out, gauge, longGauge, &f.in, parity, dagger, &f.x, k, commDim);
  CHECK(f.agree(staggeredDslashCuda(want, gauge.handle(), longGauge.handle(), in, parity, dagger, x, k, commDim)));
  ApplyLaplace(f.out, f.in, gauge, 3, k, &f.x, parity, dagger, commDim);
  CHECK(f.agree(ApplyLaplace(want, in, gauge.handle(), 3, k, x, parity, dagger, commDim)));
}

void check_domain_wall(const GaugeField &gauge) {
  Fields f(4, 4);
  domainWallDslashCuda(&f.out, gauge, &f.in, parity, dagger, 0, mass, 0, commDim);
  CHECK(f.agree(domainWallDslashCuda(f.expected.handle(), gauge.handle(), f.in.handle(), parity, dagger, nullptr, mass,
                                     0, commDim)));
}

void check_wilson_and_clover(const GaugeField &gauge) {
  const CloverField clover(gauge, 0.1, DOUBLE);
  const QudaTwistGamma5Type inverse = QUDA_TWIST_GAMMA5_INVERSE;
  Fields f(4, 1);
  QudaSpinorField *want = f.expected.handle(), *in = f.in.handle(), *x = f.x.handle();
  wilsonDslashCuda(&f.out, gauge, &f.in, parity, dagger, &f.x, k, commDim);
  CHECK(f.agree(wilsonDslashCuda(want, gauge.handle(), in, parity, dagger, x, k, commDim)));
  cloverDslashCuda(&f.out, gauge, clover, &f.in, parity, dagger, &f.x, k, commDim);
  CHECK(f.agree(cloverDslashCuda(want, gauge.handle(), clover.handle(), in, parity, dagger, x, k, commDim)));
  cloverCuda(&f.out, gauge, clover, &f.in, parity);
  CHECK(f.agree(cloverCuda(want, gauge.handle(), clover.handle(), in, parity)));
  ApplyClover(f.out, f.in, clover, true, parity);
  CHECK(f.agree(ApplyClover(want, in, clover.handle(), 1, parity)));
  gamma5(f.out, f.in);
  CHECK(f.agree(ApplyGamma(want, in, 4)));
  ApplyTwistGamma(f.out, f.in, 4, 0.1, 0.2, 0, dagger, inverse);
  CHECK(f.agree(ApplyTwistGamma(want, in, 4, 0.1, 0.2, 0, dagger, inverse)));
  ApplyTwistClover(f.out, f.in, clover, 0.1, 0.2, 0, parity, dagger, inverse);
  CHECK(f.agree(ApplyTwistClover(want, in, clover.handle(), 0.1, 0.2, 0, parity, dagger, inverse)));

  QudaInvertParam param = newQudaInvertParam();
  param.dslash_type = QUDA_WILSON_DSLASH;
  param.kappa = 0.1;
  param.matpc_type = QUDA_MATPC_ODD_ODD;
  const QudaDirac dirac = {gauge.handle(), nullptr, nullptr, &param};
  dslashCuda(&f.out, dirac, &f.in, parity, dagger, &f.x, k, commDim);
  CHECK(f.agree(wilsonDslashCuda(want, gauge.handle(), in, parity, dagger, x, k, commDim)));
}

void check_ownership() {
  QudaSpinorField *handle;
  {
    QudaSpinorParam param = shape(4, 1);
    param.site_subset = QUDA_FULL_SITE_SUBSET;
    param.batch = 2;
    ColorSpinorField first(param), second(std::move(first));
    handle = second.handle();
    second.member(1).parity(parity).upload(std::vector<double>(12 * SITES, 1).data());
    CHECK((second.norm2() == std::vector<double>{0, 12 * SITES}));
    std::string message;
    try {
      gamma5(first, second);
    } catch (const Error &error) {
      message = error.what();
    }
    CHECK(message == "ApplyGamma: out is null");
  }
  CHECK(ApplyGamma(handle, handle, 4) == QUDA_ERROR);
}

}  // namespace

int main() {
  initQuda(-1);
  const GaugeField gauge = random_links(QUDA_GENERAL_LINKS);
  check_staggered(gauge);
  check_domain_wall(gauge);
  check_wilson_and_clover(gauge);
  check_ownership();
  endQuda();
  std::puts("the C++ layer agrees with C");
}
