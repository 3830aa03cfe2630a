/* Reading and writing gauge files.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <quda.h>

/**
 * The format of a gauge file. ILDG and NERSC can be written.
 */
typedef enum QudaGaugeFileFormat_s {
  QUDA_GAUGE_FILE_ILDG = 0,
  QUDA_GAUGE_FILE_SCIDAC = 1,
  QUDA_GAUGE_FILE_NERSC = 2,
  QUDA_GAUGE_FILE_MILC = 3,
} QudaGaugeFileFormat;

/**
 * What a gauge file's header says.
 */
typedef struct QudaGaugeFileInfo_s {
  /**
   * Recognised by content.
   */
  QudaGaugeFileFormat format;
  /**
   * The extents x, y, z, t of the whole lattice.
   */
  int X[4];
  /**
   * Of the stored numbers.
   */
  QudaPrecision precision;
  /**
   * Whether reading can verify a checksum.
   */
  bool has_checksum;
  /**
   * The stated plaquette, 1 on unit links; NaN if there is none.
   */
  double plaquette;
} QudaGaugeFileInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Reads a file's header and checks it against the file's size. This needs no `initQuda`.
 */
qudaError_t queryGaugeFileQuda(const char *path, QudaGaugeFileInfo *info);

/**
 * Reads this rank's links as they are stored, and verifies the file's checksum and plaquette.
 *
 * `links` is host memory for 72 reals a site on the local lattice `X[4]`, and is filled in
 * QUDA_MILC_GAUGE_ORDER. Unless null, `plaquette[3]` receives the mean, spatial and temporal
 * plaquette. All ranks call this together.
 */
qudaError_t readGaugeFileQuda(const char *path,
                              void *links,
                              const int *X,
                              QudaPrecision precision,
                              double *plaquette);

/**
 * Writes host links in QUDA_MILC_GAUGE_ORDER on the lattice `X[4]`, from a single rank.
 *
 * A file already at `path` is replaced only once the new one is complete.
 */
qudaError_t writeGaugeFileQuda(const char *path,
                               const void *links,
                               const int *X,
                               QudaPrecision precision,
                               QudaGaugeFileFormat format,
                               QudaPrecision file_precision);

/**
 * Removes the rounding errors of a single-precision file from host links on the lattice `X[4]`.
 *
 * Fails, and changes nothing, if a link is further than 1e-4 from SU(3).
 */
qudaError_t reunitarizeLinksQuda(double *links, const int *X);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
