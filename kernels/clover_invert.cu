// Inverts each clover block A, or with a twist, A^2 + twist^2. Sums log |det| into one row for each
// parity, then counts the singular blocks likewise, and with a twist, those of A that are not
// positive. Pivoting serves indefinite blocks too.
#include "elimination.h"

PARAMETERS(CloverInvert);

// a^2 + twist^2, which is positive whether or not a is.
ROUTINE void twisted_square(Block &square, const Block &a, Real twist) {
  FOR_SIX(row) {
    Real diagonal = twist * twist + a.real[row] * a.real[row];
    FOR_SIX(k) if (k != row) diagonal = diagonal + a(row, k).re * a(row, k).re + a(row, k).im * a(row, k).im;
    square.real[row] = diagonal;
    FOR_SIX(column) if (column < row) {
      Complex sum = (a.real[row] + a.real[column]) * a(row, column);
      FOR_SIX(k) if (k != row && k != column) sum = add_product(sum, a(row, k), a(k, column));
      square.set(row, column, sum);
    }
  }
}

INLINE bool is_positive(const Block &block) {
  Augmented system(block, Real{});
  system.solve(0, false);
  bool positive = true;
  FOR_SIX(k) positive &= system.entry[k][k].re > 0;
  return positive;
}

// Gauss-Jordan elimination in place. Returns log |det|, and the smallest pivot's square.
INLINE Real invert(Complex (&a)[6][6], Real &least_pivot) {
  Real log_det = 0;
  bool swapped[6][6];
  FOR_SIX(k) {
    FOR_SIX(row) if (row > k) {
      swapped[k][row] = norm2(a[row][k]) > norm2(a[k][k]);
      FOR_SIX(column) swap_where(swapped[k][row], a[k][column], a[row][column]);
    }
    const Real size = norm2(a[k][k]);
    least_pivot = size < least_pivot ? size : least_pivot;
    log_det += log(size) / 2;
    const Complex inverse = 1 / size * conj(a[k][k]);
    a[k][k] = {1, 0};
    FOR_SIX(column) a[k][column] = inverse * a[k][column];
    FOR_SIX(row) if (row != k) {
      const Complex factor = -a[row][k];
      a[row][k] = {};
      FOR_SIX(column) a[row][column] = add_product(a[row][column], factor, a[k][column]);
    }
  }
  // The row swaps are undone as column swaps, last first.
  FOR_SIX(i) FOR_SIX(j) if (j < i) FOR_SIX(row) swap_where(swapped[5 - i][5 - j], a[row][5 - i], a[row][5 - j]);
  return log_det;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(item, sites_per_parity(spec.lattice));
  const int parity = slot.array / 2, chirality = slot.array % 2;
  Block block;
  load_block(block, block_array(args.from, spec.lattice, spec.precision, parity, chirality), spec.precision, slot.index, false);
  double *partial = reinterpret_cast<double *>(args.rows) + item.warp;
  const int64_t two_rows = 4 * tiles_per_parity(spec.lattice);
  contribute(item, FOLD_SUM, partial + 2 * two_rows, slot.live && spec.twisted && !is_positive(block));
  if (spec.twisted) twisted_square(block, Block(block), args.twist);

  Complex a[6][6];
  Real largest = 0, least_pivot = 1e308;
  FOR_SIX(row) FOR_SIX(column) a[row][column] = block(row, column), largest = fold(FOLD_MAX, largest, norm2(a[row][column]));
  const Real log_det = invert(a, least_pivot);
  const bool singular = !(least_pivot > args.singular_ratio * args.singular_ratio * largest);

  FOR_SIX(row) FOR_SIX(column) if (column <= row) block.set(row, column, a[row][column]);
  store_block(block, block_array(args.to, spec.lattice, spec.precision, parity, chirality), spec.precision, slot);
  contribute(item, FOLD_SUM, partial, slot.live ? log_det : 0);
  contribute(item, FOLD_SUM, partial + two_rows, slot.live && singular);
}
