//! Fermion fields on the whole lattice. A field of one parity is zero on the other.

use super::dense::Square;
use super::geometry::Geometry;
use super::{C, ONE, ZERO, noise};

/// What indices a field has.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub geometry: Geometry,
    /// Flavours, or the extent of the fifth dimension.
    pub slices: usize,
    pub spins: usize,
    /// Whether the slice counts towards a site's parity.
    pub five_dimensional: bool,
}

impl Space {
    pub fn four_spins(extents: [usize; 4]) -> Self {
        Self { geometry: Geometry(extents), slices: 1, spins: 4, five_dimensional: false }
    }

    /// Points are numbered slice * volume + site.
    pub fn points(self) -> usize {
        self.slices * self.geometry.volume()
    }

    pub fn per_point(self) -> usize {
        3 * self.spins
    }

    pub fn parity(self, point: usize) -> usize {
        let volume = self.geometry.volume();
        let slice = if self.five_dimensional { point / volume } else { 0 };
        (self.geometry.parity(point % volume) + slice) % 2
    }

    pub fn zero(self) -> Field {
        Field { space: self, data: vec![ZERO; self.points() * self.per_point()] }
    }

    pub fn random(self, seed: u64) -> Field {
        Field { space: self, data: noise(seed, self.points() * self.per_point()) }
    }

    pub fn point_source(self, point: usize) -> Field {
        let mut field = self.zero();
        field.at_mut(point)[0] = ONE;
        field
    }
}

/// Indexed by point, spin and colour, colour fastest.
#[derive(Clone, Debug)]
pub struct Field {
    pub space: Space,
    pub data: Vec<C>,
}

impl Field {
    pub fn at(&self, point: usize) -> &[C] {
        let n = self.space.per_point();
        &self.data[point * n..][..n]
    }

    pub fn at_mut(&mut self, point: usize) -> &mut [C] {
        let n = self.space.per_point();
        &mut self.data[point * n..][..n]
    }

    /// This field, zeroed off `parity` if there is one.
    pub fn only(&self, parity: Option<usize>) -> Self {
        let mut out = self.clone();
        for point in 0..self.space.points() {
            if parity.is_some_and(|kept| kept != self.space.parity(point)) {
                out.at_mut(point).fill(ZERO);
            }
        }
        out
    }

    pub fn scaled(&self, factor: impl Into<C>) -> Self {
        self.space.zero().plus(factor, self)
    }

    /// self + factor other
    pub fn plus(&self, factor: impl Into<C>, other: &Self) -> Self {
        let factor = factor.into();
        let data = self.data.iter().zip(&other.data).map(|(a, b)| a + factor * b).collect();
        Self { space: self.space, data }
    }

    /// self^dag other
    pub fn dot(&self, other: &Self) -> C {
        self.data.iter().zip(&other.data).map(|(a, b)| a.conj() * b).sum()
    }

    pub fn norm2(&self) -> f64 {
        self.dot(self).re
    }

    pub fn norm(&self) -> f64 {
        self.norm2().sqrt()
    }

    /// |self - expected| / |expected|
    pub fn distance(&self, expected: &Self) -> f64 {
        self.plus(-1.0, expected).norm() / expected.norm()
    }

    pub fn times_spin(&self, matrix: Square<4>) -> Self {
        let mut out = self.space.zero();
        for point in 0..self.space.points() {
            add_spin_product(out.at_mut(point), &matrix, self.at(point));
        }
        out
    }

    /// Multiplies by one colour matrix per site.
    pub fn times_color(&self, matrices: &[Square<3>]) -> Self {
        let product = |point| color_product(&matrices[point % matrices.len()], self.at(point));
        Self { space: self.space, data: (0..self.space.points()).flat_map(product).collect() }
    }
}

pub fn color_product(matrix: &Square<3>, spinor: &[C]) -> Vec<C> {
    spinor.chunks(3).flat_map(|colors| matrix.times(colors)).collect()
}

/// out += matrix spinor. On one spin, only the matrix's first entry counts.
pub fn add_spin_product(out: &mut [C], matrix: &Square<4>, spinor: &[C]) {
    for (i, sum) in out.iter_mut().enumerate() {
        for spin in 0..spinor.len() / 3 {
            *sum += matrix[(i / 3, spin)] * spinor[3 * spin + i % 3];
        }
    }
}
