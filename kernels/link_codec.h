// SU(3) matrices in 12 or 8 reals. Both forms are well conditioned on the whole group.
//
// 12 reals are the first two rows, a and b; the third is conj(a x b). For 8 reals, a is a point of
// the 5-sphere, and the reflection that takes a to the first axis takes b to (0, s), a point of the
// 3-sphere. Each point is stored as its stereographic projection from the farther pole, which lies
// in the unit ball, and a sign for the pole.
#pragma once
#include "color.h"

INLINE void complete_third_row(Matrix &u) { u[2] = conj(cross(u[0], u[1])); }

// w[0..5) is for a and w[5..8) for s. The poles are +-1.
INLINE void rows_from_eight(Matrix &u, const Real *w, Real a_pole, Real s_pole) {
  const Real near = 1 + w[0] * w[0];
  const Real a_scale = 2 * reciprocal(near + w[1] * w[1] + w[2] * w[2] + w[3] * w[3] + w[4] * w[4]);
  const Real s_scale = 2 * reciprocal(1 + w[5] * w[5] + w[6] * w[6] + w[7] * w[7]);
  const ColorVector mirror = {{{a_pole, w[0]}, {w[1], w[2]}, {w[3], w[4]}}};  // (a + pole e_0) / a_scale
  u[0] = a_scale * mirror;
  u[0][0].re -= a_pole;
  const Complex s0 = {s_pole * s_scale - s_pole, s_scale * w[5]}, s1 = s_scale * Complex{w[6], w[7]};
  // b = (0, s) - (a + pole e_0) (a . (0, s)) / (1 + pole conj(a_0))
  const Real weight = -a_scale * reciprocal(near);
  const Complex k = add_product(conj(mirror[1]) * s0, conj(mirror[2]), s1) * Complex{weight, weight * a_pole * w[0]};
  u[1] = {mirror[0] * k, add_product(s0, mirror[1], k), add_product(s1, mirror[2], k)};
}

INLINE void eight_from_rows(Real *w, Real &a_pole, Real &s_pole, const Matrix &u) {
  const ColorVector &a = u[0], &b = u[1];
  a_pole = a[0].re < 0 ? splat(-1) : splat(1);
  const Complex lifted = {a[0].re + a_pole, a[0].im};
  const Complex k = -reciprocal(norm2(lifted)) * (b[0] * conj(lifted));
  const Complex s0 = add_product(b[1], a[1], k), s1 = add_product(b[2], a[2], k);
  s_pole = s0.re < 0 ? splat(-1) : splat(1);
  const Real a_scale = reciprocal(1 + a_pole * a[0].re), s_scale = reciprocal(1 + s_pole * s0.re);
  const Real point[8] = {a[0].im, a[1].re, a[1].im, a[2].re, a[2].im, s0.im, s1.re, s1.im};
  UNROLL for (int i = 0; i < 8; i++) w[i] = point[i] * (i < 5 ? a_scale : s_scale);
}

// exp(i phi) from t = tan(phi / 2)
INLINE Complex phase_from_tangent(Real t) {
  const Real scale = 2 * reciprocal(1 + t * t);
  return {scale - 1, scale * t};
}
