// A gauge field at one end of a conversion: resident, or with `reals` zero, in a caller's layout.
#pragma once
#include "caller_array.h"
#include "link_field.h"

INLINE Matrix read_link(const Extents &lattice, const LinkFormat &format, const LinkEnd &end, int mu, const Site &site) {
  const Links links(lattice, format, end.field);
  if (format.reals) return load_matrix(links, mu, links.place(site));
  Matrix u;
  FOR_COLORS(r) u[r] = load_row(end.arrays[mu], format.precision, site_address(end.arrays[mu], site.parity, site.index), r);
  return end.field.scale[mu] * u;
}
