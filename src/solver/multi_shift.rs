//! Multi-shift CG. The lightest system is solved by CG, and the others follow it: their residuals
//! are zeta times its own. Each is then checked, and refined if rounding has left it short.

use super::cg::DIRECTIONS;
use super::driver::{self, Block};
use super::linear_operator::Shifted;
use super::{Report, Shift, Solver, System, Target};
use crate::error::{Result, require};
use crate::program::{Program, Scalars, Slot, Workspace};
use crate::{Precision, Spinor};
use std::ops::Range;

/// Shifts that are refined as one batch.
const REFINED_TOGETHER: usize = 4;
/// A shift follows until it is this far below its target.
const MARGIN: f64 = 0.5;

/// A combination of a block's directions and, last, of what a shift carried into the block.
type Weights = [f64; DIRECTIONS + 1];

/// One shift's recurrence. Its next direction is `carried + zeta p`.
struct Follower {
    /// Its offset above the lightest.
    excess: f64,
    target: Target,
    zeta: f64,
    /// (1 - zeta / its last value) beta / alpha, of the last iteration.
    memory: f64,
    following: bool,
}

impl Follower {
    /// What a block adds to its solution, and what it carries out of the block.
    fn follow(&mut self, block: &Block) -> [Weights; 2] {
        let (mut step, mut direction) = ([0.0; DIRECTIONS + 1], [0.0; DIRECTIONS + 1]);
        direction[DIRECTIONS] = 1.0;
        for j in 0..block.iterations {
            let (alpha, beta) =
                (block.table[(block.directions.alpha[j], 0)], block.table[(block.directions.beta[j], 0)]);
            let ratio = 1.0 / (1.0 + alpha * (self.excess + self.memory));
            direction[j] += self.zeta / block.scale;
            step = std::array::from_fn(|i| step[i] + alpha * ratio * direction[i]);
            (self.zeta, self.memory) = (self.zeta * ratio, (1.0 - ratio) * beta / alpha);
            direction = direction.map(|weight| beta * ratio * ratio * weight);
            direction[j] -= self.zeta * beta / block.scale;
        }
        [step, direction]
    }
}

/// All shifts, which are brought up to date in one pass after each block.
struct Followers<'a> {
    x: &'a Spinor,
    carried: Spinor,
    /// What multiplies `carried` in its field.
    carried_scale: Option<f64>,
    shifts: Vec<Follower>,
    scalars: Scalars,
    update: Option<Program>,
}

impl Followers<'_> {
    /// The slot of a weight in the step (0) or in what is carried (1). The gate comes first.
    fn slot(&self, set: usize, i: usize) -> Slot {
        self.scalars.slot(1 + set * (DIRECTIONS + 1) + i)
    }

    fn compile(&self, block: &Block) -> Result<Program> {
        Workspace::of(self.x).compile(self.carried.precision(), |t| {
            t.only_where(self.scalars.slot(0));
            let carried = t.load(&self.carried);
            let mut sums = [0, 1].map(|set| carried.times(t.real(self.slot(set, DIRECTIONS))));
            for (j, p) in block.directions.p.iter().enumerate() {
                let p = t.load(&p.repeated(self.shifts.len()));
                sums = [0, 1].map(|set| sums[set].plus(t.real(self.slot(set, j)), p));
            }
            t.load(self.x).plus(1.0, sums[0]).store(self.x);
            sums[1].store(&self.carried);
        })
    }

    fn follow(&mut self, block: &Block) -> Result<()> {
        // A restart, or a breakdown, ends the shared Krylov space.
        let restarted = block.progress.iterations > 0 && !block.progress.resumes();
        if restarted || !block.norm2.is_finite() {
            self.shifts.iter_mut().for_each(|shift| shift.following = false);
        }
        if !self.shifts.iter().any(|shift| shift.following) {
            return Ok(());
        }
        let (mut table, source) = (self.scalars.zeros(), block.progress.source.sqrt());
        let carried_scale = *self.carried_scale.get_or_insert(block.scale);
        for number in 0..self.shifts.len() {
            let shift = &mut self.shifts[number];
            if !shift.following {
                continue;
            }
            let [mut step, mut carried] = shift.follow(block);
            let (residual, finite) = (
                shift.zeta * block.norm2.sqrt() / MARGIN,
                step.iter().chain(&carried).all(|weight| weight.is_finite()),
            );
            shift.following = finite && shift.target.factor_left(residual, source, f64::INFINITY) < 1.0;
            step[DIRECTIONS] /= carried_scale;
            carried[..DIRECTIONS].iter_mut().for_each(|weight| *weight *= carried_scale);
            table[(self.scalars.slot(0), number)] = finite.into();
            for (set, weights) in [step, carried].iter().enumerate() {
                weights.iter().enumerate().for_each(|(i, &weight)| table[(self.slot(set, i), number)] = weight);
            }
        }
        self.scalars.upload(&table)?;
        let update = self.update.take().map_or_else(|| self.compile(block), Ok)?;
        self.update.insert(update).run()
    }
}

/// Solves for some of the shifts, as a batch.
fn solve_members(
    system: &System,
    shifts: &[Shift],
    members: Range<usize>,
    solve: impl FnOnce(&System, &[Target]) -> Result<Report>,
) -> Result<Report> {
    let (shifts, x) = (&shifts[members.clone()], system.x.members(members.start, members.len()));
    let (scalars, [offset]) = Scalars::with_slots(x.context(), shifts.len())?;
    let mut table = scalars.zeros();
    shifts.iter().enumerate().for_each(|(member, shift)| table[(offset, member)] = shift.offset);
    scalars.upload(&table)?;
    let targets: Vec<_> = shifts.iter().map(|shift| shift.target).collect();
    solve(
        &System { operator: &Shifted(system.operator, offset), x: &x, b: &system.b.repeated(shifts.len()), ..*system },
        &targets,
    )
}

/// Solves (operator + offset) x = factor b, where x has a member for each shift and b only one.
pub fn solve_shifted(system: &System, solver: &Solver, shifts: &[Shift]) -> Result<Report> {
    let lightest =
        (0..shifts.len()).min_by(|&a, &b| shifts[a].offset.total_cmp(&shifts[b].offset)).expect("a batch is not empty");
    let default_target =
        shifts.iter().map(|shift| shift.target).find(|target| *target != Target::NONE).unwrap_or(Target::NONE);
    require!(default_target != Target::NONE, "no shift has a tolerance to stop at");
    let target_of = |shift: &Shift| if shift.target == Target::NONE { default_target } else { shift.target };

    // The shifts get the residual as a difference of directions, which half precision cannot hold.
    let precision = solver.inner.max(Precision::Single).min(solver.outer);
    let follower = |(number, shift): (usize, &Shift)| Follower {
        excess: shift.offset - shifts[lightest].offset,
        target: target_of(shift),
        zeta: 1.0,
        memory: 0.0,
        following: number != lightest,
    };
    system.x.zero()?;
    let mut followers = Followers {
        x: system.x,
        carried: Workspace::of(system.x).zeros(precision)?,
        carried_scale: None,
        shifts: shifts.iter().enumerate().map(follower).collect(),
        scalars: Scalars::new(system.x.context(), 1 + 2 * (DIRECTIONS + 1), shifts.len())?,
        update: None,
    };
    let mut report = solve_members(system, shifts, lightest..lightest + 1, |system, _| {
        driver::solve_from(
            precision,
            system,
            solver,
            &[target_of(&shifts[lightest])],
            Some(&mut |block| followers.follow(block)),
        )
    })?;
    drop(followers);

    let mut outcomes = vec![report.outcomes[0]; shifts.len()];
    for others in [0..lightest, lightest + 1..shifts.len()] {
        for first in others.clone().step_by(REFINED_TOGETHER) {
            let members = first..others.end.min(first + REFINED_TOGETHER);
            let solver = Solver {
                use_guess: true,
                max_iterations: solver.max_iterations.saturating_sub(report.iterations),
                ..*solver
            };
            let refined = solve_members(system, shifts, members.clone(), |system, targets| {
                driver::solve(system, &solver, targets)
            })?;
            outcomes[members].copy_from_slice(&refined.outcomes);
            report = report.adding(&refined, Vec::new());
        }
    }
    Ok(Report { outcomes, ..report })
}
