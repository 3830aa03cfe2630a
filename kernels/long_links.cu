// L_mu(x) = weight U_mu(x) U_mu(x + mu) U_mu(x + 2 mu)
#include "link_store.h"

PARAMETERS(LongLinks);

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(reordered(spec.order, item), sites_per_parity(spec.lattice));
  const int mu = slot.array / 2;
  const Links u(spec.lattice, spec.format, args.links);
  const Site site = u.place(site_at(spec.lattice, slot.array % 2, slot.index));
  Matrix product = args.weight * load_matrix(u, mu, site);
  UNROLL for (int step = 1; step < 3; step++) product = product * load_matrix(u, mu, moved(u.padded, site, mu, step));
  store_matrix(product, Links(spec.lattice, spec.format, args.to), mu, site.parity, site.index, slot.live);
}
