#include "model.h"

#include <string.h>

#include "check.h"

const char *const KIND_NAMES[KINDS] = {"wilson",      "clover",    "twisted", "doublet", "twisted_clover",
                                       "domain_wall", "staggered", "hisq",    "laplace"};

static Link *new_links(void) { return allocate(4 * lattice.volume * sizeof(Link)); }

// The boundary sign, times MILC's phase for staggered fermions.
static double link_sign(Kind kind, int site, int mu) {
  int t = coordinate(site, 3), exponent = t;
  if (mu == 3) return t == lattice.extent[3] - 1 ? -1 : 1;
  for (int nu = 0; nu < mu; nu++) exponent += coordinate(site, nu);
  return is_staggered(kind) && exponent % 2 ? -1 : 1;
}

static void improve(Model *m, double roughness) {
  m->long_links = new_links();
  for (int i = 0; i < 4 * lattice.volume; i++) {
    m->long_links[i] = link_scaled(m->links[i], NAIK_WEIGHT);
    for (int step = 1; step < 3; step++)
      m->long_links[i] = link_product(m->long_links[i], m->links[4 * neighbour(i / 4, i % 4, step) + i % 4]);
  }
  for (int i = 0; i < 4 * lattice.volume; i++)
    for (int j = 0; j < 9; j++) m->links[i].c[j / 3][j % 3] *= FAT_WEIGHT + roughness * noise() / 2;
}

static Model make_model(Kind kind, double roughness) {
  Model m = {.kind = kind, .links = new_links(), .kappa = 0.11, .mass = 0.3, .m5 = -0.5, .omitted = 4};
  m.shape.slices = kind == DOMAIN_WALL ? 4 : kind == DOUBLET ? 2 : 1;
  m.shape.spins = is_staggered(kind) || kind == LAPLACE ? 1 : 4;
  m.shape.five_d = kind == DOMAIN_WALL;
  if (kind == DOMAIN_WALL) m.kappa = 0.5 / (5 + m.m5);
  if (is_staggered(kind)) m.kappa = 0.5;
  if (kind == TWISTED || kind == DOUBLET || kind == TWISTED_CLOVER) m.mu = 0.7;
  if (kind == DOUBLET) m.epsilon = 0.4;
  seed_noise(1);
  for (int i = 0; i < 4 * lattice.volume; i++)
    m.links[i] = link_scaled(random_su3(roughness), link_sign(kind, i / 4, i % 4));
  if (kind == HISQ) improve(&m, roughness);
  if (kind == CLOVER || kind == TWISTED_CLOVER) m.clover = clover_term(m.links, m.kappa * CSW);
  return m;
}

Model rough_model(Kind kind) { return make_model(kind, 0.4); }

Model free_model(Kind kind) { return make_model(kind, 0); }

static Link *transformed_links(const Link *links, int reach, const Link *g) {
  Link *out = new_links();
  for (int i = 0; i < 4 * lattice.volume; i++)
    out[i] = link_product(link_product(g[i / 4], links[i]), link_adjoint(g[neighbour(i / 4, i % 4, reach)]));
  return out;
}

Model transformed_model(Model m, const Link *g) {
  m.links = transformed_links(m.links, 1, g);
  if (m.long_links) m.long_links = transformed_links(m.long_links, 3, g);
  if (m.clover) m.clover = clover_term(m.links, m.kappa * CSW);
  return m;
}

Field transformed_field(Field psi, const Link *g) {
  Field out = zero_field(psi.shape);
  for (int i = 0; i < field_length(psi.shape); i++) {
    const Link *here = &g[i / (3 * psi.shape.spins) % lattice.volume];
    for (int c = 0; c < 3; c++) out.data[i] += here->c[i % 3][c] * psi.data[i - i % 3 + c];
  }
  return out;
}

static Link *cut_links(const Link *links, int reach, int mu) {
  Link *out = memcpy(new_links(), links, 4 * lattice.volume * sizeof(Link));
  for (int site = 0; site < lattice.volume; site++)
    if (coordinate(site, mu) % lattice.local[mu] + reach >= lattice.local[mu]) out[4 * site + mu] = (Link){0};
  return out;
}

Model cut_model(Model m, int mu) {
  m.links = cut_links(m.links, 1, mu);
  if (m.long_links) m.long_links = cut_links(m.long_links, 3, mu);
  return m;
}
