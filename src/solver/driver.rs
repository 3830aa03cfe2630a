//! The cycles of a solve, and the choice of their precision.

use super::cg::Directions;
use super::inner::{Inner, Krylov};
use super::progress::{Progress, Reach, unit_scale};
use super::residual::{Measurement, Residuals, System};
use super::{Adjoint, Equations, LinearOperator, Normal, Report, Solver, Target};
use crate::error::{Error, Result, require};
use crate::program::{Table, Workspace};
use crate::{Precision, Verbosity, log};

/// The |r|^2 that an inner residual may start a cycle with, far from the ends of single precision.
const INNER_NORMS: std::ops::Range<f64> = 1e-8..1e16;

/// One block of CG iterations on a batch of one.
pub(super) struct Block<'a> {
    pub directions: &'a Directions,
    pub table: &'a Table,
    pub iterations: usize,
    /// The residual's, and what multiplies it in the inner fields.
    pub norm2: f64,
    pub scale: f64,
    pub progress: &'a Progress,
}

pub(super) type Observer<'a> = &'a mut dyn FnMut(&Block) -> Result<()>;

fn reach(precision: Precision, outer: Precision) -> Reach {
    match precision {
        Precision::Half => Reach { short: 2e-3, long: 0.2 },
        Precision::Single if outer == Precision::Double => Reach { short: 5e-6, long: 1e-3 },
        Precision::Single => Reach { short: 5e-6, long: 1e-4 },
        Precision::Double => Reach { short: 1e-14, long: 1e-14 },
    }
}

/// The precision to start in. On a GPU, mixed-precision CG loses almost nothing in half precision.
fn first_precision(system: &System, solver: &Solver) -> Precision {
    let lowered = solver.inner < solver.outer && solver.is_cg() && system.x.context().is_gpu();
    if lowered { Precision::Half } else { solver.inner }
}

struct Run<'a, 'o> {
    system: &'a System<'a>,
    solver: &'a Solver,
    targets: &'a [Target],
    members: Vec<Progress>,
    flops: f64,
    observer: Option<Observer<'o>>,
}

impl Run<'_, '_> {
    /// Takes the true residuals, again if one of them comes out far from the scale that it was given.
    fn measure(&self, residuals: &Residuals, at_zero: bool, scales: &mut [f64]) -> Result<Vec<Measurement>> {
        let measured = residuals.measure(at_zero, scales)?;
        if let Some(member) = measured.iter().position(|now| !(now.iterated + now.judged).is_finite()) {
            return Err(Error::Numerical(format!(
                "the residual of solution {member} is NaN or infinite: the guess holds a NaN, or the operator overflows"
            )));
        }
        if measured
            .iter()
            .zip(&*scales)
            .all(|(now, scale)| now.iterated == 0.0 || INNER_NORMS.contains(&(now.iterated * scale * scale)))
        {
            return Ok(measured);
        }
        scales.iter_mut().zip(&measured).for_each(|(scale, now)| *scale = unit_scale(now.iterated));
        residuals.measure(at_zero, scales)
    }

    fn measure_solution(&mut self, residuals: &Residuals) -> Result<()> {
        let mut scales: Vec<_> = self.members.iter().map(|member| member.scale).collect();
        let measured = self.measure(residuals, false, &mut scales)?;
        for ((member, now), scale) in self.members.iter_mut().zip(measured).zip(scales) {
            (member.now, member.scale) = (now, scale);
        }
        Ok(())
    }

    fn start(&mut self, residuals: &Residuals) -> Result<()> {
        let mut scales = vec![1.0; self.targets.len()];
        let at_zero = self.measure(residuals, true, &mut scales)?;
        self.members = self
            .targets
            .iter()
            .zip(at_zero)
            .zip(scales)
            .map(|((target, now), scale)| Progress::new(*target, now, scale))
            .collect();
        if !self.solver.use_guess {
            return self.system.x.zero();
        }
        for (number, _) in self.members.iter().enumerate().filter(|(_, member)| member.source == 0.0) {
            self.system.x.member(number).zero()?;
        }
        self.measure_solution(residuals)
    }

    fn running(&self) -> Vec<usize> {
        (0..self.members.len()).filter(|&number| self.members[number].is_running(self.solver.max_iterations)).collect()
    }

    /// Iterates until every running member has reached its bound, and returns the weights of their corrections.
    fn cycle(&mut self, inner: &Inner, krylov: &Krylov, directions: Option<&Directions>) -> Result<Vec<f64>> {
        let (running, control, mut table) = (self.running(), inner.control, inner.scalars.download()?);
        let reach = reach(inner.precision, self.solver.outer);
        for &number in &running {
            self.members[number].begin(&mut table, control, number, reach, self.solver.max_iterations);
        }
        inner.scalars.upload(&table)?;
        inner.correction.zero()?;
        krylov.begin.run()?;
        while running.iter().any(|&number| table[(control.active, number)] != 0.0) {
            krylov.block.run()?;
            let before = std::mem::replace(&mut table, inner.scalars.download()?);
            let iterations = |number| before[(control.left, number)] - table[(control.left, number)];
            self.flops += running.iter().map(|&number| iterations(number)).sum::<f64>() * krylov.block.flops
                / krylov.iterations as f64;
            if let Some((observer, directions)) = self.observer.as_mut().zip(directions) {
                let (progress, iterations) = (&self.members[0], iterations(0) as usize);
                let (scale, norm2) = (progress.scale, table[(control.norm2, 0)] / progress.scale.powi(2));
                observer(&Block { directions, table: &table, iterations, norm2, scale, progress })?;
            }
        }
        let mut weights = vec![0.0; self.members.len()];
        running.into_iter().for_each(|number| weights[number] = self.members[number].end(&table, control, number));
        Ok(weights)
    }

    /// Runs cycles in one precision. True if the solve has ended, and false if it needs more precision.
    fn run_in(&mut self, inner: &Inner) -> Result<bool> {
        let (solver, residuals) = (self.solver, Residuals::new(self.system, self.solver, inner)?);
        // Made now, a method's kernels are compiled along with the residual's. A guess may not need them.
        let mut method = if solver.use_guess { None } else { Some(inner.krylov(solver.method)?) };
        if self.members.is_empty() { self.start(&residuals) } else { self.measure_solution(&residuals) }?;
        while let running @ [_, ..] = &self.running()[..] {
            let (krylov, directions) = match &mut method {
                Some(method) => method,
                none => none.insert(inner.krylov(solver.method)?),
            };
            krylov.block.record();
            let weights = self.cycle(inner, krylov, directions.as_ref())?;
            residuals.correct(&weights)?;
            self.measure_solution(&residuals)?;
            for &number in running {
                let member = &mut self.members[number];
                member.judge(solver.is_cg());
                if solver.verbosity >= Verbosity::Verbose {
                    let (outcome, iterations, precision) = (member.outcome(), member.iterations, inner.precision);
                    let (residual, iterated) = (outcome.residual, outcome.iterated_residual);
                    log::line(&format!(
                        "{:?}: solution {number}, {iterations} iterations in {precision} precision, residual {residual:.3e} (iterated {iterated:.3e})",
                        solver.method
                    ));
                }
            }
            if self.running().iter().any(|&number| self.members[number].is_stuck()) && inner.precision != solver.outer {
                return Ok(false);
            }
            for &number in running {
                let member = &mut self.members[number];
                if weights[number] == 0.0 {
                    return Err(Error::Numerical(format!(
                        "{:?} diverged or met a NaN on solution {number}, in {} precision",
                        solver.method, solver.outer
                    )));
                }
                member.given_up = member.is_stuck() && member.rounding_dominates;
            }
        }
        Ok(true)
    }
}

/// Solves for each member of the batch, to its own target.
pub fn solve(system: &System, solver: &Solver, targets: &[Target]) -> Result<Report> {
    solve_from(first_precision(system, solver), system, solver, targets, None)
}

pub(super) fn solve_from(
    mut precision: Precision,
    system: &System,
    solver: &Solver,
    targets: &[Target],
    observer: Option<Observer>,
) -> Result<Report> {
    let adjoint = Adjoint(system.operator);
    let (normal, reversed_normal) = (Normal(system.operator), Normal(&adjoint));
    let operator: &dyn LinearOperator = match solver.iterated_equations() {
        Equations::Direct => system.operator,
        Equations::NormalOperator => &normal,
        Equations::NormalError => &reversed_normal,
    };
    require!(
        !solver.is_cg() || operator.is_hermitian(),
        "CG needs a Hermitian matrix, and this one is not: solve the normal equations, or choose another method"
    );
    let workspace = Workspace::of(system.x);
    let mut run = Run { system, solver, targets, members: Vec::new(), flops: 0.0, observer };
    while !run.run_in(&Inner::new(&workspace, operator, precision, solver.method)?)? {
        precision = if precision == Precision::Half { Precision::Single.min(solver.outer) } else { solver.outer };
        run.members.iter_mut().for_each(Progress::start_afresh);
    }
    Ok(Report {
        iterations: run.members.iter().map(|member| member.iterations).max().unwrap_or(0),
        seconds: 0.0,
        flops: run.flops * workspace.context.grid().ranks() as f64,
        inner: precision,
        outcomes: run.members.iter().map(Progress::outcome).collect(),
    })
}
