// Ghost zones: the sites of a neighbouring rank within `depth` layers of a face.
#pragma once
#include "spinor_field.h"

// Side 0 lies ahead of the local lattice and side 1 behind it.
INLINE int side_of(int steps) { return steps < 0; }

INLINE int face_sites(const Extents &lattice, int mu) { return sites_per_parity(lattice) / lattice.size[mu]; }

// The extents of the face normal to mu, with 1 along mu.
INLINE Extents face_of(Extents lattice, int mu) {
  FOR_DIMENSIONS(d) if (d == mu) lattice.size[d] = 1;
  return lattice;
}

// A projected zone holds its layers one after the other, each in the order of the lattice.
INLINE Int ghost_index(const Extents &lattice, const Site &site, int mu, Int layer) {
  Int x[4];
  FOR_DIMENSIONS(d) x[d] = d == mu ? Int{} : site.x[d];
  return layer * face_sites(lattice, mu) + site_of(face_of(lattice, mu), x, 0).index;
}

INLINE uint64_t ghost_vector(const Shape &shape, const Halo &halo, uint64_t zone, int precision, int mu, VectorId id) {
  const int spins = halo.edge[mu] == EDGE_WHOLE ? SPINS : PROJECTED_SPINS;
  return zone + vector_number(shape, id) * array_bytes(scaled_words(6 * spins, precision), halo.tiles[mu]);
}

// The forward hop projects with 1 - gamma_mu and the backward one with 1 + gamma_mu; the dagger swaps them.
INLINE int projector_sign(int steps, bool dagger) { return (steps > 0) == dagger ? 1 : -1; }
