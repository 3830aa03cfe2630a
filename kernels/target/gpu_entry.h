// The entry point that NVRTC compiles around one kernel.
#include "target/gpu.h"

#include KERNEL_FILE

#if __CUDA_ARCH__ < 700
#undef __grid_constant__
#define __grid_constant__
#endif

// As a grid constant, the arguments can be indexed without a copy on the stack.
extern "C" __global__ void __launch_bounds__(BLOCK_WARPS *TILE, RESIDENT_BLOCKS) ENTRY(const __grid_constant__ Args args, int warps, int reversed) {
#if __CUDA_ARCH__ >= 900
  // In a graph a kernel may start early, and waits here until the last one's writes are visible.
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
  const int block = reversed ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
  // The shuffle tells the compiler that the warp number is uniform.
  const int warp = block * BLOCK_WARPS + __shfl_sync(WHOLE_WARP, threadIdx.x / TILE, 0);
  if (warp < warps) kernel(SPEC, args, Item{warp, int(threadIdx.x % TILE)});
}
