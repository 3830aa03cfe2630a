// How fields lie in memory. A site's record is a few 32-bit words. A tile holds the records of
// TILE sites, cut into planes of 4, 2 or 1 words a site, so that a warp reads whole cache lines.
#pragma once

INLINE uint64_t array_bytes(int words, int tiles) { return uint64_t(tiles) * TILE * 4 * words; }

template <int Words> INLINE void load_words(Word *w, uint64_t array, Int index, bool stream) {
  constexpr int PLANE = 4 * TILE, QUADS = Words / 4 * 4;
  UNROLL for (int i = 0; i < QUADS; i += 4) load_plane<4>(w + i, array + i * PLANE, Words * PLANE, index, stream);
  if constexpr (Words & 2) load_plane<2>(w + QUADS, array + QUADS * PLANE, Words * PLANE, index, stream);
  if constexpr (Words & 1) load_plane<1>(w + Words - 1, array + (Words - 1) * PLANE, Words * PLANE, index, stream);
}

template <int Words> INLINE void store_words(const Word *w, uint64_t array, Int index, Int live) {
  constexpr int PLANE = 4 * TILE, QUADS = Words / 4 * 4;
  UNROLL for (int i = 0; i < QUADS; i += 4) store_plane<4>(w + i, array + i * PLANE, Words * PLANE, index, live);
  if constexpr (Words & 2) store_plane<2>(w + QUADS, array + QUADS * PLANE, Words * PLANE, index, live);
  if constexpr (Words & 1) store_plane<1>(w + Words - 1, array + (Words - 1) * PLANE, Words * PLANE, index, live);
}

// Half precision stores the integer n as n + 2^15. Placed under the high bits of the float 2^23,
// those 16 bits read as the float n + FIXED_BIAS, with no conversion instruction.
constexpr uint32_t FIXED_EXPONENT = 0x4b000000;
constexpr float FIXED_BIAS = 0x1p23f + 0x1p15f;

// The reals of a record: (raw - bias) scale. A sum of them can shed the bias and take the scale
// afterwards, for less. A scale has at most 15 significant bits, which makes bias scale exact.
template <int N> struct Reals {
  Real raw[N];
  Number bias;
  Real scale;
  INLINE Real operator[](int i) const { return raw[i] * scale - bias * scale; }
};

template <int N, int Precision> INLINE void decode(Reals<N> &reals, const Word *w) {
  UNROLL for (int i = 0; i < N; i++) {
    if constexpr (Precision == DOUBLE) reals.raw[i] = join_words(w[2 * i], w[2 * i + 1]);
    if constexpr (Precision == SINGLE) reals.raw[i] = widen(as_float(w[i]));
    if constexpr (Precision == HALF) {
      reals.raw[i] = widen(as_float(i % 2 ? high_half(w[i / 2], FIXED_EXPONENT) : low_half(w[i / 2], FIXED_EXPONENT)));
    }
  }
  reals.bias = Precision == HALF ? FIXED_BIAS : 0;
  reals.scale = splat(1);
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

// Spinors and clover blocks: in half precision each record ends with its own scale.
INLINE constexpr int scaled_words(int reals, int precision) { return reals * precision / 4 + (precision == HALF); }

template <int N> ROUTINE void load_scaled(Reals<N> &reals, uint64_t array, int precision, Int index, bool stream) {
  WITH_PRECISION(precision, P, {
    constexpr int WORDS = scaled_words(N, P);
    Word w[WORDS];
    load_words<WORDS>(w, array, index, stream);
    decode<N, P>(reals, w);
    if (P == HALF) reals.scale = widen(as_float(w[WORDS - 1]));
  })
}

template <int N> ROUTINE void store_scaled(const Real *reals, uint64_t array, int precision, Int index, Int live) {
  WITH_PRECISION(precision, P, {
    constexpr int WORDS = scaled_words(N, P);
    Word w[WORDS];
    Float per_unit{};
    if (P == HALF) {
      // The least scale is the least normal float, so a record of zeros divides by nothing worse.
      Float largest = Float{} + 0x1p-110f;
      UNROLL for (int i = 0; i < N; i++) largest = larger_magnitude(largest, narrow(reals[i]));
      // Cutting the scale to 15 bits makes the largest integer up to 2 larger.
      w[WORDS - 1] = as_word(largest * (1.0f / 32764)) & 0xfffffe00;
      per_unit = narrow(reciprocal(widen(as_float(w[WORDS - 1]))));
    }
    encode<N, P>(w, reals, per_unit);
    store_words<WORDS>(w, array, index, live);
  })
}
