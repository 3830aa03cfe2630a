//! The outer precision's part in a solve: true residuals, and adding corrections to the solution.

use super::inner::Inner;
use super::{Equations, LinearOperator, Method, Solver};
use crate::program::{Program, Scalars, Slot, Table, Vector};
use crate::{Result, Spinor};

/// operator x = factor b
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub operator: &'a dyn LinearOperator,
    pub x: &'a Spinor,
    pub b: &'a Spinor,
    pub factor: f64,
}

impl Solver {
    /// The equations that are iterated, with CGNR and CGNE as CG on theirs.
    pub(super) fn iterated_equations(&self) -> Equations {
        match (self.equations, self.method) {
            (Equations::Direct, Method::CgNr) => Equations::NormalOperator,
            (Equations::Direct, Method::CgNe) => Equations::NormalError,
            (equations, _) => equations,
        }
    }
}

/// One member's true residuals.
#[derive(Clone, Copy, Default)]
pub(super) struct Measurement {
    /// |r|^2 of the equations that are iterated.
    pub iterated: f64,
    /// |r|^2 and the heavy-quark residual of those that the target is for.
    pub judged: f64,
    pub heavy_quark: f64,
    /// |r|^2 of the system itself.
    pub plain: f64,
}

pub(super) struct Residuals {
    scalars: Scalars,
    /// The scale of the inner residual, then the sums.
    slots: [Slot; 5],
    judges_normal: bool,
    sites: f64,
    at_zero: Program,
    at_solution: Program,
    correct: Program,
}

impl Residuals {
    pub fn new(System { operator, x, b, factor }: &System, solver: &Solver, inner: &Inner) -> Result<Self> {
        let (workspace, equations) = (inner.workspace, solver.iterated_equations());
        let (scalars, slots @ [scale, iterated, judged, ratios, plain_norm2]) =
            Scalars::with_slots(x.context(), x.shape().batch)?;
        let judges_normal = solver.equations == Equations::NormalOperator;
        let measure = |plain: Vector, solution: Option<Vector>| {
            let of_equations =
                |equations| if equations == Equations::NormalOperator { operator.apply(plain, true) } else { plain };
            let judge = |r: Vector| {
                r.norm2().write(judged);
                solution.inspect(|&solution| r.ratio_sum(solution).write(ratios));
            };
            if judges_normal {
                plain.norm2().write(plain_norm2);
            }
            let r_judged = of_equations(solver.equations);
            judge(r_judged);
            let r = if equations == solver.equations { r_judged } else { of_equations(equations) };
            r.norm2().write(iterated);
            r.times(r.trace.real(scale)).store(&inner.r);
        };
        let at_solution = workspace.compile(solver.outer, |t| {
            let product = operator.apply(t.load(x), false);
            measure(t.load(b).times(*factor).minus(1.0, product), Some(t.load(x)));
        })?;
        let at_zero = workspace.compile(solver.outer, |t| measure(t.load(b).times(*factor), None))?;
        let correct = workspace.compile(solver.outer, |t| {
            t.only_where(scale);
            let e = t.load(&inner.correction);
            let e = if equations == Equations::NormalError { operator.apply(e, true) } else { e };
            t.load(x).plus(t.real(scale), e).store(x);
        })?;
        let sites = (x.shape().member_sites() * x.context().grid().ranks()) as f64;
        Ok(Self {
            scalars,
            slots,
            judges_normal,
            sites,
            at_zero: at_zero.announced(),
            at_solution: at_solution.announced(),
            correct: correct.announced(),
        })
    }

    fn run(&self, program: &Program, scales: &[f64]) -> Result<()> {
        let mut table = self.scalars.zeros();
        scales.iter().enumerate().for_each(|(member, &scale)| table[(self.slots[0], member)] = scale);
        self.scalars.upload(&table)?;
        program.run()
    }

    /// Takes the residuals of x, or of zero, and leaves them times `scales` in the inner field.
    pub fn measure(&self, at_zero: bool, scales: &[f64]) -> Result<Vec<Measurement>> {
        self.run(if at_zero { &self.at_zero } else { &self.at_solution }, scales)?;
        let (table, [_, iterated, judged, ratios, plain]): (Table, _) = (self.scalars.download()?, self.slots);
        let of = |member| Measurement {
            iterated: table[(iterated, member)],
            judged: table[(judged, member)],
            heavy_quark: if at_zero { 1.0 } else { (table[(ratios, member)] / self.sites).sqrt() },
            plain: table[(if self.judges_normal { plain } else { judged }, member)],
        };
        Ok((0..scales.len()).map(of).collect())
    }

    /// Adds each member's correction to x with its weight. A weight of zero leaves it out altogether.
    pub fn correct(&self, weights: &[f64]) -> Result<()> {
        self.run(&self.correct, weights)
    }
}
