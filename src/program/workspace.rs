//! Compiles traces, and owns the scratch memory that their programs share.

use super::schedule::Schedule;
use super::step::Steps;
use super::{Program, Trace, pass};
use crate::field::Buffer;
use crate::{Context, Precision, Result, Shape, Spinor};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// Nothing in scratch memory outlives a run, so all programs can use the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scratch {
    Vector(usize),
    RowsOfPass(usize),
    Parts,
    Scalars,
}

/// Where programs on fields of one shape are made.
pub struct Workspace {
    pub context: Context,
    pub shape: Shape,
    scratch: RefCell<HashMap<Scratch, Arc<Buffer>>>,
}

impl Workspace {
    /// For fields like this one.
    pub fn of(field: &Spinor) -> Self {
        Self { context: field.context().clone(), shape: field.shape(), scratch: RefCell::default() }
    }

    pub fn zeros(&self, precision: Precision) -> Result<Spinor> {
        Spinor::new(&self.context, self.shape, precision)
    }

    pub(super) fn scratch(&self, which: Scratch, bytes: usize) -> Result<Arc<Buffer>> {
        let mut scratch = self.scratch.borrow_mut();
        if let Some(buffer) = scratch.get(&which).filter(|buffer| buffer.bytes() >= bytes) {
            return Ok(buffer.clone());
        }
        let buffer = Arc::new(if which == Scratch::Scalars {
            Buffer::zeroed(&self.context, bytes)
        } else {
            Buffer::new(&self.context, bytes)
        }?);
        scratch.insert(which, buffer.clone());
        Ok(buffer)
    }

    pub(super) fn temporary(&self, number: usize, precision: Precision) -> Result<Spinor> {
        let buffer = self.scratch(Scratch::Vector(number), self.shape.batch * self.shape.member_bytes(precision))?;
        Ok(Spinor::in_buffer(buffer, &self.context, self.shape, precision))
    }

    /// `precision` is that of the vectors between passes, and at most that of links and clover terms.
    pub fn compile(&self, precision: Precision, formula: impl FnOnce(&Trace)) -> Result<Program> {
        let trace = Trace::default();
        formula(&trace);
        let (nodes, gate) = (trace.nodes.into_inner(), trace.gate.get());
        let schedule = Schedule::new(&nodes, self, precision)?;
        let mut steps = Steps::new(&nodes, self, gate)?;
        let mut passes = Vec::new();
        for number in 0..schedule.passes.len() {
            steps.compute(number, schedule.scalars_due(number));
            passes.push(pass::compile(&schedule, number, &mut steps, self, precision, gate)?);
        }
        steps.compute(passes.len(), schedule.scalars_due(passes.len()));
        let program = steps.interleave(passes)?;
        Ok(if schedule.passes.len() > 1 { program.announced() } else { program })
    }

    /// Compiles a formula, and runs it once.
    pub fn run(&self, precision: Precision, formula: impl FnOnce(&Trace)) -> Result<()> {
        let _turn = self.context.take_turn();
        self.compile(precision, formula)?.run()
    }
}
