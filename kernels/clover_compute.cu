// A = 1 - coefficient sum_{mu < nu} gamma_mu gamma_nu (Q - Q^dag) / 8,
// where Q is the sum of the four plaquettes around the site in the mu-nu plane.
#include "clover_block.h"
#include "loops.h"
#include "spin.h"

PARAMETERS(CloverCompute);

INLINE Matrix leaves(const Links &links, const Site &site, int mu, int nu) {
  Matrix q = {};
  // Each leaf is the one before, turned by a right angle.
  ROLLED for (int leaf = 0, first_way = 1, second_way = 1; leaf < 4; leaf++) {
    q = q + plaquette(links, site, leaf % 2 ? nu : mu, first_way, leaf % 2 ? mu : nu, second_way);
    const int turned = -first_way;
    first_way = second_way, second_way = turned;
  }
  return q;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(reordered(spec.order, item), sites_per_parity(spec.lattice));
  const Links links(spec.lattice, spec.format, args.links);
  const Site site = links.place(site_at(spec.lattice, slot.array, slot.index));
  Block blocks[2] = {};
  FOR_SIX(i) blocks[0].real[i] = blocks[1].real[i] = 1;

  ROLLED for (int nu = 1; nu < 4; nu++) ROLLED for (int mu = 0; mu < nu; mu++) {
    const Matrix q = leaves(links, site, mu, nu), field_strength = args.coefficient / 8 * (q - dagger(q));
    SPECIALISED for (int s = 0; s < 4; s++) {
      const GammaEntry sigma = times_gamma(gamma_entry(mu, s), nu);
      Block &block = blocks[s / 2];
      FOR_COLORS(a) FOR_COLORS(b) {
        const int row = s % 2 * 3 + a, column = sigma.column % 2 * 3 + b;
        if (row >= column) block.set(row, column, block(row, column) - rotate(field_strength[a][b], sigma.power));
      }
    }
  }
  SPECIALISED for (int chirality = 0; chirality < 2; chirality++) {
    const uint64_t array = block_array(args.clover, spec.lattice, spec.precision, slot.array, chirality);
    store_block(blocks[chirality], array, spec.precision, slot);
  }
}
