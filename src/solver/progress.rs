//! The host's view of one batch member: how far to iterate next, and what to do when a cycle fails.

use super::inner::Control;
use super::residual::Measurement;
use super::{Outcome, Target};
use crate::program::Table;

/// A last cycle aims this far below the target, since the true residual is a little larger.
const MARGIN: f64 = 0.97;
/// A true |r|^2 more than this times the iterated one means that rounding has taken over.
const TRUSTED_GAP: f64 = 4.0;
/// A cycle whose |r|^2 grew by this has blown up, and is thrown away.
const BLOW_UP: f64 = 1e8;
/// Failed cycles in a row before the precision is raised.
const STRIKES: usize = 2;
/// The length of a cycle that does not reach its bound. It doubles each time.
const PATIENCE: usize = 256;
/// A cycle of more iterations than this is long.
const SHORT_CYCLE: usize = 24;

/// How far |r| falls in a cycle. Rounding errors grow with a cycle's length, and a true residual
/// costs about five iterations, so a short cycle may go further than a long one.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub short: f64,
    pub long: f64,
}

/// The power of two that brings a squared norm near 1.
pub fn unit_scale(norm2: f64) -> f64 {
    if norm2 > 0.0 { (-0.5 * norm2.log2()).round().exp2() } else { 1.0 }
}

pub(super) struct Progress {
    target: Target,
    /// The judged |r|^2 at x = 0.
    pub source: f64,
    plain_source: f64,
    pub now: Measurement,
    /// The least |r|^2 and heavy-quark residual so far.
    best: (f64, f64),
    /// What multiplies the residual in the inner field.
    pub scale: f64,
    /// The scale that the method's vectors are in, if it can go on from them.
    resumable: Option<f64>,
    /// The |r|^2 that the last cycle ended with, and the factor in |r| that it aimed for.
    believed: f64,
    aim: f64,
    allowed: usize,
    pub iterations: usize,
    patience: usize,
    strikes: usize,
    /// Whether the last cycle reached its bound.
    reached: bool,
    /// Whether the last cycle to be judged made no progress.
    stalled: bool,
    /// Whether the last cycle's true residual was far above the iterated one.
    pub rounding_dominates: bool,
    pub given_up: bool,
}

impl Progress {
    pub fn new(target: Target, at_zero: Measurement, scale: f64) -> Self {
        Self {
            target,
            source: at_zero.judged,
            plain_source: at_zero.plain,
            now: at_zero,
            best: (f64::INFINITY, f64::INFINITY),
            scale,
            resumable: None,
            believed: at_zero.iterated,
            aim: 1.0,
            allowed: 0,
            iterations: 0,
            patience: PATIENCE,
            strikes: 0,
            reached: false,
            stalled: false,
            rounding_dominates: false,
            given_up: false,
        }
    }

    fn factor_left(&self) -> f64 {
        self.target.factor_left(self.now.judged.sqrt(), self.source.sqrt(), self.now.heavy_quark)
    }

    pub fn is_running(&self, max_iterations: usize) -> bool {
        self.factor_left() < 1.0 && self.iterations < max_iterations && !self.given_up
    }

    pub fn resumes(&self) -> bool {
        self.resumable.is_some()
    }

    /// Whether this precision has failed it.
    pub fn is_stuck(&self) -> bool {
        self.strikes >= STRIKES
    }

    pub fn start_afresh(&mut self) {
        (self.resumable, self.strikes) = (None, 0);
    }

    /// Sets up a cycle. The way left is cut into equal parts that short cycles can reach.
    pub fn begin(&mut self, table: &mut Table, control: Control, member: usize, reach: Reach, max_iterations: usize) {
        let goal = MARGIN * self.factor_left();
        self.aim = if goal > 0.0 { goal.powf((goal.ln() / reach.short.ln()).ceil().recip()) } else { reach.short };
        self.allowed = self.patience.min(max_iterations - self.iterations);
        self.best = (self.best.0.min(self.now.iterated), self.best.1.min(self.now.heavy_quark));
        let (norm2, believed) = (self.now.iterated * self.scale.powi(2), self.believed * self.scale.powi(2));
        let values = [
            (control.active, 1.0),
            (control.norm2, norm2),
            (control.stop, norm2 * self.aim.powi(2)),
            (control.settled, self.allowed as f64 - SHORT_CYCLE as f64),
            // A last cycle of only a few iterations is not worth its true residual.
            (control.drop, if goal < reach.long / 3.0 { reach.long.powi(2) } else { 0.0 }),
            (control.peak, norm2),
            (control.left, self.allowed as f64),
            (control.carry, self.resumable.map_or(0.0, |old| self.scale / old)),
            (control.believed, if self.resumes() { believed } else { 0.0 }),
        ];
        values.into_iter().for_each(|(slot, value)| table[(slot, member)] = value);
    }

    /// Reads how the cycle ended, and returns the weight of its correction: zero if it blew up.
    pub fn end(&mut self, table: &Table, control: Control, member: usize) -> f64 {
        let (norm2, left, weight) = (table[(control.norm2, member)], table[(control.left, member)], self.scale.recip());
        self.iterations += (self.allowed as f64 - left) as usize;
        let believed = norm2 / self.scale.powi(2);
        if believed.is_nan() || believed > BLOW_UP * self.now.iterated {
            (self.resumable, self.strikes, self.believed) = (None, STRIKES, self.now.iterated);
            return 0.0;
        }
        self.reached = norm2 <= table[(control.stop, member)];
        if !self.reached && left <= 0.0 {
            self.patience = self.patience.saturating_mul(2);
        }
        // A cycle that stopped for neither reason broke down.
        (self.believed, self.resumable) = (believed, (self.reached || left <= 0.0).then_some(self.scale));
        self.scale = unit_scale(believed.max(self.now.iterated * self.aim.powi(2) * 1e-4));
        weight
    }

    /// Judges the cycle by the true residual. CG's residual may rise for long while its error falls.
    pub fn judge(&mut self, may_rise: bool) {
        self.rounding_dominates = self.now.iterated > TRUSTED_GAP * self.believed;
        let hq_improved = self.target.heavy_quark.is_some() && self.now.heavy_quark < 0.5 * self.best.1;
        let improved = self.now.iterated < self.aim.max(0.5) * self.best.0 || hq_improved;
        // BiCGStab's residual has spikes, and a cycle may end on the way down one. A restart would lose the search.
        let on_spike = self.reached && !self.stalled;
        let failed = !improved && (self.rounding_dominates || !(may_rise || on_spike));
        self.stalled = !improved;
        self.strikes = if improved { 0 } else { self.strikes + usize::from(failed) };
        if failed || self.rounding_dominates {
            self.resumable = None;
        }
    }

    pub fn outcome(&self) -> Outcome {
        let relative = |norm2: f64| if norm2 > 0.0 { (norm2 / self.source).sqrt() } else { 0.0 };
        let believed = if self.iterations > 0 { self.believed / self.now.iterated } else { 1.0 } * self.now.judged;
        let heavy_quark = if self.now.judged > 0.0 { self.now.heavy_quark } else { 0.0 };
        Outcome {
            converged: self.factor_left() >= 1.0,
            residual: relative(self.now.judged),
            iterated_residual: relative(believed),
            heavy_quark,
            plain_residual: if self.now.plain > 0.0 { (self.now.plain / self.plain_source).sqrt() } else { 0.0 },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether BiCGStab goes on from its directions, and whether it is stuck, after cycles that reach
    /// their bounds with these true and iterated |r|^2.
    fn after(cycles: &[(f64, f64)]) -> (bool, bool) {
        let at = |iterated| Measurement { iterated, ..Measurement::default() };
        let mut progress = Progress { aim: 0.1, ..Progress::new(Target::NONE, at(1.0), 1.0) };
        for &(true_norm2, believed) in cycles {
            progress.best.0 = progress.best.0.min(progress.now.iterated);
            progress = Progress { now: at(true_norm2), believed, reached: true, resumable: Some(1.0), ..progress };
            progress.judge(false);
        }
        (progress.resumes(), progress.is_stuck())
    }

    #[test]
    fn a_lone_spike_is_no_failure() {
        assert_eq!(after(&[(3.0, 3.0)]), (true, false));
        assert_eq!(after(&[(3.0, 3.0), (0.1, 0.1), (0.2, 0.2)]), (true, false));
    }

    #[test]
    fn stagnation_restarts_and_then_raises_the_precision() {
        assert_eq!(after(&[(1.0, 1.0); 2]), (false, false));
        assert_eq!(after(&[(1.0, 1.0); 3]), (false, true));
    }

    #[test]
    fn a_residual_lost_in_rounding_restarts_at_once() {
        assert_eq!(after(&[(1.0, 0.01)]), (false, false));
        assert_eq!(after(&[(1.0, 0.01); 2]), (false, true));
    }
}
