//! Holds the library's hops, matrices and solves against the reference's.

use super::*;
use crate::reference::field::Field;
use crate::reference::operator::{Operator, parity_index, parity_of};
use crate::reference::system::{reduction, takes_two_solves};
use quda::*;

/// The most by which these tests' well-conditioned matrices magnify the residuals of two solves in turn.
const CONDITION: f64 = 20.0;

/// One operator, in the library and in the reference.
#[derive(Clone)]
pub struct Case {
    pub kind: Kind,
    pub gauge: Gauge,
    pub dirac: Dirac,
    pub model: Operator,
    pub fields: Fields,
}

/// A hop and the fields it acts on.
#[derive(Clone, Copy, Debug)]
pub struct HopCall {
    /// Of the output; none for fields that hold both.
    pub parity: Option<Parity>,
    pub dagger: bool,
    pub inverse: LocalInverse,
    /// The factors of x and of the hop.
    pub xpay: Option<(f64, f64)>,
    pub batch: usize,
}

impl HopCall {
    pub const PLAIN: Self =
        Self { parity: Some(Parity::Even), dagger: false, inverse: LocalInverse::None, xpay: None, batch: 1 };

    pub fn hop(self, x: &Spinor) -> Hop<'_> {
        let xpay = self.xpay.map(|(x_scale, hop_scale)| Xpay { x, x_scale, hop_scale });
        let parity = self.parity.unwrap_or(Parity::Even);
        Hop { parity, dagger: self.dagger, inverse: self.inverse, xpay }
    }

    pub fn expected(self, model: &Operator, input: &Field, x: &Field) -> Field {
        let (x_scale, hop_scale) = self.xpay.unwrap_or((0.0, 1.0));
        let hop = model.hop_with(input, self.dagger, self.inverse);
        x.scaled(x_scale).plus(hop_scale, &hop).only(self.parity.map(parity_index))
    }
}

impl Case {
    pub fn new(kind: Kind) -> Self {
        Setup::new(kind).build()
    }

    #[track_caller]
    pub fn check_hop(&self, call: HopCall) {
        let (fields, parity) = (&self.fields, call.parity.map(parity_index));
        let (inputs, xs) = (fields.random(10, call.batch), fields.random(20, call.batch));
        let (input, x) = (fields.upload(&inputs, parity.map(|p| 1 - p)), fields.upload(&xs, parity));
        let got = fields.map(&xs, parity, |out, _| self.dirac.hop(out, &input, call.hop(&x)));
        for (i, got) in got.iter().enumerate() {
            let error = got.distance(&call.expected(&self.model, &inputs[i], &xs[i]));
            let what = (self.kind, fields.precision, fields.space.geometry, call, i);
            assert_below(error, tolerance(fields.precision), what);
        }
    }

    #[track_caller]
    pub fn check_matrix(&self, matrix: &Matrix, batch: usize) {
        self.fields.check(
            (parity_of(matrix), batch),
            |out, input| self.dirac.apply(out, input, matrix),
            |psi| self.model.apply(psi, matrix),
            (self.kind, self.fields.space.geometry, matrix),
        );
    }

    /// The library's `matrix` times `psi`.
    pub fn apply(&self, psi: &Field, matrix: &Matrix) -> Field {
        let call = |out: &Spinor, input: &Spinor| self.dirac.apply(out, input, matrix);
        self.fields.map(std::slice::from_ref(psi), parity_of(matrix), call).remove(0)
    }

    /// Solves for a batch. `start` is what the solutions hold beforehand.
    pub fn solve_from(
        &self,
        start: &[Field],
        sources: &[Field],
        matrix: &Matrix,
        solver: &Solver,
    ) -> Result<(Vec<Field>, Report)> {
        let parity = parity_of(matrix);
        let (x, b) = (self.fields.upload(start, parity), self.fields.upload(sources, parity));
        let report = self.dirac.solve(&x, &b, matrix, solver)?;
        Ok((self.fields.download(&x, parity), report))
    }

    pub fn solve(&self, source: &Field, matrix: &Matrix, solver: &Solver) -> Result<(Field, Report)> {
        let (start, sources) = (self.fields.random(50, 1), std::slice::from_ref(source));
        let (mut solutions, report) = self.solve_from(&start, sources, matrix, solver)?;
        Ok((solutions.remove(0), report))
    }

    /// The reference finds the residual that `outcome` reports, and it meets a relative target.
    #[track_caller]
    pub fn check_solution(&self, x: &Field, b: &Field, matrix: &Matrix, solver: &Solver, outcome: &Outcome) {
        let (model, what) = (&self.model, (self.kind, matrix, solver, outcome));
        let b = b.only(parity_of(matrix));
        let rounding = tolerance(solver.outer.min(self.fields.precision));
        assert!(outcome.converged, "{what:?}");
        assert_below(outcome.residual, solver.target.relative.unwrap_or(1.0), what);
        if takes_two_solves(matrix, solver) {
            return assert_below(model.residual(x, &b, matrix), CONDITION * (outcome.residual + rounding), what);
        }
        let residual = model.iterated_residuals(x, &b, matrix, solver).relative;
        assert_below((outcome.residual - residual).abs(), rounding, (residual, what));
        if let Some(even_odd) = reduction(matrix, solver) {
            let r = b.plus(-1.0, &model.apply(x, matrix)).only(Some(1 - parity_index(even_odd.parity)));
            assert_below(
                r.norm(),
                rounding * (b.norm() + x.norm() / model.divisor(matrix)),
                ("the other parity", what),
            );
        }
    }

    /// The same for a solve from scratch.
    #[track_caller]
    pub fn check_solve(&self, source: &Field, matrix: &Matrix, solver: &Solver) -> Report {
        let solved = self.solve(source, matrix, solver);
        let (x, report) = solved.unwrap_or_else(|error| panic!("{error}: {:?}", (self.kind, matrix, solver)));
        self.check_solution(&x, source, matrix, solver, &report.outcomes[0]);
        report
    }

    /// The same for a batch whose solutions hold `start` beforehand.
    #[track_caller]
    pub fn check_batch(&self, start: &[Field], sources: &[Field], matrix: &Matrix, solver: &Solver) -> Report {
        let (solutions, report) = self.solve_from(start, sources, matrix, solver).unwrap();
        assert_eq!(report.outcomes.len(), sources.len());
        for ((x, b), outcome) in solutions.iter().zip(sources).zip(&report.outcomes) {
            if b.norm2() == 0.0 {
                assert_eq!((x.norm2(), outcome.converged, outcome.residual), (0.0, true, 0.0), "{solver:?}");
            } else {
                self.check_solution(x, b, matrix, solver, outcome);
            }
        }
        report
    }
}
