//! The C interface. Each call checks its raw arguments, turns them into typed values and calls down.
//!
//! Every `unsafe extern "C"` function has the same contract: a pointer is null, or it points to
//! what the header says. `tests/headers.rs` generates the headers from these files.

// The names and argument lists are QUDA's.
#![allow(non_snake_case, non_camel_case_types, clippy::too_many_arguments)]

pub mod abi;

pub mod fattening;
pub mod fortran;
pub mod gauge_file;
pub mod guard;
pub mod malloc;
pub mod milc;

mod member;
mod pointer;
pub mod quda;
pub mod resident;
mod state;
mod unsupported;
