//! Small square complex matrices.

use super::{C, ONE, ZERO, noise};
use std::ops::{Add, Index, IndexMut, Mul, Sub};

#[derive(Clone, Copy, Debug)]
pub struct Square<const N: usize>(pub [[C; N]; N]);

impl<const N: usize> Square<N> {
    pub fn from_fn(entry: impl Fn(usize, usize) -> C) -> Self {
        Self(std::array::from_fn(|i| std::array::from_fn(|j| entry(i, j))))
    }

    pub fn diagonal(entries: [C; N]) -> Self {
        Self::from_fn(|i, j| if i == j { entries[i] } else { ZERO })
    }

    pub fn identity() -> Self {
        Self::diagonal([ONE; N])
    }

    pub fn random(seed: u64) -> Self {
        let entries = noise(seed, N * N);
        Self::from_fn(|i, j| entries[i * N + j])
    }

    /// a ⊗ b, with b's index fastest.
    pub fn kronecker<const A: usize, const B: usize>(a: Square<A>, b: Square<B>) -> Self {
        assert_eq!(A * B, N);
        Self::from_fn(|i, j| a[(i / B, j / B)] * b[(i % B, j % B)])
    }

    pub fn dagger(self) -> Self {
        Self::from_fn(|i, j| self[(j, i)].conj())
    }

    pub fn trace(self) -> C {
        (0..N).map(|i| self[(i, i)]).sum()
    }

    pub fn times(&self, vector: &[C]) -> [C; N] {
        std::array::from_fn(|i| (0..N).map(|j| self[(i, j)] * vector[j]).sum())
    }

    pub fn inverse(self) -> Self {
        self.eliminate().0
    }

    /// ln |det|
    pub fn log_determinant(self) -> f64 {
        self.eliminate().1
    }

    /// Gauss-Jordan elimination with row pivoting: the inverse and ln |det|.
    fn eliminate(mut self) -> (Self, f64) {
        let (mut inverse, mut log) = (Self::identity(), 0.0);
        for k in 0..N {
            let size = |i: &usize| self[(*i, k)].norm_sqr();
            let best = (k..N).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap();
            self.0.swap(k, best);
            inverse.0.swap(k, best);
            let pivot = self[(k, k)];
            log += pivot.norm().ln();
            let (row, inverse_row) = (self.0[k].map(|z| z / pivot), inverse.0[k].map(|z| z / pivot));
            for i in 0..N {
                let factor = self[(i, k)];
                for j in 0..N {
                    self[(i, j)] -= factor * row[j];
                    inverse[(i, j)] -= factor * inverse_row[j];
                }
            }
            (self.0[k], inverse.0[k]) = (row, inverse_row);
        }
        (inverse, log)
    }
}

impl Square<3> {
    /// The SU(3) matrix whose first two rows are these, made orthonormal.
    pub fn to_su3(self) -> Self {
        let dot = |a: [C; 3], b: [C; 3]| (0..3).map(|i| a[i].conj() * b[i]).sum::<C>();
        let unit = |a: [C; 3]| a.map(|z| z / dot(a, a).re.sqrt());
        let (a, b) = (unit(self.0[0]), self.0[1]);
        let b = unit(std::array::from_fn(|i| b[i] - dot(a, b) * a[i]));
        let cross = |i: usize| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        Self([a, b, std::array::from_fn(|i| cross(i).conj())])
    }
}

impl<const N: usize> Index<(usize, usize)> for Square<N> {
    type Output = C;
    fn index(&self, (row, column): (usize, usize)) -> &C {
        &self.0[row][column]
    }
}

impl<const N: usize> IndexMut<(usize, usize)> for Square<N> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut C {
        &mut self.0[row][column]
    }
}

impl<const N: usize> Add for Square<N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_fn(|i, j| self[(i, j)] + other[(i, j)])
    }
}

impl<const N: usize> Sub for Square<N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|i, j| self[(i, j)] - other[(i, j)])
    }
}

impl<const N: usize> Mul for Square<N> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::from_fn(|i, j| (0..N).map(|k| self[(i, k)] * other[(k, j)]).sum())
    }
}

impl<const N: usize> Mul<C> for Square<N> {
    type Output = Self;
    fn mul(self, factor: C) -> Self {
        Self::from_fn(|i, j| self[(i, j)] * factor)
    }
}

impl<const N: usize> Mul<f64> for Square<N> {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self * C::from(factor)
    }
}
