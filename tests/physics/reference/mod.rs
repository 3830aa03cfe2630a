//! The formulas of `docs/conventions.md`, written for reading and not for speed.
//!
//! Everything is double precision, in the DeGrand-Rossi basis, with sites in lexicographic
//! order. No arithmetic is shared with the library.

pub mod dense;
pub mod field;
pub mod gamma;
pub mod geometry;
pub mod host_order;
pub mod krylov;
pub mod links;
pub mod operator;
pub mod system;

/// A complex number.
pub type C = num_complex::Complex64;
pub const ZERO: C = C::new(0.0, 0.0);
pub const ONE: C = C::new(1.0, 0.0);
pub const I: C = C::new(0.0, 1.0);

/// Complex numbers with parts uniform in [-1, 1), fixed by the seed.
pub fn noise(seed: u64, count: usize) -> Vec<C> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut part = || 2.0 * rng.f64() - 1.0;
    (0..count).map(|_| C::new(part(), part())).collect()
}

/// (-1)^n
pub fn alternating(n: usize) -> f64 {
    if n.is_multiple_of(2) { 1.0 } else { -1.0 }
}
