//! Where each number of a field lies in a caller's array, as explicit index formulas.
//!
//! Every function returns the whole array. Places that a layout does not use hold [`UNUSED`].

use super::dense::Square;
use super::field::{Field, Space};
use super::gamma::rotation_to;
use super::geometry::Geometry;
use super::links::Links;
use quda::{SpinorLayout, SpinorOrder};

pub const UNUSED: f64 = 7.0;

/// Reals before the links in a MILC site record, and in the whole record.
pub const RECORD_OFFSET: usize = 6;
pub const RECORD_SIZE: usize = 90;
/// The factor by which CPS and TIFR arrays exceed the links.
pub const LINK_FACTOR: f64 = 1.75;

#[derive(Clone, Copy, Debug)]
pub enum LinkOrder {
    Qdp,
    QdpJit,
    Milc,
    MilcSite,
    Cps,
    Bqcd,
    Tifr,
}

impl LinkOrder {
    pub const ALL: [Self; 7] = [Self::Qdp, Self::QdpJit, Self::Milc, Self::MilcSite, Self::Cps, Self::Bqcd, Self::Tifr];
}

/// Orders with an array per direction come as four equal parts.
pub fn links(links: &Links, order: LinkOrder) -> Vec<f64> {
    let geometry = links.geometry;
    let ([nx, ny, nz, nt], half) = (geometry.0, geometry.volume() / 2);
    let padded = (nx / 2 + 2) * (ny + 2) * (nz + 2) * (nt + 2);
    let (length, factor) = match order {
        LinkOrder::MilcSite => (2 * half * RECORD_SIZE, 1.0),
        LinkOrder::Bqcd => (2 * padded * 72, 1.0),
        LinkOrder::Cps | LinkOrder::Tifr => (2 * half * 72, LINK_FACTOR),
        _ => (2 * half * 72, 1.0),
    };
    let mut array = vec![UNUSED; length];
    for site in 0..2 * half {
        let (p, i) = (geometry.parity(site), site / 2);
        for n in 0..72 {
            let (mu, row, column, z) = (n / 18, n / 6 % 3, n / 2 % 3, n % 2);
            let (by_rows, by_columns) = (6 * row + 2 * column + z, 6 * column + 2 * row + z);
            let place = match order {
                LinkOrder::Qdp => ((mu * 2 + p) * half + i) * 18 + by_rows,
                LinkOrder::QdpJit => ((((mu * 2 + z) * 3 + row) * 3 + column) * 2 + p) * half + i,
                LinkOrder::Milc => ((p * half + i) * 4 + mu) * 18 + by_rows,
                LinkOrder::MilcSite => (p * half + i) * RECORD_SIZE + RECORD_OFFSET + mu * 18 + by_rows,
                LinkOrder::Cps => ((p * half + i) * 4 + mu) * 18 + by_columns,
                LinkOrder::Bqcd => ((mu * 2 + p) * padded + i) * 18 + by_columns,
                LinkOrder::Tifr => ((mu * 2 + p) * half + i) * 18 + by_columns,
            };
            let entry = links.at(site, mu)[(row, column)];
            array[place] = factor * [entry.re, entry.im][z];
        }
    }
    array
}

#[derive(Clone, Copy, Debug)]
pub enum CloverOrder {
    Packed,
    QdpJit,
    Bqcd,
}

impl CloverOrder {
    pub const ALL: [Self; 3] = [Self::Packed, Self::QdpJit, Self::Bqcd];
}

/// Row, column and real or imaginary part of the 36 numbers of a packed block.
fn packed_entries() -> impl Iterator<Item = (usize, usize, usize)> {
    let lower = (0..6).flat_map(|column| (column + 1..6).map(move |row| (row, column)));
    let parts = lower.flat_map(|(row, column)| [(row, column, 0), (row, column, 1)]);
    (0..6).map(|row| (row, row, 0)).chain(parts)
}

/// Where BQCD keeps each of the 36 packed numbers.
const BQCD_PLACES: [usize; 36] = [
    21, 32, 33, 0, 1, 20, 28, 29, 30, 31, 6, 7, 14, 15, 22, 23, 34, 35, 8, 9, 16, 17, 24, 25, 10, 11, 18, 19, 26, 27,
    2, 3, 4, 5, 12, 13,
];

/// QDP-JIT's two arrays come as one: 60 off-diagonal reals per site, then 12 diagonal ones.
pub fn clover(geometry: Geometry, term: &[Square<12>], order: CloverOrder) -> Vec<f64> {
    let half = geometry.volume() / 2;
    let mut array = vec![UNUSED; 2 * half * 72];
    for (site, a) in term.iter().enumerate() {
        let (p, i) = (geometry.parity(site), site / 2);
        for chirality in 0..2 {
            let block = ((p * half + i) * 2 + chirality) * 36;
            for (n, (row, column, z)) in packed_entries().enumerate() {
                let (place, factor) = match order {
                    CloverOrder::Packed => (block + n, 1.0),
                    CloverOrder::QdpJit => {
                        let plane = match row == column {
                            true => 30 + row,
                            false => 15 * z + row * (row - 1) / 2 + column,
                        };
                        (((plane * 2 + chirality) * 2 + p) * half + i, 1.0)
                    }
                    CloverOrder::Bqcd => {
                        let negated = z == 1 || (row / 3 != column / 3);
                        (block + BQCD_PLACES[n], if negated { -0.5 } else { 0.5 })
                    }
                };
                let entry = a[(6 * chirality + row, 6 * chirality + column)];
                array[place] = factor * [entry.re, entry.im][z];
            }
        }
    }
    array
}

/// For each real that the array holds: its index in [`Field::data`], its part and its place.
fn spinor_places(space: Space, parity: Option<usize>, order: SpinorOrder) -> Vec<[usize; 3]> {
    let (half, spins) = (space.points() / 2, space.spins);
    let mut places = Vec::new();
    for point in 0..space.points() {
        let p = match parity {
            None => space.parity(point),
            Some(kept) if kept == space.parity(point) => 0,
            Some(_) => continue,
        };
        let (i, odd_first) = (point / 2, if parity.is_some() { 0 } else { 1 - p });
        for n in 0..6 * spins {
            let (spin, color, z) = (n / 6, n / 2 % 3, n % 2);
            let place = match order {
                SpinorOrder::ColorFastest => (p * half + i) * 6 * spins + n,
                SpinorOrder::SpinFastest => (((p * half + i) * 3 + color) * spins + spin) * 2 + z,
                SpinorOrder::QdpJit => (((z * 3 + color) * spins + spin) * 2 + 1 - p) * half + i,
                SpinorOrder::Cps => (odd_first * half + i) * 6 * spins + n,
                SpinorOrder::Lexicographic => point * 6 * spins + n,
            };
            places.push([point * 3 * spins + n / 2, z, place]);
        }
    }
    places
}

pub fn spinor(field: &Field, parity: Option<usize>, layout: SpinorLayout) -> Vec<f64> {
    let space = field.space;
    let rotated = match space.spins {
        4 => field.times_spin(rotation_to(layout.basis)),
        _ => field.clone(),
    };
    let both_parities = parity.is_none() || layout.order == SpinorOrder::QdpJit;
    let mut array = vec![UNUSED; field.data.len() * if both_parities { 2 } else { 1 }];
    for [index, z, place] in spinor_places(space, parity, layout.order) {
        array[place] = [rotated.data[index].re, rotated.data[index].im][z];
    }
    array
}

/// The field that an array in the default layout holds.
pub fn read_spinor(space: Space, parity: Option<usize>, array: &[f64]) -> Field {
    let mut field = space.zero();
    for [index, z, place] in spinor_places(space, parity, SpinorOrder::ColorFastest) {
        field.data[index] += [super::ONE, super::I][z] * array[place];
    }
    field
}
