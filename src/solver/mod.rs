//! Krylov methods over a linear operator. They know nothing of fermions.
//!
//! A solve goes in cycles. In each, a method iterates in the inner precision, with its scalars and
//! its stopping test on the back end, until the residual has fallen by some factor. Then the
//! correction joins the solution, the true residual is taken in the outer precision, and the method
//! goes on from where it was.

mod bicgstab;
mod bicgstab_l;
mod cg;
mod driver;
mod gcr;
mod inner;
mod linear_operator;
mod multi_shift;
mod progress;
mod report;
mod residual;
mod settings;

pub(crate) use driver::solve;
pub(crate) use linear_operator::{Adjoint, LinearOperator, Normal, plain_curvature};
pub(crate) use multi_shift::solve_shifted;
pub(crate) use progress::unit_scale;
pub use report::{Outcome, Report};
pub(crate) use residual::System;
pub use settings::{Equations, EvenOdd, Method, Shift, Solver, Target};
