//! The record of a formula: a list of nodes, each of which uses only earlier ones.

use super::{Scalar, Slot, Stencil, Vector};
use crate::{Clover, Parity, Spinor};
use std::cell::{Cell, RefCell};

pub(super) type Id = usize;

/// What multiplies a vector.
#[derive(Clone, Copy)]
pub enum Factor {
    Constant(f64),
    Scalar { id: Id, negated: bool },
}

pub(super) enum Operation {
    Load(Spinor),
    Store(Spinor),
    Hop {
        stencil: Stencil,
        parity: Parity,
        dagger: bool,
    },
    /// The term plus i `twist` gamma5, or the inverse of that.
    Clover {
        clover: Clover,
        parity: Parity,
        twist: f64,
        inverse: bool,
    },
    /// A site-local `PASS_` instruction.
    Local {
        code: i32,
        slot: i32,
        factor: Option<Factor>,
    },
    /// A `PASS_` instruction that sums over the lattice.
    Sum(i32),
    Read(Slot),
    Write(Slot),
    Constant(f64),
    /// A `STEP_` instruction.
    Arithmetic(i32),
}

pub(super) struct Node {
    pub operation: Operation,
    pub inputs: Vec<Id>,
    /// Whether the scalar that it gives, or that multiplies in it, may have an imaginary part.
    pub complex: bool,
}

impl Node {
    /// The scalar that multiplies in it.
    pub fn coefficient(&self) -> Option<Id> {
        match self.operation {
            Operation::Local { factor: Some(Factor::Scalar { id, .. }), .. } => Some(id),
            _ => None,
        }
    }

    pub fn stored_field(&self) -> Option<&Spinor> {
        match &self.operation {
            Operation::Store(field) => Some(field),
            _ => None,
        }
    }

    pub fn is_hop(&self) -> bool {
        matches!(self.operation, Operation::Hop { .. })
    }

    /// The rows of partial sums that it fills.
    pub fn rows(&self) -> usize {
        if matches!(self.operation, Operation::Sum(_)) { 1 + usize::from(self.complex) } else { 0 }
    }
}

/// A formula on fields of one shape. Loads and reads see what was there before the program ran, so
/// a loaded vector must not be used after a store to its field.
#[derive(Default)]
pub struct Trace {
    pub(super) nodes: RefCell<Vec<Node>>,
    pub(super) gate: Cell<Option<Slot>>,
}

impl Trace {
    pub(super) fn add(&self, operation: Operation, inputs: &[Id], complex: bool) -> Id {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { operation, inputs: inputs.to_vec(), complex });
        nodes.len() - 1
    }

    pub(super) fn vector(&self, operation: Operation, inputs: &[Id], complex: bool) -> Vector<'_> {
        Vector { trace: self, id: self.add(operation, inputs, complex) }
    }

    pub(super) fn scalar(&self, operation: Operation, inputs: &[Id], complex: bool) -> Scalar<'_> {
        Scalar { trace: self, id: self.add(operation, inputs, complex), complex }
    }

    pub fn load(&self, field: &Spinor) -> Vector<'_> {
        self.vector(Operation::Load(field.clone()), &[], false)
    }

    pub fn real(&self, slot: Slot) -> Scalar<'_> {
        self.scalar(Operation::Read(slot), &[], false)
    }

    pub fn complex(&self, slot: Slot) -> Scalar<'_> {
        self.scalar(Operation::Read(slot), &[], true)
    }

    pub fn constant(&self, value: f64) -> Scalar<'_> {
        self.scalar(Operation::Constant(value), &[], false)
    }

    /// Leaves alone the batch members whose number in `slot` is zero. A write to it must come last.
    pub fn only_where(&self, slot: Slot) {
        self.gate.set(Some(slot));
    }
}
