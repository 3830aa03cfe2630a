//! Links in host memory: their number types and their order.

use crate::error::require;
use crate::{Lattice, Result};

/// Reals in one 3x3 complex matrix.
pub const LINK_REALS: usize = 18;
/// Reals in the four links of a site.
pub const SITE_REALS: usize = 4 * LINK_REALS;

/// A number type that links are held in: `f32` or `f64`.
pub trait LinkReal: crate::Real + Into<f64> + Send + Sync {
    /// The nearest number of this type.
    fn rounded(x: f64) -> Self;
}

impl LinkReal for f32 {
    fn rounded(x: f64) -> Self {
        x as f32
    }
}

impl LinkReal for f64 {
    fn rounded(x: f64) -> Self {
        x
    }
}

/// Fills `reals` from as many 32- or 64-bit numbers.
pub(super) fn decode(bytes: &[u8], big_endian: bool, reals: &mut [f64]) {
    if bytes.len() == 8 * reals.len() {
        for (real, &b) in reals.iter_mut().zip(bytes.as_chunks().0) {
            *real = if big_endian { f64::from_be_bytes(b) } else { f64::from_le_bytes(b) };
        }
    } else {
        for (real, word) in reals.iter_mut().zip(super::checksum::words(bytes, big_endian)) {
            *real = f32::from_bits(word).into();
        }
    }
}

/// Where a site's links lie in memory.
pub(super) fn site_range(lattice: Lattice, site: [usize; 4]) -> std::ops::Range<usize> {
    let (parity, index) = lattice.locate(site);
    let start = (parity as usize * lattice.sites_per_parity() + index) * SITE_REALS;
    start..start + SITE_REALS
}

pub(super) fn require_length<T>(lattice: Lattice, links: &[T]) -> Result<()> {
    let needed = lattice.volume() * SITE_REALS;
    require!(
        links.len() == needed,
        "the links of a {lattice} lattice are {needed} reals, and the array has {}",
        links.len()
    );
    Ok(())
}

/// Re tr U / 3
pub(super) fn trace<T: LinkReal>(link: &[T]) -> f64 {
    (link[0].into() + link[8].into() + link[16].into()) / 3.0
}
