//! Solves for a matrix: takes it to the system that the solver iterates on, and back.

use super::outer_fields::OuterFields;
use super::schur::Schur;
use super::{Action, Dirac, Matrix, check_finite};
use crate::error::{Result, require};
use crate::program::Workspace;
use crate::solver::{self, Equations, LinearOperator, Method, Report, Shift, Solver, System, Target};
use crate::{Shape, Spinor};
use std::time::Instant;

/// What the steps of one solve share.
struct Job<'a> {
    dirac: &'a Dirac,
    solver: Solver,
    targets: &'a [Target],
}

impl Job<'_> {
    /// Solves matrix x = factor b, where the matrix is not divided.
    fn solve(&self, x: &Spinor, b: &Spinor, factor: f64, matrix: &Matrix) -> Result<Report> {
        let (operator, outer) = (self.dirac.operator(matrix, b)?, self.solver.outer);
        let even_odd = self.solver.even_odd.filter(|_| matrix.even_odd.is_none());
        if matrix.normal && (self.solver.equations != Equations::NormalOperator || even_odd.is_some()) {
            return self.solve_in_turn(x, b, factor, matrix);
        }
        let Some(even_odd) = even_odd else {
            let solver = if matrix.normal { self.solver.on_normal_matrix() } else { self.solver };
            return solver::solve(&System { operator: &*operator, x, b, factor }, &solver, self.targets);
        };

        self.dirac.local.check_invertible()?;
        let schur = Schur::new(self.dirac, even_odd, matrix.dagger)?;
        let [(x_own, b_own), (x_other, b_other)] =
            [even_odd.parity, even_odd.parity.other()].map(|parity| (x.parity(parity), b.parity(parity)));
        let workspace = Workspace::of(&x_own);
        let complete = workspace
            .compile(outer, |t| schur.other_solution(t.load(&x_own), t.load(&b_other).times(factor)).store(&x_other))?
            .announced();
        // Until then, the other parity of x holds the source.
        Workspace::of(&x_own).run(outer, |t| schur.source(t.load(&b_own), t.load(&b_other)).store(&x_other))?;
        let report =
            solver::solve(&System { operator: &schur, x: &x_own, b: &x_other, factor }, &self.solver, self.targets)?;
        complete.run()?;
        Ok(report)
    }

    /// Solves for a normal matrix M^dag M by M^dag y = b and M x = y.
    fn solve_in_turn(&self, x: &Spinor, b: &Spinor, factor: f64, matrix: &Matrix) -> Result<Report> {
        let (y, single) = (Workspace::of(x).zeros(self.solver.outer)?, Matrix { normal: false, ..*matrix });
        if self.solver.use_guess {
            let operator = self.dirac.operator(&single, x)?;
            Workspace::of(x).run(self.solver.outer, |t| operator.apply(t.load(x), false).store(&y))?;
        }
        let first = self.solve(&y, b, factor, &Matrix { dagger: !matrix.dagger, ..single })?;
        Ok(first.and_then(self.solve(x, &y, 1.0, &single)?))
    }
}

impl Dirac {
    /// Checks the arguments, runs `solve` on fields in the outer precision, and reports.
    fn on_outer_fields(
        &self,
        x: &Spinor,
        b: &Spinor,
        solver: &Solver,
        solve: impl FnOnce(&OuterFields, Solver) -> Result<Report>,
    ) -> Result<Report> {
        let (_turn, start) = (self.context().take_turn(), Instant::now());
        self.check_field(b)?;
        let solver = solver.limited_to(x.precision())?;
        self.check_precision("solve", solver.outer)?;
        let fields = OuterFields::new(x, b, solver.outer, solver.use_guess)?;
        let report = solve(&fields, solver)?;
        fields.finish(x)?;
        self.context().synchronize()?;
        Ok(report.concluded(&solver, start.elapsed()))
    }

    /// Solves matrix `x` = `b` for each member of the batch. The two may be the same field.
    ///
    /// Stopping short of the target is no error: a warning and the report say so.
    pub fn solve(&self, x: &Spinor, b: &Spinor, matrix: &Matrix, solver: &Solver) -> Result<Report> {
        x.check_alike(b)?;
        solver.target.check()?;
        require!(solver.target != Target::NONE, "the solve has no tolerance to stop at");
        self.on_outer_fields(x, b, solver, |fields, solver| {
            let targets: Vec<_> =
                (0..x.shape().batch).map(|member| solver.target.scaled(fields.scale(member))).collect();
            Job { dirac: self, solver, targets: &targets }.solve(&fields.x, &fields.b, self.divisor(matrix)?, matrix)
        })
    }

    /// Solves (matrix + offset) x = `b` by multi-shift CG, with one member of `x` for each shift.
    /// For staggered fermions an offset takes the place of 4 m^2.
    pub fn solve_shifted(
        &self,
        x: &Spinor,
        b: &Spinor,
        matrix: &Matrix,
        shifts: &[Shift],
        solver: &Solver,
    ) -> Result<Report> {
        require!(
            x.shape().batch == shifts.len(),
            "there are {} shifts, but the solution is a batch of {}",
            shifts.len(),
            x.shape().batch
        );
        require!(
            b.shape() == Shape { batch: 1, ..x.shape() },
            "mismatched fields: the source has {} and the solutions {}",
            b.shape(),
            x.shape()
        );
        x.member(0).check_alike(b)?;
        for shift in shifts {
            check_finite(&[("an offset", shift.offset)])?;
            shift.target.check()?;
        }
        let mut dirac = self.clone();
        if let Action::Staggered { long, .. } = self.action().clone() {
            require!(
                matrix.even_odd.is_some() != matrix.normal,
                "shifts need the even-odd staggered matrix, or the normal full one"
            );
            dirac = Self::new(&self.stencil.links, Action::Staggered { mass: 0.0, long })?
                .with_communication(self.stencil.communicate);
        }
        let (operator, factor) = (dirac.operator(matrix, b)?, self.divisor(matrix)?);
        let solver = Solver { method: Method::Cg, equations: Equations::Direct, use_guess: false, ..*solver };
        self.on_outer_fields(x, b, &solver, |fields, solver| {
            let shifts: Vec<_> = shifts
                .iter()
                .map(|shift| Shift { offset: factor * shift.offset, target: shift.target.scaled(fields.scale(0)) })
                .collect();
            let operator: &dyn LinearOperator = &*operator;
            solver::solve_shifted(&System { operator, x: &fields.x, b: &fields.b, factor }, &solver, &shifts)
        })
    }
}
