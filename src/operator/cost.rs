//! The operations and the bytes of a hop.

use super::{Dirac, Hop, LocalInverse, LocalTerm};
use crate::program::CLOVER_FLOPS;
use crate::{Precision, Shape};

/// The least that a kernel must do.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// By the usual count, which leaves out the reconstruction of links.
    pub flops: f64,
    /// With every link, clover block and spinor moved once.
    pub bytes: f64,
}

impl Dirac {
    /// The cost of a hop on one rank, if its links and fields are all in `precision`.
    pub fn hop_cost(&self, shape: Shape, precision: Precision, hop: &Hop<'_>) -> Cost {
        let (local_flops, local_words) = match (hop.inverse, &self.local) {
            (LocalInverse::None, _) | (_, LocalTerm::Scalar(_)) => (0, 0),
            (_, LocalTerm::Twist { epsilon, .. }) => (if *epsilon == 0.0 { 72 } else { 120 }, 0),
            (_, LocalTerm::Clover { .. }) => (CLOVER_FLOPS, 2 * precision.scaled_words(36)),
        };
        let with_x = usize::from(hop.xpay.is_some());
        let flops = self.stencil.flops(shape.spins) + local_flops + with_x * 2 * shape.site_reals();
        let link_words: usize = self.stencil.link_sets().map(|links| precision.words(links.reals())).sum();
        // Each link serves both parities.
        let shared_words =
            shape.lattice.sites_per_parity() * (self.stencil.legs() * link_words + shape.sites as usize * local_words);
        let sites = shape.batch * shape.member_sites();
        let spinor_words = sites * (2 + with_x) * precision.scaled_words(shape.site_reals());
        Cost { flops: (sites * flops) as f64, bytes: (4 * (shared_words + spinor_words)) as f64 }
    }
}
