// Records on the host. A cache line holds one word of 16 sites in a row, and the lines of their
// other words follow it in a block. So a vector of sites is one load, and a sweep reads memory in order.
#pragma once

constexpr int LINE_SITES = 16, LINE_BYTES = 4 * LINE_SITES;

// The first word of a site. Word i lies i * LINE_SITES further on.
INLINE uint32_t *record_at(uint64_t array, int words, uint32_t index) {
  return reinterpret_cast<uint32_t *>(array) + uint64_t(index / LINE_SITES) * LINE_SITES * words + index % LINE_SITES;
}

ROUTINE void touch_lines(const volatile uint32_t *first, int lines) {
  _Pragma("GCC unroll 8") for (int i = 0; i < lines; i++) first[i * LINE_SITES];
}

// Brings in the lines that a sweep will reach next. A hop reads more arrays than the hardware follows.
// The CPU drops prefetches that come in long bursts, so large records are loaded, a run of sites at a
// time. Sweeps go from the last tile to the first, which keeps those loads within the array.
template <int Words> INLINE void fetch_ahead(uint64_t array, uint32_t index) {
  constexpr int MOST_PREFETCHED = 13, BLOCKS_AHEAD = 4, RUN = Words > 36 ? 128 : 256;
  if (Words > MOST_PREFETCHED) {
    if (index % RUN == RUN - TILE) touch_lines(record_at(array, Words, index - index % RUN), RUN / LINE_SITES * Words);
  } else if (index % LINE_SITES == 0) {
    const uintptr_t ahead = uintptr_t(record_at(array, Words, index)) - BLOCKS_AHEAD * Words * LINE_BYTES;
    UNROLL for (int i = 0; i < Words; i++) __builtin_prefetch(reinterpret_cast<const void *>(ahead + i * LINE_BYTES), 0, 2);
  }
}

// Each lane takes the word of its site from the aligned vector at `from`.
INLINE Word picked(const uint32_t *from, [[maybe_unused]] Int index) {
#if defined(__AVX512F__) && LANES == 16
  return Word(_mm512_maskz_permutexvar_epi32(0xffff, __m512i(index), *reinterpret_cast<const __m512i *>(from)));
#elif defined(__AVX2__) && LANES == 8
  return Word(_mm256_permutevar8x32_epi32(*reinterpret_cast<const __m256i *>(from), __m256i(index)));
#elif defined(__AVX2__) && LANES == 4
  return Word(_mm_permutevar_ps(*reinterpret_cast<const __m128 *>(from), __m128i(index)));
#else
  Word word{};
  UNROLL for (int lane = 0; lane < LANES; lane++) LANE(word, lane) = from[LANE(index, lane) % unsigned(LANES)];
  return word;
#endif
}

// The lanes' sites, or their neighbours, lie in a few aligned vectors, which are merged in turn.
template <int Words> INLINE void load_words(Word *w, uint64_t array, Int index, bool /* stream */) {
  const Int start = index & -LANES;
  fetch_ahead<Words>(array, LANE(start, 0));
  const uint32_t *from = record_at(array, Words, LANE(start, 0));
  UNROLL for (int i = 0; i < Words; i++) w[i] = picked(from + i * LINE_SITES, index);
  for (unsigned left = lane_bits(start != LANE(start, 0)); left;) {
    const int next = LANE(start, __builtin_ctz(left));
    const Int here = start == next;
    from = record_at(array, Words, next);
    UNROLL for (int i = 0; i < Words; i++) w[i] = here ? picked(from + i * LINE_SITES, index) : w[i];
    left &= ~lane_bits(here);
  }
}

ROUTINE void scatter_words(const Word *w, int words, uint64_t array, Int index, Int live) {
  for (unsigned left = lane_bits(live); left; left &= left - 1) {
    const int lane = __builtin_ctz(left);
    uint32_t *to = record_at(array, words, LANE(index, lane));
    for (int i = 0; i < words; i++) to[i * LINE_SITES] = LANE(w[i], lane);
  }
}

template <int Words> INLINE void store_words(const Word *w, uint64_t array, Int index, Int live) {
  const int start = LANE(index, 0) & -LANES;
  if (any((index != start + lane_numbers()) | (live == 0))) return scatter_words(w, Words, array, index, live);
  uint32_t *to = record_at(array, Words, start);
  fetch_ahead<Words>(array, start);
  UNROLL for (int i = 0; i < Words; i++) *reinterpret_cast<Word *>(to + i * LINE_SITES) = w[i];
}

// Writes the words of the tile's first `sites` sites, one site after another.
template <int Words> INLINE void store_site_by_site(Item item, const Word *w, uint64_t address, int sites) {
  if (LANES == 1 && LANE(item.lane, 0) < sites) std::memcpy(reinterpret_cast<Word *>(address) + LANE(item.lane, 0) * Words, w, sizeof *w * Words);
}
