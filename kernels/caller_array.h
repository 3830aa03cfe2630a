// Arrays in a caller's own layout, of floats or doubles, described by strides.
#pragma once
#include "color.h"

INLINE Real load_number(uint64_t address, int precision) {
  return precision == DOUBLE ? *reinterpret_cast<const double *>(address) : *reinterpret_cast<const float *>(address);
}

INLINE void store_number(Real value, uint64_t address, int precision) {
  if (precision == DOUBLE) {
    *reinterpret_cast<double *>(address) = value;
  } else {
    *reinterpret_cast<float *>(address) = float(value);
  }
}

INLINE uint64_t site_address(const Strided &array, int parity, Int site) { return array.address + parity * array.parity + site * array.site; }

// A row is a row of a link, or one spin of a spinor.
INLINE ColorVector load_row(const Strided &array, int precision, uint64_t site, int row) {
  ColorVector v;
  FOR_COLORS(c) {
    const uint64_t at = site + row * array.row + c * array.column;
    v[c] = {load_number(at, precision), load_number(at + array.imaginary, precision)};
  }
  return v;
}

INLINE void store_row(const ColorVector &v, const Strided &array, int precision, uint64_t site, int row) {
  FOR_COLORS(c) {
    const uint64_t at = site + row * array.row + c * array.column;
    store_number(v[c].re, at, precision);
    store_number(v[c].im, at + array.imaginary, precision);
  }
}
