//! The SU(3) structure of links in host memory.

use super::LINK_REALS;
use num_complex::Complex64;
use rayon::prelude::*;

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

/// Whether no element is 1e-4 or more from its projection onto SU(3). Links that are fat, scaled or
/// have signs in them are further off.
pub fn is_su3(links: &[f64]) -> bool {
    links.as_chunks().0.par_iter().all(|link| {
        let mut projected = *link;
        project_to_su3(&mut projected);
        link.iter().zip(projected).all(|(old, new)| (old - new).abs() < 1e-4)
    })
}

/// Removes the rounding errors that single-precision storage leaves in SU(3) links.
///
/// Returns false and changes nothing unless [`is_su3`] holds.
pub fn reunitarize(links: &mut [f64]) -> bool {
    let near = is_su3(links);
    if near {
        links.as_chunks_mut().0.par_iter_mut().for_each(project_to_su3);
    }
    near
}
