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

  INLINE Real load_spins(Projected &h, uint64_t vector, Int index, int mu, int sign, int group) const {
    if (spin_groups() == 1) return load_projected(h, vector, precision, index, mu, sign);
    Spinor psi;
    load_spinor(psi, vector, precision, index);
    FOR_PROJECTED_SPINS(s) h[s] = psi[PROJECTED_SPINS * group + s];
    return splat(1);
  }

  // Replaces h, and returns its scale, where the step leaves the local lattice.
  ROUTINE Real cross_edge(Projected &h, Real scale, int n, Int there, int mu, int steps, int sign, int group) const {
    const Extents &lattice = spec.shape.lattice;
    const Halo &halo = spec.hop.halo;
    const Int layer = steps > 0 ? site.x[mu] + steps - lattice.size[mu] : site.x[mu] + steps + halo.depth;
    const Int outside = steps > 0 ? layer >= 0 : layer < halo.depth;
    if (halo.edge[mu] == EDGE_DROPPED) return select(outside, Real{}, scale);
    if (spec.region != REGION_BOUNDARY || !any(outside)) return scale;

    const uint64_t zone = ghost_vector(spec.shape, halo, args.hop.ghost[mu][side_of(steps)], precision, mu, from[n]);
    Projected ghost;
    Real ghost_scale = splat(1);
    if (halo.edge[mu] == EDGE_WHOLE && mu == 3) {  // a copy of the neighbour's first or last tiles
      const int first = steps > 0 ? 0 : (tiles_per_parity(lattice) - halo.tiles[mu]) * TILE;
      ghost_scale = load_spins(ghost, zone, outside ? there - first : Int{}, mu, sign, group);
    } else if (halo.edge[mu] == EDGE_WHOLE) {
      ghost_scale = load_spins(ghost, zone, outside ? ghost_index(lattice, site, mu, layer) : Int{}, mu, sign, group);
    } else {
      load_spinor(ghost, zone, precision, outside ? ghost_index(lattice, site, mu, layer) : Int{});
    }
    FOR_PROJECTED_SPINS(s) FOR_COLORS(c) h[s][c] = {select(outside, ghost[s][c].re, h[s][c].re), select(outside, ghost[s][c].im, h[s][c].im)};
    return select(outside, ghost_scale, scale);
  }

  // Adds the term from the site `steps` along mu.
  ROUTINE void add_leg(Spinor *out, const Links &links, const Site &placed, int mu, int steps) const {
    const Int there = moved(spec.shape.lattice, site, mu, steps).index();
    const Site behind = moved(links.padded, placed, mu, steps);
    Link link;
    load_link(link, links, mu, placed.parity ^ (steps < 0), steps > 0 ? placed.index() : behind.index(), spec.stream_links);
    if (steps < 0) link.matrix = dagger(link.matrix);
    const int sign = projector_sign(steps, spec.hop.dagger);
    if (spec.hop.kind == HOP_STAGGERED && sign > 0) link.factor = -link.factor;

    FOR_VECTORS(n) SPECIALISED for (int group = 0; group < spin_groups(); group++) {
      Projected h;
      Real scale = load_spins(h, input[n], there, mu, sign, group);
      if (spec.hop.halo.edge[mu] != EDGE_PERIODIC) scale = cross_edge(h, scale, n, there, mu, steps, sign, group);
      scale *= link.factor;
      FOR_PROJECTED_SPINS(s) {
        const ColorVector transported = link.matrix * h[s];
        ColorVector &upper = out[n][PROJECTED_SPINS * group + s];
        upper = upper + scale * transported;
        if (SPINS == 4 && spec.hop.kind == HOP_WILSON) {
          const int row = gamma_entry(mu, s).column % SPINS;
          out[n][row] = out[n][row] + scale * rotate(transported, signed_gamma_entry(mu, sign, row).power);
        }
      }
    }
  }

  // (1 - gamma5) psi(s + 1) + (1 + gamma5) psi(s - 1), times -mass across the walls.
  ROUTINE void add_fifth_leg(Spinor *out, const SpinorField &field, int steps) const {
    const int slices = spec.shape.slices, first_spin = projector_sign(steps, spec.hop.dagger) > 0 ? 0 : SPINS / 2;
    FOR_VECTORS(n) {
      VectorId id = from[n];
      const bool wall = id.slice == (steps > 0 ? slices - 1 : 0);
      id.slice = wall ? slices - 1 - id.slice : id.slice + steps;
      Spinor psi;
      load_spinor(psi, vector_address(spec.shape, field, precision, id), precision, site.index());
      const Real weight = wall ? splat(-2 * args.hop.mass) : splat(2);
      FOR_PROJECTED_SPINS(s) out[n][first_spin + s] = out[n][first_spin + s] + weight * psi[first_spin + s];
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
    SPECIALISED for (int way = 1; way >= -1; way -= 2) hop.add_fifth_leg(out, args.fields[field], way);
  }
  SPECIALISED for (int set = 0; set < spec.hop.link_sets; set++) {
    const Links links(spec.shape.lattice, spec.hop.links[set], args.hop.links[set]);
    const Site placed = links.place(site);
    SPECIALISED for (int mu = 0; mu < 4; mu++) {
      if (mu == spec.hop.skipped) continue;
      SPECIALISED for (int way = 1; way >= -1; way -= 2) hop.add_leg(out, links, placed, mu, way * (2 * set + 1));
    }
  }
}
