//! Dirac operators M = A - kappa D. An action supplies its hop D and its site-local term A; the Schur
//! complement, the normalisations and the solves are written once over those.

mod action;
mod arrays;
mod blas;
mod cost;
mod dirac;
mod hop;
mod local_term;
mod matrix;
mod outer_fields;
mod schur;
mod solve;

pub use action::Action;
pub use arrays::Arrays;
pub use blas::apply_gamma;
pub use cost::Cost;
pub use dirac::Dirac;
pub use hop::{Hop, LocalInverse, Xpay};
pub use local_term::{LocalTerm, Power};
pub use matrix::{Matrix, Normalization};

use crate::Result;
use crate::error::require;

fn check_finite(values: &[(&str, f64)]) -> Result<()> {
    for (name, value) in values {
        require!(value.is_finite(), "{name} is {value}; it must be finite");
    }
    Ok(())
}
