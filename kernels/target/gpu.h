// What the kernels need from a GPU. One thread is one site, and one warp is one tile.
#pragma once

#define INLINE __device__ __forceinline__
#define ROUTINE INLINE
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define SPECIALISED UNROLL
#define CONSTANT __device__ constexpr

typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;

#include "parameters.h"

typedef REAL Number;
typedef REAL Real;
typedef float Float;
typedef int Int;
typedef unsigned Word;

struct Item {
  int warp;
  Int lane;
};

constexpr unsigned WHOLE_WARP = 0xffffffff;

INLINE Real splat(double x) { return Real(x); }
INLINE Real widen(Float x) { return x; }
INLINE Float narrow(Real x) { return Float(x); }
INLINE Float as_float(Word w) { return __uint_as_float(w); }
INLINE Word as_word(Float x) { return __float_as_uint(x); }
INLINE Real join_words(Word low, Word high) { return __hiloint2double(high, low); }
INLINE Word low_word(Real x) { return __double2loint(x); }
INLINE Word high_word(Real x) { return __double2hiint(x); }
INLINE Real select(Int mask, Real a, Real b) { return mask ? a : b; }
INLINE Word divided(Word n, uint32_t d) { return n / d; }
INLINE bool any(Int mask) { return mask; }
INLINE bool any_in_warp(Int mask) { return __any_sync(WHOLE_WARP, mask); }
INLINE Int load_int(uint64_t array, Int index) { return reinterpret_cast<const int *>(array)[index]; }

// The low or high 16 bits of w under the high 16 bits of top.
INLINE Word low_half(Word w, uint32_t top) { return __byte_perm(w, top, 0x7610); }
INLINE Word high_half(Word w, uint32_t top) { return __byte_perm(w, top, 0x7632); }
INLINE Word pack_halves(Word low, Word high) { return __byte_perm(low, high, 0x5410); }

// The compiler would load literals into a register anew for each use.
__constant__ Word HALF_SELECTORS[2][2] = {{1, 0x100}, {0xff, 0xff00}};
constexpr float CARRIER = 0x1.8p23f;
constexpr Word CARRIER_BITS = 0x4b400000;
__constant__ Word CARRIER_LESS_OFFSETS[3] = {CARRIER_BITS, CARRIER_BITS - HALF_OFFSET, CARRIER_BITS - 2 * HALF_OFFSET};

INLINE Word plus_half(Word sum, int sign, Word w, bool high) {
#if __CUDA_ARCH__ >= 610
  asm("dp2a.lo.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(w), "r"(HALF_SELECTORS[sign < 0][high]));
  return sum;
#else
  return sum + sign * (high ? w >> 16 : w & 0xffff);
#endif
}

// weight (a + sign b), for the integers in a half of each word. The integers add up in the
// low bits of CARRIER, whose product with a weight of 22 bits is exact.
INLINE Float weighted_halves(Float weight, Word first, bool first_high, int sign, Word second, bool second_high) {
  const Word start = CARRIER_LESS_OFFSETS[1 + sign];
  const Word sum = sign == 0 ? plus_half(start, 1, first, first_high)
                             : plus_half(first_high ? high_half(first, start) : low_half(first, start), sign, second, second_high);
  weight = as_float(as_word(weight) & ~3u);
  return __fmaf_rn(as_float(sum), weight, -CARRIER * weight);
}

// max(a, |b|), which is NaN if either is.
INLINE Float larger_magnitude(Float a, Float b) {
#if __CUDA_ARCH__ >= 800
  asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(fabsf(b)));
  return a;
#else
  return a >= fabsf(b) || a != a ? a : fabsf(b);
#endif
}

// Within one unit in the last place, for normal x.
INLINE float reciprocal(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}
INLINE double reciprocal(double x) { return __drcp_rn(x); }

// Hides a value from the optimiser, so that what is loaded through it is loaded anew.
INLINE uint64_t opaque(uint64_t address) {
  asm volatile("" : "+l"(address));
  return address;
}

// As a literal, its products would turn into sums, which cannot be fused.
INLINE Real two() {
  float x = 2;
  asm("" : "+f"(x));
  return x;
}

// Where a site would lie in a plane of N words at the start of its tile. An array has at most 2^28
// sites, so for most records the number of the chunk fits 32 bits, which saves instructions.
template <int N, int Words> INLINE uint64_t plane_address(uint64_t array, unsigned index) {
  constexpr unsigned TILE_CHUNKS = TILE * Words / N;
  if (Words > 16 * N) return array + uint64_t(index / TILE) * (4 * N * TILE_CHUNKS) + index % TILE * (4 * N);
  return array + uint64_t(index / TILE * (TILE_CHUNKS - TILE) + index) * (4 * N);
}

template <int N> struct alignas(4 * N) Chunk {
  Word word[N];
};

template <int N> INLINE Chunk<N> *chunk_at(uint64_t address) {
  return static_cast<Chunk<N> *>(__cvta_global_to_generic(address));
}

// N = 1, 2 or 4 words of one site. Streamed data is the first to leave the caches.
template <int N> INLINE void load_plane(Word *w, uint64_t at, bool stream) {
  if (!stream) {
    const Chunk<N> chunk = *chunk_at<N>(at);
    UNROLL for (int i = 0; i < N; i++) w[i] = chunk.word[i];
  } else if constexpr (N == 4) {
    asm("ld.global.cs.v4.u32 {%0,%1,%2,%3}, [%4];" : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3]) : "l"(at));
  } else if constexpr (N == 2) {
    asm("ld.global.cs.v2.u32 {%0,%1}, [%2];" : "=r"(w[0]), "=r"(w[1]) : "l"(at));
  } else {
    asm("ld.global.cs.u32 %0, [%1];" : "=r"(w[0]) : "l"(at));
  }
}

// The compiler would store the words of floats one by one.
template <int N> INLINE void store_plane(const Word *w, uint64_t at, Int live) {
  if (!live) return;
  if constexpr (N == 4) {
    asm volatile("st.global.v4.u32 [%0], {%1,%2,%3,%4};" ::"l"(at), "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]) : "memory");
  } else if constexpr (N == 2) {
    asm volatile("st.global.v2.u32 [%0], {%1,%2};" ::"l"(at), "r"(w[0]), "r"(w[1]) : "memory");
  } else {
    chunk_at<1>(at)->word[0] = w[0];
  }
}

// In a graph, lets the next kernel take its place on the device before this one ends.
INLINE void admit_next_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// A tile is cut into planes of 4, 2 or 1 words a site, so that a warp reads whole cache lines.
template <int Words> INLINE void load_words(Word *w, uint64_t array, Int index, bool stream) {
  constexpr int PLANE = 4 * TILE, QUADS = Words / 4 * 4;
  UNROLL for (int i = 0; i < QUADS; i += 4) load_plane<4>(w + i, plane_address<4, Words>(array, index) + i * PLANE, stream);
  if constexpr (Words & 2) load_plane<2>(w + QUADS, plane_address<2, Words>(array, index) + QUADS * PLANE, stream);
  if constexpr (Words & 1) load_plane<1>(w + Words - 1, plane_address<1, Words>(array, index) + (Words - 1) * PLANE, stream);
}

template <int Words> INLINE void store_words(const Word *w, uint64_t array, Int index, Int live) {
  constexpr int PLANE = 4 * TILE, QUADS = Words / 4 * 4;
  UNROLL for (int i = 0; i < QUADS; i += 4) store_plane<4>(w + i, plane_address<4, Words>(array, index) + i * PLANE, live);
  if constexpr (Words & 2) store_plane<2>(w + QUADS, plane_address<2, Words>(array, index) + QUADS * PLANE, live);
  if constexpr (Words & 1) store_plane<1>(w + Words - 1, plane_address<1, Words>(array, index) + (Words - 1) * PLANE, live);
}

#include "target/fold.h"

INLINE double fold_warp(int rule, double value) {
  UNROLL for (int gap = TILE / 2; gap > 0; gap /= 2) value = fold(rule, value, __shfl_xor_sync(WHOLE_WARP, value, gap));
  return value;
}

// Folds the warp's values into one partial result. Every lane must call.
INLINE void contribute(Item item, int rule, double *partial, Real value) {
  const double folded = fold_warp(rule, value);
  if (item.lane == 0) *partial = folded;
}

// A block of `warps` warps folds each row. True for the one thread that holds the totals.
INLINE bool fold_rows(Item, int rule, int warps, int rows, const double *const *row, const int *length, double *total) {
  __shared__ double of_warp[MAX_ROWS][TILE];
  const int thread = threadIdx.x, threads = warps * TILE;
  UNROLL for (int r = 0; r < rows; r++) {
    total[r] = fold_identity(rule);
    _Pragma("unroll 16") for (int i = 0; i < length[r]; i += threads) {
      if (i + thread < length[r]) total[r] = fold(rule, total[r], row[r][i + thread]);
    }
  }
  UNROLL for (int r = 0; r < rows; r++) total[r] = fold_warp(rule, total[r]);
  if (warps > 1) {
    UNROLL for (int r = 0; r < rows; r++) {
      if (thread % TILE == 0) of_warp[r][thread / TILE] = total[r];
    }
    __syncthreads();
    if (thread >= TILE) return false;
    UNROLL for (int r = 0; r < rows; r++) total[r] = fold_warp(rule, thread < warps ? of_warp[r][thread] : fold_identity(rule));
  }
  return thread == 0;
}

// Writes the words of the tile's first `sites` sites, one site after another. They go through shared
// memory, so that the warp writes whole cache lines. Every lane must call.
template <int Words> INLINE void store_site_by_site(Item item, const Word *w, uint64_t address, int sites) {
  __shared__ Word staged[BLOCK_WARPS][TILE][Words + 1];
  auto &tile = staged[threadIdx.x / TILE];
  UNROLL for (int i = 0; i < Words; i++) tile[item.lane][i] = w[i];
  __syncwarp();
  UNROLL for (int i = 0; i < Words; i++) {
    const int at = i * TILE + item.lane;
    if (at / Words < sites) chunk_at<1>(address + 4 * at)->word[0] = tile[at / Words][at % Words];
  }
}

template <int I> struct Ordinal {
  static constexpr int value = I;
};

template <int Count, int I = 0, class Body> INLINE void for_each_ordinal(Body body) {
  if constexpr (I < Count) {
    body(Ordinal<I>());
    for_each_ordinal<Count, I + 1>(body);
  }
}

// The length of an array. NVRTC keeps a struct of more than 8 KiB in memory.
#define CAPACITY(needed, most) (needed)

// Runs the spec's instructions, each resolved at compile time, so unused operations cost nothing.
#define RUN_INSTRUCTIONS(machine)                                      \
  for_each_ordinal<SPEC.instruction_count>([&](auto i) {               \
    constexpr Instruction instruction = SPEC.instructions[i.value];    \
    constexpr auto operation = operation_for(instruction.code);        \
    operation(machine, instruction);                                   \
  })

// Names a kernel's parameter types, and makes SPEC the constant that this build is specialised to.
// A struct gets its `spec` from Specialised: a stored reference would hide the constants from the
// optimiser, and keep the whole struct in memory.
#define PARAMETERS(name)                      \
  typedef name##Spec Spec;                    \
  typedef name##Args Args;                    \
  CONSTANT Spec SPEC = {SPEC_VALUES};         \
  struct Specialised {                        \
    static constexpr const Spec &spec = SPEC; \
    INLINE Specialised(const Spec &) {}       \
  }
