//! What stands in for MPI in a build without it: a communicator that cannot exist.

use super::{Fold, Place, Transfer};
use crate::Result;
use std::ffi::c_void;

/// The size of an `MPI_Comm`.
pub const COMMUNICATOR_BYTES: usize = 0;

pub enum Communicator {}

impl Communicator {
    pub unsafe fn duplicate(_: Option<*const c_void>) -> Result<Option<(Self, Place)>> {
        Ok(None)
    }

    pub fn describe() -> String {
        "not built in: rebuild with `make MPI=1`".into()
    }

    pub fn fold(&self, _: &mut [f64], _: Fold) -> Result<()> {
        match *self {}
    }

    pub fn exchange(&self, _: &[Transfer], _: &dyn Fn()) -> Result<()> {
        match *self {}
    }
}

/// Ends every rank with this exit status.
pub fn abort_all(status: i32) -> ! {
    std::process::exit(status)
}
