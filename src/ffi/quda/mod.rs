//! The calls of `quda.h`. A body that another header's call shares is a plain function.

mod clover;
mod clover_param;
mod contraction;
mod defaults;
mod gauge;
mod gauge_param;
mod observables;
mod operands;
mod operator_param;
mod operators;
mod output;
mod resident_clover;
mod resident_operator;
mod solver_param;
mod solvers;
mod start;

pub use clover::*;
pub(super) use clover_param::is_same_coefficient;
pub use contraction::*;
pub use defaults::*;
pub use gauge::*;
pub use observables::*;
pub use operators::*;
pub use output::*;
pub(super) use resident_clover::ResidentClover;
pub use solvers::*;
pub use start::*;
