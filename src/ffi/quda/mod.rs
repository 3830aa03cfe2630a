//! The calls of `quda.h`.

mod defaults;

use std::ffi::{c_int, c_void};

pub use defaults::*;

/// Gives the rank of the process at `coords` (x, y, z, t) in the process grid.
pub type QudaCommsMap =
    Option<unsafe extern "C" fn(coords: *const c_int, fdata: *mut c_void) -> c_int>;
