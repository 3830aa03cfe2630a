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
INLINE Word low_word(Real x) { return CONVERT(same_bits<Long>(x), Word); }
INLINE Word high_word(Real x) { return CONVERT(same_bits<Long>(x) >> 32, Word); }
INLINE Real select(Int mask, Real a, Real b) { return CONVERT(mask, Real) != 0 ? a : b; }
INLINE Word low_half(Word w, uint32_t top) { return (w & 0xffff) | top; }
INLINE Word high_half(Word w, uint32_t top) { return w >> 16 | top; }
INLINE Word pack_halves(Word low, Word high) { return (low & 0xffff) | high << 16; }
INLINE Real reciprocal(Real x) { return 1 / x; }
INLINE Real two() { return splat(2); }
INLINE uint64_t opaque(uint64_t address) { return address; }

// weight (a + sign b), for the integers in a half of each word
INLINE Float weighted_halves(Float weight, Word first, bool first_high, int sign, Word second, bool second_high) {
  const Int a = Int(first_high ? first >> 16 : first & 0xffff), b = Int(second_high ? second >> 16 : second & 0xffff);
  return weight * CONVERT(a + sign * b - (1 + sign) * HALF_OFFSET, Float);
}

// GCC would widen each half of each vector by itself.
INLINE Real join_words(Word low, Word high) {
#if defined(__AVX512F__) && LANES == 8
  const __m512i in_turn = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  return same_bits<Real>(_mm512_permutex2var_epi32(_mm512_castsi256_si512(__m256i(low)), in_turn, _mm512_castsi256_si512(__m256i(high))));
#elif defined(__AVX2__) && LANES == 4
  return same_bits<Real>(_mm256_cvtepu32_epi64(__m128i(low)) | _mm256_slli_epi64(_mm256_cvtepu32_epi64(__m128i(high)), 32));
#else
  return same_bits<Real>(CONVERT(low, Long) | CONVERT(high, Long) << 32);
#endif
}

// Vector units have no integer division. The half keeps rounding from crossing a whole number.
INLINE Word divided(Word n, uint32_t d) {
#if LANES == 1
  return n / d;
#else
  typedef double Double __attribute__((vector_size(LANES * 8)));
  return Word(CONVERT((CONVERT(Int(n), Double) + 0.5) * (1.0 / d), Int));
#endif
}

// One bit for each lane in which a comparison held.
INLINE unsigned lane_bits(Int mask) {
#if defined(__AVX512F__) && LANES == 16
  return _mm512_movepi32_mask(__m512i(mask));
#elif defined(__AVX2__) && LANES == 8
  return _mm256_movemask_ps(__m256(mask));
#elif defined(__AVX2__) && LANES == 4
  return _mm_movemask_ps(__m128(mask));
#else
  unsigned bits = 0;
  UNROLL for (int lane = 0; lane < LANES; lane++) bits |= unsigned(LANE(mask, lane) != 0) << lane;
  return bits;
#endif
}

INLINE Int lane_numbers() {
  Int numbers{};
  UNROLL for (int lane = 0; lane < LANES; lane++) LANE(numbers, lane) = lane;
  return numbers;
}

INLINE bool any(Int mask) { return lane_bits(mask); }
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

INLINE void admit_next_kernel() {}

#include "target/fold.h"
#include "target/host_records.h"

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
