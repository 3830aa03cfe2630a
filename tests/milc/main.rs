//! The calls that MILC makes, against the dense reference.

// Every pointer here is null or a live array of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

#[path = "../c_session/mod.rs"]
mod c_session;
#[allow(dead_code)]
#[path = "../physics/reference/mod.rs"]
mod reference;

mod caller;
mod clover;
mod fattening;
mod observables;
mod staggered;
mod start;
