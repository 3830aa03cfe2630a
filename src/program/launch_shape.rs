//! How a pass is spread over threads. These are rules, so nothing is tuned at run time.

use crate::kernel::parameters::*;
use crate::kernel::{Blocks, Sweep, largest_divisor};
use crate::{Context, Shape, Slices, Spins};

/// Enough to fill a GPU twice over.
const MANY_WARPS: usize = 4096;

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

        // Blocks that must fit a multiprocessor at once: as many as leave the kernel its registers.
        let light = spec.hop.links[0].precision == HALF && spec.region != REGION_BOUNDARY;
        let resident = match (four_spins, width) {
            _ if double || !has_hop => 2,
            (true, 1) => 4,
            (true, _) => 3,
            (false, 1) if light => 8,
            (false, 1) => 4,
            (false, _) => 2,
        };
        // The warps of a block run in step and share their instruction fetches, which limit the longest kernels.
        let solves = spec.instructions.iter().any(|op| op.code == PASS_CLOVER && op.flags & SOLVE != 0);
        let long = light && four_spins && !double && (solves || width > 1);
        let blocks = if long && sweep.warps() >= MANY_WARPS {
            Blocks { warps: 8, resident: 2 }
        } else {
            Blocks { warps: 4, resident }
        };
        Self { warps: sweep.warps(), blocks }
    }
}
