// W = V (V^dag V)^(-1/2), the unitary matrix nearest to each link. Counts the links that have none.
#include "link_store.h"

PARAMETERS(Unitarize);

// Rows count as orthogonal below this cosine. Sweeps converge quadratically, in about four.
constexpr double ORTHOGONAL = 1e-15;
constexpr int MAX_SWEEPS = 12;
// The closed form loses digits as |det V| / |V|^3 falls, so it is used only above this.
constexpr double LEAST_DETERMINANT = 1e-2;
constexpr int NEWTON_STEPS = 5;

INLINE Matrix unit_matrix() {
  Matrix unit = {};
  FOR_COLORS(c) unit[c][c].re = 1;
  return unit;
}

INLINE Real norm2(const Matrix &m) { return dot(m[0], m[0]).re + dot(m[1], m[1]).re + dot(m[2], m[2]).re; }

INLINE Matrix times_own_dagger(const Matrix &m) {
  Matrix square;
  FOR_COLORS(r) FOR_COLORS(c) square[r][c] = c < r ? conj(square[c][r]) : Complex{dot(m[c], m[r]).re, c == r ? 0 : dot(m[c], m[r]).im};
  return square;
}

INLINE void mix_rows(Matrix &m, int p, int q, Real cosine, Complex sine) {
  const ColorVector kept = m[p];
  m[p] = cosine * kept - conj(sine) * m[q];
  m[q] = cosine * m[q] + sine * kept;
}

// Rotates rows p and q of v until they are orthogonal, and g with them. False if they were already.
INLINE bool orthogonalize(Matrix &v, Matrix &g, int p, int q) {
  const Real p_size = dot(v[p], v[p]).re, q_size = dot(v[q], v[q]).re;
  const Complex overlap = dot(v[p], v[q]);
  if (norm2(overlap) <= ORTHOGONAL * ORTHOGONAL * p_size * q_size) return false;
  // tan(angle) = |overlap| slope, for the smaller of the two angles that serve.
  const Real gap = (q_size - p_size) / 2, root = sqrt(gap * gap + norm2(overlap));
  const Real slope = 1 / (gap < 0 ? gap - root : gap + root);
  const Real cosine = 1 / sqrt(1 + slope * slope * norm2(overlap));
  mix_rows(v, p, q, cosine, cosine * slope * overlap);
  mix_rows(g, p, q, cosine, cosine * slope * overlap);
  return true;
}

// Jacobi rotations G make the rows of V orthogonal. Then G V = Sigma Q with Q unitary, and
// W = G^dag Q. V^dag V is never formed, so W is unitary to rounding whatever the condition of V.
INLINE Matrix by_rotations(Matrix v) {
  Matrix g = unit_matrix();
  bool rotated = true;
  ROLLED for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
    rotated = false;
    FOR_COLORS(r) rotated |= orthogonalize(v, g, r, (r + 1) % 3);
  }
  FOR_COLORS(r) v[r] = 1 / sqrt(dot(v[r], v[r]).re) * v[r];
  return dagger(g) * v;
}

// With e1, e2, e3 the elementary symmetric polynomials of the singular values, Cayley-Hamilton gives
// (e1 e2 - e3) W = (e1^2 - e2 - V V^dag) V + e1 e3 V^-dag.
INLINE Matrix nearest_unitary(const Matrix &v) {
  const Matrix cofactors = {cross(v[1], v[2]), cross(v[2], v[0]), cross(v[0], v[1])}, square = times_own_dagger(v);
  const Complex det = contract(cofactors[0], v[0]);
  const Real size = trace(square).re, cofactor_size = norm2(cofactors);
  const bool in_range = size > 1e-50 && size < 1e50;
  if (!in_range || norm2(det) < LEAST_DETERMINANT * LEAST_DETERMINANT * size * size * size) return by_rotations(v);

  // e1^2 = size + 2 e2 and e2^2 = cofactor_size + 2 e1 e3. Newton's method descends from e2^2 <= 3 cofactor_size.
  const Real e3 = sqrt(norm2(det));
  Real e1 = sqrt(size + 2 * sqrt(3 * cofactor_size)), e2, scale;
  UNROLL for (int step = 0; step <= NEWTON_STEPS; step++) {
    e2 = (e1 * e1 - size) / 2, scale = reciprocal(e1 * e2 - e3);
    if (step < NEWTON_STEPS) e1 -= (e2 * e2 - cofactor_size - 2 * e1 * e3) * scale / 2;
  }
  const Complex weight = e1 * reciprocal(e3) * det;
  Matrix w;
  FOR_COLORS(r) w[r] = (e1 * e1 - e2) * v[r] + weight * conj(cofactors[r]);
  return scale * (w - square * v);
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of({item.warp / 4, item.lane}, sites_per_parity(spec.lattice));
  const int mu = item.warp % 4;
  const Links links(spec.lattice, spec.format, args.links);
  const Site site = links.place(site_at(spec.lattice, slot.array, slot.index));
  Matrix w = nearest_unitary(load_matrix(links, mu, site));
  if (spec.unit_determinant) {
    const Complex det = determinant(w);
    w = phase_from_tangent(-tan(atan2(det.im, det.re) / 6)) * w;
  }
  store_matrix(w, Links(spec.lattice, spec.format, args.to), mu, site.parity, site.index, slot.live);

  const bool failed = !(norm2(times_own_dagger(w) - unit_matrix()) < args.tolerance * args.tolerance);
  contribute(item, FOLD_SUM, reinterpret_cast<double *>(args.rows) + item.warp, slot.live && failed);
}
