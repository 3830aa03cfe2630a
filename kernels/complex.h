// Complex numbers.
#pragma once

struct Complex {
  Real re, im;
};

INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
INLINE Complex operator-(Complex a) { return {-a.re, -a.im}; }
INLINE Complex operator*(Real a, Complex b) { return {a * b.re, a * b.im}; }
INLINE Complex operator*(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
INLINE Complex conj(Complex a) { return {a.re, -a.im}; }
INLINE Real norm2(Complex a) { return a.re * a.re + a.im * a.im; }

// sum + a b, in the order that makes four fused multiply-adds.
INLINE Complex add_product(Complex sum, Complex a, Complex b) {
  return {sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
}

// i^power a
INLINE Complex rotate(Complex a, int power) {
  if (power & 1) a = {-a.im, a.re};
  return power & 2 ? -a : a;
}
