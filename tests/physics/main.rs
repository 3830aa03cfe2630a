//! The safe Rust interface, held against a plain dense reference and against exact physics.
//!
//! Each test makes its own context, so `QUDA_BACKEND` chooses what is tested. A GPU compiles a
//! kernel for each lattice size, so most tests share `harness::EXTENTS`.

#[macro_use]
mod harness;
mod reference;

mod bad_arguments;
mod bad_numbers;
mod compression;
mod contractions;
mod exchange;
mod gauge_terms;
mod large;
mod layouts;
mod lifetime;
mod local_terms;
mod long_runs;
mod low_memory;
mod operators;
mod properties;
mod solvers;
mod symmetries;
