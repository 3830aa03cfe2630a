//! The order of a launch's warps, so that those which run together share data in the caches.

use super::parameters::{Digit, Order, TILE};
use super::tiles_for;
use crate::Lattice;

/// Thinner slabs would lose more at their faces than they gain.
const THINNEST_SLAB: usize = 4;
/// One time slice of a slab gets one part in this many of the cache.
const CACHE_SHARE: usize = 8;

/// A launch whose warps lie in the order [group][parity][tile].
pub struct Sweep {
    pub groups: usize,
    /// Whether the groups read the same data.
    pub shared: bool,
    pub parities: usize,
    /// Of one parity.
    pub sites: usize,
    /// For a kernel that reads neighbours all over a lattice: that lattice, and the bytes of each of
    /// the `sites` that are read again.
    pub stencil: Option<(Lattice, usize)>,
}

pub fn largest_divisor(of: usize, at_most: usize) -> usize {
    (1..=at_most.clamp(1, of)).rev().find(|divisor| of.is_multiple_of(*divisor)).unwrap_or(1)
}

/// What is left to enumerate along one axis of a launch: a count, and the stride in warps.
struct Axis(usize, usize);

impl Order {
    /// Lets the next digit of a warp's number run over up to `at_most` places of `axis`.
    fn add_digit(&mut self, axis: &mut Axis, at_most: usize) {
        let base = largest_divisor(axis.0, at_most);
        if base > 1 {
            self.digits[self.digit_count as usize] = Digit { base: base as i32, stride: axis.1 as i32 };
            self.digit_count += 1;
            *axis = Axis(axis.0 / base, axis.1 * base);
        }
    }
}

impl Sweep {
    pub fn warps(&self) -> usize {
        self.groups * self.parities * tiles_for(self.sites)
    }

    /// The order for a GPU with this much second-level cache, or for the host.
    pub fn order(&self, cache_bytes: Option<usize>) -> Order {
        let (mut order, tiles) = (Order::default(), tiles_for(self.sites));
        let mut groups = Axis(self.groups, self.parities * tiles);
        order.add_digit(&mut groups, if self.shared { usize::MAX } else { 1 });
        order.add_digit(&mut Axis(self.parities, tiles), self.parities);

        // A slab of the volume goes through all of time, so that its slices stay in the cache.
        let (times, slabs) = match self.stencil.map(|(lattice, bytes)| (lattice.extents(), bytes)).zip(cache_bytes) {
            Some((([_, _, z, t], bytes), cache)) if self.sites.is_multiple_of(t * TILE as usize) => {
                (t, (self.sites / t * bytes).div_ceil(cache / CACHE_SHARE).min(z.div_ceil(THINNEST_SLAB)))
            }
            _ => (1, 1),
        };
        let mut space = Axis(tiles / times, 1);
        order.add_digit(&mut space, (tiles / times).div_ceil(slabs));
        for mut axis in [Axis(times, tiles / times), space, groups] {
            order.add_digit(&mut axis, usize::MAX);
        }
        order
    }
}
