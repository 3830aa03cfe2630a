// Spinors of SPINS spins, and the gamma matrices in the DeGrand-Rossi basis.
#pragma once
#include "color.h"

template <int Spins> struct SpinorOf {
  ColorVector spin[Spins];
  INLINE ColorVector &operator[](int s) { return spin[s]; }
  INLINE const ColorVector &operator[](int s) const { return spin[s]; }
};

// What is left of a spinor under 1 +- gamma_mu. One spin stays whole.
constexpr int PROJECTED_SPINS = SPINS == 4 ? 2 : 1;
typedef SpinorOf<SPINS> Spinor;
typedef SpinorOf<PROJECTED_SPINS> Projected;

#define FOR_SPINS(s) UNROLL for (int s = 0; s < SPINS; s++)
#define FOR_PROJECTED_SPINS(s) UNROLL for (int s = 0; s < PROJECTED_SPINS; s++)

// The one non-zero entry in a row of a product of gamma matrices: i^power.
struct GammaEntry {
  int column, power;
};

constexpr int GAMMA5 = 4;

INLINE GammaEntry gamma_entry(int mu, int row) {
  const int powers = mu == 0 ? 0x1133 : mu == 1 ? 0x2002 : mu == 2 ? 0x1331 : mu == 3 ? 0x0000 : 0x0022;
  return {mu < 2 ? 3 - row : mu < 4 ? row ^ 2 : row, powers >> 4 * (3 - row) & 3};
}

// The row of (the product that `left` is from) gamma_mu.
INLINE GammaEntry times_gamma(GammaEntry left, int mu) {
  const GammaEntry right = gamma_entry(mu, left.column);
  return {right.column, left.power + right.power};
}

// The entry of sign gamma_mu, for sign = +-1.
INLINE GammaEntry signed_gamma_entry(int mu, int sign, int row) { return times_gamma({row, 1 - sign}, mu); }
