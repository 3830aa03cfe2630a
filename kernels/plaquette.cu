// Sums Re tr of the spatial plaquettes into row 0 and of the temporal ones into row 1.
#include "loops.h"

PARAMETERS(Plaquette);

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(reordered(spec.order, item), sites_per_parity(spec.lattice));
  const Links links(spec.lattice, spec.format, args.links);
  const Site site = links.place(site_at(spec.lattice, slot.array, slot.index));
  Real spatial = 0, temporal = 0;
  SPECIALISED for (int nu = 1; nu < 4; nu++) SPECIALISED for (int mu = 0; mu < nu; mu++) {
    (nu < 3 ? spatial : temporal) += trace(plaquette(links, site, mu, 1, nu, 1)).re;
  }
  double *partial = reinterpret_cast<double *>(args.rows) + item.warp;
  contribute(item, FOLD_SUM, partial, slot.live ? spatial : 0);
  contribute(item, FOLD_SUM, partial + 2 * tiles_per_parity(spec.lattice), slot.live ? temporal : 0);
}
