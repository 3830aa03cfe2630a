//! Owned gauge, clover and spinor fields, and their conversion from and to callers' layouts.

mod array;
mod buffer;
mod clover;
mod clover_layout;
mod contraction;
mod exchange;
mod fattening;
mod gauge;
mod link_layout;
mod link_margin;
mod link_survey;
mod links;
mod phases;
mod rows;
mod shape;
mod spinor;
mod spinor_layout;

pub use array::{Allocation, Array, Real};
pub(crate) use buffer::Buffer;
pub use clover::Clover;
pub use clover_layout::CloverLayout;
pub use contraction::{Contraction, contract};
pub(crate) use exchange::{Exchange, Mailbox};
pub use fattening::{Group, PathCoefficients};
pub use gauge::Gauge;
pub use link_layout::LinkLayout;
pub use links::LinkStorage;
pub(crate) use links::Links;
pub use phases::{Phases, StaggeredPhase};
pub(crate) use rows::{Rows, step_launch};
pub use shape::{Shape, Sites, Slices, Spins};
pub use spinor::Spinor;
pub use spinor_layout::{GammaBasis, SpinorLayout, SpinorOrder};
