//! How a pass is spread over threads. These are rules, so nothing is tuned at run time.

use crate::kernel::parameters::*;
use crate::kernel::{Blocks, Sweep, largest_divisor};
use crate::{Context, Shape, Slices, Spins};

/// Enough to fill a GPU twice over.
const MANY_WARPS: usize = 4096;
/// A pass that holds no more spinors than this needs no more registers than its hop.
const FEW_REGISTERS: i32 = 3;

pub(super) struct LaunchShape {
    pub warps: usize,
    pub blocks: Blocks,
}

impl LaunchShape {
    /// The reals per link for a copy in lower precision: few, unless arithmetic is the limit.
    pub fn link_reals(context: &Context, shape: Shape) -> usize {
        let shared = shape.spins == Spins::Four && shape.batch * shape.slices.count() > 1;
        if context.is_gpu() && !shared { 8 } else { 12 }
    }

    /// Fills in the width and the order of the warps.
    pub fn choose(context: &Context, shape: Shape, double: bool, spec: &mut PassSpec) -> Self {
        let (four_spins, has_hop) = (shape.spins == Spins::Four, spec.hop.link_sets > 0);
        let widest = match (context.is_gpu(), four_spins) {
            _ if !has_hop => 1,
            (true, true) if double => 1,
            (true, true) => 2,
            // In a solve, a narrow thread skips members that have converged.
            (true, false) if spec.gated != 0 && shape.batch <= MAX_WIDTH => 1,
            _ => MAX_WIDTH,
        };
        let width = match shape.slices {
            Slices::Doublet => 2,
            Slices::Fifth(length) => largest_divisor(length / 2, widest),
            Slices::One => largest_divisor(shape.batch, widest),
        };
        let (groups, parities) = (shape.batch * shape.slices.count() / width, shape.sites as usize);
        spec.width = width as i32;
        spec.stream_links = (groups * parities == 1).into();

        // Groups of vectors share links, clover blocks and repeated fields.
        let shared = has_hop || spec.clover_precision != 0 || spec.gated != 0 && shape.slices == Slices::One;
        let site_bytes = groups * width * parities * shape.site_reals() * spec.precision[0] as usize;
        let stencil = (has_hop && spec.region != REGION_BOUNDARY).then_some((shape.lattice, site_bytes));
        let sweep = Sweep { groups, shared, parities, sites: spec.sites as usize, stencil };
        spec.order = sweep.order(context.cache_bytes());

        Self { warps: sweep.warps(), blocks: blocks(spec, shape, double, sweep.warps()) }
    }
}

/// As many resident warps as leave the kernel its registers.
fn blocks(spec: &PassSpec, shape: Shape, double: bool, warps: usize) -> Blocks {
    let (four_spins, has_hop, wide) = (shape.spins == Spins::Four, spec.hop.link_sets > 0, spec.width > 1);
    let light = spec.hop.links[0].precision == HALF && spec.region != REGION_BOUNDARY;
    let solves = spec.instructions.iter().any(|op| op.code == PASS_CLOVER && op.flags & SOLVE != 0);
    let (many, lean) = (warps >= MANY_WARPS, !wide && spec.register_count <= FEW_REGISTERS);
    let (warps, resident) = match (has_hop, four_spins) {
        // Neighbouring slices of a tile find each other's spinors in the first-level cache.
        (true, _) if many && !light && spec.hop.fifth_dimension != 0 => (6, 2),
        _ if double => (4, 2),
        (false, _) if many && lean && solves && spec.clover_precision == HALF => (4, 5),
        (false, _) => (4, 2),
        // The warps of a block run in step and share their instruction fetches, which limit the longest kernels.
        (true, true) if many && light && (solves || wide) => (8, 2),
        (true, true) if wide => (4, 3),
        (true, true) if many && light && lean => (4, 5),
        (true, false) if wide => (4, 2),
        (true, false) if light => (4, 8),
        (true, _) => (4, 4),
    };
    Blocks { warps, resident }
}
