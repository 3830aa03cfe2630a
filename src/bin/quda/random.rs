//! Seeded random fields, the same for any number of threads.

use crate::Outcome;
use fastrand::Rng;
use quda::gauge_file::{LINK_REALS, LinkReal, SITE_REALS, project_to_su3};
use rayon::prelude::*;

/// `length` zeros, or an error if they do not fit in memory.
pub fn zeros<T: LinkReal>(length: usize) -> Outcome<Vec<T>> {
    bytemuck::try_zeroed_vec(length)
        .map_err(|()| format!("out of host memory: a field of {length} reals does not fit").into())
}

/// `length` reals that repeat `period`.
pub fn repeated<T: LinkReal>(period: &[T], length: usize) -> Outcome<Vec<T>> {
    let mut reals = zeros(length)?;
    (reals.par_chunks_mut(period.len())).for_each(|part| part.copy_from_slice(&period[..part.len()]));
    Ok(reals)
}

/// `length` reals, filled in blocks that each have a generator of their own.
fn filled(length: usize, seed: u64, fill: impl Fn(&mut [f64], &mut Rng) + Sync) -> Outcome<Vec<f64>> {
    let mut reals = zeros(length)?;
    let base = Rng::with_seed(seed).u64(..);
    (reals.par_chunks_mut(64 * SITE_REALS).enumerate())
        .for_each(|(i, block)| fill(block, &mut Rng::with_seed(base ^ i as u64)));
    Ok(reals)
}

fn uniform(rng: &mut Rng) -> f64 {
    f64::from(rng.i32(..)) / -f64::from(i32::MIN)
}

/// Numbers uniform in [-1, 1).
pub fn noise(length: usize, seed: u64) -> Outcome<Vec<f64>> {
    filled(length, seed, |block, rng| block.fill_with(|| uniform(rng)))
}

/// `count` links, each 1 + `roughness` x noise, projected to SU(3).
pub fn links(count: usize, roughness: f64, seed: u64) -> Outcome<Vec<f64>> {
    filled(count * LINK_REALS, seed, |block, rng| {
        for link in block.as_chunks_mut::<LINK_REALS>().0 {
            // The real parts of the diagonal are every eighth number.
            *link = std::array::from_fn(|i| f64::from(i % 8 == 0) + roughness * uniform(rng));
            project_to_su3(link);
        }
    })
}
