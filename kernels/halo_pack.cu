// Gathers the faces that the neighbours' hops need, spin-projected, into the messages for them.
#include "ghost.h"

PARAMETERS(HaloPack);

// Fills the neighbour's zone on `side`, which holds this rank's first (0) or last (1) layers.
INLINE void pack(const Spec &spec, const Args &args, int mu, int side, Slot slot) {
  const Extents &lattice = spec.shape.lattice;
  const VectorId id = vector_id(spec.shape, slot.array);
  Int x[4];
  unravel(x, face_of(lattice, mu), 2 * (slot.index % face_sites(lattice, mu)));
  x[mu] = slot.index / face_sites(lattice, mu) + (side ? lattice.size[mu] - spec.halo.depth : 0);
  x[mu == 0 ? 1 : 0] += (x[0] + x[1] + x[2] + x[3] + site_parity(spec.shape, id, args.parity)) & 1;

  const uint64_t from = vector_address(spec.shape, args.field, spec.precision, id);
  const uint64_t to = ghost_vector(spec.shape, spec.halo, args.messages[mu][side], spec.precision, mu, id);
  const Int index = site_of(lattice, x, 0).index;
  if (spec.halo.edge[mu] == EDGE_WHOLE) {
    Spinor psi;
    load_spinor(psi, from, spec.precision, index);
    store_spinor(psi, to, spec.precision, slot.index, slot.live);
  } else {
    Projected h;
    load_projected(h, from, spec.precision, index, {0, mu, projector_sign(side ? -1 : 1, spec.dagger)}, splat(1));
    store_spinor(h, to, spec.precision, slot.index, slot.live);
  }
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  SPECIALISED for (int mu = 0; mu < 4; mu++) SPECIALISED for (int side = 0; side < 2; side++) {
    const int warps = spec.warps[mu];
    if (item.warp >= 0 && item.warp < warps) pack(spec, args, mu, side, slot_of(item, spec.halo.depth * face_sites(spec.shape.lattice, mu)));
    item.warp -= warps;
  }
}
