//! QUDA's binary interface as data: constants, enums and structs.
//!
//! Callers leave garbage in members that they do not use, so a C enum is a wrapped integer here
//! and any value is allowed. [`CEnum::choose`] turns one into a typed value or a named error.

mod constants;
mod define;
mod enums;
pub(super) mod macros;
mod milc;
mod other_params;
mod params;
mod typed;

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::fmt::Debug;

use num_complex::Complex64;

use crate::{Error, Result};
pub use constants::*;
pub use define::*;
pub use enums::*;
use macros::c_structs;
pub use milc::*;
pub use other_params::*;
pub use params::*;

/// The value of a `double` member that the caller has not set.
pub const UNSET_REAL: f64 = f64::MIN_POSITIVE;

/// The value of `struct_size` if the caller has not set it.
pub const UNSET_SIZE: usize = QUDA_INVALID_ENUM as usize;

/// A C enum. `Debug` gives the name of the value, or its number if it has none.
pub trait CEnum: Copy + PartialEq + Debug + Into<c_int> {
    /// The name of the type.
    const NAME: &str;

    /// The first name that the header gives this value.
    fn name(self) -> Option<&'static str>;

    /// Whether this differs from the `INVALID` value that `newQuda*Param` leaves.
    fn is_set(self) -> bool {
        self.into() != QUDA_INVALID_ENUM
    }

    /// Why `member` cannot have this value: it is not set, unknown or not supported.
    fn refuse(self, member: &str) -> Error {
        if !self.is_set() {
            Error::Invalid(format!("{member} is not set ({self:?})"))
        } else if self.name().is_none() {
            Error::Invalid(format!("{member} = {self:?} is not a {}", Self::NAME))
        } else {
            Error::Unsupported(format!("{member} = {self:?}"))
        }
    }

    /// Refuses a number that the header has no name for. For members whose value has no effect.
    fn check_known(self, member: &str) -> Result<()> {
        if self.is_set() && self.name().is_none() { Err(self.refuse(member)) } else { Ok(()) }
    }

    /// The meaning that `choices` give this value of `member`. Any other value is refused.
    fn choose<T>(self, member: &str, choices: impl IntoIterator<Item = (Self, T)>) -> Result<T> {
        let chosen = choices.into_iter().find(|(value, _)| *value == self);
        chosen.map(|(_, meaning)| meaning).ok_or_else(|| self.refuse(member))
    }
}

/// A C struct. `Default` gives the values of `newQuda*Param`, and zero where that sets none.
pub trait CStruct: Default {
    /// The name of the type.
    const NAME: &str;

    /// The name and value of each member, in order.
    fn members(&self) -> Vec<(&'static str, &dyn Debug)>;
}
