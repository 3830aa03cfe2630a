// What the kernels need from a CPU. Each number is a vector of LANES sites, and a tile takes
// TILE / LANES calls. The spec is an ordinary value, so large routines are compiled only once.
#pragma once

#define INLINE inline __attribute__((always_inline))
#define ROUTINE __attribute__((noinline, unused))
#define UNROLL _Pragma("GCC unroll 36")
#define ROLLED _Pragma("GCC unroll 1")
#define SPECIALISED ROLLED

#include "parameters.h"

typedef REAL Number;

#if LANES == 1
typedef REAL Real;
typedef float Float;
typedef int32_t Int;
typedef uint32_t Word;
typedef uint64_t Long;
#define CONVERT(x, type) type(x)
#define LANE(x, lane) (&(x))[lane]
#else
typedef REAL Real __attribute__((vector_size(LANES * sizeof(REAL))));
typedef float Float __attribute__((vector_size(LANES * 4)));
typedef int32_t Int __attribute__((vector_size(LANES * 4)));
typedef uint32_t Word __attribute__((vector_size(LANES * 4)));
typedef uint64_t Long __attribute__((vector_size(LANES * 8)));
#define CONVERT(x, type) __builtin_convertvector(x, type)
#define LANE(x, lane) (x)[lane]
#endif

struct Item {
  int warp;
  Int lane;
};

template <class To, class From> INLINE To same_bits(From from) {
  To to{};
  std::memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

INLINE Real splat(double x) { return Number(x) - Real{}; }
INLINE Real widen(Float x) { return CONVERT(x, Real); }
INLINE Float narrow(Real x) { return CONVERT(x, Float); }
INLINE Float as_float(Word w) { return same_bits<Float>(w); }
INLINE Word as_word(Float x) { return same_bits<Word>(x); }
INLINE Real join_words(Word low, Word high) { return same_bits<Real>(CONVERT(low, Long) | CONVERT(high, Long) << 32); }
INLINE Word low_word(Real x) { return CONVERT(same_bits<Long>(x), Word); }
INLINE Word high_word(Real x) { return CONVERT(same_bits<Long>(x) >> 32, Word); }
INLINE Real select(Int mask, Real a, Real b) { return CONVERT(mask, Real) != 0 ? a : b; }
INLINE Word low_half(Word w, uint32_t top) { return (w & 0xffff) | top; }
INLINE Word high_half(Word w, uint32_t top) { return w >> 16 | top; }
INLINE Word pack_halves(Word low, Word high) { return (low & 0xffff) | high << 16; }
INLINE Real reciprocal(Real x) { return 1 / x; }
INLINE uint64_t opaque(uint64_t address) { return address; }

INLINE bool any(Int mask) {
  int found = 0;
  UNROLL for (int lane = 0; lane < LANES; lane++) found |= LANE(mask, lane);
  return found;
}
INLINE bool any_in_warp(Int mask) { return any(mask); }

INLINE Int load_int(uint64_t array, Int index) {
  UNROLL for (int lane = 0; lane < LANES; lane++) LANE(index, lane) = reinterpret_cast<const int *>(array)[LANE(index, lane)];
  return index;
}

// max(a, |b|), which is NaN if either is: magnitudes order as their bits do.
INLINE Float larger_magnitude(Float a, Float b) {
  const Word x = as_word(a), y = as_word(b) & 0x7fffffff;
  return as_float(x > y ? x : y);
}

template <int N> INLINE uint32_t *plane_address(uint64_t plane, int tile_bytes, uint32_t index) {
  return reinterpret_cast<uint32_t *>(plane + uint64_t(index / TILE) * tile_bytes + index % TILE * (4 * N));
}

#if LANES > 1
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, Word{__VA_ARGS__})
#endif
#if LANES == 8
#define SHUFFLE_QUADS(a, b, i, j, k, l) SHUFFLE(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)
#else
#define SHUFFLE_QUADS SHUFFLE
#endif

// Transposes each 4 x 4 block: four words of a site become one word of four sites, and back.
INLINE void transpose_quads(Word *to, const Word *from) {
  constexpr int B = LANES;
  const Word low01 = SHUFFLE_QUADS(from[0], from[1], 0, B, 1, B + 1), high01 = SHUFFLE_QUADS(from[0], from[1], 2, B + 2, 3, B + 3);
  const Word low23 = SHUFFLE_QUADS(from[2], from[3], 0, B, 1, B + 1), high23 = SHUFFLE_QUADS(from[2], from[3], 2, B + 2, 3, B + 3);
  to[0] = SHUFFLE_QUADS(low01, low23, 0, 1, B, B + 1);
  to[1] = SHUFFLE_QUADS(low01, low23, 2, 3, B + 2, B + 3);
  to[2] = SHUFFLE_QUADS(high01, high23, 0, 1, B, B + 1);
  to[3] = SHUFFLE_QUADS(high01, high23, 2, 3, B + 2, B + 3);
}

// Four words of site `lane`, and with eight lanes, those of site `lane + 4` above them.
INLINE Word load_quads(uint64_t plane, int tile_bytes, Int index, int lane) {
  const auto quad = [&](int l) { return plane_address<4>(plane, tile_bytes, index[l]); };
#if LANES == 8
  return Word(_mm256_set_m128i(_mm_load_si128(reinterpret_cast<__m128i *>(quad(lane + 4))),
                               _mm_load_si128(reinterpret_cast<__m128i *>(quad(lane)))));
#else
  return *reinterpret_cast<Word *>(quad(lane));
#endif
}
#endif

// N = 1, 2 or 4 words of each lane's site.
template <int N> INLINE void load_plane(Word *w, uint64_t plane, int tile_bytes, Int index, bool /* stream */) {
#if LANES > 1
  if constexpr (N == 4) {
    Word sites[4];
    UNROLL for (int lane = 0; lane < 4; lane++) sites[lane] = load_quads(plane, tile_bytes, index, lane);
    return transpose_quads(w, sites);
  }
#endif
  UNROLL for (int i = 0; i < N; i++) {
    Word gathered{};
    UNROLL for (int lane = 0; lane < LANES; lane++) LANE(gathered, lane) = plane_address<N>(plane, tile_bytes, LANE(index, lane))[i];
    w[i] = gathered;
  }
}

template <int N> INLINE void store_plane(const Word *w, uint64_t plane, int tile_bytes, Int index, Int live) {
  Word sites[N];
#if LANES > 1
  if constexpr (N == 4) transpose_quads(sites, w);
#endif
  UNROLL for (int lane = 0; lane < LANES; lane++) {
    if (!LANE(live, lane)) continue;
    uint32_t *to = plane_address<N>(plane, tile_bytes, LANE(index, lane));
    if constexpr (LANES > 1 && N == 4) {
      std::memcpy(to, reinterpret_cast<const char *>(&sites[lane % 4]) + lane / 4 * 16, 16);
    } else {
      UNROLL for (int i = 0; i < N; i++) to[i] = LANE(w[i], lane);
    }
  }
}

INLINE void admit_next_kernel() {}

#include "target/fold.h"

// Folds the tile's values into one partial result, which the tile's first call starts.
INLINE void contribute(Item item, int rule, double *partial, Real value) {
  double folded = LANE(item.lane, 0) == 0 ? fold_identity(rule) : *partial;
  UNROLL for (int lane = 0; lane < LANES; lane++) folded = fold(rule, folded, LANE(value, lane));
  *partial = folded;
}

// A block of `warps` warps folds each row. True for the one call that holds the totals.
INLINE bool fold_rows(Item item, int rule, int warps, int rows, const double *const *row, const int *length, double *total) {
  if (item.warp % warps != 0 || LANE(item.lane, 0) != 0) return false;
  for (int r = 0; r < rows; r++) {
    total[r] = fold_identity(rule);
    for (int i = 0; i < length[r]; i++) total[r] = fold(rule, total[r], row[r][i]);
  }
  return true;
}

// Writes the words of the tile's first `sites` sites, one site after another.
template <int Words> INLINE void store_site_by_site(Item item, const Word *w, uint64_t address, int sites) {
  if (LANES == 1 && LANE(item.lane, 0) < sites) std::memcpy(reinterpret_cast<Word *>(address) + LANE(item.lane, 0) * Words, w, sizeof *w * Words);
}

#define CAPACITY(needed, most) (most)

#define RUN_INSTRUCTIONS(machine) \
  for (int i = 0; i < spec.instruction_count; i++) operation_for(spec.instructions[i].code)(machine, spec.instructions[i])

// Names a kernel's parameter types. A struct gets its `spec` from Specialised.
#define PARAMETERS(name)                                  \
  typedef name##Spec Spec;                                \
  typedef name##Args Args;                                \
  struct Specialised {                                    \
    const Spec &spec;                                     \
    INLINE Specialised(const Spec &spec) : spec(spec) {}  \
  }
