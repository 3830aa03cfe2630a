//! The checks on numbers that callers pass. `name` is the member's or argument's name in the header.

use std::ffi::{c_int, c_void};
use std::ops::RangeInclusive;

use super::abi::*;
use super::pointer;
use crate::error::require;
use crate::{Array, Error, Lattice, Precision, Result};

/// A number that the call needs.
pub(crate) fn real(name: &str, value: f64) -> Result<f64> {
    require!(value != UNSET_REAL, "{name} is not set");
    require!(value.is_finite(), "{name} = {value} is not finite");
    Ok(value)
}

/// A number that has a value to fall back on.
pub(crate) fn real_or(name: &str, value: f64, unset: f64) -> Result<f64> {
    if value == UNSET_REAL { Ok(unset) } else { real(name, value) }
}

/// A bound on a residual.
pub(crate) fn tolerance(name: &str, value: f64) -> Result<f64> {
    require!(real(name, value)? >= 0.0, "{name} = {value:e} is negative");
    Ok(value)
}

/// A count or an index that the call needs.
pub(crate) fn count(name: &str, value: c_int, range: RangeInclusive<usize>) -> Result<usize> {
    require!(value != QUDA_INVALID_ENUM, "{name} is not set");
    let (least, most) = (*range.start(), *range.end());
    require!(i64::from(value) >= least as i64, "{name} = {value} must be at least {least}");
    require!(value as usize <= most, "{name} = {value} must be at most {most}");
    Ok(value as usize)
}

/// Four counts, one per direction.
pub(crate) fn extents(name: &str, values: [c_int; 4]) -> Result<[usize; 4]> {
    require!(!values.contains(&QUDA_INVALID_ENUM), "{name} is not set");
    require!(values.iter().all(|&value| value > 0), "{name} = {values:?} has an extent below 1");
    Ok(values.map(|value| value as usize))
}

/// The local lattice with these extents.
pub(crate) fn lattice(name: &str, values: [c_int; 4]) -> Result<Lattice> {
    Lattice::new(extents(name, values)?).map_err(|cause| Error::Invalid(format!("{name} = {values:?}: {cause}")))
}

/// [`extents`] of the caller's array, which must be null or hold four integers.
pub(crate) unsafe fn extents_at(name: &str, values: *const c_int) -> Result<[usize; 4]> {
    // SAFETY: the pointer is the caller's.
    extents(name, *unsafe { pointer::read(name, values.cast()) }?)
}

/// [`lattice`] of the caller's array, which must be null or hold four integers.
pub(crate) unsafe fn lattice_at(name: &str, values: *const c_int) -> Result<Lattice> {
    // SAFETY: the pointer is the caller's.
    lattice(name, *unsafe { pointer::read(name, values.cast()) }?)
}

/// Refuses a struct from another version of QUDA, if the caller has filled in `struct_size`.
pub(crate) fn struct_size<P: CStruct>(value: usize) -> Result<()> {
    let size = size_of::<P>();
    require!(
        value == UNSET_SIZE || value == size,
        "struct_size = {value}, but a {} has {size} bytes; compile against this library's quda.h",
        P::NAME
    );
    Ok(())
}

/// Refuses an option that the caller has switched on.
pub(crate) fn unsupported(name: &str, value: impl std::fmt::Debug, on: bool) -> Result<()> {
    if on { Err(Error::Unsupported(format!("{name} = {value:?}"))) } else { Ok(()) }
}

/// The precision of a caller's array.
pub(crate) fn array_precision(name: &str, value: QudaPrecision) -> Result<Precision> {
    value.choose(name, [(QUDA_SINGLE_PRECISION, Precision::Single), (QUDA_DOUBLE_PRECISION, Precision::Double)])
}

/// The caller's field at `data`, which must be null or valid for `'a`.
pub(crate) unsafe fn array<'a>(name: &str, data: *mut c_void, precision: Precision) -> Result<Array<'a>> {
    match precision {
        Precision::Double => pointer::check(name, data.cast::<f64>())?,
        _ => pointer::check(name, data.cast::<f32>())?,
    }
    // SAFETY: not null, so valid.
    unsafe { Array::raw(data, precision) }
}
