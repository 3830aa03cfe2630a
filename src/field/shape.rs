//! The shape of a spinor field, and the room that it takes.

use crate::error::{Result, require};
use crate::kernel::{self, parameters};
use crate::{Lattice, Precision};
use std::fmt;

/// The spin components at a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spins {
    /// Staggered fermions.
    One = 1,
    /// Wilson-like fermions.
    Four = 4,
}

/// The four-dimensional fields that make one fermion field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slices {
    /// One flavour.
    One,
    /// Two flavours.
    Doublet,
    /// A fifth dimension of this even length, whose coordinate counts towards a site's parity.
    Fifth(usize),
}

impl Slices {
    /// How many there are.
    pub fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Doublet => 2,
            Self::Fifth(length) => length,
        }
    }
}

/// The sites that a field covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sites {
    /// The even or the odd sites; each call says which.
    OneParity = 1,
    /// The even sites, then the odd ones.
    Both = 2,
}

/// Everything about a spinor field but its precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The local lattice.
    pub lattice: Lattice,
    /// Spin components.
    pub spins: Spins,
    /// Flavours or the fifth dimension.
    pub slices: Slices,
    /// One parity or both.
    pub sites: Sites,
    /// The number of independent fields, its members.
    pub batch: usize,
}

impl Shape {
    /// The most tiles of 32 sites in one field, over all its slices and members.
    const MAX_TILES: usize = 1 << 30;

    /// The reals of one member.
    pub fn reals(&self) -> usize {
        self.member_sites() * self.site_reals()
    }

    pub(crate) fn site_reals(&self) -> usize {
        6 * self.spins as usize
    }

    /// A vector is one parity of one slice.
    pub(crate) fn member_vectors(&self) -> usize {
        self.slices.count() * self.sites as usize
    }

    pub(crate) fn member_sites(&self) -> usize {
        self.member_vectors() * self.lattice.sites_per_parity()
    }

    pub(crate) fn vector_bytes(&self, precision: Precision) -> usize {
        kernel::array_bytes(precision.scaled_words(self.site_reals()), self.lattice.tiles_per_parity())
    }

    pub(crate) fn member_bytes(&self, precision: Precision) -> usize {
        self.member_vectors() * self.vector_bytes(precision)
    }

    pub(crate) fn with_batch(self, batch: usize) -> Self {
        Self { batch, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        require!(self.batch > 0, "a batch needs at least one member");
        if let Slices::Fifth(length) = self.slices {
            require!(length > 0 && length % 2 == 0, "Ls is {length}; it must be even and positive");
        }
        require!(
            self.spins == Spins::Four || self.slices == Slices::One,
            "a flavour doublet or a fifth dimension needs four spins, not one"
        );
        let tiles = [self.slices.count(), self.sites as usize, self.batch]
            .into_iter()
            .fold(self.lattice.tiles_per_parity(), usize::saturating_mul);
        require!(
            tiles <= Self::MAX_TILES,
            "a field of {self} is past the limit of 2^35 sites; it would need at least {} bytes",
            tiles.saturating_mul(64 * self.site_reals())
        );
        Ok(())
    }

    pub(crate) fn code(&self) -> parameters::Shape {
        parameters::Shape {
            lattice: self.lattice.code(),
            parities: self.sites as i32,
            slices: self.slices.count() as i32,
            fifth_dimension: matches!(self.slices, Slices::Fifth(_)).into(),
            doublet: (self.slices == Slices::Doublet).into(),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slices = match self.slices {
            Slices::One => "one flavour".into(),
            Slices::Doublet => "a flavour doublet".into(),
            Slices::Fifth(length) => format!("Ls = {length}"),
        };
        let sites = if self.sites == Sites::Both { "both parities" } else { "one parity" };
        write!(
            f,
            "lattice {}, spin count {}, {slices}, {sites}, batch {}",
            self.lattice, self.spins as usize, self.batch
        )
    }
}
