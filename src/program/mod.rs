//! Turns formulas on fields into as few kernels as their data flow allows.
//!
//! A formula is written on the [`Vector`]s and [`Scalar`]s of a [`Trace`]. It becomes passes, each
//! with at most one hop and all the site-local work around it, and between them steps, which fold
//! sums and do the scalar arithmetic. So a solver's updates ride in the operator's own kernels.

mod algebra;
mod halo;
mod launch_shape;
mod pass;
mod scalars;
mod schedule;
mod stencil;
mod step;
mod trace;
mod workspace;

pub use algebra::{Scalar, Vector};
pub use pass::CLOVER_FLOPS;
pub use scalars::{Scalars, Slot, Table};
pub use stencil::{Stencil, StencilKind};
pub use trace::Trace;
pub use workspace::Workspace;

use crate::backend::{Command, Recording};
use crate::field::{Buffer, Exchange};
use crate::{Context, Result};
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

enum Stage {
    Commands(Vec<Command>),
    Recorded(Box<dyn Recording>),
    /// The host's part in a halo exchange.
    Transfer(Exchange),
    /// Sums these doubles of the buffer over the ranks.
    GlobalSum(Arc<Buffer>, Range<usize>),
}

/// A compiled formula, bound to its fields.
pub struct Program {
    context: Context,
    stages: Vec<Stage>,
    /// The owners of the memory that the stages address.
    kept: Vec<Box<dyn Any>>,
    /// Of one run, for one batch member on one rank.
    pub flops: f64,
}

impl Program {
    fn new(context: &Context) -> Self {
        Self { context: context.clone(), stages: Vec::new(), kept: Vec::new(), flops: 0.0 }
    }

    fn push(&mut self, stage: Stage) {
        match (self.stages.last_mut(), stage) {
            (Some(Stage::Commands(commands)), Stage::Commands(more)) => commands.extend(more),
            (_, stage) => self.stages.push(stage),
        }
    }

    fn keep(&mut self, owner: impl Any) {
        self.kept.push(Box::new(owner));
    }

    /// This program, and then `next`.
    pub fn then(mut self, next: Self) -> Self {
        next.stages.into_iter().for_each(|stage| self.push(stage));
        self.kept.extend(next.kept);
        self.flops += next.flops;
        self
    }

    /// Has its kernels compiled along with the next one that is needed.
    pub fn announced(self) -> Self {
        for stage in &self.stages {
            if let Stage::Commands(commands) = stage {
                self.context.backend().announce(commands);
            }
        }
        self
    }

    /// Makes it one graph, unless the host has a part in it. A thread of the caller's that waits for
    /// the device spoils the recording; the commands then stay, and report any other fault when run.
    pub fn record(&mut self) {
        if let [Stage::Commands(commands)] = &self.stages[..]
            && let Ok(recording) = self.context.backend().record(commands)
        {
            self.stages = vec![Stage::Recorded(recording)];
        }
    }

    pub fn run(&self) -> Result<()> {
        let context = &self.context;
        self.stages.iter().try_for_each(|stage| match stage {
            Stage::Commands(commands) => context.submit(commands),
            Stage::Recorded(recording) => recording.replay(),
            Stage::Transfer(exchange) => {
                exchange.transfer(context, &|| context.worker().into_iter().for_each(|work| work()))
            }
            Stage::GlobalSum(buffer, range) => {
                let mut values = buffer.read::<f64>(range.end)?;
                context.grid().sum(&mut values[range.clone()])?;
                buffer.write(&values)
            }
        })
    }
}
