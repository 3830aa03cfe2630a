//! How a pass is spread over threads. These are rules, so nothing is tuned at run time.

use crate::kernel::parameters::*;
use crate::kernel::{self, Blocks};
use crate::{Context, Shape, Slices, Spins};

/// Thinner slabs would lose more at their faces than they gain.
const MAX_SLABS: usize = 4;

pub(super) struct LaunchShape {
    pub warps: usize,
    pub blocks: Blocks,
}

fn largest_divisor(of: usize, at_most: usize) -> usize {
    (1..=at_most.clamp(1, of)).rev().find(|divisor| of.is_multiple_of(*divisor)).unwrap_or(1)
}

/// What is left to enumerate along one axis of a launch: a count, and the stride in warps.
struct Axis(usize, usize);

/// Lets the next digit of a warp's number run over up to `at_most` places of `axis`.
fn add_digit(spec: &mut PassSpec, axis: &mut Axis, at_most: usize) {
    let base = largest_divisor(axis.0, at_most);
    if base > 1 {
        spec.digits[spec.digit_count as usize] = Digit { base: base as i32, stride: axis.1 as i32 };
        spec.digit_count += 1;
        *axis = Axis(axis.0 / base, axis.1 * base);
    }
}

/// Numbers the warps so that those which run together share data in the caches.
fn order_warps(context: &Context, shape: Shape, groups: usize, spec: &mut PassSpec) {
    let (has_hop, tiles, parities) =
        (spec.hop.link_sets > 0, kernel::tiles_for(spec.sites as usize), shape.sites as usize);
    // Groups of vectors share links, clover blocks and repeated fields.
    let shares = has_hop || spec.clover_precision != 0 || spec.gated != 0 && shape.slices == Slices::One;
    let mut groups = Axis(groups, parities * tiles);
    add_digit(spec, &mut groups, if shares { usize::MAX } else { 1 });
    add_digit(spec, &mut Axis(parities, tiles), parities);

    // A slab of the volume goes through all of time, so that its slices stay in the second-level cache.
    let times = shape.lattice.extents()[3];
    let sliced =
        has_hop && spec.region != REGION_BOUNDARY && (spec.sites as usize).is_multiple_of(times * TILE as usize);
    let times = if sliced { times } else { 1 };
    let slice_bytes = shape.batch * shape.member_sites() / times * shape.site_reals() * spec.precision[0] as usize;
    let slabs = context.backend().gpu().map_or(1, |gpu| slice_bytes.div_ceil(gpu.cache_bytes / 8).min(MAX_SLABS));
    let mut space = Axis(tiles / times, 1);
    add_digit(spec, &mut space, if sliced { (tiles / times).div_ceil(slabs) } else { usize::MAX });
    for mut axis in [Axis(times, tiles / times), space, groups] {
        add_digit(spec, &mut axis, usize::MAX);
    }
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
        let tiles = kernel::tiles_for(spec.sites as usize);
        spec.width = width as i32;
        spec.stream_links = (groups * parities == 1).into();

        order_warps(context, shape, groups, spec);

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
        Self { warps: groups * parities * tiles, blocks: Blocks { warps: 4, resident } }
    }
}
