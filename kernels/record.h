// How fields lie in memory. A site's record is a few 32-bit words, and a tile holds the records of
// TILE sites. Their order within a tile is the target's: see its load_words and store_words.
#pragma once

INLINE uint64_t array_bytes(int words, int tiles) { return uint64_t(tiles) * TILE * 4 * words; }

// Placed under the high bits of the float 2^23, the 16 bits of the integer n read as the float
// n + FIXED_BIAS, with no conversion instruction.
constexpr uint32_t FIXED_EXPONENT = 0x4b000000;
constexpr float FIXED_BIAS = 0x1p23f + HALF_OFFSET;

// Real i of a record. In half precision `scale` has at most 15 significant bits, which makes its
// product with the bias exact.
template <int Precision> INLINE Real decode(const Word *w, int i, Real scale) {
  if constexpr (Precision == DOUBLE) return join_words(w[2 * i], w[2 * i + 1]);
  if constexpr (Precision == SINGLE) return widen(as_float(w[i]));
  return widen(as_float(i % 2 ? high_half(w[i / 2], FIXED_EXPONENT) : low_half(w[i / 2], FIXED_EXPONENT))) * scale - FIXED_BIAS * scale;
}

// weight (first + sign second), for the real (0) or imaginary (1) parts of two complex numbers of a record.
// The sign is -1, 0 or 1. In half precision the weight includes the scale, and the sum is of integers.
template <int Precision> INLINE Real decode_sum(Real weight, const Word *first, int first_part, int sign, const Word *second, int second_part) {
  if constexpr (Precision == HALF) {
    return widen(weighted_halves(narrow(weight), *first, first_part, sign, *second, second_part));
  }
  const Real a = decode<Precision>(first, first_part, Real{}), b = decode<Precision>(second, second_part, Real{});
  return weight * (sign > 0 ? a + b : sign < 0 ? a - b : a);
}

// Half precision stores `reals` times `per_unit`, rounded.
template <int N, int Precision> INLINE void encode(Word *w, const Real *reals, Float per_unit) {
  const auto fixed = [&](int i) { return as_word(narrow(reals[i < N ? i : 0]) * per_unit + FIXED_BIAS); };
  UNROLL for (int i = 0; i < N; i++) {
    if constexpr (Precision == DOUBLE) w[2 * i] = low_word(reals[i]), w[2 * i + 1] = high_word(reals[i]);
    if constexpr (Precision == SINGLE) w[i] = as_word(narrow(reals[i]));
    if (Precision == HALF && i % 2 == 0) w[i / 2] = pack_halves(fixed(i), fixed(i + 1));
  }
}

// A kernel that computes in single precision is never given a field in double.
#define WITH_PRECISION(precision, P, ...)                      \
  if (precision == HALF) {                                     \
    constexpr int P = HALF;                                    \
    __VA_ARGS__;                                               \
  } else if (precision == SINGLE || sizeof(Number) == SINGLE) {\
    constexpr int P = SINGLE;                                  \
    __VA_ARGS__;                                               \
  } else {                                                     \
    constexpr int P = sizeof(Number);                          \
    __VA_ARGS__;                                               \
  }

// Spinors and clover blocks. In half precision a record's last word holds two floats cut to 16 bits:
// its scale, and below it a centre. The first `Centred` reals are stored as distances from the
// centre, so a block that is close to a multiple of 1 spends its bits on what it adds to that.
INLINE constexpr int scaled_words(int reals, int precision) { return reals * precision / 4 + (precision == HALF); }
constexpr uint32_t HIGH_HALF = 0xffff0000;

template <int N, int Centred = 0> INLINE void load_scaled(Real *reals, uint64_t array, int precision, Int index, bool stream) {
  WITH_PRECISION(precision, P, {
    constexpr int WORDS = scaled_words(N, P);
    Word w[WORDS];
    load_words<WORDS>(w, array, index, stream);
    const Real scale = widen(as_float(Centred ? w[WORDS - 1] & HIGH_HALF : w[WORDS - 1]));
    UNROLL for (int i = 0; i < N; i++) reals[i] = decode<P>(w, i, scale);
    if constexpr (P == HALF && Centred > 0) UNROLL for (int i = 0; i < Centred; i++) reals[i] += widen(as_float(w[WORDS - 1] << 16));
  })
}

// Overwrites `reals`.
template <int N, int Centred = 0> ROUTINE void store_scaled(Real *reals, uint64_t array, int precision, Int index, Int live) {
  WITH_PRECISION(precision, P, {
    constexpr int WORDS = scaled_words(N, P);
    Word w[WORDS], centre{};
    Float per_unit{};
    if constexpr (P == HALF && Centred > 0) {
      Real sum{};
      UNROLL for (int i = 0; i < Centred; i++) sum += reals[i];
      centre = as_word(narrow(sum * splat(1.0 / Centred))) & HIGH_HALF;
      UNROLL for (int i = 0; i < Centred; i++) reals[i] -= widen(as_float(centre));
    }
    if (P == HALF) {
      // The least scale is a normal float, so a record of zeros divides by nothing worse.
      Float largest = Float{} + 0x1p-110f;
      UNROLL for (int i = 0; i < N; i++) largest = larger_magnitude(largest, narrow(reals[i]));
      // Cutting the scale makes the largest integer up to 1 / 128 larger.
      const Word scale = as_word(largest * (1.0f / 32510)) & HIGH_HALF;
      w[WORDS - 1] = scale | centre >> 16;
      per_unit = narrow(reciprocal(widen(as_float(scale))));
    }
    encode<N, P>(w, reals, per_unit);
    store_words<WORDS>(w, array, index, live);
  })
}
