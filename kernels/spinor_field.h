// Spinor fields. A vector is one parity of one slice of one batch member, and they lie in the
// order [member][parity][slice].
#pragma once
#include "geometry.h"
#include "record.h"
#include "spin.h"

struct VectorId {
  int member, parity, slice;  // parity: 0 in a field of one parity
};

INLINE int vector_number(const Shape &shape, VectorId id) { return (id.member * shape.parities + id.parity) * shape.slices + id.slice; }

INLINE VectorId vector_id(const Shape &shape, int number) {
  return {number / (shape.slices * shape.parities), number / shape.slices % shape.parities, number % shape.slices};
}

// The four-dimensional parity of a vector's sites. `parity` is that of a field of one parity.
INLINE int site_parity(const Shape &shape, VectorId id, int parity) {
  return (shape.parities == 2 ? id.parity : parity) ^ (shape.fifth_dimension ? id.slice & 1 : 0);
}

INLINE uint64_t vector_address(const Shape &shape, const SpinorField &field, int precision, VectorId id) {
  const uint64_t bytes = array_bytes(scaled_words(6 * SPINS, precision), tiles_per_parity(shape.lattice));
  return field.address + id.member * field.member_bytes + (id.parity * shape.slices + id.slice) * bytes;
}

template <int N> INLINE ColorVector raw_spin(const Reals<N> &reals, int s) {
  ColorVector v;
  FOR_COLORS(c) v[c] = {reals.raw[6 * s + 2 * c], reals.raw[6 * s + 2 * c + 1]};
  return v;
}

template <int Spins> ROUTINE void load_spinor(SpinorOf<Spins> &psi, uint64_t vector, int precision, Int index) {
  Reals<6 * Spins> reals;
  load_scaled(reals, vector, precision, index, false);
  UNROLL for (int s = 0; s < Spins; s++) FOR_COLORS(c) psi[s][c] = {reals[6 * s + 2 * c], reals[6 * s + 2 * c + 1]};
}

template <int Spins> INLINE void store_spinor(const SpinorOf<Spins> &psi, uint64_t vector, int precision, Int index, Int live) {
  Real reals[6 * Spins];
  UNROLL for (int s = 0; s < Spins; s++) FOR_COLORS(c) reals[6 * s + 2 * c] = psi[s][c].re, reals[6 * s + 2 * c + 1] = psi[s][c].im;
  store_scaled<6 * Spins>(reals, vector, precision, index, live);
}

// The independent spins of (1 + sign gamma_mu) psi are these times the scale that is returned.
INLINE Real load_projected(Projected &h, uint64_t vector, int precision, Int index, int mu, int sign) {
  Reals<6 * SPINS> reals;
  load_scaled(reals, vector, precision, index, false);
  const Complex bias = {splat(reals.bias), splat(reals.bias)};
  FOR_PROJECTED_SPINS(s) {
    const GammaEntry gamma = signed_gamma_entry(mu, sign, s);
    const Complex both_biases = SPINS == 4 ? bias + rotate(bias, gamma.power) : bias;
    h[s] = raw_spin(reals, s) - ColorVector{both_biases, both_biases, both_biases};
    if constexpr (SPINS == 4) h[s] = h[s] + rotate(raw_spin(reals, gamma.column), gamma.power);
  }
  return reals.scale;
}
