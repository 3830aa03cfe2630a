//! The system that a solve iterates on, whose residual its target bounds.

use super::field::Field;
use super::krylov::heavy_quark_residual;
use super::operator::{Operator, parity_index, parity_of};
use quda::{Equations, EvenOdd, LocalInverse, Matrix, Normalization, Solver};

pub struct Residuals {
    pub absolute: f64,
    pub relative: f64,
    pub heavy_quark: f64,
}

/// Whether a normal matrix takes a solve for each of its two factors.
pub fn takes_two_solves(matrix: &Matrix, solver: &Solver) -> bool {
    matrix.normal && (solver.equations != Equations::NormalOperator || reduction(matrix, solver).is_some())
}

/// The Schur complement that a full matrix is reduced to.
pub fn reduction(matrix: &Matrix, solver: &Solver) -> Option<EvenOdd> {
    solver.even_odd.filter(|_| matrix.even_odd.is_none())
}

impl Operator {
    /// b_p + kappa D A^-1 b_q. Staggered: 2 m b_p + D b_q.
    fn reduced_source(&self, b: &Field, parity: usize, dagger: bool) -> Field {
        let source = if self.is_staggered() {
            self.local.apply(b, dagger).plus(1.0, &self.hop(b, dagger))
        } else {
            b.plus(self.kappa, &self.hop_with(b, dagger, LocalInverse::Before))
        };
        source.only(Some(parity))
    }

    /// The residuals of `x` in the system that one solve for `matrix` iterates on.
    pub fn iterated_residuals(&self, x: &Field, b: &Field, matrix: &Matrix, solver: &Solver) -> Residuals {
        assert!(!takes_two_solves(matrix, solver));
        let mut b = b.only(parity_of(matrix)).scaled(self.divisor(matrix));
        let mut matrix = Matrix { normalization: Normalization::Kappa, ..*matrix };
        let mut symmetric = false;
        if let Some(even_odd) = reduction(&matrix, solver) {
            b = self.reduced_source(&b, parity_index(even_odd.parity), matrix.dagger);
            matrix.even_odd = Some(EvenOdd { symmetric: false, ..even_odd });
            symmetric = even_odd.symmetric && !self.is_staggered();
        }
        let on_the_left = |psi: Field| {
            let inverse = |psi: Field, dagger| if symmetric { self.local_inverse.apply(&psi, dagger) } else { psi };
            let psi = inverse(psi, matrix.dagger);
            if solver.equations == Equations::NormalOperator && !matrix.normal {
                self.apply(&inverse(psi, !matrix.dagger), &Matrix { dagger: !matrix.dagger, ..matrix })
            } else {
                psi
            }
        };
        let r = on_the_left(b.plus(-1.0, &self.apply(x, &matrix)));
        Residuals {
            absolute: r.norm(),
            relative: r.norm() / on_the_left(b).norm(),
            heavy_quark: heavy_quark_residual(x, &r, parity_of(&matrix)),
        }
    }
}
