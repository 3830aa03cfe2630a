//! The fields that a solve works on: the caller's own if they will do, or else normalised copies.

use crate::error::{Error, Result};
use crate::solver::unit_scale;
use crate::{Precision, Spinor};

/// Squared norms whose residuals, squared, stay far from the ends of double precision.
const SAFE_NORMS: std::ops::Range<f64> = 1e-100..1e100;
/// Squared norms of double sources whose solutions stay far from the ends of single precision.
const NARROW_NORMS: std::ops::Range<f64> = 1e-56..1e56;
/// Gives any double but zero a square that is not zero.
const MAGNIFICATION: f64 = 1e200;

/// The squared norms of sources that can be solved for in a field of this precision.
fn source_norms(b: &Spinor, solution: Precision) -> Result<Vec<f64>> {
    let norms = b.norm2()?;
    let magnified = if norms.contains(&0.0) { b.scaled_norm2(MAGNIFICATION)? } else { norms.clone() };
    let narrowed = b.precision() == Precision::Double && solution < Precision::Double;
    for (member, (&norm2, magnified)) in norms.iter().zip(magnified).enumerate() {
        let fault = match norm2 {
            _ if !norm2.is_finite() => "holds a NaN or an infinity, or its norm overflows",
            0.0 if magnified == 0.0 => continue,
            0.0 => "is so small that its norm underflows: scale it up",
            _ if narrowed && !NARROW_NORMS.contains(&norm2) => "is too large or too small for the solution's precision",
            _ => continue,
        };
        return Err(Error::Numerical(format!("source {member} {fault}")));
    }
    Ok(norms)
}

pub(super) struct OuterFields {
    pub x: Spinor,
    /// One member for each of x's, or one for all.
    pub b: Spinor,
    /// What multiplies each of the caller's sources in `b`.
    scales: Vec<f64>,
}

impl OuterFields {
    pub fn new(x: &Spinor, b: &Spinor, outer: Precision, use_guess: bool) -> Result<Self> {
        let norms = source_norms(b, x.precision())?;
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
