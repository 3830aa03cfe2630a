// Weighted sums of links and staples along one direction mu. The staple of X across nu is
// (S_nu X)(x) = U_nu(x) X(x + nu) U_nu(x + mu)^dag + U_nu(x - nu)^dag X(x - nu) U_nu(x - nu + mu).
#include "link_store.h"

PARAMETERS(Staples);

INLINE void add_staple(Matrix &sum, const Links &u, const Links &x, const StapleTerm &term, const Site &site, int mu) {
  const int nu = term.across;
  SPECIALISED for (int way = 1; way >= -1; way -= 2) {
    const Site beside = moved(u.padded, site, nu, way), foot = way > 0 ? site : beside;
    Matrix out = load_matrix(u, nu, foot), back = load_matrix(u, nu, moved(u.padded, foot, mu, 1));
    if (way > 0) back = dagger(back);
    if (way < 0) out = dagger(out);
    const Matrix two_links = term.weight * (load_matrix(x, term.array, beside) * back);
    FOR_COLORS(r) FOR_COLORS(k) FOR_COLORS(c) sum[r][c] = add_product(sum[r][c], out[r][k], two_links[k][c]);
  }
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(reordered(spec.order, item), sites_per_parity(spec.lattice));
  const int mu = args.mu;
  const StapleSum &sum = args.sums[slot.array / 2];
  const Links u(spec.lattice, spec.format, args.links), from(spec.lattice, spec.format, args.from);
  const Site site = u.place(site_at(spec.lattice, slot.array % 2, slot.index));
  Matrix total = {};
  if (sum.link_weight != 0) total = sum.link_weight * load_matrix(u, mu, site);
  ROLLED for (int i = 0; i < sum.term_count; i++) {
    const StapleTerm &term = sum.terms[i];
    if (term.across < 0) {
      total = total + term.weight * load_matrix(from, term.array, site);
    } else {
      add_staple(total, u, from, term, site, mu);
    }
  }
  store_matrix(total, Links(spec.lattice, spec.format, args.to), sum.array, site.parity, site.index, slot.live);
}
