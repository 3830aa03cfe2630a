//! Spinor fields and views of them.

use super::Buffer;
use crate::backend::Command;
use crate::error::{Result, require};
use crate::kernel::{self, parameters};
use crate::{Context, Lattice, Parity, Precision};
use std::fmt;
use std::sync::Arc;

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

/// A handle to a batch of fermion fields on the back end. Clones and views share its memory.
#[derive(Clone)]
pub struct Spinor {
    buffer: Arc<Buffer>,
    context: Context,
    shape: Shape,
    precision: Precision,
    address: u64,
    member_stride: usize,
}

impl Spinor {
    /// A field of zeros.
    pub fn new(context: &Context, shape: Shape, precision: Precision) -> Result<Self> {
        let field = Self::uninitialised(context, shape, precision)?;
        field.zero()?;
        Ok(field)
    }

    pub(crate) fn uninitialised(context: &Context, shape: Shape, precision: Precision) -> Result<Self> {
        shape.check()?;
        let buffer = Buffer::new(context, shape.batch * shape.member_bytes(precision))?;
        Ok(Self::in_buffer(Arc::new(buffer), context, shape, precision))
    }

    pub(crate) fn in_buffer(buffer: Arc<Buffer>, context: &Context, shape: Shape, precision: Precision) -> Self {
        Self {
            address: buffer.address(),
            buffer,
            context: context.clone(),
            shape,
            precision,
            member_stride: shape.member_bytes(precision),
        }
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its precision.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The context that it lives in.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// A view of one member.
    ///
    /// # Panics
    /// If there is no such member.
    pub fn member(&self, index: usize) -> Self {
        self.members(index, 1)
    }

    pub(crate) fn members(&self, first: usize, count: usize) -> Self {
        assert!(first + count <= self.shape.batch, "member {} of a batch of {}", first + count - 1, self.shape.batch);
        Self {
            address: self.address + (first * self.member_stride) as u64,
            shape: self.shape.with_batch(count),
            ..self.clone()
        }
    }

    /// A view of one parity. A field of one parity is its own view.
    pub fn parity(&self, parity: Parity) -> Self {
        let shape = Shape { sites: Sites::OneParity, ..self.shape };
        let offset =
            if self.shape.sites == Sites::Both { parity as usize * shape.member_bytes(self.precision) } else { 0 };
        Self { address: self.address + offset as u64, shape, ..self.clone() }
    }

    /// A view, for reading only, of `batch` members that are all this field's first.
    pub(crate) fn repeated(&self, batch: usize) -> Self {
        Self { member_stride: 0, shape: self.shape.with_batch(batch), ..self.clone() }
    }

    pub(crate) fn zero(&self) -> Result<()> {
        let bytes = self.shape.member_bytes(self.precision);
        let (runs, bytes) =
            if bytes == self.member_stride { (1, bytes * self.shape.batch) } else { (self.shape.batch, bytes) };
        let zero = |member| Command::Zero { address: self.member(member).address, bytes };
        self.context.submit(&(0..runs).map(zero).collect::<Vec<_>>())
    }

    pub(crate) fn is_same_view(&self, other: &Self) -> bool {
        (self.address, self.shape, self.member_stride) == (other.address, other.shape, other.member_stride)
    }

    /// Whether the two may share memory.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let other_parity = |a: &Self, b: &Self| {
            let bytes = a.shape.member_bytes(a.precision);
            a.shape == b.shape && a.member_stride == 2 * bytes && a.address.abs_diff(b.address) == bytes as u64
        };
        Arc::ptr_eq(&self.buffer, &other.buffer) && !other_parity(self, other)
    }

    /// Checks that `other` has this field's context and shape.
    pub(crate) fn check_alike(&self, other: &Self) -> Result<()> {
        self.context.check_same(&other.context)?;
        require!(self.shape == other.shape, "mismatched fields: one has {} and the other {}", self.shape, other.shape);
        Ok(())
    }

    /// Checks that `other` has this field's precision too.
    pub(crate) fn check_equal(&self, other: &Self) -> Result<()> {
        self.check_alike(other)?;
        require!(
            self.precision == other.precision,
            "mismatched fields: one is in {} precision and the other in {}",
            self.precision,
            other.precision
        );
        Ok(())
    }

    pub(crate) fn code(&self) -> parameters::SpinorField {
        parameters::SpinorField { address: self.address, member_bytes: self.member_stride as u64 }
    }
}
