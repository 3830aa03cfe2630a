// The two ways in which many numbers become one.
#pragma once

INLINE double fold_identity(int rule) { return rule == FOLD_SUM ? 0 : -1e308; }

// A NaN wins under either rule.
INLINE double fold(int rule, double a, double b) {
  if (rule == FOLD_SUM) return a + b;
  return a >= b || a != a ? a : b;
}
