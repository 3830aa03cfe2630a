//! The calls of `malloc_quda.h`.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;

use parking_lot::Mutex;

use super::{guard, state};
use crate::Allocation;
use crate::error::require;

/// By address. Not part of the session: Python frees its last arrays after `endQuda`.
static ALLOCATIONS: Mutex<BTreeMap<usize, Allocation>> = Mutex::new(BTreeMap::new());

/// Allocates memory where fields live: on the GPU, or on the host if that is the back end.
/// It stays valid until `deviceFreeQuda`, also past `endQuda`. Zero bytes give null.
#[unsafe(no_mangle)]
pub extern "C" fn deviceMallocQuda(bytes: usize) -> *mut c_void {
    guard::call("deviceMallocQuda", || {
        let context = state::context()?;
        if bytes == 0 {
            return Ok(null_mut());
        }
        let allocation = context.allocate(bytes)?;
        let pointer = allocation.as_ptr();
        ALLOCATIONS.lock().insert(pointer.addr(), allocation);
        Ok(pointer)
    })
}

/// Frees what `deviceMallocQuda` returned. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn deviceFreeQuda(pointer: *mut c_void) {
    guard::call("deviceFreeQuda", || {
        let allocation = ALLOCATIONS.lock().remove(&pointer.addr());
        require!(
            allocation.is_some() || pointer.is_null(),
            "{pointer:p} is not from deviceMallocQuda, or was freed before"
        );
        Ok(())
    })
}
