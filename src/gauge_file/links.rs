//! Links in host memory: their number types, SU(3) structure and plaquette.

use crate::error::require;
use crate::{Array, Context, Gauge, Lattice, LinkLayout, LinkStorage, Result};
use num_complex::Complex64;
use rayon::prelude::*;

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

/// The coordinates of the site at a lexicographic position, x fastest.
pub(super) fn coordinates(lattice: Lattice, mut position: usize) -> [usize; 4] {
    lattice.extents().map(|extent| {
        let coordinate = position % extent;
        position /= extent;
        coordinate
    })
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

fn rows(link: &mut [f64; LINK_REALS]) -> &mut [[Complex64; 3]; 3] {
    bytemuck::cast_mut(link)
}

/// Sets the third row to the conjugate cross product of the first two.
pub(super) fn complete_third_row(link: &mut [f64; LINK_REALS]) {
    let [a, b, c] = rows(link);
    *c = [(1, 2), (2, 0), (0, 1)].map(|(j, k)| (a[j] * b[k] - a[k] * b[j]).conj());
}

/// Makes an SU(3) matrix from the first two rows of `link`, by Gram-Schmidt.
pub fn project_to_su3(link: &mut [f64; LINK_REALS]) {
    let normalized = |row: [Complex64; 3]| {
        let scale = row.iter().map(Complex64::norm_sqr).sum::<f64>().sqrt().recip();
        row.map(|z| z * scale)
    };
    let [a, b, _] = rows(link);
    *a = normalized(*a);
    let overlap: Complex64 = (0..3).map(|i| a[i].conj() * b[i]).sum();
    *b = normalized(std::array::from_fn(|i| b[i] - overlap * a[i]));
    complete_third_row(link);
}

/// Removes the rounding errors that single-precision storage leaves in SU(3) links.
///
/// Returns false and changes nothing if an element would move by more than 1e-4: such links
/// (fat, scaled or with signs in them) were not meant to be in SU(3).
pub fn reunitarize(links: &mut [f64]) -> bool {
    let links = links.as_chunks_mut().0;
    let near = links.par_iter().all(|link| {
        let mut projected = *link;
        project_to_su3(&mut projected);
        link.iter().zip(projected).all(|(old, new)| (old - new).abs() < 1e-4)
    });
    if near {
        links.par_iter_mut().for_each(project_to_su3);
    }
    near
}

/// The mean, spatial and temporal plaquette of links in host memory; 1 on unit links.
///
/// The links are loaded two time slices at a time, so little memory is needed beside them.
pub fn plaquette<T: LinkReal>(context: &Context, lattice: Lattice, links: &[T]) -> Result<[f64; 3]> {
    require_length(lattice, links)?;
    let measure = |lattice, links: &[f64]| {
        Gauge::load(context, lattice, &LinkLayout::Milc(Array::of(links)), LinkStorage::EXACT)?.plaquette()
    };
    if context.grid().dims()[3] > 1 {
        // The slice after a rank's last one belongs to its neighbour.
        return measure(lattice, &links.iter().map(|&x| x.into()).collect::<Vec<f64>>());
    }

    let [x, y, z, slices] = lattice.extents();
    let pair = Lattice::new([x, y, z, 2])?;
    let block = x * y * z / 2 * SITE_REALS;
    let mut slab = vec![0.0; 4 * block];
    let (mut spatial, mut temporal) = (0.0, 0.0);
    for t in 0..slices {
        slab.par_chunks_mut(block).enumerate().for_each(|(i, to)| {
            let (parity, step) = ((i / 2 + t) % 2, i % 2);
            let from = &links[(parity * slices + (t + step) % slices) * block..];
            // The second slice's time links stay zero, which drops the plaquettes that wrap around.
            let kept = SITE_REALS - step * LINK_REALS;
            for (to, from) in to.chunks_mut(SITE_REALS).zip(from.chunks(SITE_REALS)) {
                to.iter_mut().zip(&from[..kept]).for_each(|(to, &from)| *to = from.into());
            }
        });
        let [_, space, time] = measure(pair, &slab)?;
        spatial += space / slices as f64;
        temporal += 2.0 * time / slices as f64;
    }
    Ok([(spatial + temporal) / 2.0, spatial, temporal])
}
