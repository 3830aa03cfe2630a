//! Which neighbours a hop sums, and with which links.

use crate::kernel::parameters::*;
use crate::{Gauge, Spins};

#[derive(Clone, Copy, PartialEq)]
pub enum StencilKind {
    Wilson,
    /// Wilson's, and a fifth dimension whose walls are coupled by -mass.
    DomainWall {
        mass: f64,
    },
    Staggered,
    Laplace {
        skip: Option<usize>,
    },
}

#[derive(Clone)]
pub struct Stencil {
    pub kind: StencilKind,
    pub links: Gauge,
    /// Links that span three sites.
    pub long: Option<Gauge>,
    /// Where this is false, terms that cross between ranks are dropped.
    pub communicate: [bool; 4],
}

impl Stencil {
    pub fn link_sets(&self) -> impl Iterator<Item = &Gauge> {
        std::iter::once(&self.links).chain(&self.long)
    }

    /// The layers of a neighbouring rank that it reaches.
    pub(super) fn depth(&self) -> usize {
        if self.long.is_some() { 3 } else { 1 }
    }

    pub(super) fn skipped(&self) -> Option<usize> {
        match self.kind {
            StencilKind::Laplace { skip } => skip,
            _ => None,
        }
    }

    /// The links of each set that a site uses.
    pub fn legs(&self) -> usize {
        8 - 2 * usize::from(self.skipped().is_some())
    }

    /// Per site, by the usual count: 66 for a link times a colour vector, and 6 for a sum of two vectors.
    pub fn flops(&self, spins: Spins) -> usize {
        match self.kind {
            StencilKind::Wilson => 1320,
            StencilKind::DomainWall { .. } => 1320 + 96,
            _ => spins as usize * (72 * self.legs() * self.link_sets().count() - 6),
        }
    }

    /// All but the link formats and the halo.
    pub(super) fn code(&self, dagger: bool) -> (HopSpec, HopArgs) {
        let (kind, mass) = match self.kind {
            StencilKind::Wilson => (HOP_WILSON, None),
            StencilKind::DomainWall { mass } => (HOP_WILSON, Some(mass)),
            StencilKind::Staggered => (HOP_STAGGERED, None),
            StencilKind::Laplace { .. } => (HOP_LAPLACE, None),
        };
        let spec = HopSpec {
            kind,
            dagger: (dagger && kind != HOP_LAPLACE).into(),
            skipped: self.skipped().map_or(-1, |mu| mu as i32),
            fifth_dimension: mass.is_some().into(),
            link_sets: self.link_sets().count() as i32,
            ..Default::default()
        };
        (spec, HopArgs { mass: mass.unwrap_or(0.0), ..Default::default() })
    }
}
