//! The checks on callers' pointers. `name` is the argument's name in the header.

use std::ffi::{CStr, c_char};

use crate::Result;
use crate::error::require;

/// Refuses a null or misaligned pointer.
pub(crate) fn check<T>(name: &str, pointer: *const T) -> Result<()> {
    require!(!pointer.is_null(), "{name} is a null pointer");
    require!(pointer.is_aligned(), "{name} = {pointer:p} is not aligned to {} bytes", align_of::<T>());
    Ok(())
}

/// Borrows the value at `pointer`, which must be null or valid for `'a`.
pub(crate) unsafe fn read<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    check(name, pointer)?;
    // SAFETY: not null, so valid.
    Ok(unsafe { &*pointer })
}

/// Borrows the value at `pointer`, which must be null or valid and unshared for `'a`.
pub(crate) unsafe fn write<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    check(name, pointer)?;
    // SAFETY: not null, so valid and unshared.
    Ok(unsafe { &mut *pointer })
}

/// Borrows `length` values at `pointer`, which must be null or valid for `'a`.
pub(crate) unsafe fn slice<'a, T>(name: &str, pointer: *const T, length: usize) -> Result<&'a [T]> {
    check(name, pointer)?;
    // SAFETY: not null, so valid for that length.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// Borrows the string at `pointer`, which must be null or end in a zero byte.
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a CStr> {
    check(name, pointer)?;
    // SAFETY: not null, so a C string.
    Ok(unsafe { CStr::from_ptr(pointer) })
}
