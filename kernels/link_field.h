// Gauge fields: arrays in the order [parity][direction], over the lattice and its margin.
//
// A link is its direction's scale times: any matrix (18 reals, scaled only in half precision); a sign
// times an SU(3) matrix (12, 8); or a phase times one (13, 9). Signs ride in the lowest bits of the
// first reals, so boundary conditions and staggered phases need no coordinates.
#pragma once
#include "geometry.h"
#include "link_codec.h"
#include "record.h"

struct Link {
  Matrix matrix;
  Real factor;
};

// Half precision counts in these, so that +-1 is +-32766.
constexpr float LINK_UNIT = 0x1.0004p-15f;

INLINE constexpr int link_words(int reals, int precision) { return (reals * precision + 3) / 4; }
INLINE constexpr int sign_count(int reals) { return reals == 8 ? 3 : reals == 9 ? 2 : reals == 12 ? 1 : 0; }
#define FOR_SIGNS(k, reals) UNROLL for (int k = 0; k < 3; k++) if (k < sign_count(reals))
INLINE constexpr int sign_word(int k, int precision) { return precision == DOUBLE ? 2 * k : k; }

INLINE Extents with_margin(const Extents &lattice, const LinkFormat &format) {
  Extents padded;
  FOR_DIMENSIONS(mu) padded.size[mu] = lattice.size[mu] + 2 * format.margin[mu];
  return padded;
}

// A gauge field's own view of the lattice. Its sites move with `moved(padded, ...)`.
struct Links {
  const LinkFormat &format;
  const LinkField &field;
  Extents padded;

  INLINE Links(const Extents &lattice, const LinkFormat &format, const LinkField &field)
      : format(format), field(field), padded(with_margin(lattice, format)) {}

  INLINE Site place(const Site &site) const {
    if (!(format.margin[0] | format.margin[1] | format.margin[2] | format.margin[3])) return site;
    Int x[4];
    FOR_DIMENSIONS(mu) x[mu] = site.x[mu] + format.margin[mu];
    return site_of(padded, x, site.parity);
  }

  INLINE uint64_t array(int parity, int mu) const {
    return field.address + (4 * parity + mu) * array_bytes(link_words(format.reals, format.precision), tiles_per_parity(padded));
  }
};

#define WITH_REALS(reals, N, ...)                                                                  \
  switch (reals) {                                                                                 \
    case 8: { constexpr int N = 8; __VA_ARGS__; break; }                                           \
    case 9: { constexpr int N = 9; __VA_ARGS__; break; }                                           \
    case 12: { constexpr int N = 12; __VA_ARGS__; break; }                                         \
    case 13: { constexpr int N = 13; __VA_ARGS__; break; }                                         \
    default: { constexpr int N = 18; __VA_ARGS__; }                                                \
  }

template <int N, int P> INLINE void load_link_reals(Real *w, Real *sign, uint64_t array, Int index, bool stream) {
  Word words[link_words(N, P)];
  load_words<link_words(N, P)>(words, array, index, stream);
  FOR_SIGNS(k, N) {
    sign[k] = widen(as_float(words[sign_word(k, P)] << 31 | 0x3f800000));
    if (P != HALF) words[sign_word(k, P)] &= ~1u;
  }
  UNROLL for (int i = 0; i < N; i++) w[i] = decode<P>(words, i, splat(LINK_UNIT));
}

INLINE void load_link(Link &link, const Links &links, int mu, int parity, Int index, bool stream) {
  const int reals = links.format.reals;
  Real w[18] = {}, sign[3] = {};
  WITH_REALS(reals, N, WITH_PRECISION(links.format.precision, P, load_link_reals<N, P>(w, sign, links.array(parity, mu), index, stream)))
  Matrix &u = link.matrix;
  if (reals < 12) {
    rows_from_eight(u, w, sign[0], sign[1]);
  } else {
    FOR_COLORS(r) FOR_COLORS(c) u[r][c] = {w[6 * r + 2 * c], w[6 * r + 2 * c + 1]};
  }
  if (reals < 18) complete_third_row(u);
  link.factor = splat(reals == 18 && links.format.precision != HALF ? 1 : links.field.scale[mu]);
  if (reals == 8 || reals == 12) link.factor *= reals == 8 ? sign[2] : sign[0];
  if (reals == 9 || reals == 13) u = phase_from_tangent(reals == 9 ? w[8] : w[12]) * u;
}

ROUTINE Matrix load_matrix(const Links &links, int mu, const Site &site) {
  Link link;
  load_link(link, links, mu, site.parity, site.index, false);
  return link.factor * link.matrix;
}
