// Records on the host. A cache line holds one word of 16 sites in a row, and the lines of their
// other words follow it in a block. So a vector of sites is one load, and a sweep reads memory in order.
#pragma once

constexpr int LINE_SITES = 16, LINE_BYTES = 4 * LINE_SITES, BLOCKS_AHEAD = 2;

// The first word of a site. Word i lies i * LINE_SITES further on.
INLINE uint32_t *record_at(uint64_t array, int words, uint32_t index) {
  return reinterpret_cast<uint32_t *>(array) + uint64_t(index / LINE_SITES) * LINE_SITES * words + index % LINE_SITES;
}

// Asks for the lines that the sweep will soon reach. A hop reads more arrays than the hardware follows.
template <int Words> INLINE void prefetch_ahead(const uint32_t *record, int index) {
  if (index % LINE_SITES != 0) return;
  const uintptr_t ahead = uintptr_t(record) + BLOCKS_AHEAD * Words * LINE_BYTES;
  UNROLL for (int i = 0; i < Words; i++) __builtin_prefetch(reinterpret_cast<const void *>(ahead + i * LINE_BYTES), 0, 2);
}

// Each lane takes the word of its site from the aligned vector at `from`.
INLINE Word picked(const uint32_t *from, [[maybe_unused]] Int index) {
#if defined(__AVX2__) && !defined(__clang__)
  return __builtin_shuffle(*reinterpret_cast<const Word *>(from), index);
#else
  Word word{};
  UNROLL for (int lane = 0; lane < LANES; lane++) LANE(word, lane) = from[LANE(index, lane) % unsigned(LANES)];
  return word;
#endif
}

// The lanes' sites, or their neighbours, lie in a few aligned vectors, which are merged in turn.
template <int Words> INLINE void load_words(Word *w, uint64_t array, Int index, bool /* stream */) {
  const Int start = index & -LANES;
  const uint32_t *from = record_at(array, Words, LANE(start, 0));
  UNROLL for (int i = 0; i < Words; i++) w[i] = picked(from + i * LINE_SITES, index);
  prefetch_ahead<Words>(from, LANE(start, 0));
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
  UNROLL for (int i = 0; i < Words; i++) *reinterpret_cast<Word *>(to + i * LINE_SITES) = w[i];
}

// Writes the words of the tile's first `sites` sites, one site after another.
template <int Words> INLINE void store_site_by_site(Item item, const Word *w, uint64_t address, int sites) {
  if (LANES == 1 && LANE(item.lane, 0) < sites) std::memcpy(reinterpret_cast<Word *>(address) + LANE(item.lane, 0) * Words, w, sizeof *w * Words);
}
