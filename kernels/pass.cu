// One pass over spinor fields: at most one hop, and any site-local algebra and sums around it.
PARAMETERS(Pass);

#include "pass_operations.h"

// A thread's vectors must share their links, so of a fifth dimension it takes every other slice.
// The next warp takes the slices between them.
INLINE VectorId vector_of(const Spec &spec, uint32_t array, int n) {
  const uint32_t slices = spec.shape.slices, parities = spec.shape.parities, group = array / parities;
  const uint32_t number = spec.shape.fifth_dimension ? (group / 2 * spec.width + n) * 2 + group % 2 : group * spec.width + n;
  return {int(number / slices), int(array % parities), int(number % slices)};
}

INLINE Int is_interior(const Spec &spec, const Site &site) {
  const Halo &halo = spec.hop.halo;
  Int inside = Int{} == 0;
  FOR_DIMENSIONS(mu) {
    if (halo.tiles[mu] > 0) inside &= (site.x[mu] >= halo.depth) & (site.x[mu] < spec.shape.lattice.size[mu] - halo.depth);
  }
  return inside;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Item placed = reordered(spec.order, item);
  const Slot slot = slot_of(placed, spec.sites);
  Machine m(spec, args, item);
  m.tile = placed.warp % tiles_for(spec.sites), m.index = slot.index, m.live = slot.live;

  bool any_active = false;
  FOR_VECTORS(n) {
    m.id[n] = vector_of(spec, slot.array, n);
    m.active[n] = !spec.gated || reinterpret_cast<const double *>(args.gate)[2 * m.id[n].member] != 0;
    any_active |= m.active[n];
  }
  if (!any_active) return;

  m.parity = site_parity(spec.shape, m.id[0], args.parity);
  if (spec.region == REGION_BOUNDARY) m.index = load_int(args.boundary, m.parity * spec.sites + slot.index);
  if (spec.region == REGION_INTERIOR) {
    m.live &= is_interior(spec, site_at(spec.shape.lattice, m.parity, m.index));
    if (!any_in_warp(m.live)) {
      SPECIALISED for (int row = 0; row < spec.row_count; row++) FOR_VECTORS(n) m.add_to_row(row, n, Real{});
      return;
    }
  }
  RUN_INSTRUCTIONS(m);
}
