//! Rows of partial results, one from each warp of a kernel, and their folding into numbers.

use super::Buffer;
use crate::comms::Fold;
use crate::kernel::parameters::*;
use crate::kernel::{Blocks, Launch, Spec};
use crate::{Context, Result};
use bytemuck::Zeroable;
use num_complex::Complex64;

/// A launch of the step kernel for `members` batch members, with blocks sized to its rows.
pub fn step_launch(mut spec: StepSpec, args: &StepArgs, members: usize) -> Launch {
    let longest = spec.row_length.into_iter().max().unwrap_or(0) as usize;
    let warps = longest.div_ceil(8 * TILE as usize).clamp(1, if spec.row_count > 12 { 8 } else { TILE as usize });
    spec.warps = warps as i32;
    let mut launch = spec.launch(args, members * warps);
    launch.kernel.blocks = Blocks { warps, resident: 1 };
    launch
}

pub struct Rows {
    buffer: Buffer,
    count: usize,
    length: usize,
}

impl Rows {
    pub fn new(context: &Context, count: usize, length: usize) -> Result<Self> {
        Ok(Self { buffer: Buffer::new(context, 8 * count * length)?, count, length })
    }

    pub fn address(&self) -> u64 {
        self.buffer.address()
    }

    /// Each row's result over all ranks. A maximum that met a NaN is infinite.
    pub fn fold(&self, context: &Context, rule: Fold) -> Result<Vec<f64>> {
        let results = Buffer::new(context, self.count * size_of::<Complex64>())?;
        let (mut spec, mut args) = (StepSpec::zeroed(), StepArgs::zeroed());
        spec.rule = if rule == Fold::Sum { FOLD_SUM } else { FOLD_MAX };
        (spec.row_count, spec.row_length[0], args.rows[0]) = (1, self.length as i32, self.address());
        spec.instructions[0].code = STEP_TOTAL;
        spec.instructions[1].code = STEP_STORE;
        (spec.instruction_count, args.operands[0]) = (2, results.address());
        context.launch(step_launch(spec, &args, self.count))?;

        let comparable = |value: f64| if rule == Fold::Max && value.is_nan() { f64::INFINITY } else { value };
        let mut values: Vec<_> =
            results.read::<Complex64>(self.count)?.iter().map(|value| comparable(value.re)).collect();
        context.grid().fold(&mut values, rule)?;
        Ok(values)
    }
}
