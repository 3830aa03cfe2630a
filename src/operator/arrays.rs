//! Operators and solves on callers' arrays, in batches that fit the free memory.

use super::{Dirac, LocalTerm, Matrix};
use crate::comms::Fold;
use crate::error::{Result, require};
use crate::solver::{Report, Shift, Solver};
use crate::{Array, Context, Precision, Shape, Sites, Spinor, SpinorLayout};
use std::ops::Range;
use std::time::Instant;

/// A larger batch saves almost no more link traffic.
const MAX_BATCH: usize = 16;

/// A caller's spinors. An input may be its own output.
#[derive(Clone, Copy)]
pub struct Arrays<'a> {
    /// The shape of each. Its batch is not read.
    pub shape: Shape,
    /// The layout of each.
    pub layout: SpinorLayout,
    /// The sources.
    pub input: &'a [Array<'a>],
    /// The results, which hold the guesses of a solve that uses them.
    pub output: &'a [Array<'a>],
    /// What multiplies the sources.
    pub source_scale: f64,
}

impl Arrays<'_> {
    /// Cuts the members into nearly equal batches, the same on all ranks.
    fn batches(&self, context: &Context, member_bytes: usize, other_bytes: usize) -> Result<Vec<Range<usize>>> {
        let count = self.input.len();
        require!(count > 0 && count == self.output.len(), "there are {count} inputs and {} outputs", self.output.len());
        let mut batches = [count.div_ceil(MAX_BATCH) as f64];
        if count > 1 {
            let fitting = context.free_bytes()?.saturating_sub(other_bytes) / member_bytes;
            batches[0] = batches[0].max(count.div_ceil(fitting.max(1)) as f64);
            context.grid().fold(&mut batches, Fold::Max)?;
        }
        let size = count.div_ceil(batches[0] as usize);
        Ok((0..count).step_by(size).map(|first| first..count.min(first + size)).collect())
    }

    fn field(&self, context: &Context, batch: usize, precision: Precision) -> Result<Spinor> {
        Spinor::uninitialised(context, self.shape.with_batch(batch), precision)
    }

    fn upload(&self, field: &Spinor, arrays: &[Array<'_>]) -> Result<()> {
        arrays.iter().enumerate().try_for_each(|(member, array)| field.upload(member, *array, self.layout))
    }

    fn sources(&self, context: &Context, members: Range<usize>, precision: Precision) -> Result<Spinor> {
        let field = self.field(context, members.len(), precision)?;
        self.upload(&field, &self.input[members])?;
        if self.source_scale != 1.0 {
            field.copy_scaled(&field, |_| self.source_scale)?;
        }
        Ok(field)
    }

    fn download(&self, field: &Spinor, members: Range<usize>) -> Result<()> {
        self.output[members]
            .iter()
            .enumerate()
            .try_for_each(|(member, array)| field.download(member, *array, self.layout))
    }

    /// A precision that loses nothing of the arrays, whose numbers may be of any size.
    fn precision_for(&self, solver: &Solver) -> Precision {
        self.input.iter().chain(self.output).map(Array::precision).fold(solver.outer, Precision::max)
    }

    /// Sets each output by `apply(out, input)` on fields in `precision`.
    pub fn map(
        &self,
        context: &Context,
        precision: Precision,
        apply: impl Fn(&Spinor, &Spinor) -> Result<()>,
    ) -> Result<()> {
        let _turn = context.take_turn();
        let staging = self.shape.member_bytes(Precision::Double);
        for members in self.batches(context, 5 * self.shape.member_bytes(precision), 2 * staging)? {
            let (out, input) =
                (self.field(context, members.len(), precision)?, self.sources(context, members.clone(), precision)?);
            apply(&out, &input)?;
            self.download(&out, members)?;
        }
        Ok(())
    }
}

impl Dirac {
    /// At most what the inverse and the cheaper copies of its fields take.
    fn bytes_of_copies(&self) -> usize {
        let clover_reals = if matches!(self.local, LocalTerm::Clover { .. }) { 2 * 72 } else { 0 };
        self.stencil.link_sets().map(|links| links.links().bytes()).sum::<usize>()
            + 8 * clover_reals * self.stencil.links.lattice().volume()
    }

    /// [`Self::solve`] on a caller's arrays.
    pub fn solve_arrays(&self, arrays: &Arrays<'_>, matrix: &Matrix, solver: &Solver) -> Result<Report> {
        let (context, precision, start) = (self.context(), arrays.precision_for(solver), Instant::now());
        let _turn = context.take_turn();
        let iterated =
            if solver.even_odd.is_some() { Shape { sites: Sites::OneParity, ..arrays.shape } } else { arrays.shape };
        let member_bytes = 4 * arrays.shape.member_bytes(precision) + solver.work_bytes(iterated);
        let mut reports = Vec::new();
        for members in arrays.batches(context, member_bytes, self.bytes_of_copies())? {
            let (x, b) = (
                arrays.field(context, members.len(), precision)?,
                arrays.sources(context, members.clone(), precision)?,
            );
            if solver.use_guess {
                arrays.upload(&x, &arrays.output[members.clone()])?;
            }
            reports.push(self.solve(&x, &b, matrix, solver)?);
            arrays.download(&x, members)?;
        }
        let report = reports.into_iter().reduce(Report::beside).expect("there is a batch");
        Ok(Report { seconds: start.elapsed().as_secs_f64(), ..report })
    }

    /// [`Self::solve_shifted`] on a caller's arrays: one input, and an output for each shift.
    pub fn solve_shifted_arrays(
        &self,
        arrays: &Arrays<'_>,
        matrix: &Matrix,
        shifts: &[Shift],
        solver: &Solver,
    ) -> Result<Report> {
        let (context, precision, start) = (self.context(), arrays.precision_for(solver), Instant::now());
        let _turn = context.take_turn();
        require!(arrays.input.len() == 1, "shifts share one source, not {}", arrays.input.len());
        let (x, b) =
            (arrays.field(context, arrays.output.len(), precision)?, arrays.sources(context, 0..1, precision)?);
        let report = self.solve_shifted(&x, &b, matrix, shifts, solver)?;
        arrays.download(&x, 0..shifts.len())?;
        Ok(Report { seconds: start.elapsed().as_secs_f64(), ..report })
    }
}
