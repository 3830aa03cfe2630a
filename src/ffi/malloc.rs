//! The calls of `malloc_quda.h`.

use std::ffi::c_void;

use super::guard;
use crate::Error;

/// Allocates memory where fields live: on the GPU, or on the host if that is the back end.
#[unsafe(no_mangle)]
pub extern "C" fn deviceMallocQuda(_bytes: usize) -> *mut c_void {
    guard::call("deviceMallocQuda", || Err(Error::Unsupported("this call".into())))
}

/// Frees what `deviceMallocQuda` returned. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn deviceFreeQuda(_pointer: *mut c_void) {
    guard::call("deviceFreeQuda", || Err(Error::Unsupported("this call".into())))
}
