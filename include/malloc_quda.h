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
 * It stays valid until `deviceFreeQuda`, also past `endQuda`. Zero bytes give null.
 */
void *deviceMallocQuda(size_t bytes);

/**
 * Frees what `deviceMallocQuda` returned. Null is allowed.
 */
void deviceFreeQuda(void *pointer);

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
