// Converts clover blocks between precisions and callers' layouts, and adds `shift` to the diagonal.
// Sums x - x over the reals, which is zero unless one is NaN or infinite.
#include "caller_array.h"
#include "clover_block.h"

PARAMETERS(CloverCopy);

INLINE uint64_t real_address(const CallerClover &caller, Slot slot, int i) {
  const Strided &array = caller.arrays[i >= 6];
  return site_address(array, slot.array / 2, slot.index) + slot.array % 2 * array.row + caller.position[i] * array.column;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(item, sites_per_parity(spec.lattice));
  const int parity = slot.array / 2, chirality = slot.array % 2;
  Block block;
  if (spec.from_caller) {
    UNROLL for (int i = 0; i < 36; i++) block.real[i] = args.caller.weight[i] * load_number(real_address(args.caller, slot, i), spec.from_precision);
  } else {
    load_block(block, block_array(args.from, spec.lattice, spec.from_precision, parity, chirality), spec.from_precision, slot.index, false);
  }
  FOR_SIX(i) block.real[i] += args.shift;
  if (!spec.to_caller) {
    store_block(block, block_array(args.to, spec.lattice, spec.to_precision, parity, chirality), spec.to_precision, slot);
  } else if (slot.live) {
    UNROLL for (int i = 0; i < 36; i++) store_number(block.real[i] / args.caller.weight[i], real_address(args.caller, slot, i), spec.to_precision);
  }
  if (!spec.from_caller) return;
  Real poison = 0;
  UNROLL for (int i = 0; i < 36; i++) poison += block.real[i] - block.real[i];
  contribute(item, FOLD_SUM, reinterpret_cast<double *>(args.rows) + item.warp, poison);
}
