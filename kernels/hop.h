// The hopping term of every action:
//   D psi(x) = sum_mu P_mu U_mu(x) psi(x + n mu) + Q_mu U_mu(x - n mu)^dag psi(x - n mu)
// over n = 1, and n = 3 with long links. (P, Q) is (1 - gamma_mu, 1 + gamma_mu) for Wilson
// fermions, (1, -1) for staggered ones and (1, 1) for the Laplacian; the dagger swaps P and Q.
#pragma once
#include "ghost.h"
#include "link_field.h"

// A thread's vectors share each link that it loads.
#define FOR_VECTORS(n) SPECIALISED for (int n = 0; n < spec.width; n++)

struct Hop : Specialised {
  const PassArgs &args;
  Site site;
  VectorId from[MAX_WIDTH];
  uint64_t input[MAX_WIDTH];
  int precision;

  // The four-spin Laplacian has no projector. It moves its upper and lower spins in turn.
  INLINE int spin_groups() const { return SPINS == 4 && spec.hop.kind == HOP_LAPLACE ? 2 : 1; }

  INLINE bool has_projectors() const { return SPINS == 4 && spec.hop.kind == HOP_WILSON; }

  // A step leaves the local lattice if it reaches a layer of the ghost zone.
  INLINE Int ghost_layer(int mu, int steps) const { return site.x[mu] + steps + (steps > 0 ? -spec.shape.lattice.size[mu] : spec.hop.halo.depth); }
  INLINE Int leaves(int mu, int steps) const { return steps > 0 ? ghost_layer(mu, steps) >= 0 : ghost_layer(mu, steps) < spec.hop.halo.depth; }

  // Replaces h where the step leaves the local lattice.
  ROUTINE void load_ghosts(Projected &h, int n, Int there, int steps, Projector projector, Real factor) const {
    const Extents &lattice = spec.shape.lattice;
    const Halo &halo = spec.hop.halo;
    const int mu = projector.mu;
    const Int outside = leaves(mu, steps);
    if (!any(outside)) return;

    const uint64_t zone = ghost_vector(spec.shape, halo, args.hop.ghost[mu][side_of(steps)], precision, mu, from[n]);
    // A whole time face is a copy of the neighbour's first or last tiles.
    const int first = steps > 0 ? 0 : (tiles_per_parity(lattice) - halo.tiles[mu]) * TILE;
    const bool whole = halo.edge[mu] == EDGE_WHOLE;
    const Int index = whole && mu == 3 ? there - first : ghost_index(lattice, site, mu, ghost_layer(mu, steps));
    Projected ghost;
    if (whole) {
      load_projected(ghost, zone, precision, outside ? index : Int{}, projector, factor);
    } else {
      load_projected<PROJECTED_SPINS>(ghost, zone, precision, outside ? index : Int{}, projector, factor);
    }
    FOR_PROJECTED_SPINS(s) FOR_COLORS(c) h[s][c] = {select(outside, ghost[s][c].re, h[s][c].re), select(outside, ghost[s][c].im, h[s][c].im)};
  }

  // Adds the term from the site `steps` along mu. With projectors, it adds only the upper spins.
  ROUTINE void add_leg(Spinor *out, const Links &links, const Site &placed, int mu, int steps) const {
    const Int there = moved(spec.shape.lattice, site, mu, steps).index;
    const Site behind = moved(links.padded, placed, mu, steps);
    Link link;
    load_link(link, links, mu, placed.parity ^ (steps < 0), steps > 0 ? placed.index : behind.index, spec.stream_links);
    if (steps < 0) link.matrix = dagger(link.matrix);
    const int sign = projector_sign(steps, spec.hop.dagger), edge = spec.hop.halo.edge[mu];
    if (spec.hop.kind == HOP_STAGGERED && sign > 0) link.factor = -link.factor;
    if (edge == EDGE_DROPPED) link.factor = select(leaves(mu, steps), Real{}, link.factor);

    FOR_VECTORS(n) SPECIALISED for (int group = 0; group < spin_groups(); group++) {
      const Projector projector = {PROJECTED_SPINS * group, mu, has_projectors() ? sign : 0};
      Projected h;
      load_projected(h, input[n], precision, there, projector, link.factor);
      if (spec.region == REGION_BOUNDARY && spec.hop.halo.tiles[mu] > 0) load_ghosts(h, n, there, steps, projector, link.factor);
      FOR_PROJECTED_SPINS(s) out[n][projector.first_spin + s] = add_product(out[n][projector.first_spin + s], link.matrix, h[s]);
    }
  }

  // Adds `weight` gamma_mu times the upper spins to the lower ones.
  ROUTINE void add_mirror_image(Spinor *out, int mu, const Real &weight) const {
    if (has_projectors()) FOR_VECTORS(n) FOR_PROJECTED_SPINS(s) {
      const int row = gamma_entry(mu, s).column % SPINS;
      out[n][row] = out[n][row] + weight * rotate(out[n][s], gamma_entry(mu, row).power);
    }
  }

  // The legs take the upper spins from u0 through u1 to u2, and owe the lower ones
  // sign gamma_mu ((u1 - u0) - (u2 - u1)). Paying that in three parts needs no copy of either leg.
  INLINE void add_legs(Spinor *out, const Links &links, const Site &placed, int mu, int steps) const {
    const Real sign = splat(projector_sign(steps, spec.hop.dagger));
    SPECIALISED for (int way = 1; way >= -1; way -= 2) {
      add_mirror_image(out, mu, way > 0 ? -sign : two() * sign);
      add_leg(out, links, placed, mu, way * steps);
    }
    add_mirror_image(out, mu, -sign);
  }

  // Sets two spins to those of (1 -+ gamma5) psi(s +- 1), times -mass across the walls.
  ROUTINE void set_fifth_leg(Spinor *out, const SpinorField &field, int steps) const {
    const int slices = spec.shape.slices, first_spin = projector_sign(steps, spec.hop.dagger) > 0 ? 0 : SPINS / 2;
    FOR_VECTORS(n) {
      VectorId id = from[n];
      const bool wall = id.slice == (steps > 0 ? slices - 1 : 0);
      id.slice = wall ? slices - 1 - id.slice : id.slice + steps;
      const Real weight = wall ? splat(-2 * args.hop.mass) : splat(2);
      Projected h;
      load_projected(h, vector_address(spec.shape, field, precision, id), precision, site.index, {first_spin, 0, 0}, weight);
      FOR_PROJECTED_SPINS(s) out[n][first_spin + s] = h[s];
    }
  }
};

INLINE void apply_hop(Spinor *out, const PassSpec &spec, const PassArgs &args, int field, const Site &site, const VectorId *ids) {
  Hop hop = {spec, args, site, {}, {}, spec.precision[field]};
  FOR_VECTORS(n) {
    hop.from[n] = {ids[n].member, spec.shape.parities - 1 - ids[n].parity, ids[n].slice};
    hop.input[n] = vector_address(spec.shape, args.fields[field], hop.precision, hop.from[n]);
    FOR_SPINS(s) FOR_COLORS(c) out[n][s][c] = {Real{}, Real{}};
  }
  // These go first: the next slices read the same cache lines for their steps along x.
  if (SPINS == 4 && spec.hop.fifth_dimension) {
    SPECIALISED for (int way = 1; way >= -1; way -= 2) hop.set_fifth_leg(out, args.fields[field], way);
  }
  SPECIALISED for (int set = 0; set < spec.hop.link_sets; set++) {
    const Links links(spec.shape.lattice, spec.hop.links[set], args.hop.links[set]);
    const Site placed = links.place(site);
    SPECIALISED for (int mu = 0; mu < 4; mu++) {
      if (mu != spec.hop.skipped) hop.add_legs(out, links, placed, mu, 2 * set + 1);
    }
  }
}
