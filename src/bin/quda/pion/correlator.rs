//! The pion correlator of a point source, and its effective mass.

use super::quark::Quark;
use crate::{Outcome, random};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};
use quda::{
    Array, Context, Dirac, Lattice, Matrix, Precision, Shape, Sites, Slices, Solver, Spinor, SpinorLayout, Spins,
};

pub struct Correlator {
    /// C(t): |S(x, t; 0)|^2, summed over space, spins and colours.
    pub values: Vec<f64>,
    /// The distance between the slices that an effective mass compares.
    pub step: usize,
    pub solves: usize,
    pub iterations: usize,
    pub seconds: f64,
    /// The largest true residual.
    pub residual: f64,
}

pub fn measure(
    context: &Context,
    lattice: Lattice,
    quark: &Quark,
    dirac: &Dirac,
    solver: &Solver,
) -> Outcome<Correlator> {
    // Staggered correlators alternate between even and odd slices.
    let (spins, solves, step) = if quark.is_staggered() { (Spins::One, 3, 2) } else { (Spins::Four, 12, 1) };
    let shape = Shape { lattice, spins, slices: Slices::One, sites: Sites::Both, batch: 1 };
    let source = Spinor::new(context, shape, Precision::Double)?;
    let solution = Spinor::new(context, shape, Precision::Double)?;
    let mut reals = random::zeros::<f64>(shape.reals())?;
    let slices = lattice.extents()[3];
    let mut result = Correlator { values: vec![0.0; slices], step, solves, iterations: 0, seconds: 0.0, residual: 0.0 };

    let style = ProgressStyle::with_template("solving {bar:36} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(solves as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    for component in (0..solves).progress_with(bar) {
        // The origin is the first even site.
        reals.fill(0.0);
        reals[2 * component] = quark.normalization();
        source.upload(0, Array::of(reals.as_slice()), SpinorLayout::default())?;
        let report = dirac.solve(&solution, &source, &Matrix::default(), solver)?;
        let outcome = &report.outcomes[0];
        if !outcome.converged {
            return Err(format!(
                "a solve stopped at the residual {:.1e} after {} iterations; raise the mass, --tolerance or --max-iterations",
                outcome.residual, report.iterations
            ).into());
        }
        result.iterations += report.iterations;
        result.seconds += report.seconds;
        result.residual = result.residual.max(outcome.residual);

        solution.download(0, Array::of_mut(reals.as_mut_slice()), SpinorLayout::default())?;
        // Each parity holds its time slices in order.
        for (i, slice) in reals.chunks(reals.len() / (2 * slices)).enumerate() {
            result.values[i % slices] += slice.iter().map(|x| x * x).sum::<f64>();
        }
    }
    Ok(result)
}

impl Correlator {
    /// The mean of C(t) and C(T - t).
    pub fn folded(&self, t: usize) -> f64 {
        let slices = self.values.len();
        (self.values[t % slices] + self.values[(slices - t % slices) % slices]) / 2.0
    }

    /// The m for which the folded correlator around `t` goes as cosh m (t - T/2), if there is one.
    pub fn effective_mass(&self, t: usize) -> Option<f64> {
        let before = self.folded(t.checked_sub(self.step)?);
        let cosh = (before + self.folded(t + self.step)) / (2.0 * self.folded(t));
        Some(cosh.acosh() / self.step as f64).filter(|mass| mass.is_finite())
    }

    /// The slices from the source to the middle of the lattice.
    pub fn times(&self) -> std::ops::RangeInclusive<usize> {
        0..=self.values.len() / 2
    }

    /// The later half of those, where excited states matter least.
    pub fn late_times(&self) -> std::ops::RangeInclusive<usize> {
        self.values.len() / 4 + 1..=self.values.len() / 2
    }

    /// The mean effective mass at late times, if each of them has one.
    pub fn mass(&self) -> Option<f64> {
        let sum: Option<f64> = self.late_times().map(|t| self.effective_mass(t)).sum();
        Some(sum? / self.late_times().count() as f64)
    }
}
