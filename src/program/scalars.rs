//! Numbers that stay on the back end from one program to the next.

use crate::field::Buffer;
use crate::{Context, Result};
use num_complex::Complex64;
use std::ops::{Index, IndexMut};

/// The address of one complex number for each batch member. Its [`Scalars`] outlive its programs.
#[derive(Clone, Copy)]
pub struct Slot(pub(super) u64);

/// A fixed number of slots, which start at zero.
pub struct Scalars {
    buffer: Buffer,
    slots: usize,
    members: usize,
}

impl Scalars {
    pub fn new(context: &Context, slots: usize, members: usize) -> Result<Self> {
        Ok(Self { buffer: Buffer::zeroed(context, slots * members * size_of::<Complex64>())?, slots, members })
    }

    /// New scalars, and all their slots.
    pub fn with_slots<const N: usize>(context: &Context, members: usize) -> Result<(Self, [Slot; N])> {
        let scalars = Self::new(context, N, members)?;
        let slots = std::array::from_fn(|number| scalars.slot(number));
        Ok((scalars, slots))
    }

    pub fn slot(&self, number: usize) -> Slot {
        assert!(number < self.slots);
        Slot(self.buffer.address() + (number * self.members * size_of::<Complex64>()) as u64)
    }

    pub fn zeros(&self) -> Table {
        Table { address: self.buffer.address(), values: vec![Complex64::ZERO; self.slots * self.members] }
    }

    /// Waits for the programs so far.
    pub fn download(&self) -> Result<Table> {
        Ok(Table { address: self.buffer.address(), values: self.buffer.read(self.slots * self.members)? })
    }

    pub fn upload(&self, table: &Table) -> Result<()> {
        self.buffer.write(&table.values)
    }
}

/// The host's copy of some [`Scalars`]. A slot and a member index a real part.
pub struct Table {
    address: u64,
    values: Vec<Complex64>,
}

impl Table {
    fn position(&self, (slot, member): (Slot, usize)) -> usize {
        (slot.0 - self.address) as usize / size_of::<Complex64>() + member
    }
}

impl Index<(Slot, usize)> for Table {
    type Output = f64;
    fn index(&self, at: (Slot, usize)) -> &f64 {
        &self.values[self.position(at)].re
    }
}

impl IndexMut<(Slot, usize)> for Table {
    fn index_mut(&mut self, at: (Slot, usize)) -> &mut f64 {
        let position = self.position(at);
        &mut self.values[position].re
    }
}
