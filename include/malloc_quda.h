/* Device memory for callers.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stddef.h>
#include <enum_quda.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Allocates memory where fields live: on the GPU, or on the host if that is the back end.
 */
void *deviceMallocQuda(size_t _bytes);

/**
 * Frees what `deviceMallocQuda` returned. Null is allowed.
 */
void deviceFreeQuda(void *_pointer);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#ifdef __cplusplus
namespace quda {
namespace pool {
inline void *device_malloc_(const char *, const char *, int, size_t bytes) { return deviceMallocQuda(bytes); }
inline void device_free_(const char *, const char *, int, void *pointer) { deviceFreeQuda(pointer); }
}  // namespace pool
}  // namespace quda
#endif
