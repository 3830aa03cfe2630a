//! Clover terms in callers' layouts.

use super::array::{Array, Staged};
use crate::error::{Result, require};
use crate::kernel::parameters::{CallerClover, Strided};
use crate::{Context, Lattice, Precision};

/// A caller's clover term, in the DeGrand-Rossi basis. Orders are given slowest index first.
#[derive(Clone, Copy, Debug)]
pub enum CloverLayout<'a> {
    /// Parity, site, chirality, then 6 diagonal reals and the 15 complex entries below them by columns.
    Packed(Array<'a>),
    /// Two arrays, each ending with chirality, parity, site.
    QdpJit {
        /// Real or imaginary, then the 15 entries below the diagonal by rows.
        off_diagonal: Array<'a>,
        /// The 6 diagonal reals.
        diagonal: Array<'a>,
    },
    /// Parity, site, chirality, then half the packed numbers, in BQCD's order and with its signs.
    Bqcd(Array<'a>),
}

/// Where BQCD keeps each packed real.
const BQCD_POSITION: [i32; 36] = [
    21, 32, 33, 0, 1, 20, 28, 29, 30, 31, 6, 7, 14, 15, 22, 23, 34, 35, 8, 9, 16, 17, 24, 25, 10, 11, 18, 19, 26, 27,
    2, 3, 4, 5, 12, 13,
];

fn bqcd_weight(i: usize) -> f32 {
    if matches!(i, 10..16 | 18..30) || i > 6 && i % 2 == 1 { -2.0 } else { 2.0 }
}

fn qdp_jit_position(i: usize) -> i32 {
    let mut by_columns = (0..6).flat_map(|column| (column + 1..6).map(move |row| row * (row - 1) / 2 + column));
    if i < 6 { i as i32 } else { i as i32 % 2 * 15 + by_columns.nth(i / 2 - 3).expect("15 entries") }
}

impl CloverLayout<'_> {
    pub(super) fn precision(&self) -> Precision {
        match self {
            Self::Packed(array) | Self::Bqcd(array) | Self::QdpJit { diagonal: array, .. } => array.precision(),
        }
    }

    pub(super) fn stage(
        &self,
        context: &Context,
        lattice: Lattice,
        write: bool,
    ) -> Result<(CallerClover, Vec<Staged>)> {
        let (real, sites) = (self.precision().bytes() as i64, lattice.sites_per_parity() as i64);
        let stage = |array: Array<'_>, reals: usize| array.stage_first(context, 2 * reals * lattice.volume(), write);
        match *self {
            Self::Packed(array) | Self::Bqcd(array) => {
                let staged = stage(array, 36)?;
                let arrays = [Strided {
                    address: staged.address,
                    parity: 72 * sites * real,
                    site: 72 * real,
                    row: 36 * real,
                    column: real,
                    imaginary: 0,
                }; 2];
                let (position, weight) = match self {
                    Self::Bqcd(_) => (BQCD_POSITION, std::array::from_fn(bqcd_weight)),
                    _ => (std::array::from_fn(|i| i as i32), [1.0; 36]),
                };
                Ok((CallerClover { arrays, position, weight }, vec![staged]))
            }
            Self::QdpJit { off_diagonal, diagonal } => {
                require!(
                    off_diagonal.precision() == diagonal.precision(),
                    "the two arrays of a QDP-JIT clover term differ in precision"
                );
                let staged = [stage(diagonal, 6)?, stage(off_diagonal, 30)?];
                let plane = sites * real;
                let strided = |staged: &Staged| Strided {
                    address: staged.address,
                    parity: plane,
                    site: real,
                    row: 2 * plane,
                    column: 4 * plane,
                    imaginary: 0,
                };
                let arrays = staged.each_ref().map(strided);
                Ok((
                    CallerClover { arrays, position: std::array::from_fn(qdp_jit_position), weight: [1.0; 36] },
                    staged.into(),
                ))
            }
        }
    }
}
