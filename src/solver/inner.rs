//! What all methods share in the inner precision: the residual, the correction and the stopping test.

use super::LinearOperator;
use super::{Method, bicgstab, bicgstab_l, cg, gcr};
use crate::program::{Program, Scalar, Scalars, Slot, Trace, Workspace};
use crate::{Precision, Result, Spinor};

/// The iterations that a block aims for. The host looks at the scalars between blocks.
pub(super) const BLOCK: usize = 8;

/// The slots of a cycle. The host sets them at its start.
#[derive(Clone, Copy)]
pub(super) struct Control {
    /// Whether the member is still iterating.
    pub active: Slot,
    /// |r|^2
    pub norm2: Slot,
    /// The |r|^2 at which the cycle ends.
    pub stop: Slot,
    /// Once fewer than `settled` iterations are left, it also ends at `drop` times the `peak` of |r|^2.
    pub settled: Slot,
    pub drop: Slot,
    pub peak: Slot,
    /// The iterations that the cycle may still take.
    pub left: Slot,
    /// What brings the method's vectors to this cycle's scale, or zero to start afresh.
    pub carry: Slot,
    /// The |r|^2 that the last cycle ended with, in this cycle's scale.
    pub believed: Slot,
}

/// A method, as programs. `begin` starts a cycle from the residual, and `block` iterates.
pub(super) struct Krylov {
    pub begin: Program,
    pub block: Program,
    /// Of a block.
    pub iterations: usize,
}

/// Solves operator correction = r for a few digits.
pub(super) struct Inner<'a> {
    pub workspace: &'a Workspace,
    pub operator: &'a dyn LinearOperator,
    pub precision: Precision,
    pub r: Spinor,
    pub correction: Spinor,
    pub scalars: Scalars,
    pub control: Control,
}

impl<'a> Inner<'a> {
    const CONTROL_SLOTS: usize = 9;

    pub fn new(
        workspace: &'a Workspace,
        operator: &'a dyn LinearOperator,
        precision: Precision,
        method: Method,
    ) -> Result<Self> {
        let own_slots = if let Method::Gcr(depth) = method { depth } else { cg::SLOTS };
        let scalars = Scalars::new(&workspace.context, Self::CONTROL_SLOTS + own_slots, workspace.shape.batch)?;
        let [active, norm2, stop, settled, drop, peak, left, carry, believed] =
            std::array::from_fn(|number| scalars.slot(number));
        let field = |precision| Spinor::uninitialised(&workspace.context, workspace.shape, precision);
        let (r, correction) = (field(precision)?, field(precision.max(Precision::Single))?);
        Ok(Self {
            workspace,
            operator,
            precision,
            r,
            correction,
            scalars,
            control: Control { active, norm2, stop, settled, drop, peak, left, carry, believed },
        })
    }

    /// The method's programs, and for CG what a multi-shift solve reads of it.
    pub fn krylov(&self, method: Method) -> Result<(Krylov, Option<cg::Directions>)> {
        let alone = |krylov| (krylov, None);
        match method {
            Method::Cg | Method::CgNr | Method::CgNe => {
                cg::new(self).map(|(krylov, directions)| (krylov, Some(directions)))
            }
            Method::BiCgStab => bicgstab::new(self).map(alone),
            Method::BiCgStabL(l) => bicgstab_l::new(self, l).map(alone),
            Method::Mr { omega } => gcr::minimal_residual(self, omega).map(alone),
            Method::Gcr(depth) => gcr::new(self, depth).map(alone),
        }
    }

    /// One of the method's own slots.
    pub fn slot(&self, number: usize) -> Slot {
        self.scalars.slot(Self::CONTROL_SLOTS + number)
    }

    pub fn vectors(&self, count: usize) -> Result<Vec<Spinor>> {
        (0..count).map(|_| self.workspace.zeros(self.precision)).collect()
    }

    /// A program for the members that are active.
    pub fn compile(&self, formula: impl FnOnce(&Trace)) -> Result<Program> {
        let program = self.workspace.compile(self.precision, |t| {
            t.only_where(self.control.active);
            formula(t);
        });
        program.map(Program::announced)
    }

    /// The programs of `count` steps, one after the other.
    pub fn sequence(&self, count: usize, formula: impl Fn(&Trace, usize)) -> Result<Program> {
        let first = self.compile(|t| formula(t, 0))?;
        (1..count).try_fold(first, |program, step| Ok(program.then(self.compile(|t| formula(t, step))?)))
    }

    /// Ends a step of `iterations` iterations that left |r|^2 = `norm2`. A member stops at its
    /// bound, on a NaN, or if `healthy` is zero.
    pub fn conclude<'t>(&self, t: &'t Trace, iterations: usize, norm2: Scalar<'t>, healthy: Scalar<'t>) {
        let Control { active, stop, settled, drop, peak, left, .. } = self.control;
        let (highest, remaining) = (t.real(peak).max(norm2), t.real(left) - iterations as f64);
        let bound = t.real(stop).max(highest * t.real(drop) * t.real(settled).exceeds(remaining));
        highest.write(peak);
        norm2.write(self.control.norm2);
        bound.write(stop);
        remaining.write(left);
        (norm2.exceeds(bound) * remaining.exceeds(t.constant(0.0)) * healthy).write(active);
    }
}

/// 1 unless `value` is zero or NaN.
pub(super) fn is_nonzero<'t>(t: &'t Trace, value: Scalar<'t>) -> Scalar<'t> {
    (value * value.conj()).exceeds(t.constant(0.0))
}
