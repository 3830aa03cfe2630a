//! `dslash_quda.h`: operators and solvers on fields that stay on the device.
//!
//! Every call returns a status. Handles are numbers from a table, never addresses, so a wrong one
//! is an error and not a crash.

// The contract is stated once, in the parent module.
#![allow(clippy::missing_safety_doc)]

mod clover;
mod control;
mod dirac;
mod gauge;
mod handle;
mod hop;
mod site_local;
mod spinor;

use std::ffi::{c_char, c_int, c_void};

use super::abi::*;
use super::guard::status;
use super::{member, pointer, state};
use crate::error::require;
use crate::{Parity, Result, Sites, Spinor};
pub use clover::*;
pub use control::*;
pub use dirac::*;
pub use gauge::*;
use handle::Handle;
pub use handle::{QudaCloverField, QudaGaugeField, QudaSpinorField};
pub use hop::*;
pub use site_local::*;
pub use spinor::*;

fn flag(name: &str, value: c_int) -> Result<bool> {
    require!(matches!(value, 0 | 1), "{name} = {value} is not 0 or 1");
    Ok(value == 1)
}

fn index(name: &str, value: c_int) -> Result<usize> {
    member::count(name, value, 0..=usize::MAX)
}

/// The parity that a call writes. It has no meaning for a field that holds both.
fn parity_of(out: &Spinor, parity: QudaParity) -> Result<Parity> {
    match out.shape().sites {
        Sites::Both => Ok(Parity::Even),
        Sites::OneParity => parity.typed("parity"),
    }
}

/// The value at `pointer`, or `default` if that is null.
unsafe fn read_or<T: Copy>(name: &str, pointer: *const T, default: T) -> Result<T> {
    if pointer.is_null() {
        return Ok(default);
    }
    // SAFETY: the caller's pointer.
    unsafe { pointer::read(name, pointer) }.copied()
}

/// Copies `values` into the caller's array.
unsafe fn store(name: &str, array: *mut f64, values: &[f64]) -> Result<()> {
    pointer::check(name, array)?;
    // SAFETY: the header states the array's length.
    unsafe { array.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
    Ok(())
}
