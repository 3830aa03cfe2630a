//! The constants of `quda_constants.h`.

use std::ffi::c_int;

/// The version of QUDA whose interface this is: major part.
pub const QUDA_VERSION_MAJOR: c_int = 1;
/// Its minor part.
pub const QUDA_VERSION_MINOR: c_int = 1;
/// Its last part.
pub const QUDA_VERSION_SUBMINOR: c_int = 0;
/// The three parts in one number.
pub const QUDA_VERSION: c_int = (QUDA_VERSION_MAJOR << 16) | (QUDA_VERSION_MINOR << 8) | QUDA_VERSION_SUBMINOR;
/// The length of arrays indexed by dimension.
pub const QUDA_MAX_DIM: usize = 6;
/// The most matrices per site in a gauge field.
pub const QUDA_MAX_GEOMETRY: usize = 8;
/// The most shifts in one solve.
pub const QUDA_MAX_MULTI_SHIFT: usize = 32;
/// The most sources in one solve.
pub const QUDA_MAX_MULTI_SRC: usize = 128;
/// The length of the arrays of Moebius coefficients.
pub const QUDA_MAX_DWF_LS: usize = 32;
/// The length of arrays indexed by multigrid level.
pub const QUDA_MAX_MG_LEVEL: usize = 5;
