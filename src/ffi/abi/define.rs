//! The macros of `quda_define.h`, by which callers learn what the library was built with.

use std::ffi::c_int;

/// This is quda-rs, so its additions such as `setErrorHandlerQuda` exist.
pub const QUDA_RS: c_int = 1;
/// Device pointers are CUDA's.
pub const QUDA_TARGET_CUDA: c_int = 1;
/// Wilson fermions are built in.
pub const QUDA_DIRAC_WILSON: c_int = 1;
/// Wilson-clover fermions are built in.
pub const QUDA_DIRAC_CLOVER: c_int = 1;
/// Twisted-mass fermions are built in.
pub const QUDA_DIRAC_TWISTED_MASS: c_int = 1;
/// Twisted-clover fermions are built in.
pub const QUDA_DIRAC_TWISTED_CLOVER: c_int = 1;
/// Domain-wall fermions are built in.
pub const QUDA_DIRAC_DOMAIN_WALL: c_int = 1;
/// Naive and improved staggered fermions are built in.
pub const QUDA_DIRAC_STAGGERED: c_int = 1;
/// The Laplace operator is built in.
pub const QUDA_DIRAC_LAPLACE: c_int = 1;
