//! Single operations on whole spinor fields.

use crate::error::{Result, require};
use crate::program::{Scalars, Workspace};
use crate::{Precision, Spinor, Spins};

/// Sets `out` to gamma_d `input`, which may be the same field. `d` = 4 is gamma5.
pub fn apply_gamma(out: &Spinor, input: &Spinor, d: usize) -> Result<()> {
    out.check_equal(input)?;
    require!(d <= 4, "the gamma index is {d}; it must be from 0 to 4");
    require!(input.shape().spins == Spins::Four, "a gamma matrix needs a spin count of 4, not 1");
    Workspace::of(out).run(out.precision(), |t| t.load(input).gamma(d).store(out))
}

impl Spinor {
    /// Copies a field of the same shape and any precision.
    pub fn copy_from(&self, other: &Self) -> Result<()> {
        self.check_alike(other)?;
        Workspace::of(self).run(self.precision(), |t| t.load(other).store(self))
    }

    /// Subtracts a field of the same shape.
    pub(crate) fn subtract(&self, other: &Self) -> Result<()> {
        self.check_alike(other)?;
        Workspace::of(self).run(self.precision(), |t| t.load(self).minus(1.0, t.load(other)).store(self))
    }

    /// The squared norm of each member, over all ranks.
    pub fn norm2(&self) -> Result<Vec<f64>> {
        self.scaled_norm2(1.0)
    }

    /// The same of `factor` times the field.
    pub(crate) fn scaled_norm2(&self, factor: f64) -> Result<Vec<f64>> {
        let _turn = self.context().take_turn();
        let (scalars, [norm2]) = Scalars::with_slots(self.context(), self.shape().batch)?;
        Workspace::of(self).run(Precision::Double, |t| t.load(self).times(factor).norm2().write(norm2))?;
        let table = scalars.download()?;
        Ok((0..self.shape().batch).map(|member| table[(norm2, member)]).collect())
    }

    /// Sets each member to its factor times that member of `other`.
    pub(crate) fn copy_scaled(&self, other: &Self, factors: impl Fn(usize) -> f64) -> Result<()> {
        let _turn = self.context().take_turn();
        let (scalars, [factor]) = Scalars::with_slots(self.context(), self.shape().batch)?;
        let mut table = scalars.zeros();
        (0..self.shape().batch).for_each(|member| table[(factor, member)] = factors(member));
        scalars.upload(&table)?;
        Workspace::of(self).run(Precision::Double, |t| t.load(other).times(t.real(factor)).store(self))
    }
}
