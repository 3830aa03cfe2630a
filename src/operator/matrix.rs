//! The matrices that callers apply and solve for.

use super::schur::Schur;
use super::{Action, Dirac, Power};
use crate::error::{Result, require};
use crate::program::{Vector, Workspace};
use crate::solver::{Adjoint, EvenOdd, LinearOperator, Normal};
use crate::{Parity, Sites, Spinor};

/// What divides a matrix. A staggered one is never divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Normalization {
    /// Nothing.
    #[default]
    Kappa,
    /// 2 kappa, and a Schur complement twice.
    Mass,
    /// 2 kappa.
    AsymmetricMass,
}

/// A matrix made from a Dirac operator. The default is M itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Matrix {
    /// A Schur complement in place of M.
    pub even_odd: Option<EvenOdd>,
    /// Its adjoint.
    pub dagger: bool,
    /// That, followed by its adjoint.
    pub normal: bool,
    /// What divides each of the two.
    pub normalization: Normalization,
}

impl Matrix {
    /// What its normalisation divides it by.
    pub(crate) fn divisor(&self, kappa: f64) -> f64 {
        let power = match self.normalization {
            Normalization::Kappa => 0,
            Normalization::Mass if self.even_odd.is_some() => 2,
            Normalization::Mass | Normalization::AsymmetricMass => 1,
        };
        (2.0 * kappa).powi(power << usize::from(self.normal))
    }
}

/// M = A - kappa D on both parities.
struct Full<'a>(&'a Dirac);

impl LinearOperator for Full<'_> {
    fn apply<'t>(&self, v: Vector<'t>, dagger: bool) -> Vector<'t> {
        let hopped = v.hop(&self.0.stencil, Parity::Even, dagger);
        self.0.local.times(v, Parity::Even, Power { inverse: false, dagger }).minus(self.0.action().kappa(), hopped)
    }

    fn is_hermitian(&self) -> bool {
        matches!(self.0.action(), Action::Laplace { .. })
    }
}

impl Dirac {
    /// Sets `out` to the matrix times `input`, which may be the same field.
    pub fn apply(&self, out: &Spinor, input: &Spinor, matrix: &Matrix) -> Result<()> {
        self.check_operands(out, input)?;
        let (operator, factor) = (self.operator(matrix, input)?, self.divisor(matrix)?.recip());
        Workspace::of(out).run(out.precision(), |t| operator.apply(t.load(input), false).times(factor).store(out))
    }

    /// The matrix, not yet divided, for fields like `field`.
    pub(super) fn operator(&self, matrix: &Matrix, field: &Spinor) -> Result<Box<dyn LinearOperator + '_>> {
        let sites = field.shape().sites;
        let mut operator: Box<dyn LinearOperator> = match matrix.even_odd {
            Some(even_odd) => {
                require!(sites == Sites::OneParity, "an even-odd matrix acts on one parity, and the field has both");
                Box::new(Schur::new(self, even_odd, false)?)
            }
            None => {
                require!(sites == Sites::Both, "the full matrix acts on both parities, and the field has one");
                Box::new(Full(self))
            }
        };
        if matrix.dagger {
            operator = Box::new(Adjoint(operator));
        }
        Ok(if matrix.normal { Box::new(Normal(operator)) } else { operator })
    }

    pub(super) fn divisor(&self, matrix: &Matrix) -> Result<f64> {
        let divisor = if self.action().is_staggered() { 1.0 } else { matrix.divisor(self.action().kappa()) };
        require!(divisor.is_normal(), "kappa is {}, and mass normalisation divides by it", self.action().kappa());
        Ok(divisor)
    }
}
