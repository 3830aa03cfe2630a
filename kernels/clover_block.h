// One chirality of the clover term: a Hermitian 6 x 6 matrix, indexed by 3 spin + colour.
#pragma once
#include "complex.h"
#include "geometry.h"
#include "record.h"

#define FOR_SIX(i) UNROLL for (int i = 0; i < 6; i++)

// 6 diagonal reals, then the complex entries below the diagonal, column by column.
struct Block {
  Real real[36];

  INLINE static int below(int row, int column) { return 6 + 2 * (15 - (6 - column) * (5 - column) / 2 + row - column - 1); }

  INLINE Complex operator()(int row, int column) const {
    if (row == column) return {real[row], Real{}};
    const int at = row > column ? below(row, column) : below(column, row);
    return {real[at], row > column ? real[at + 1] : -real[at + 1]};
  }

  // For row >= column.
  INLINE void set(int row, int column, Complex value) {
    if (row == column) {
      real[row] = value.re;
    } else {
      real[below(row, column)] = value.re, real[below(row, column) + 1] = value.im;
    }
  }
};

// A clover field's arrays lie in the order [parity][chirality].
INLINE uint64_t block_array(uint64_t field, const Extents &lattice, int precision, int parity, int chirality) {
  return field + (2 * parity + chirality) * array_bytes(scaled_words(36, precision), tiles_per_parity(lattice));
}

ROUTINE void load_block(Block &block, uint64_t array, int precision, Int index, bool stream) {
  load_scaled<36, 6>(block.real, array, precision, index, stream);
}

INLINE void store_block(Block block, uint64_t array, int precision, Slot slot) {
  store_scaled<36, 6>(block.real, array, precision, slot.index, slot.live);
}

// out = (a + i twist) in
ROUTINE void multiply(Complex *out, const Block &a, const Complex *in, bool twisted, Real twist) {
  FOR_SIX(row) {
    Complex sum = twisted ? Complex{a.real[row], twist} * in[row] : a.real[row] * in[row];
    FOR_SIX(column) if (column != row) sum = add_product(sum, a(row, column), in[column]);
    out[row] = sum;
  }
}
