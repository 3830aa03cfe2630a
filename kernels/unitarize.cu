// W = V (V^dag V)^(-1/2), the unitary matrix nearest to each link. Counts the links that have none.
//
// Jacobi rotations G make the rows of V orthogonal. Then G V = Sigma Q with Q unitary, and
// W = G^dag Q. V^dag V is never formed, so W is unitary to rounding whatever the condition of V.
#include "link_store.h"

PARAMETERS(Unitarize);

// Rows count as orthogonal below this cosine. Sweeps converge quadratically, in about four.
constexpr double ORTHOGONAL = 1e-15;
constexpr int MAX_SWEEPS = 12;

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

INLINE Matrix nearest_unitary(Matrix v, Matrix g) {
  bool rotated = true;
  ROLLED for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
    rotated = false;
    FOR_COLORS(r) rotated |= orthogonalize(v, g, r, (r + 1) % 3);
  }
  FOR_COLORS(r) v[r] = 1 / sqrt(dot(v[r], v[r]).re) * v[r];
  return dagger(g) * v;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of({item.warp / 4, item.lane}, sites_per_parity(spec.lattice));
  const int mu = item.warp % 4;
  const Links links(spec.lattice, spec.format, args.links);
  const Site site = links.place(site_at(spec.lattice, slot.array, slot.index));
  Matrix unit = {};
  FOR_COLORS(c) unit[c][c].re = 1;
  Matrix w = nearest_unitary(load_matrix(links, mu, site), unit);
  if (spec.unit_determinant) {
    const Complex det = determinant(w);
    w = phase_from_tangent(-tan(atan2(det.im, det.re) / 6)) * w;
  }
  store_matrix(w, Links(spec.lattice, spec.format, args.to), mu, site.parity, site.index(), slot.live);

  const Matrix defect = w * dagger(w) - unit;
  Real error = 0;
  FOR_COLORS(r) error += dot(defect[r], defect[r]).re;
  const bool failed = !(error < args.tolerance * args.tolerance);
  contribute(item, FOLD_SUM, reinterpret_cast<double *>(args.rows) + item.warp, slot.live && failed);
}
