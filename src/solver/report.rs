//! What a solve tells its caller.

use super::Solver;
use crate::{Precision, Verbosity, log};
use std::time::Duration;

/// A plain residual this far above the normal equations' means a matrix at least as ill-conditioned.
const SUSPECT_GAP: f64 = 1e4;

/// How one source or shift ended. Its residuals are those of the system that was iterated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// Whether the target holds.
    pub converged: bool,
    /// The relative residual, recomputed from the solution in the outer precision.
    pub residual: f64,
    /// The relative residual that the iterations believed in.
    pub iterated_residual: f64,
    /// The heavy-quark residual, also recomputed.
    pub heavy_quark: f64,
    /// The relative residual of A x = b, where `residual` is that of A^dag A x = A^dag b. Else the same.
    pub plain_residual: f64,
}

/// The result and the cost of a solve.
#[derive(Clone, Debug)]
pub struct Report {
    /// An iteration of a whole batch counts once.
    pub iterations: usize,
    /// On the wall clock.
    pub seconds: f64,
    /// Of the iterations, on all ranks.
    pub flops: f64,
    /// The precision of the links in the last iterations.
    pub inner: Precision,
    /// One for each source or shift.
    pub outcomes: Vec<Outcome>,
}

impl Report {
    /// With the cost of `later` added, and these outcomes.
    pub(super) fn adding(&self, later: &Self, outcomes: Vec<Outcome>) -> Self {
        Self {
            iterations: self.iterations + later.iterations,
            seconds: self.seconds + later.seconds,
            flops: self.flops + later.flops,
            inner: self.inner.max(later.inner),
            outcomes,
        }
    }

    /// Two solves in turn for the same sources. Each source is as good as the worse of its two.
    pub(crate) fn and_then(self, second: Self) -> Self {
        let worse = |(a, b): (&Outcome, &Outcome)| Outcome {
            converged: a.converged && b.converged,
            residual: a.residual.max(b.residual),
            iterated_residual: a.iterated_residual.max(b.iterated_residual),
            heavy_quark: a.heavy_quark.max(b.heavy_quark),
            plain_residual: a.plain_residual.max(b.plain_residual),
        };
        self.adding(&second, self.outcomes.iter().zip(&second.outcomes).map(worse).collect())
    }

    /// Two batches of one call, which count as if they had run together.
    pub(crate) fn beside(self, other: Self) -> Self {
        Self {
            iterations: self.iterations.max(other.iterations),
            ..self.adding(&other, [&self.outcomes[..], &other.outcomes].concat())
        }
    }

    /// Sets the time, and says what the verbosity asks for. Falling short is always said.
    pub(crate) fn concluded(self, solver: &Solver, time: Duration) -> Self {
        let (method, iterations) = (solver.method, self.iterations);
        let expected = solver.target.relative.unwrap_or(0.0).max(solver.outer.epsilon());
        for (number, outcome) in self.outcomes.iter().enumerate() {
            let state = format!(
                "solution {number} has residual {:.3e} (heavy quark {:.3e}) after {iterations} iterations",
                outcome.residual, outcome.heavy_quark
            );
            if !outcome.converged && iterations >= solver.max_iterations {
                log::line(&format!("WARNING: {method:?} stopped at maxiter without converging: {state}"));
            } else if !outcome.converged {
                log::line(&format!(
                    "WARNING: {method:?} cannot reach the tolerance in {} precision: {state}",
                    solver.outer
                ));
            } else if outcome.plain_residual > SUSPECT_GAP * outcome.residual.max(expected) {
                log::line(&format!(
                    "WARNING: the matrix is nearly singular: {state} on the normal equations, but {:.3e} on the system itself",
                    outcome.plain_residual
                ));
            } else if solver.verbosity >= Verbosity::Summarize {
                log::line(&format!(
                    "{method:?} converged: {state} in {} precision, {:.3} s",
                    self.inner,
                    time.as_secs_f64()
                ));
            }
        }
        Self { seconds: time.as_secs_f64(), ..self }
    }
}
