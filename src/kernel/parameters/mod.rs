//! What Rust and the kernels both know. The build turns these files into `parameters.h`.
//!
//! Each kernel has a `Spec`, all of `i32`, that NVRTC compiles into it, and `Args` that change from
//! launch to launch. The file `kernels/link_copy.cu` takes `LinkCopySpec` and `LinkCopyArgs`.

mod clover;
mod fattening;
mod fields;
mod links;
mod program;
mod spinors;

pub use clover::*;
pub use fattening::*;
pub use fields::*;
pub use links::*;
pub use program::*;
pub use spinors::*;
