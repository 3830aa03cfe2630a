//! The fermion actions, and what each supplies.

use super::{LocalTerm, check_finite};
use crate::error::{Result, require};
use crate::program::StencilKind;
use crate::{Clover, Gauge, Shape, Slices, Spins};

/// A fermion action and its parameters.
#[derive(Clone)]
#[expect(missing_docs, reason = "each variant's formula names its members")]
pub enum Action {
    /// 1 - kappa D
    Wilson { kappa: f64 },
    /// clover - kappa D
    Clover { kappa: f64, clover: Clover },
    /// 1 + 2i kappa mu gamma5 tau3 - 2 kappa epsilon tau1 - kappa D. On one flavour, epsilon is 0.
    TwistedMass { kappa: f64, mu: f64, epsilon: f64 },
    /// clover + 2i kappa mu gamma5 - kappa D
    TwistedClover { kappa: f64, mu: f64, clover: Clover },
    /// 1 - kappa D in five dimensions, with kappa = 1 / (2 (5 + m5)) and -mass across the walls.
    DomainWall { m5: f64, mass: f64 },
    /// 2 mass - D, with three-link terms if there are `long` links.
    Staggered { mass: f64, long: Option<Gauge> },
    /// 1 - kappa D, where D sums the covariant neighbours in all directions but `skip`.
    Laplace { kappa: f64, skip: Option<usize> },
}

impl Action {
    pub(super) fn check(&self) -> Result<()> {
        match *self {
            Self::DomainWall { m5, mass } => {
                check_finite(&[("m5", m5), ("mass", mass), ("1 / (5 + m5)", 1.0 / (5.0 + m5))])?
            }
            Self::Staggered { mass, .. } => check_finite(&[("mass", mass)])?,
            Self::TwistedClover { mu, .. } => check_finite(&[("mu", mu)])?,
            Self::Laplace { skip: Some(skip), .. } => {
                require!(skip < 4, "there is no direction {skip} for the Laplacian to leave out")
            }
            _ => {}
        }
        check_finite(&[("kappa", self.kappa())])?;
        self.local_term().check()
    }

    pub(super) fn is_staggered(&self) -> bool {
        matches!(self, Self::Staggered { .. })
    }

    /// The kappa of M = A - kappa D.
    pub(super) fn kappa(&self) -> f64 {
        match *self {
            Self::Wilson { kappa }
            | Self::Clover { kappa, .. }
            | Self::TwistedMass { kappa, .. }
            | Self::TwistedClover { kappa, .. }
            | Self::Laplace { kappa, .. } => kappa,
            Self::DomainWall { m5, .. } => 0.5 / (5.0 + m5),
            Self::Staggered { .. } => 1.0,
        }
    }

    pub(super) fn local_term(&self) -> LocalTerm {
        match self.clone() {
            Self::Wilson { .. } | Self::DomainWall { .. } | Self::Laplace { .. } => LocalTerm::Scalar(1.0),
            Self::Clover { clover, .. } => LocalTerm::Clover { clover, twist: 0.0 },
            Self::TwistedMass { kappa, mu, epsilon } => LocalTerm::Twist { kappa, mu, epsilon },
            Self::TwistedClover { kappa, mu, clover } => LocalTerm::Clover { clover, twist: 2.0 * kappa * mu },
            Self::Staggered { mass, .. } => LocalTerm::Scalar(2.0 * mass),
        }
    }

    pub(super) fn stencil(&self) -> (StencilKind, Option<Gauge>) {
        match *self {
            Self::DomainWall { mass, .. } => (StencilKind::DomainWall { mass }, None),
            Self::Staggered { ref long, .. } => (StencilKind::Staggered, long.clone()),
            Self::Laplace { skip, .. } => (StencilKind::Laplace { skip }, None),
            _ => (StencilKind::Wilson, None),
        }
    }

    /// Checks that it acts on fields with these spins and slices.
    pub(super) fn check_shape(&self, Shape { spins, slices, .. }: Shape) -> Result<()> {
        let wanted = match self {
            Self::Staggered { .. } => Spins::One,
            Self::Laplace { .. } => spins,
            _ => Spins::Four,
        };
        require!(
            spins == wanted,
            "the action needs a spin count of {}, and the field has {}",
            wanted as usize,
            spins as usize
        );
        match (self, slices) {
            (Self::DomainWall { .. }, _) => require!(
                matches!(slices, Slices::Fifth(_)),
                "domain-wall fermions need a field with a fifth dimension Ls"
            ),
            (Self::TwistedMass { .. }, Slices::Doublet) | (_, Slices::One) => {}
            (_, Slices::Doublet) => {
                require!(false, "the field is a flavour doublet, which only twisted mass without a clover term takes")
            }
            (_, Slices::Fifth(_)) => {
                require!(false, "the field has a fifth dimension Ls, which only domain-wall fermions take")
            }
        }
        Ok(())
    }
}
