// Fields on the whole lattice, in lexicographic order with x fastest. Every rank holds all of each.
#pragma once

#include <complex.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

typedef double complex Complex;

enum { EVEN, ODD, BOTH };

typedef struct {
  int extent[4], volume;
  int local[4], local_volume; // this rank's block
  int origin[4];
} Lattice;

extern Lattice lattice;

// Makes the lattice `grid` blocks of `local` sites, of which this rank has the one at `position`.
void set_lattice(const int local[4], const int grid[4], const int position[4]);
int coordinate(int site, int mu);
int neighbour(int site, int mu, int step);

typedef struct {
  Complex c[3][3];
} Link; // link fields are indexed [4 * site + mu]

Link link_product(Link a, Link b);
Link link_adjoint(Link a);
Link link_scaled(Link a, Complex factor);
// The identity plus `roughness` times noise, projected onto SU(3).
Link random_su3(double roughness);

typedef struct {
  int slices; // flavours, or the fifth dimension
  int spins;
  bool five_d; // whether the slice counts towards a site's parity
} Shape;

typedef struct {
  Shape shape;
  Complex *data;
} Field;

// Restarts `noise`, which is the same on every rank and every machine.
void seed_noise(unsigned seed);
Complex noise(void);

Field zero_field(Shape shape);
Field random_field(Shape shape);
int field_length(Shape shape);
// The spins * 3 numbers of one site, colour fastest.
Complex *at(Field f, int slice, int site);
int parity_of(Shape shape, int slice, int site);
// f on the sites of `parity`, and zero on the others.
Field only(int parity, Field f);
// a x + b y
Field combine(Complex a, Field x, Complex b, Field y);
Field scaled(Complex a, Field x);
Complex dot(Field x, Field y);
double norm2(Field x);
// |got - want| / |want|
double distance(Field got, Field want);
