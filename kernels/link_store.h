// Writing links in the formats of link_field.h, one site to a thread.
#pragma once
#include "link_field.h"

template <int N, int P> INLINE void store_link_reals(Real *w, const Real *sign, uint64_t array, Int index, Int live) {
  FOR_SIGNS(k, N) {
    // The nearest integer whose lowest bit is the sign.
    const Real bit = sign[k] < 0;
    if (P == HALF) w[2 * k] = (2 * rint((w[2 * k] / LINK_UNIT - bit) / 2) + bit) * LINK_UNIT;
  }
  Word words[link_words(N, P)];
  encode<N, P>(words, w, 1 / LINK_UNIT);
  FOR_SIGNS(k, N) words[sign_word(k, P)] = (words[sign_word(k, P)] & ~1u) | (sign[k] < 0);
  store_words<link_words(N, P)>(words, array, index, live);
}

// The link must be one that the format holds.
ROUTINE void store_matrix(const Matrix &link, const Links &links, int mu, int parity, Int index, Int live) {
  const int reals = links.format.reals;
  Matrix u = 1 / links.field.scale[mu] * link;
  Real w[18] = {}, sign[3] = {}, tangent = 0;
  const Complex det = determinant(u);
  if (reals == 8 || reals == 12) {
    sign[0] = sign[2] = det.re < 0 ? -1 : 1;
    u = sign[0] * u;
  } else if (reals < 18) {
    tangent = tan(atan2(det.im, det.re) / 6);
    u = conj(phase_from_tangent(tangent)) * u;
  }
  if (reals < 12) {
    eight_from_rows(w, sign[0], sign[1], u);
    w[8] = tangent;
  } else {
    FOR_COLORS(r) FOR_COLORS(c) w[6 * r + 2 * c] = u[r][c].re, w[6 * r + 2 * c + 1] = u[r][c].im;
    if (reals == 13) w[12] = tangent;
  }
  WITH_REALS(reals, N, WITH_PRECISION(links.format.precision, P, store_link_reals<N, P>(w, sign, links.array(parity, mu), index, live)))
}
