// Closed paths of links.
#pragma once
#include "link_field.h"

// The plaquette that leaves `site` along mu_way mu and turns into nu_way nu.
INLINE Matrix plaquette(const Links &links, Site site, int mu, int mu_way, int nu, int nu_way) {
  Matrix product = {};
  SPECIALISED for (int edge = 0; edge < 4; edge++) {
    const int direction = edge % 2 ? nu : mu, way = (edge % 2 ? nu_way : mu_way) * (edge < 2 ? 1 : -1);
    const Site next = moved(links.padded, site, direction, way);
    Matrix u = load_matrix(links, direction, way > 0 ? site : next);
    if (way < 0) u = dagger(u);
    product = edge == 0 ? u : product * u;
    site = next;
  }
  return product;
}
