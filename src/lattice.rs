//! Extents, parity and precision.

use crate::error::{Result, require};
use crate::kernel::{self, parameters::Extents};
use std::fmt;

/// Whether the sum of a site's coordinates is even or odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Parity {
    /// x + y + z + t is even.
    #[default]
    Even,
    /// x + y + z + t is odd.
    Odd,
}

impl Parity {
    /// Even, then odd.
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    /// The parity of a site's neighbours.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// How a field stores its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    /// 16-bit fixed point, with a scale per site.
    Half,
    /// `f32`
    Single,
    /// `f64`
    Double,
}

impl Precision {
    /// The bytes of one real.
    pub fn bytes(self) -> usize {
        2 << self as usize
    }

    /// The relative spacing of the numbers.
    pub fn epsilon(self) -> f64 {
        match self {
            Self::Half => 2f64.powi(-15),
            Self::Single => f32::EPSILON.into(),
            Self::Double => f64::EPSILON,
        }
    }

    pub(crate) fn code(self) -> i32 {
        self.bytes() as i32
    }

    /// The 32-bit words that hold `reals` reals.
    pub(crate) fn words(self, reals: usize) -> usize {
        (reals * self.bytes()).div_ceil(4)
    }

    /// The words in a record of `reals` reals, which in half precision ends with its scale.
    pub(crate) fn scaled_words(self, reals: usize) -> usize {
        self.words(reals) + usize::from(self == Self::Half)
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["half", "single", "double"][*self as usize])
    }
}

/// The coordinates of point `number` of a box, in lexicographic order with x fastest.
pub(crate) fn unravel(extents: [usize; 4], mut number: usize) -> [usize; 4] {
    extents.map(|extent| {
        let coordinate = number % extent;
        number /= extent;
        coordinate
    })
}

/// The inverse of [`unravel`].
pub(crate) fn ravel(extents: [usize; 4], x: [usize; 4]) -> usize {
    (0..4).rev().fold(0, |number, mu| number * extents[mu] + x[mu])
}

/// The part of the lattice that one rank holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lattice([usize; 4]);

impl Lattice {
    /// The most sites on one rank.
    pub const MAX_VOLUME: usize = 1 << 29;

    /// The extents in x, y, z and t must be even and positive.
    pub fn new(extents: [usize; 4]) -> Result<Self> {
        for (extent, axis) in extents.iter().zip("xyzt".chars()) {
            require!(*extent > 0, "the local extent in {axis} is zero");
            require!(extent % 2 == 0, "the local extent {extent} in {axis} is odd; it must be even");
        }
        let volume = extents.iter().fold(1usize, |volume, &extent| volume.saturating_mul(extent));
        require!(
            volume <= Self::MAX_VOLUME,
            "a local lattice of {} is past the limit of {} sites; its links alone would need {} bytes",
            Self(extents),
            Self::MAX_VOLUME,
            volume.saturating_mul(72 * 8)
        );
        Ok(Self(extents))
    }

    /// The extents in x, y, z and t.
    pub fn extents(&self) -> [usize; 4] {
        self.0
    }

    /// The number of sites.
    pub fn volume(&self) -> usize {
        self.0.iter().product()
    }

    /// Half the volume.
    pub fn sites_per_parity(&self) -> usize {
        self.volume() / 2
    }

    /// The site that comes `index`th in its parity, in lexicographic order with x fastest.
    pub fn coordinates(&self, parity: Parity, index: usize) -> [usize; 4] {
        let mut x = unravel(self.0, 2 * index);
        x[0] += (x.iter().sum::<usize>() + parity as usize) % 2;
        x
    }

    /// The inverse of [`Self::coordinates`].
    pub fn locate(&self, x: [usize; 4]) -> (Parity, usize) {
        (Parity::BOTH[x.iter().sum::<usize>() % 2], ravel(self.0, x) / 2)
    }

    pub(crate) fn tiles_per_parity(&self) -> usize {
        kernel::tiles_for(self.sites_per_parity())
    }

    pub(crate) fn with_margin(&self, margin: [usize; 4]) -> Result<Self> {
        Self::new(std::array::from_fn(|mu| self.0[mu] + 2 * margin[mu]))
    }

    pub(crate) fn code(&self) -> Extents {
        Extents { size: self.0.map(|extent| extent as i32) }
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z, t] = self.0;
        f.pad(&format!("{x}x{y}x{z}x{t}"))
    }
}
