//! How a pass is spread over threads. These are rules, so nothing is tuned at run time.

use crate::kernel::parameters::*;
use crate::kernel::{self, Blocks};
use crate::{Context, Shape, Slices, Spins, tune};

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

impl LaunchShape {
    /// The reals per link for a copy in lower precision: few, unless arithmetic is the limit.
    pub fn link_reals(context: &Context, shape: Shape) -> usize {
        let shared = shape.spins == Spins::Four && shape.batch * shape.slices.count() > 1;
        if context.is_gpu() && !shared { tune("REALS", 8) } else { tune("SHARED_REALS", 12) }
    }

    /// Fills in the width and the order of the warps.
    pub fn choose(context: &Context, shape: Shape, double: bool, spec: &mut PassSpec) -> Self {
        let (four_spins, has_hop) = (shape.spins == Spins::Four, spec.hop.link_sets > 0);
        let widest = match (context.is_gpu(), four_spins) {
            _ if !has_hop => 1,
            (true, true) if double => tune("WIDTH_DOUBLE", 1),
            (true, true) => tune("WIDTH", 2),
            (true, false) if spec.gated != 0 && shape.batch <= MAX_WIDTH => tune("WIDTH_GATED", 1),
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
        spec.stream_links = (groups * parities == 1 && tune("STREAM", 1) == 1).into();

        let tune =
            |name, default| if (double || !has_hop) && tune("ALL", 0) == 0 { default } else { tune(name, default) };
        spec.prefetch =
            if has_hop && context.is_gpu() && spec.region != REGION_BOUNDARY { tune("PREFETCH", 0) as i32 } else { 0 };
        // Warps that share links, clover blocks or a repeated field come together.
        add_digit(
            spec,
            &mut Axis(groups, parities * tiles),
            if has_hop || spec.clover_precision != 0 || !four_spins { groups } else { 1 },
        );
        let ordered = spec.digit_count > 0;
        add_digit(spec, &mut Axis(parities, tiles), parities);
        let [_, _, lz, lt] = shape.lattice.extents();
        let whole = |count: usize| {
            has_hop && spec.region != REGION_BOUNDARY && (spec.sites as usize).is_multiple_of(count * TILE as usize)
        };
        let (mut plane, mut z, mut t) = match (whole(lz * lt), whole(lt)) {
            (true, _) => (Axis(tiles / (lz * lt), 1), Axis(lz, tiles / (lz * lt)), Axis(lt, tiles / lt)),
            (_, true) => (Axis(1, 1), Axis(tiles / lt, 1), Axis(lt, tiles / lt)),
            _ => (Axis(tiles, 1), Axis(1, 1), Axis(1, 1)),
        };
        // A block's warps are neighbours in z and t too, and share spinors in the first-level cache.
        add_digit(spec, &mut plane, tune("BY", 1));
        add_digit(spec, &mut z, tune("BZ", 1));
        add_digit(spec, &mut t, tune("BT", 1));
        add_digit(spec, &mut plane, usize::MAX);
        // A slab of z goes through all of t, so that a time slice of it stays in the second-level cache.
        let slice_bytes = shape.batch * shape.member_sites() / lt * shape.site_reals() * spec.precision[0] as usize;
        let slabs = context.backend().gpu().map_or(1, |gpu| slice_bytes.div_ceil(gpu.cache_bytes / tune("SLAB", 8)));
        let slab = z.0.div_ceil(slabs).max(z.0 / 4);
        add_digit(spec, &mut z, slab);
        add_digit(spec, &mut t, usize::MAX);
        add_digit(spec, &mut z, usize::MAX);
        if !ordered {
            add_digit(spec, &mut Axis(groups, parities * tiles), groups);
        }

        // Warps that must fit a multiprocessor at once.
        let resident = match (has_hop, four_spins, double) {
            (false, ..) => tune("RESIDENT_LOCAL", 8),
            (true, true, true) => tune("RESIDENT_DOUBLE", 8),
            (true, true, false) if width > 1 => tune("RESIDENT_WIDE", 12),
            (true, true, false) => tune("RESIDENT", 16),
            (true, false, _) if double || width > 1 => tune("RESIDENT_ONE_WIDE", 8),
            (true, false, _) => tune("RESIDENT_ONE", 32),
        };
        // A launch too small to fill them has more registers for each warp, and loads further ahead.
        let multiprocessors = context.backend().gpu().map_or(1, |gpu| gpu.multiprocessors);
        let resident = if tune("FIT", 1) == 1 {
            resident.min((groups * parities * tiles).div_ceil(multiprocessors).next_multiple_of(4))
        } else {
            resident
        };
        let block_warps = tune("WARPS", 4);
        Self {
            warps: groups * parities * tiles,
            blocks: Blocks { warps: block_warps, resident: (resident / block_warps).max(1) },
        }
    }
}
