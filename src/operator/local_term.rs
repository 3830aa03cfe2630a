//! The site-local term A of each action, and its inverse.

use super::check_finite;
use crate::error::{Error, Result, require};
use crate::program::{Vector, Workspace};
use crate::{Clover, Parity, Precision, Slices, Spinor, Spins};

/// A site-local term.
#[derive(Clone)]
#[expect(missing_docs, reason = "each variant's formula names its members")]
pub enum LocalTerm {
    /// A number.
    Scalar(f64),
    /// 1 + 2i kappa mu gamma5 tau3 - 2 kappa epsilon tau1
    Twist { kappa: f64, mu: f64, epsilon: f64 },
    /// clover + i twist gamma5
    Clover { clover: Clover, twist: f64 },
}

/// Which of A, A^-1, A^dag and (A^dag)^-1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Power {
    /// The inverse.
    pub inverse: bool,
    /// The adjoint.
    pub dagger: bool,
}

/// The a and b of 1 + i a gamma5 tau3 - b tau1, and its determinant 1 + a^2 - b^2.
fn twist_parts(kappa: f64, mu: f64, epsilon: f64) -> (f64, f64, f64) {
    let (a, b) = (2.0 * kappa * mu, 2.0 * kappa * epsilon);
    (a, b, 1.0 + a * a - b * b)
}

impl LocalTerm {
    /// Sets `out` to a power of the term times `input`, which may be the same field. Fields of one
    /// parity are on `parity`.
    pub fn apply(&self, out: &Spinor, input: &Spinor, parity: Parity, power: Power) -> Result<()> {
        self.check()?;
        out.check_equal(input)?;
        self.check_field(input)?;
        self.check_precision("field", input.precision())?;
        if power.inverse {
            self.check_invertible()?;
        }
        Workspace::of(out).run(out.precision(), |t| self.times(t.load(input), parity, power).store(out))
    }

    pub(super) fn check(&self) -> Result<()> {
        match *self {
            Self::Scalar(value) => check_finite(&[("the factor", value)]),
            Self::Twist { kappa, mu, epsilon } => check_finite(&[("kappa", kappa), ("mu", mu), ("epsilon", epsilon)]),
            Self::Clover { twist, .. } => check_finite(&[("the twist 2 kappa mu", twist)]),
        }
    }

    pub(super) fn check_field(&self, field: &Spinor) -> Result<()> {
        let shape = field.shape();
        require!(
            matches!(self, Self::Scalar(_)) || shape.spins == Spins::Four,
            "a twist or a clover term needs a spin count of 4, not 1"
        );
        match self {
            Self::Scalar(_) => {}
            Self::Twist { epsilon, .. } => require!(
                *epsilon == 0.0 || shape.slices == Slices::Doublet,
                "epsilon = {epsilon} mixes two flavours, and the field is not a doublet"
            ),
            Self::Clover { clover, .. } => {
                clover.context().check_same(field.context())?;
                require!(
                    clover.lattice() == shape.lattice,
                    "the clover term is on the lattice {}, and the field on {}",
                    clover.lattice(),
                    shape.lattice
                );
                require!(
                    shape.slices == Slices::One,
                    "a clover term acts on one flavour, not on a doublet or a fifth dimension"
                );
            }
        }
        Ok(())
    }

    pub(super) fn check_precision(&self, what: &str, precision: Precision) -> Result<()> {
        if let Self::Clover { clover, .. } = self {
            require!(
                precision <= clover.precision(),
                "the {what} is in {precision} precision, but the clover term only in {}",
                clover.precision()
            );
        }
        Ok(())
    }

    /// A clover term is checked when it is inverted.
    pub(super) fn check_invertible(&self) -> Result<()> {
        match *self {
            Self::Scalar(value) if !value.recip().is_finite() => {
                Err(Error::Numerical("the mass is zero, so the site-local term is singular".into()))
            }
            Self::Twist { kappa, mu, epsilon } => {
                let (_, b, determinant) = twist_parts(kappa, mu, epsilon);
                if determinant.abs() <= 16.0 * f64::EPSILON * b * b {
                    return Err(Error::Numerical(format!(
                        "the doublet twist is singular at kappa = {kappa}, mu = {mu}, epsilon = {epsilon}"
                    )));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn times<'t>(&self, v: Vector<'t>, parity: Parity, Power { inverse, dagger }: Power) -> Vector<'t> {
        let sign = |negative: bool| if negative { -1.0 } else { 1.0 };
        match *self {
            Self::Scalar(value) => v.times(if inverse { value.recip() } else { value }),
            Self::Twist { kappa, mu, epsilon } => {
                // The inverse has the other signs, over the determinant.
                let (a, b, determinant) = twist_parts(kappa, mu, epsilon);
                let mut out = v.plus(sign(dagger != inverse) * a, v.twisted());
                if b != 0.0 {
                    out = out.minus(sign(inverse) * b, v.with_flavours_swapped());
                }
                out.times(if inverse { determinant.recip() } else { 1.0 })
            }
            Self::Clover { ref clover, twist } => v.clover(clover, parity, sign(dagger) * twist, inverse),
        }
    }
}
