#include "layout.h"

#include <math.h>
#include <string.h>

#include "check.h"
#include "ranks.h"

int site_of(int parity, int index) {
  int site = 0, rest = 2 * index;
  for (int mu = 0; mu < 4; mu++) {
    site = neighbour(site, mu, lattice.origin[mu] + rest % lattice.local[mu]);
    rest /= lattice.local[mu];
  }
  return site + (parity_of((Shape){0}, 0, site) != parity);
}

int array_length(Shape shape, int parity) {
  return shape.slices * lattice.local_volume * shape.spins * 3 / (parity == BOTH ? 1 : 2);
}

// The site of f that is number `index` of its array.
static Complex *array_site(Field f, int parity, int index) {
  int half = lattice.local_volume / 2, slice = index / half % f.shape.slices;
  if (parity == BOTH) parity = index / half / f.shape.slices;
  return at(f, slice, site_of((parity + (f.shape.five_d ? slice : 0)) % 2, index % half));
}

Complex *unset_array(Shape shape, int parity) {
  Complex *array = allocate(array_length(shape, parity) * sizeof *array);
  for (int i = 0; i < array_length(shape, parity); i++) array[i] = NAN;
  return array;
}

Complex *to_array(Field f, int parity) {
  Complex *array = unset_array(f.shape, parity);
  for (int i = 0, n = 3 * f.shape.spins; i < array_length(f.shape, parity); i += n)
    memcpy(array + i, array_site(f, parity, i / n), n * sizeof *array);
  return array;
}

Field from_array(Shape shape, const Complex *array, int parity) {
  Field f = zero_field(shape);
  for (int i = 0, n = 3 * shape.spins; i < array_length(shape, parity); i += n)
    memcpy(array_site(f, parity, i / n), array + i, n * sizeof *array);
  if (lattice.local_volume < lattice.volume) sum_over_ranks((double *)f.data, 2 * field_length(shape));
  return f;
}

Link *links_array(const Link *links) {
  Link *array = allocate(4 * lattice.local_volume * sizeof *array);
  for (int i = 0, half = lattice.local_volume / 2; i < 2 * half; i++)
    memcpy(array + 4 * i, links + 4 * site_of(i / half, i % half), 4 * sizeof *array);
  return array;
}

int clover_array_length(void) { return 72 * lattice.local_volume; }

double *clover_array(const CloverSite *clover) {
  double *array = allocate(clover_array_length() * sizeof *array), *next = array;
  for (int i = 0, half = lattice.local_volume / 2; i < 2 * half; i++) {
    const CloverSite *a = &clover[site_of(i / half, i % half)];
    for (int first = 0; first < 12; first += 6) {
      for (int row = first; row < first + 6; row++) *next++ = creal(a->c[row][row]);
      for (int column = first; column < first + 6; column++)
        for (int row = column + 1; row < first + 6; row++) {
          *next++ = creal(a->c[row][column]);
          *next++ = cimag(a->c[row][column]);
        }
    }
  }
  return array;
}

double array_distance(const void *got, const void *want, int count) {
  const double *a = got, *b = want;
  double error = 0, size = 0;
  for (int i = 0; i < count; i++) {
    error += (a[i] - b[i]) * (a[i] - b[i]);
    size += b[i] * b[i];
  }
  return sqrt(error / size);
}
