// A = 1 - coefficient sum_{mu < nu} gamma_mu gamma_nu (Q - Q^dag) / 8,
// where Q is the sum of the four plaquettes around the site in the mu-nu plane.
#include "clover_block.h"
#include "loops.h"
#include "spin.h"

PARAMETERS(CloverCompute);

// Q - Q^dag is anti-Hermitian: the real parts lie below the diagonal, and the imaginary parts on and above it.
struct FieldStrength {
  Real part[3][3];

  INLINE Complex operator()(int a, int b) const {
    return a > b ? Complex{part[a][b], part[b][a]} : Complex{a == b ? 0 : -part[b][a], part[a][b]};
  }

  INLINE void add_leaf(const Matrix &q) {
    FOR_COLORS(a) FOR_COLORS(b) part[a][b] += a > b ? q[a][b].re - q[b][a].re : q[a][b].im + q[b][a].im;
  }
};

INLINE int plane(int mu, int nu) { return nu * (nu - 1) / 2 + mu; }

INLINE FieldStrength field_strength(const Links &links, const Site &site, int mu, int nu) {
  FieldStrength f = {};
  // Each leaf is the one before, turned by a right angle.
  ROLLED for (int leaf = 0, first_way = 1, second_way = 1; leaf < 4; leaf++) {
    f.add_leaf(plaquette(links, site, leaf % 2 ? nu : mu, first_way, leaf % 2 ? mu : nu, second_way));
    const int turned = -first_way;
    first_way = second_way, second_way = turned;
  }
  return f;
}

// block += weight sigma F, in the lower triangle's rows of spin s.
INLINE void add_rows(Block &block, int s, Real weight, GammaEntry sigma, const FieldStrength &f) {
  FOR_COLORS(a) FOR_COLORS(b) {
    const int row = s % 2 * 3 + a, column = sigma.column % 2 * 3 + b;
    if (row >= column) block.set(row, column, block(row, column) + weight * rotate(f(a, b), sigma.power));
  }
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(reordered(spec.order, item), sites_per_parity(spec.lattice));
  const Links links(spec.lattice, spec.format, args.links);
  const Site site = links.place(site_at(spec.lattice, slot.array, slot.index));
  // The blocks come afterwards, so that the paths have the registers to themselves.
  FieldStrength f[6];
  ROLLED for (int nu = 1; nu < 4; nu++) ROLLED for (int mu = 0; mu < nu; mu++) f[plane(mu, nu)] = field_strength(links, site, mu, nu);

  SPECIALISED for (int chirality = 0; chirality < 2; chirality++) {
    Block block = {};
    FOR_SIX(i) block.real[i] = 1;
    SPECIALISED for (int s = 2 * chirality; s < 2 * chirality + 2; s++) {
      SPECIALISED for (int nu = 1; nu < 4; nu++) SPECIALISED for (int mu = 0; mu < 3; mu++) {
        if (mu < nu) add_rows(block, s, -args.coefficient / 8, times_gamma(gamma_entry(mu, s), nu), f[plane(mu, nu)]);
      }
    }
    store_block(block, block_array(args.clover, spec.lattice, spec.precision, slot.array, chirality), spec.precision, slot);
  }
}
