// Measures how far links are from a multiple of U(3) or SU(3), to learn which formats hold them.
// Each row is a maximum over one direction's links, in the order of the SURVEY_ constants.
#include "link_ends.h"

PARAMETERS(LinkSurvey);

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of({item.warp / 4, item.lane}, sites_per_parity(spec.lattice));
  const int mu = item.warp % 4, length = 2 * tiles_per_parity(spec.lattice);
  const Matrix u = read_link(spec.lattice, spec.format, args.links, mu, site_at(spec.lattice, slot.array, slot.index));

  double most[SURVEY_ROWS];
  UNROLL for (unsigned row = 0; row < SURVEY_ROWS; row++) most[row] = fold_identity(FOLD_MAX);
  const auto see = [&](int row, Real value) { most[row] = fold(FOLD_MAX, most[row], value); };
  FOR_COLORS(r) {
    FOR_COLORS(c) see(SURVEY_ENTRY, fabs(u[r][c].re)), see(SURVEY_ENTRY, fabs(u[r][c].im));
    see(SURVEY_LONGEST_ROW, dot(u[r], u[r]).re);
    see(SURVEY_SHORTEST_ROW, -dot(u[r], u[r]).re);
    see(SURVEY_OVERLAP, norm2(dot(u[r], u[(r + 1) % 3])));
  }
  see(SURVEY_PHASE, fabs(determinant(u).im));
  UNROLL for (unsigned row = 0; row < SURVEY_ROWS; row++) {
    contribute(item, FOLD_MAX, reinterpret_cast<double *>(args.rows) + int64_t(4 * row + mu) * length + item.warp / 4, most[row]);
  }
}
