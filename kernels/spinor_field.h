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

template <int Spins> ROUTINE void load_spinor(SpinorOf<Spins> &psi, uint64_t vector, int precision, Int index) {
  Real reals[6 * Spins];
  load_scaled<6 * Spins>(reals, vector, precision, index, false);
  UNROLL for (int s = 0; s < Spins; s++) FOR_COLORS(c) psi[s][c] = {reals[6 * s + 2 * c], reals[6 * s + 2 * c + 1]};
}

template <int Spins> INLINE void store_spinor(const SpinorOf<Spins> &psi, uint64_t vector, int precision, Int index, Int live) {
  Real reals[6 * Spins];
  UNROLL for (int s = 0; s < Spins; s++) FOR_COLORS(c) reals[6 * s + 2 * c] = psi[s][c].re, reals[6 * s + 2 * c + 1] = psi[s][c].im;
  store_scaled<6 * Spins>(reals, vector, precision, index, live);
}

// weight (a + i^power b) of two stored colour vectors, or with no power (-1), weight a.
template <int P> INLINE ColorVector combine(Real weight, const Word *a, int power, const Word *b) {
  const int real_sign = power < 0 ? 0 : power == 0 || power == 3 ? 1 : -1, imaginary_sign = power < 0 ? 0 : power < 2 ? 1 : -1;
  ColorVector v;
  FOR_COLORS(c) {
    const Word *first = a + c * P / 2, *second = b + c * P / 2;
    v[c] = {decode_sum<P>(weight, first, 0, real_sign, second, power & 1), decode_sum<P>(weight, first, 1, imaginary_sign, second, ~power & 1)};
  }
  return v;
}

// Some spins of (1 + sign gamma_mu) psi. With a sign of +-1, the first two are independent.
struct Projector {
  int first_spin, mu, sign;
};

// h = factor times the projection of a site of `Spins` spins.
template <int Spins = SPINS> INLINE void load_projected(Projected &h, uint64_t vector, int precision, Int index, Projector projector, Real factor) {
  WITH_PRECISION(precision, P, {
    constexpr int WORDS = scaled_words(6 * Spins, P), SPIN_WORDS = 6 * P / 4;
    Word w[WORDS];
    load_words<WORDS>(w, vector, index, false);
    const Real weight = P == HALF ? factor * widen(as_float(w[WORDS - 1])) : factor;
    FOR_PROJECTED_SPINS(s) {
      const Word *own = w + (projector.first_spin + s) % Spins * SPIN_WORDS;
      if (Spins < 4 || projector.sign == 0) {
        h[s] = combine<P>(weight, own, -1, own);
        continue;
      }
      const GammaEntry gamma = signed_gamma_entry(projector.mu, projector.sign, s);
      UNROLL for (int power = 0; power < 4; power++) {
        if (power == (gamma.power & 3)) h[s] = combine<P>(weight, own, power, w + gamma.column % Spins * SPIN_WORDS);
      }
    }
  })
}
