// Converts the links of the local lattice between layouts and formats, and can multiply in signs.
#include "link_ends.h"
#include "link_store.h"

PARAMETERS(LinkCopy);

// -1 to the power of the coordinates in the mask's low four bits, plus its fifth bit.
INLINE Real staggered_sign(int mask, const Site &site) {
  int power = mask >> 4;
  FOR_DIMENSIONS(d) power += mask >> d & site.x[d];
  return power & 1 ? -1 : 1;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of({item.warp / 4, item.lane}, sites_per_parity(spec.lattice));
  if (!slot.live) return;
  const int mu = item.warp % 4;
  const Site site = site_at(spec.lattice, slot.array, slot.index);
  const Real boundary = mu == 3 && site.x[3] == args.negated_time ? -1 : 1;
  const Matrix u = boundary * staggered_sign(args.sign_masks[mu], site) * read_link(spec.lattice, spec.from, args.from, mu, site);
  if (spec.to.reals) {
    const Links links(spec.lattice, spec.to, args.to.field);
    store_matrix(u, links, mu, site.parity, links.place(site).index, slot.live);
  } else {
    const Strided &array = args.to.arrays[mu];
    FOR_COLORS(r) store_row(1 / args.to.field.scale[mu] * u[r], array, spec.to.precision, site_address(array, site.parity, site.index), r);
  }
}
