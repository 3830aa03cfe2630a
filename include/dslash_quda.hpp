// dslash_quda.h for C++11: fields that free themselves, and calls that throw quda::Error.
#pragma once

#include <dslash_quda.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace quda {

class Error : public std::runtime_error {
 public:
  explicit Error(qudaError_t status) : std::runtime_error(lastErrorCuda()), status(status) {}
  qudaError_t status;
};

inline void check(qudaError_t status) {
  if (status != QUDA_SUCCESS) throw Error(status);
}

namespace detail {

// Owns one handle. It can be moved, not copied, and may outlive endQuda.
template <typename Handle, qudaError_t (*destroy)(Handle *)>
class Owner {
 public:
  Handle *handle() const { return handle_.get(); }

 protected:
  template <typename Create, typename... Arguments>
  explicit Owner(Create create, Arguments... arguments) {
    Handle *made;
    check(create(&made, arguments...));
    handle_.reset(made);
  }

 private:
  struct Destroy {
    void operator()(Handle *handle) const { destroy(handle); }
  };
  std::unique_ptr<Handle, Destroy> handle_;
};

}  // namespace detail

class ColorSpinorField : public detail::Owner<QudaSpinorField, destroySpinorCuda> {
 public:
  explicit ColorSpinorField(const QudaSpinorParam &param) : Owner(createSpinorCuda, &param), batch_(param.batch) {}

  void upload(const void *data, int member = 0, const QudaSpinorLayout *layout = nullptr) {
    check(uploadSpinorCuda(handle(), member, data, layout));
  }
  void download(void *data, int member = 0, const QudaSpinorLayout *layout = nullptr) const {
    check(downloadSpinorCuda(data, handle(), member, layout));
  }
  void copyFrom(const ColorSpinorField &other) { check(copySpinorCuda(handle(), other.handle())); }
  std::vector<double> norm2() const {
    std::vector<double> norms(batch_);
    check(norm2SpinorCuda(norms.data(), handle()));
    return norms;
  }

  // Views, which share this field's memory.
  ColorSpinorField member(int index) { return ColorSpinorField(viewMemberCuda, handle(), index, 1); }
  ColorSpinorField parity(QudaParity which) { return ColorSpinorField(viewParityCuda, handle(), which, batch_); }

 private:
  template <typename View, typename Part>
  ColorSpinorField(View view, QudaSpinorField *whole, Part part, int batch) : Owner(view, whole, part), batch_(batch) {}
  int batch_;
};

class GaugeField : public detail::Owner<QudaGaugeField, destroyGaugeCuda> {
 public:
  GaugeField(const void *links, const QudaGaugeParam &param) : Owner(createGaugeCuda, links, &param) {}

  void upload(const void *links, const QudaGaugeParam &param) { check(uploadGaugeCuda(handle(), links, &param)); }
  void download(void *links, const QudaGaugeParam &param) const { check(downloadGaugeCuda(links, handle(), &param)); }
};

class CloverField : public detail::Owner<QudaCloverField, destroyCloverCuda> {
 public:
  // The coefficient is kappa csw.
  CloverField(const GaugeField &gauge, double coefficient, QudaPrecision precision)
      : Owner(computeCloverCuda, gauge.handle(), coefficient, precision) {}
  CloverField(const int X[4], const void *data, QudaPrecision precision, const QudaCloverLayout *layout = nullptr)
      : Owner(createCloverCuda, X, data, layout, precision) {}

  void upload(const void *data, const QudaCloverLayout *layout = nullptr) {
    check(uploadCloverCuda(handle(), data, layout));
  }
  void download(void *data, bool inverse = false, const QudaCloverLayout *layout = nullptr) const {
    check(downloadCloverCuda(data, handle(), inverse, layout));
  }
};

namespace detail {

inline QudaSpinorField *handle(const ColorSpinorField *field) { return field ? field->handle() : nullptr; }

// Only a null pointer means "no xpay"; a field that was moved from is a mistake.
inline QudaSpinorField *addend(const ColorSpinorField *x) {
  if (x && !x->handle()) throw std::invalid_argument("x was moved from");
  return handle(x);
}

}  // namespace detail

inline void ApplyGamma(ColorSpinorField &out, const ColorSpinorField &in, int d) {
  check(::ApplyGamma(out.handle(), in.handle(), d));
}

// Not a C symbol, because tmLQCD has one of that name.
inline void gamma5(ColorSpinorField &out, const ColorSpinorField &in) { ApplyGamma(out, in, 4); }

inline void ApplyClover(ColorSpinorField &out, const ColorSpinorField &in, const CloverField &clover, bool inverse,
                        QudaParity parity) {
  check(::ApplyClover(out.handle(), in.handle(), clover.handle(), inverse, parity));
}

inline void ApplyTwistGamma(ColorSpinorField &out, const ColorSpinorField &in, int d, double kappa, double mu,
                            double epsilon, int dagger, QudaTwistGamma5Type twist) {
  check(::ApplyTwistGamma(out.handle(), in.handle(), d, kappa, mu, epsilon, dagger, twist));
}

inline void ApplyTwistClover(ColorSpinorField &out, const ColorSpinorField &in, const CloverField &clover, double kappa,
                             double mu, double epsilon, QudaParity parity, int dagger, QudaTwistGamma5Type twist) {
  check(::ApplyTwistClover(out.handle(), in.handle(), clover.handle(), kappa, mu, epsilon, parity, dagger, twist));
}

inline void cloverCuda(ColorSpinorField *out, const GaugeField &gauge, const CloverField &clover,
                       const ColorSpinorField *in, QudaParity parity) {
  check(::cloverCuda(detail::handle(out), gauge.handle(), clover.handle(), detail::handle(in), parity));
}

inline void wilsonDslashCuda(ColorSpinorField *out, const GaugeField &gauge, const ColorSpinorField *in,
                             QudaParity parity, int dagger, const ColorSpinorField *x, double k, const int *commDim) {
  check(::wilsonDslashCuda(detail::handle(out), gauge.handle(), detail::handle(in), parity, dagger, detail::addend(x),
                           k, commDim));
}

// Takes the clover term itself, and applies its inverse.
inline void cloverDslashCuda(ColorSpinorField *out, const GaugeField &gauge, const CloverField &clover,
                             const ColorSpinorField *in, QudaParity parity, int dagger, const ColorSpinorField *x,
                             double k, const int *commDim) {
  check(::cloverDslashCuda(detail::handle(out), gauge.handle(), clover.handle(), detail::handle(in), parity, dagger,
                           detail::addend(x), k, commDim));
}

inline void staggeredDslashCuda(ColorSpinorField *out, const GaugeField &gauge, const ColorSpinorField *in,
                                QudaParity parity, int dagger, const ColorSpinorField *x, double k,
                                const int *commDim) {
  check(::staggeredDslashCuda(detail::handle(out), gauge.handle(), nullptr, detail::handle(in), parity, dagger,
                              detail::addend(x), k, commDim));
}

inline void staggeredDslashCuda(ColorSpinorField *out, const GaugeField &fatGauge, const GaugeField &longGauge,
                                const ColorSpinorField *in, QudaParity parity, int dagger, const ColorSpinorField *x,
                                double k, const int *commDim) {
  if (!longGauge.handle()) throw std::invalid_argument("longGauge was moved from");
  check(::staggeredDslashCuda(detail::handle(out), fatGauge.handle(), longGauge.handle(), detail::handle(in), parity,
                              dagger, detail::addend(x), k, commDim));
}

inline void domainWallDslashCuda(ColorSpinorField *out, const GaugeField &gauge, const ColorSpinorField *in,
                                 QudaParity parity, int dagger, const ColorSpinorField *x, double mass, double k,
                                 const int *commDim) {
  check(::domainWallDslashCuda(detail::handle(out), gauge.handle(), detail::handle(in), parity, dagger,
                               detail::addend(x), mass, k, commDim));
}

inline void ApplyLaplace(ColorSpinorField &out, const ColorSpinorField &in, const GaugeField &gauge, int dir, double k,
                         const ColorSpinorField *x, QudaParity parity, int dagger, const int *commDim) {
  check(::ApplyLaplace(out.handle(), in.handle(), gauge.handle(), dir, k, detail::addend(x), parity, dagger, commDim));
}

inline void dslashCuda(ColorSpinorField *out, const QudaDirac &dirac, const ColorSpinorField *in, QudaParity parity,
                       int dagger, const ColorSpinorField *x, double k, const int *commDim) {
  check(::dslashCuda(detail::handle(out), &dirac, detail::handle(in), parity, dagger, detail::addend(x), k, commDim));
}

inline void invertCuda(ColorSpinorField &x, const QudaDirac &dirac, const ColorSpinorField &b) {
  check(::invertCuda(x.handle(), &dirac, b.handle()));
}

}  // namespace quda
