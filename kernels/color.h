// Colour vectors and 3 x 3 matrices.
#pragma once
#include "complex.h"

#define FOR_COLORS(c) UNROLL for (int c = 0; c < 3; c++)

struct ColorVector {
  Complex color[3];
  INLINE Complex &operator[](int c) { return color[c]; }
  INLINE const Complex &operator[](int c) const { return color[c]; }
};

struct Matrix {
  ColorVector row[3];
  INLINE ColorVector &operator[](int r) { return row[r]; }
  INLINE const ColorVector &operator[](int r) const { return row[r]; }
};

INLINE ColorVector operator+(const ColorVector &a, const ColorVector &b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
INLINE ColorVector operator-(const ColorVector &a, const ColorVector &b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
INLINE ColorVector operator*(Real a, const ColorVector &b) { return {a * b[0], a * b[1], a * b[2]}; }
INLINE ColorVector operator*(Complex a, const ColorVector &b) { return {a * b[0], a * b[1], a * b[2]}; }
INLINE ColorVector conj(const ColorVector &a) { return {conj(a[0]), conj(a[1]), conj(a[2])}; }

INLINE ColorVector rotate(ColorVector a, int power) {
  if (power & 1) FOR_COLORS(c) a[c] = rotate(a[c], 1);
  if (power & 2) FOR_COLORS(c) a[c] = -a[c];
  return a;
}

// sum_c a_c b_c, with no conjugate
INLINE Complex contract(const ColorVector &a, const ColorVector &b) {
  return add_product(add_product(a[0] * b[0], a[1], b[1]), a[2], b[2]);
}
INLINE Complex dot(const ColorVector &a, const ColorVector &b) { return contract(conj(a), b); }

INLINE ColorVector cross(const ColorVector &a, const ColorVector &b) {
  ColorVector out;
  FOR_COLORS(c) out[c] = add_product(a[(c + 1) % 3] * b[(c + 2) % 3], -a[(c + 2) % 3], b[(c + 1) % 3]);
  return out;
}

INLINE Matrix operator+(const Matrix &a, const Matrix &b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
INLINE Matrix operator-(const Matrix &a, const Matrix &b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
INLINE Matrix operator*(Real a, const Matrix &b) { return {a * b[0], a * b[1], a * b[2]}; }
INLINE Matrix operator*(Complex a, const Matrix &b) { return {a * b[0], a * b[1], a * b[2]}; }
INLINE ColorVector operator*(const Matrix &a, const ColorVector &v) { return {contract(a[0], v), contract(a[1], v), contract(a[2], v)}; }
INLINE ColorVector add_product(ColorVector sum, const Matrix &a, const ColorVector &v) {
  FOR_COLORS(c) FOR_COLORS(r) sum[r] = add_product(sum[r], a[r][c], v[c]);
  return sum;
}
INLINE ColorVector column(const Matrix &a, int c) { return {a[0][c], a[1][c], a[2][c]}; }
INLINE Matrix dagger(const Matrix &a) { return {conj(column(a, 0)), conj(column(a, 1)), conj(column(a, 2))}; }
INLINE Complex trace(const Matrix &a) { return a[0][0] + a[1][1] + a[2][2]; }
INLINE Complex determinant(const Matrix &a) { return contract(cross(a[0], a[1]), a[2]); }

ROUTINE Matrix operator*(const Matrix &a, const Matrix &b) {
  Matrix out;
  FOR_COLORS(r) FOR_COLORS(c) out[r][c] = contract(a[r], column(b, c));
  return out;
}
