//! The fields that a solve works on: the caller's own if they will do, or else normalised copies.

use crate::error::{Error, Result};
use crate::solver::unit_scale;
use crate::{Precision, Spinor};

/// Squared norms whose residuals, squared, stay far from the ends of double precision.
const SAFE_NORMS: std::ops::Range<f64> = 1e-100..1e100;

pub(super) struct OuterFields {
    pub x: Spinor,
    /// One member for each of x's, or one for all.
    pub b: Spinor,
    /// What multiplies each of the caller's sources in `b`.
    scales: Vec<f64>,
}

impl OuterFields {
    pub fn new(x: &Spinor, b: &Spinor, outer: Precision, use_guess: bool) -> Result<Self> {
        let norms = b.norm2()?;
        if let Some(member) = norms.iter().position(|norm2| !norm2.is_finite()) {
            return Err(Error::Numerical(format!("source {member} holds a NaN or an infinity, or its norm overflows")));
        }
        let all_double = [outer, x.precision(), b.precision()] == [Precision::Double; 3];
        if all_double && !x.overlaps(b) && norms.iter().all(|norm2| *norm2 == 0.0 || SAFE_NORMS.contains(norm2)) {
            return Ok(Self { x: x.clone(), b: b.clone(), scales: vec![1.0; norms.len()] });
        }
        let like = |field: &Spinor| Spinor::uninitialised(field.context(), field.shape(), outer);
        let copies = Self { x: like(x)?, b: like(b)?, scales: norms.into_iter().map(unit_scale).collect() };
        copies.b.copy_scaled(b, |member| copies.scale(member))?;
        if use_guess {
            copies.x.copy_scaled(x, |member| copies.scale(member))?;
        }
        Ok(copies)
    }

    /// What multiplies a member of the caller's solution in `x`.
    pub fn scale(&self, member: usize) -> f64 {
        self.scales[member % self.scales.len()]
    }

    /// Gives the solution to the caller's field.
    pub fn finish(self, x: &Spinor) -> Result<()> {
        if self.x.is_same_view(x) { Ok(()) } else { x.copy_scaled(&self.x, |member| self.scale(member).recip()) }
    }
}
