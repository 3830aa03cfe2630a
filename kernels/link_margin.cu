// Copies a slab of a gauge field's records, bit for bit, to a message or from one.
#include "link_field.h"

PARAMETERS(LinkMargin);

template <int Words> INLINE void copy(const Args &args, uint64_t array, Int index, Slot slot, int slab_tiles) {
  const uint64_t message = args.message + slot.array * array_bytes(Words, slab_tiles);
  Word w[Words];
  load_words<Words>(w, args.to_message ? array : message, args.to_message ? index : slot.index, false);
  store_words<Words>(w, args.to_message ? message : array, args.to_message ? slot.index : index, slot.live);
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Links links(spec.lattice, spec.format, args.field);
  const int sites = args.slab.size[0] * args.slab.size[1] * args.slab.size[2] * args.slab.size[3];
  const Slot slot = slot_of(item, sites);
  Int x[4];
  unravel(x, args.slab, slot.index);
  int parity = 0;
  FOR_DIMENSIONS(mu) x[mu] += args.corner[mu], parity ^= (x[mu] + spec.format.margin[mu]) & 1;
  const uint64_t array = links.array(parity, slot.array);
  const Int index = site_of(links.padded, x, parity).index;
  WITH_REALS(spec.format.reals, N, WITH_PRECISION(spec.format.precision, P, copy<link_words(N, P)>(args, array, index, slot, tiles_for(sites))))
}
