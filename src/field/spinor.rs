//! Spinor fields and views of them.

use super::{Buffer, Shape, Sites};
use crate::backend::Command;
use crate::error::{Result, require};
use crate::kernel::parameters;
use crate::{Context, Parity, Precision};
use std::sync::Arc;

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
