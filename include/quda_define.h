/* What the library was built with.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

/**
 * This is quda-rs, so its additions such as `setErrorHandlerQuda` exist.
 */
#define QUDA_RS 1

/**
 * Device pointers are CUDA's.
 */
#define QUDA_TARGET_CUDA 1

/**
 * Wilson fermions are built in.
 */
#define QUDA_DIRAC_WILSON 1

/**
 * Wilson-clover fermions are built in.
 */
#define QUDA_DIRAC_CLOVER 1

/**
 * Twisted-mass fermions are built in.
 */
#define QUDA_DIRAC_TWISTED_MASS 1

/**
 * Twisted-clover fermions are built in.
 */
#define QUDA_DIRAC_TWISTED_CLOVER 1

/**
 * Domain-wall fermions are built in.
 */
#define QUDA_DIRAC_DOMAIN_WALL 1

/**
 * Naive and improved staggered fermions are built in.
 */
#define QUDA_DIRAC_STAGGERED 1

/**
 * The Laplace operator is built in.
 */
#define QUDA_DIRAC_LAPLACE 1
