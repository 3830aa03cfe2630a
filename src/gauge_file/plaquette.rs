//! The plaquette of links in host memory.

use super::links::{LINK_REALS, LinkReal, SITE_REALS, require_length};
use crate::{Array, Context, Gauge, Lattice, LinkLayout, LinkStorage, Result};
use rayon::prelude::*;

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
