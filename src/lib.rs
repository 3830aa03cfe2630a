//! Lattice QCD Dirac operators and solvers on NVIDIA GPUs, behind QUDA's C interface.

mod error;
#[doc(hidden)]
pub mod ffi;
pub mod log;

pub use error::{Error, Result};
pub use log::Verbosity;
