//! Even-odd preconditioning: the Schur complement of M or of M^dag, and the way to and from its system.

use super::{Action, Dirac, Power};
use crate::program::{Scalar, Vector};
use crate::solver::{EvenOdd, LinearOperator};
use crate::{Parity, Result};

pub(super) struct Schur<'a> {
    dirac: &'a Dirac,
    even_odd: EvenOdd,
    /// Whether it is the complement of M^dag. If symmetric, that is not the adjoint of M's.
    of_adjoint: bool,
}

impl<'a> Schur<'a> {
    pub fn new(dirac: &'a Dirac, even_odd: EvenOdd, of_adjoint: bool) -> Result<Self> {
        if !dirac.action().is_staggered() {
            dirac.local.check_invertible()?;
        }
        Ok(Self { dirac, even_odd, of_adjoint })
    }

    fn staggered_mass(&self) -> Option<f64> {
        match *self.dirac.action() {
            Action::Staggered { mass, .. } => Some(mass),
            _ => None,
        }
    }

    fn hop<'t>(&self, v: Vector<'t>, onto: Parity, dagger: bool) -> Vector<'t> {
        v.hop(&self.dirac.stencil, onto, dagger != self.of_adjoint)
    }

    fn local<'t>(&self, v: Vector<'t>, on: Parity, inverse: bool, dagger: bool) -> Vector<'t> {
        self.dirac.local.times(v, on, Power { inverse, dagger: dagger != self.of_adjoint })
    }

    /// (4 m^2 - D D) v, and v^dag times that as 4 m^2 |v|^2 + |D v|^2, which is known one hop sooner.
    fn staggered<'t>(&self, v: Vector<'t>, mass: f64) -> (Vector<'t>, Scalar<'t>) {
        let (here, diagonal) = (self.even_odd.parity, 4.0 * mass * mass);
        let length = v.norm2();
        let there = self.hop(v, here.other(), false);
        let curvature = there.norm2() + length * diagonal;
        let back = self.hop(there, here, false);
        (v.times(diagonal).minus(1.0, back), curvature)
    }

    /// The complement's source, from the full source on its own parity and on the other.
    pub fn source<'t>(&self, own: Vector<'t>, other: Vector<'t>) -> Vector<'t> {
        let here = self.even_odd.parity;
        if let Some(mass) = self.staggered_mass() {
            return self.hop(other, here, false).plus(2.0 * mass, own);
        }
        let hopped = self.hop(self.local(other, here.other(), true, false), here, false);
        let source = own.plus(self.dirac.action().kappa(), hopped);
        if self.even_odd.symmetric { self.local(source, here, true, false) } else { source }
    }

    /// The solution on the other parity, A^-1 (source + kappa D solution).
    pub fn other_solution<'t>(&self, solution: Vector<'t>, other_source: Vector<'t>) -> Vector<'t> {
        let there = self.even_odd.parity.other();
        self.local(other_source.plus(self.dirac.action().kappa(), self.hop(solution, there, false)), there, true, false)
    }
}

impl LinearOperator for Schur<'_> {
    fn apply<'t>(&self, v: Vector<'t>, dagger: bool) -> Vector<'t> {
        if let Some(mass) = self.staggered_mass() {
            return self.staggered(v, mass).0;
        }
        let (here, kappa2) = (self.even_odd.parity, self.dirac.action().kappa().powi(2));
        let round_trip =
            |v| self.hop(self.local(self.hop(v, here.other(), dagger), here.other(), true, dagger), here, dagger);
        match (self.even_odd.symmetric, dagger) {
            (true, false) => v.minus(kappa2, self.local(round_trip(v), here, true, false)),
            (true, true) => v.minus(kappa2, round_trip(self.local(v, here, true, true))),
            (false, _) => {
                let back = round_trip(v);
                self.local(v, here, false, dagger).minus(kappa2, back)
            }
        }
    }

    fn apply_with_curvature<'t>(&self, v: Vector<'t>) -> (Vector<'t>, Scalar<'t>) {
        match self.staggered_mass() {
            Some(mass) => self.staggered(v, mass),
            None => crate::solver::plain_curvature(self, v),
        }
    }

    fn is_hermitian(&self) -> bool {
        matches!(self.dirac.action(), Action::Staggered { .. } | Action::Laplace { .. })
    }
}
