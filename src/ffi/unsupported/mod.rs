//! Entry points that link, so that callers build unchanged, and fail by name when called.

mod fortran;
mod milc;
mod quda;

use std::ffi::*;

use num_complex::Complex64;

use super::abi::*;
use super::guard;
use crate::Error;

/// Exports each prototype. The header generator reads the input as well.
macro_rules! not_implemented {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($(_: $type),*) $(-> $result)? {
            guard::call(stringify!($name), || Err(Error::Unsupported("this call".into())))
        }
    )+};
}
use not_implemented;
