// Sites of a periodic lattice. A field holds each parity in lexicographic order, x fastest.
#pragma once

#define FOR_DIMENSIONS(mu) UNROLL for (int mu = 0; mu < 4; mu++)

struct Site {
  Int x[4];
  Int index;  // within its parity
  int parity;
  INLINE Int lexicographic() const { return 2 * index + (x[0] & 1); }
};

INLINE int tiles_for(int sites) { return (sites + TILE - 1) / TILE; }
INLINE int sites_per_parity(const Extents &lattice) { return lattice.size[0] / 2 * lattice.size[1] * lattice.size[2] * lattice.size[3]; }
INLINE int tiles_per_parity(const Extents &lattice) { return tiles_for(sites_per_parity(lattice)); }

INLINE Site site_of(const Extents &lattice, const Int *x, int parity) {
  return {{x[0], x[1], x[2], x[3]}, (x[0] + lattice.size[0] * (x[1] + lattice.size[1] * (x[2] + lattice.size[2] * x[3]))) >> 1, parity};
}

// The coordinates of point `number` of a box, in lexicographic order.
INLINE void unravel(Int *x, const Extents &box, Int number) {
  Word rest = Word(number);
  UNROLL for (int mu = 0; mu < 3; mu++) {
    const Word quotient = divided(rest, box.size[mu]);
    x[mu] = Int(rest - quotient * uint32_t(box.size[mu]));
    rest = quotient;
  }
  x[3] = Int(rest);
}

INLINE Site site_at(const Extents &lattice, int parity, Int index) {
  Site site;
  unravel(site.x, lattice, 2 * index);
  site.x[0] += (site.x[1] + site.x[2] + site.x[3] + parity) & 1;
  site.index = index;
  site.parity = parity;
  return site;
}

// The site `steps` along mu, for |steps| up to the extent.
INLINE Site moved(const Extents &lattice, Site site, int mu, int steps) {
  int stride = 1;
  FOR_DIMENSIONS(d) {
    const int size = lattice.size[d];
    if (d == mu) {
      const Int to = site.x[d] + steps, none = Int{} + steps;
      const Int distance = steps > 0 ? (to >= size ? none - size : none) : (to < 0 ? none + size : none);
      site.index += d == 0 ? ((site.x[0] & 1) + distance) >> 1 : distance * (stride / 2);
      site.x[d] += distance;
    }
    stride *= size;
  }
  site.parity ^= steps & 1;
  return site;
}

// A thread's site in a launch over whole arrays of `sites` sites. The last tile may overhang: its
// spare lanes repeat the last site, and are not live.
struct Slot {
  int array;
  Int index, live;
};

INLINE Slot slot_of(Item item, int sites) {
  const int tiles = tiles_for(sites);
  const Int index = item.warp % tiles * TILE + item.lane;
  const Int live = sites % TILE == 0 ? Int{} == 0 : index < sites;
  return {item.warp / tiles, live ? index : Int{} + (sites - 1), live};
}

// Moves a warp to its place in an order that lets those which run together share data in the caches.
INLINE Item reordered(const Order &order, Item item) {
  uint32_t rest = item.warp, position = 0;
  SPECIALISED for (int i = 0; i < order.digit_count; i++) {
    position += rest % order.digits[i].base * order.digits[i].stride;
    rest /= order.digits[i].base;
  }
  return {int(position), item.lane};
}
