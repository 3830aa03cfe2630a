// Gaussian elimination on 6 x 6 complex matrices.
#pragma once
#include "clover_block.h"

template <class Mask> INLINE void swap_where(Mask mask, Complex &a, Complex &b) {
  const Complex kept = a;
  a = {mask ? b.re : a.re, mask ? b.im : a.im};
  b = {mask ? kept.re : b.re, mask ? kept.im : b.im};
}

// A matrix, and to its right the vectors to solve for.
struct Augmented {
  Complex entry[6][6 + MAX_WIDTH];

  // block + i twist
  INLINE Augmented(const Block &block, Real twist) {
    FOR_SIX(row) FOR_SIX(column) entry[row][column] = row == column ? Complex{block.real[row], twist} : block(row, column);
  }

  // Replaces the vectors by the solutions, and the diagonal by the reciprocals of the pivots.
  // A definite block needs no pivoting, whatever the twist.
  ROUTINE void solve(int vectors, bool pivoting) {
#define FOR_COLUMNS_FROM(first, j) UNROLL for (int j = 0; j < 6 + int(MAX_WIDTH); j++) if (j >= first && j < 6 + vectors)
    auto &a = entry;
    FOR_SIX(k) {
      if (pivoting) FOR_SIX(row) if (row > k) {
        const auto larger = norm2(a[row][k]) > norm2(a[k][k]);
        FOR_COLUMNS_FROM(k, j) swap_where(larger, a[k][j], a[row][j]);
      }
      a[k][k] = reciprocal(norm2(a[k][k])) * conj(a[k][k]);
      FOR_SIX(row) if (row > k) {
        const Complex factor = -a[row][k] * a[k][k];
        FOR_COLUMNS_FROM(k + 1, j) a[row][j] = add_product(a[row][j], factor, a[k][j]);
      }
    }
    SPECIALISED for (int j = 6; j < 6 + vectors; j++) UNROLL for (int row = 5; row >= 0; row--) {
      FOR_SIX(k) if (k > row) a[row][j] = add_product(a[row][j], -a[row][k], a[k][j]);
      a[row][j] = a[row][row] * a[row][j];
    }
  }
};
