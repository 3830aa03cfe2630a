//! The calls of `quda_milc_interface.h`.
//!
//! MILC sets only the members of `QudaInvertArgs_t` that a call needs, and leaves garbage in the
//! rest. So no call looks at a member that its documentation does not name.

mod arguments;
mod clover;
mod fattening;
mod link_cache;
mod memory;
mod observables;
mod staggered;
mod start;

pub use clover::*;
pub use fattening::*;
pub use memory::*;
pub use observables::*;
pub use staggered::*;
pub use start::*;
