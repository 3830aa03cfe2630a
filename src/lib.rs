//! Lattice QCD Dirac operators and solvers on NVIDIA GPUs, behind QUDA's C interface.
//!
//! This is the safe Rust API that the C layers stand on. A [`Context`] opens a GPU, or the host's
//! threads. A [`Dirac`] operator on a [`Gauge`] field is applied to [`Spinor`] fields, or solved for.

mod backend;
pub mod comms;
mod context;
mod error;
#[doc(hidden)]
pub mod ffi;
mod field;
pub mod gauge_file;
mod kernel;
mod lattice;
pub mod log;
mod operator;
mod program;
mod solver;

pub use backend::Entered;
pub use comms::Grid;
pub use context::{Context, Worker};
pub use error::{Error, Result};
pub use field::*;
pub use lattice::{Lattice, Parity, Precision};
pub use log::Verbosity;
pub use operator::*;
pub use solver::{Equations, EvenOdd, Method, Outcome, Report, Shift, Solver, Target};
