// Applies gamma5 in place, and catches a mistake.
#include <complex>
#include <dslash_quda.hpp>
#include <iostream>

int main() {
  initQuda(-1);
  quda::ColorSpinorField psi({{8, 8, 8, 8}, 4, 1, QUDA_TWIST_NO, QUDA_FULL_SITE_SUBSET, 1, QUDA_DOUBLE_PRECISION});
  std::vector<std::complex<double>> data(12 * 4096, 1);
  psi.upload(data.data());
  quda::gamma5(psi, psi);
  try {
    quda::ApplyGamma(psi, psi, 5);
  } catch (const quda::Error &error) {
    std::cout << "as expected, " << error.what() << '\n';
  }
  psi.download(data.data());
  endQuda();
  return std::abs(data[11] + 1.0) < 1e-14 ? 0 : 1;
}
