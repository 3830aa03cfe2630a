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
mod phases;
mod rows;
mod spinor;
mod spinor_layout;

pub use array::{Allocation, Array, Real};
pub(crate) use buffer::Buffer;
pub use clover::Clover;
pub use clover_layout::CloverLayout;
pub use contraction::{Contraction, contract};
pub(crate) use exchange::{Exchange, Mailbox};
pub use fattening::{Group, PathCoefficients};
pub(crate) use gauge::Links;
pub use gauge::{Gauge, LinkStorage};
pub use link_layout::LinkLayout;
pub use phases::{Phases, StaggeredPhase};
pub(crate) use rows::{Rows, step_launch};
pub use spinor::{Shape, Sites, Slices, Spinor, Spins};
pub use spinor_layout::{GammaBasis, SpinorLayout, SpinorOrder};
