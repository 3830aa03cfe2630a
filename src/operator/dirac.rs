//! An action on a gauge field.

use super::{Action, LocalTerm};
use crate::error::{Result, require};
use crate::program::Stencil;
use crate::{Context, Gauge, Precision, Spinor};

/// A Dirac operator. It is cheap to make: whatever it needs is kept with its fields.
#[derive(Clone)]
pub struct Dirac {
    action: Action,
    pub(super) stencil: Stencil,
    pub(super) local: LocalTerm,
}

impl Dirac {
    /// The operator of `action` on `gauge`, which for improved staggered fermions holds the fat links.
    pub fn new(gauge: &Gauge, action: Action) -> Result<Self> {
        action.check()?;
        let ((kind, long), local) = (action.stencil(), action.local_term());
        let companion = match (&long, &local) {
            (Some(long), _) => {
                require!(long.reach() == 3, "the long links were loaded as links that span one site");
                Some(("long links are", long.context(), long.lattice()))
            }
            (_, LocalTerm::Clover { clover, .. }) => Some(("clover term is", clover.context(), clover.lattice())),
            _ => None,
        };
        if let Some((name, context, lattice)) = companion {
            gauge.context().check_same(context)?;
            require!(
                lattice == gauge.lattice(),
                "the {name} on the lattice {lattice}, and the links on {}",
                gauge.lattice()
            );
        }
        Ok(Self { action, stencil: Stencil { kind, links: gauge.clone(), long, communicate: [true; 4] }, local })
    }

    /// The same operator without the terms that cross between ranks in the directions that are off.
    pub fn with_communication(mut self, on: [bool; 4]) -> Self {
        self.stencil.communicate = on;
        self
    }

    /// Its action.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// Its site-local term A.
    pub fn local_term(&self) -> &LocalTerm {
        &self.local
    }

    pub(super) fn context(&self) -> &Context {
        self.stencil.links.context()
    }

    pub(super) fn check_field(&self, field: &Spinor) -> Result<()> {
        let (ours, theirs) = (self.stencil.links.lattice(), field.shape().lattice);
        self.context().check_same(field.context())?;
        require!(ours == theirs, "the links are on the lattice {ours}, and the field on {theirs}");
        self.action.check_shape(field.shape())?;
        self.local.check_field(field)
    }

    /// Checks fields that it is applied to in their own precision.
    pub(super) fn check_operands(&self, out: &Spinor, input: &Spinor) -> Result<()> {
        out.check_equal(input)?;
        self.check_field(input)?;
        self.check_precision("field", input.precision())
    }

    /// Refuses more digits than the links and the local term hold.
    pub(super) fn check_precision(&self, what: &str, precision: Precision) -> Result<()> {
        for links in self.stencil.link_sets() {
            require!(
                precision <= links.precision(),
                "the {what} is in {precision} precision, but the links only in {}",
                links.precision()
            );
        }
        self.local.check_precision(what, precision)
    }
}
