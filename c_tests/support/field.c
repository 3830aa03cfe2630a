#include "field.h"

#include <math.h>
#include <stdint.h>

#include "check.h"

Lattice lattice;

void set_lattice(const int local[4], const int grid[4], const int position[4]) {
  lattice.volume = lattice.local_volume = 1;
  for (int mu = 0; mu < 4; mu++) {
    lattice.local_volume *= lattice.local[mu] = local[mu];
    lattice.volume *= lattice.extent[mu] = local[mu] * grid[mu];
    lattice.origin[mu] = local[mu] * position[mu];
  }
}

static int stride(int mu) { return mu ? lattice.extent[mu - 1] * stride(mu - 1) : 1; }

int coordinate(int site, int mu) { return site / stride(mu) % lattice.extent[mu]; }

int neighbour(int site, int mu, int step) {
  int from = coordinate(site, mu), extent = lattice.extent[mu];
  return site + ((from + step + 2 * extent) % extent - from) * stride(mu);
}

static uint64_t noise_state;

void seed_noise(unsigned seed) { noise_state = seed; }

static double uniform(void) {
  noise_state = noise_state * 6364136223846793005u + 1442695040888963407u;
  return (double)(noise_state >> 11) * 0x1p-52 - 1;
}

Complex noise(void) {
  double real = uniform();
  return real + I * uniform();
}

Link link_product(Link a, Link b) {
  Link product = {0};
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      for (int k = 0; k < 3; k++) product.c[i][j] += a.c[i][k] * b.c[k][j];
  return product;
}

Link link_adjoint(Link a) {
  Link adjoint;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) adjoint.c[i][j] = conj(a.c[j][i]);
  return adjoint;
}

Link link_scaled(Link a, Complex factor) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) a.c[i][j] *= factor;
  return a;
}

static Complex inner(const Complex *x, const Complex *y, int length) {
  Complex sum = 0;
  for (int i = 0; i < length; i++) sum += conj(x[i]) * y[i];
  return sum;
}

Link random_su3(double roughness) {
  Link u;
  Complex *a = u.c[0], *b = u.c[1];
  for (int row = 0; row < 2; row++) {
    for (int j = 0; j < 3; j++) u.c[row][j] = (row == j) + roughness * noise();
    Complex overlap = row ? inner(a, b, 3) : 0;
    for (int j = 0; j < 3; j++) u.c[row][j] -= overlap * a[j];
    double length = sqrt(creal(inner(u.c[row], u.c[row], 3)));
    for (int j = 0; j < 3; j++) u.c[row][j] /= length;
  }
  for (int j = 0; j < 3; j++) u.c[2][j] = conj(a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3]);
  return u;
}

int field_length(Shape shape) { return shape.slices * lattice.volume * shape.spins * 3; }

Field zero_field(Shape shape) { return (Field){shape, allocate(field_length(shape) * sizeof(Complex))}; }

Field random_field(Shape shape) {
  Field f = zero_field(shape);
  for (int i = 0; i < field_length(shape); i++) f.data[i] = noise();
  return f;
}

Complex *at(Field f, int slice, int site) { return f.data + (slice * lattice.volume + site) * f.shape.spins * 3; }

int parity_of(Shape shape, int slice, int site) {
  int sum = shape.five_d ? slice : 0;
  for (int mu = 0; mu < 4; mu++) sum += coordinate(site, mu);
  return sum % 2;
}

Field only(int parity, Field f) {
  Field out = zero_field(f.shape);
  for (int slice = 0; slice < f.shape.slices; slice++)
    for (int site = 0; site < lattice.volume; site++)
      if (parity == BOTH || parity == parity_of(f.shape, slice, site))
        for (int i = 0; i < f.shape.spins * 3; i++) at(out, slice, site)[i] = at(f, slice, site)[i];
  return out;
}

Field combine(Complex a, Field x, Complex b, Field y) {
  Field out = zero_field(x.shape);
  for (int i = 0; i < field_length(x.shape); i++) out.data[i] = a * x.data[i] + b * y.data[i];
  return out;
}

Field scaled(Complex a, Field x) { return combine(a, x, 0, x); }

Complex dot(Field x, Field y) { return inner(x.data, y.data, field_length(x.shape)); }

double norm2(Field x) { return creal(dot(x, x)); }

double distance(Field got, Field want) { return sqrt(norm2(combine(1, got, -1, want)) / norm2(want)); }
