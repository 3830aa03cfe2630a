/* The interface's version and array lengths.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

/**
 * The version of QUDA whose interface this is: major part.
 */
#define QUDA_VERSION_MAJOR 1

/**
 * Its minor part.
 */
#define QUDA_VERSION_MINOR 1

/**
 * Its last part.
 */
#define QUDA_VERSION_SUBMINOR 0

/**
 * The three parts in one number.
 */
#define QUDA_VERSION (((QUDA_VERSION_MAJOR << 16) | (QUDA_VERSION_MINOR << 8)) | QUDA_VERSION_SUBMINOR)

/**
 * The length of arrays indexed by dimension.
 */
#define QUDA_MAX_DIM 6

/**
 * The most matrices per site in a gauge field.
 */
#define QUDA_MAX_GEOMETRY 8

/**
 * The most shifts in one solve.
 */
#define QUDA_MAX_MULTI_SHIFT 32

/**
 * The most sources in one solve.
 */
#define QUDA_MAX_MULTI_SRC 128

/**
 * The length of the arrays of Moebius coefficients.
 */
#define QUDA_MAX_DWF_LS 32

/**
 * The length of arrays indexed by multigrid level.
 */
#define QUDA_MAX_MG_LEVEL 5
