// The entry point that the build compiles around each kernel and variant for the host back end.
#include <cstdint>
#include <cstring>
#include <math.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace {
#include "host.h"

#include KERNEL_FILE
}  // namespace

extern "C" void ENTRY(const void *spec, const void *args, int first_warp, int end_warp) {
  // Backwards, for fetch_ahead.
  for (int warp = end_warp - 1; warp >= first_warp; warp--) {
    for (int first = 0; first < TILE; first += LANES) {
      kernel(*static_cast<const Spec *>(spec), *static_cast<const Args *>(args), Item{warp, lane_numbers() + first});
    }
  }
}
