#include "reference.h"

#include <math.h>
#include <string.h>

#include "check.h"

const Complex GAMMA[5][4][4] = {
    {{0, 0, 0, I}, {0, 0, I, 0}, {0, -I, 0, 0}, {-I, 0, 0, 0}},
    {{0, 0, 0, -1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}},
    {{0, 0, I, 0}, {0, 0, 0, -I}, {-I, 0, 0, 0}, {0, I, 0, 0}},
    {{0, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}},
    {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}},
};

bool is_staggered(Kind kind) { return kind == STAGGERED || kind == HISQ; }

// Element (s, t) of gamma_mu gamma_nu.
static Complex gamma_pair(int mu, int nu, int s, int t) {
  Complex sum = 0;
  for (int r = 0; r < 4; r++) sum += GAMMA[mu][s][r] * GAMMA[nu][r][t];
  return sum;
}

// The matrix that carries a spinor from `site + step mu` to `site`.
static Link transporter(const Link *links, int site, int mu, int step) {
  return step > 0 ? links[4 * site + mu] : link_adjoint(links[4 * neighbour(site, mu, step) + mu]);
}

// The closed path that goes `a` along mu, `b` along nu, and back in the same order.
static Link loop(const Link *links, int site, int mu, int a, int nu, int b) {
  const int direction[] = {mu, nu, mu, nu}, step[] = {a, b, -a, -b};
  Link product = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int i = 0; i < 4; i++) {
    product = link_product(product, transporter(links, site, direction[i], step[i]));
    site = neighbour(site, direction[i], step[i]);
  }
  return product;
}

CloverSite *clover_term(const Link *links, double coefficient) {
  CloverSite *clover = allocate(lattice.volume * sizeof *clover);
  for (int site = 0; site < lattice.volume; site++) {
    for (int i = 0; i < 12; i++) clover[site].c[i][i] = 1;
    for (int nu = 0; nu < 4; nu++)
      for (int mu = 0; mu < nu; mu++) {
        const Link leaves[] = {loop(links, site, mu, 1, nu, 1), loop(links, site, nu, 1, mu, -1),
                               loop(links, site, mu, -1, nu, -1), loop(links, site, nu, -1, mu, 1)};
        for (int i = 0; i < 12; i++)
          for (int j = 0; j < 12; j++) {
            Complex field = 0;
            for (int k = 0; k < 4; k++) field += leaves[k].c[i % 3][j % 3] - conj(leaves[k].c[j % 3][i % 3]);
            clover[site].c[i][j] -= coefficient * gamma_pair(mu, nu, i / 3, j / 3) * field / 8;
          }
      }
  }
  return clover;
}

void plaquette(const Link *links, double result[3]) {
  long double sums[2] = {0};
  for (int site = 0; site < lattice.volume; site++)
    for (int nu = 0; nu < 4; nu++)
      for (int mu = 0; mu < nu; mu++) {
        Link p = loop(links, site, mu, 1, nu, 1);
        sums[nu == 3] += creal(p.c[0][0] + p.c[1][1] + p.c[2][2]);
      }
  for (int i = 0; i < 2; i++) result[1 + i] = sums[i] / (9 * lattice.volume);
  result[0] = (result[1] + result[2]) / 2;
}

// Replaces v by a^-1 v through elimination with pivoting, spoils a, and returns log |det a|.
static double solve_dense(int n, Complex a[n][n], Complex v[n]) {
  double log_det = 0;
  for (int k = 0; k < n; k++) {
    int pivot = k;
    for (int i = k; i < n; i++)
      if (a[i][k] != 0 && cabs(a[i][k]) > cabs(a[pivot][k])) pivot = i;
    for (int j = 0; j <= n; j++) {
      Complex *upper = j < n ? &a[k][j] : &v[k], *lower = j < n ? &a[pivot][j] : &v[pivot], kept = *upper;
      *upper = *lower;
      *lower = kept;
    }
    log_det += log(cabs(a[k][k]));
    for (int i = 0; i < n; i++) {
      if (i == k || a[i][k] == 0) continue;
      Complex factor = a[i][k] / a[k][k];
      for (int j = k; j < n; j++) a[i][j] -= factor * a[k][j];
      v[i] -= factor * v[k];
    }
  }
  for (int i = 0; i < n; i++) v[i] /= a[i][i];
  return log_det;
}

double trace_log(const CloverSite *clover, int parity) {
  double sum = 0;
  for (int site = 0; site < lattice.volume; site++) {
    CloverSite a = clover[site];
    if (parity_of((Shape){0}, 0, site) == parity) sum += solve_dense(12, a.c, (Complex[12]){0});
  }
  return sum;
}

// out += (a + b gamma_d) in at one site. Any number of spins will do where b is zero.
static void accumulate(Complex *out, double a, double b, int d, const Complex *in, int spins) {
  for (int i = 0; i < 3 * spins; i++) {
    out[i] += a * in[i];
    for (int t = 0; b != 0 && t < 4; t++) out[i] += b * GAMMA[d][i / 3][t] * in[3 * t + i % 3];
  }
}

Field times_gamma(int d, Field in) {
  Field out = zero_field(in.shape);
  for (int i = 0; i < field_length(in.shape); i += 12) accumulate(out.data + i, 0, 1, d, in.data + i, 4);
  return out;
}

// out(x) += (a + b gamma_mu) U in(x + step mu)
static void add_neighbours(Field out, double a, double b, const Link *links, int mu, int step, Field in) {
  for (int site = 0; site < lattice.volume; site++) {
    Link u = transporter(links, site, mu, step);
    for (int slice = 0; slice < in.shape.slices; slice++) {
      const Complex *psi = at(in, slice, neighbour(site, mu, step));
      Complex moved[12] = {0};
      for (int i = 0; i < 3 * in.shape.spins; i++)
        for (int c = 0; c < 3; c++) moved[i] += u.c[i % 3][c] * psi[i - i % 3 + c];
      accumulate(at(out, slice, site), a, b, mu, moved, in.shape.spins);
    }
  }
}

// out(s) += (1 + b gamma5) in(s + step), times -mass across the wall.
static void add_fifth_neighbours(Field out, double b, double mass, int step, Field in) {
  for (int slice = 0; slice < in.shape.slices; slice++) {
    int from = (slice + step + in.shape.slices) % in.shape.slices;
    double wall = from == slice + step ? 1 : -mass;
    for (int site = 0; site < lattice.volume; site++)
      accumulate(at(out, slice, site), wall, wall * b, 4, at(in, from, site), 4);
  }
}

Field hop(const Model *m, Field in, bool dagger) {
  Field out = zero_field(in.shape);
  for (int step = -1; step <= 1; step += 2) {
    double sign = dagger ? -step : step;
    for (int mu = 0; mu < 4; mu++) {
      if (m->kind == LAPLACE) add_neighbours(out, mu != m->omitted, 0, m->links, mu, step, in);
      else if (is_staggered(m->kind)) add_neighbours(out, sign, 0, m->links, mu, step, in);
      else add_neighbours(out, 1, -sign, m->links, mu, step, in);
      if (m->kind == HISQ) add_neighbours(out, sign, 0, m->long_links, mu, 3 * step, in);
    }
    if (m->kind == DOMAIN_WALL) add_fifth_neighbours(out, -sign, m->mass, step, in);
  }
  return out;
}

// Element (i, j) of A at one site, the index being 12 flavour + 3 spin + colour.
static Complex local_element(const Model *m, int site, int i, int j) {
  if (i / 12 != j / 12) return i % 12 == j % 12 ? -2 * m->kappa * m->epsilon : 0;
  Complex element = m->clover ? m->clover[site].c[i % 12][j % 12] : i == j;
  if (i == j) element += 2 * I * m->kappa * m->mu * GAMMA[4][i % 12 / 3][i % 12 / 3] * (i < 12 ? 1 : -1);
  return element;
}

Field local_term(const Model *m, Field in, bool dagger, bool inverse) {
  if (is_staggered(m->kind)) return scaled(pow(2 * m->mass, inverse ? -1 : 1), in);
  if (m->kind == WILSON || m->kind == DOMAIN_WALL || m->kind == LAPLACE) return in;
  Field out = zero_field(in.shape);
  const int n = 12 * in.shape.slices;
  for (int site = 0; site < lattice.volume; site++) {
    Complex a[n][n], v[n];
    for (int i = 0; i < n; i++) {
      v[i] = at(in, i / 12, site)[i % 12];
      for (int j = 0; j < n; j++) a[i][j] = dagger ? conj(local_element(m, site, j, i)) : local_element(m, site, i, j);
    }
    if (inverse) solve_dense(n, a, v);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) at(out, i / 12, site)[i % 12] += (inverse ? i == j : a[i][j]) * v[j];
  }
  return out;
}

Field even_odd_hop(const Model *m, Field in, bool dagger, bool symmetric) {
  if (is_staggered(m->kind)) return hop(m, in, dagger);
  if (dagger && symmetric && (m->kind == TWISTED || m->kind == DOUBLET))
    return hop(m, local_term(m, in, true, true), true);
  return local_term(m, hop(m, in, dagger), dagger, true);
}

Field matrix(const Model *m, Field in, bool dagger) {
  return combine(1, local_term(m, in, dagger, false), is_staggered(m->kind) ? -1 : -m->kappa, hop(m, in, dagger));
}

Field schur_complement(const Model *m, Field in, bool dagger, bool symmetric) {
  if (is_staggered(m->kind)) return combine(4 * m->mass * m->mass, in, -1, hop(m, hop(m, in, false), false));
  if (symmetric && dagger) in = local_term(m, in, true, true);
  Field there = local_term(m, hop(m, in, dagger), dagger, true);
  Field out = combine(1, local_term(m, in, dagger, false), -m->kappa * m->kappa, hop(m, there, dagger));
  return symmetric && !dagger ? local_term(m, out, false, true) : out;
}

void contract_open(const Complex *x, const Complex *y, Complex result[16]) {
  memset(result, 0, 16 * sizeof *result);
  for (int i = 0; i < 16; i++)
    for (int c = 0; c < 3; c++) result[i] += conj(x[3 * (i / 4) + c]) * y[3 * (i % 4) + c];
}

void contract_gammas(const Complex *x, const Complex *y, Complex result[16]) {
  Complex open[16];
  contract_open(x, y, open);
  memset(result, 0, 16 * sizeof *result);
  for (int i = 0; i < 16; i++) {
    int s = i / 4, t = i % 4;
    Complex *channel = result;
    *channel++ += (s == t) * open[i];
    for (int mu = 0; mu < 5; mu++) *channel++ += GAMMA[mu][s][t] * open[i];
    for (int mu = 0; mu < 4; mu++) *channel++ += gamma_pair(4, mu, s, t) * open[i];
    for (int mu = 0; mu < 4; mu++)
      for (int nu = mu + 1; nu < 4; nu++) *channel++ += I * gamma_pair(mu, nu, s, t) * open[i];
  }
}
