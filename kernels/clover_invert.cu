// Inverts each clover block A, or with a twist, A^2 + twist^2. Sums log |det| into one row for each
// parity, then counts the singular blocks likewise. Pivoting serves indefinite blocks too.
#include "clover_block.h"

PARAMETERS(CloverInvert);

INLINE void swap_if(bool condition, Complex &a, Complex &b) {
  const Complex kept = a;
  a = condition ? b : a;
  b = condition ? kept : b;
}

// Gauss-Jordan elimination in place. Returns log |det|, and the smallest pivot's square.
INLINE Real invert(Complex (&a)[6][6], Real &least_pivot) {
  Real log_det = 0;
  bool swapped[6][6];
  FOR_SIX(k) {
    FOR_SIX(row) if (row > k) {
      swapped[k][row] = norm2(a[row][k]) > norm2(a[k][k]);
      FOR_SIX(column) swap_if(swapped[k][row], a[k][column], a[row][column]);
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
  FOR_SIX(i) FOR_SIX(j) if (j < i) FOR_SIX(row) swap_if(swapped[5 - i][5 - j], a[row][5 - i], a[row][5 - j]);
  return log_det;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(item, sites_per_parity(spec.lattice));
  const int parity = slot.array / 2, chirality = slot.array % 2;
  Block block;
  load_block(block, block_array(args.from, spec.lattice, spec.precision, parity, chirality), spec.precision, slot.index, false);
  if (spec.twisted) twisted_square(block, Block(block), args.twist);

  Complex a[6][6];
  Real largest = 0, least_pivot = 1e308;
  FOR_SIX(row) FOR_SIX(column) a[row][column] = block(row, column), largest = fold(FOLD_MAX, largest, norm2(a[row][column]));
  const Real log_det = invert(a, least_pivot);
  const bool singular = !(least_pivot > args.singular_ratio * args.singular_ratio * largest);

  FOR_SIX(row) FOR_SIX(column) if (column <= row) block.set(row, column, a[row][column]);
  store_block(block, block_array(args.to, spec.lattice, spec.precision, parity, chirality), spec.precision, slot);
  double *partial = reinterpret_cast<double *>(args.rows) + item.warp;
  contribute(item, FOLD_SUM, partial, slot.live ? log_det : 0);
  contribute(item, FOLD_SUM, partial + 4 * tiles_per_parity(spec.lattice), slot.live && singular);
}
