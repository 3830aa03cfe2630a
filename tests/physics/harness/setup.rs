//! The actions under test, and their parameters.

use super::*;
use crate::reference::dense::Square;
use crate::reference::field::Space;
use crate::reference::links::Links;
use crate::reference::operator::{Local, Operator, Stencil};
use quda::*;

pub const EXTENTS: [usize; 4] = [4, 6, 4, 4];
pub const KAPPA: f64 = 0.12;
pub const CLOVER_COEFFICIENT: f64 = 1.3 * KAPPA;
pub const MU: f64 = 0.2;
pub const EPSILON: f64 = 0.15;
pub const MASS: f64 = 0.3;
pub const M5: f64 = -1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wilson,
    Clover,
    Twisted,
    Doublet,
    TwistedClover,
    /// With its Ls.
    DomainWall(usize),
    Staggered,
    Improved,
    /// With its number of spins and the direction left out.
    Laplace(usize, Option<usize>),
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Wilson,
        Self::Clover,
        Self::Twisted,
        Self::Doublet,
        Self::TwistedClover,
        Self::DomainWall(4),
        Self::Staggered,
        Self::Improved,
        Self::Laplace(1, None),
    ];

    pub fn is_staggered(self) -> bool {
        matches!(self, Self::Staggered | Self::Improved)
    }

    pub fn space(self, extents: [usize; 4]) -> Space {
        let plain = Space::four_spins(extents);
        match self {
            Self::Doublet => Space { slices: 2, ..plain },
            Self::DomainWall(slices) => Space { slices, five_dimensional: true, ..plain },
            Self::Staggered | Self::Improved => Space { spins: 1, ..plain },
            Self::Laplace(spins, _) => Space { spins, ..plain },
            _ => plain,
        }
    }
}

/// The choices that make a [`Case`].
#[derive(Clone)]
pub struct Setup {
    pub kind: Kind,
    /// With boundary signs, but before staggered phases and smearing.
    pub links: Links,
    pub precision: Precision,
    pub reals: usize,
    pub kappa: f64,
    pub mass: f64,
    pub clover_coefficient: f64,
}

impl Setup {
    pub fn new(kind: Kind) -> Self {
        Self::on(kind, Links::random(EXTENTS, 1).antiperiodic())
    }

    pub fn on(kind: Kind, links: Links) -> Self {
        let (precision, clover_coefficient) = (Precision::Double, CLOVER_COEFFICIENT);
        Self { kind, links, precision, reals: 18, kappa: KAPPA, mass: MASS, clover_coefficient }
    }

    /// In a precision, with links in at most `reals` reals.
    pub fn stored(self, precision: Precision, reals: usize) -> Self {
        Self { precision, reals, ..self }
    }

    pub fn model(&self) -> Operator {
        let Self { kind, kappa, mass, .. } = *self;
        let phased = || self.links.staggered(StaggeredPhase::Milc);
        let (links, stencil, kappa) = match kind {
            Kind::Staggered => (phased(), Stencil::Staggered { long: None }, 0.5),
            Kind::Improved => {
                let fat = self.links.fat().staggered(StaggeredPhase::Milc);
                (fat, Stencil::Staggered { long: Some(phased().long()) }, 0.5)
            }
            Kind::DomainWall(_) => (self.links.clone(), Stencil::DomainWall { mass }, 0.5 / (5.0 + M5)),
            Kind::Laplace(_, skip) => (self.links.clone(), Stencil::Laplace { skip }, kappa),
            _ => (self.links.clone(), Stencil::Wilson, kappa),
        };
        let (twist, volume) = (2.0 * kappa * MU, links.geometry.volume());
        let local = match kind {
            Kind::Clover => Local::Sites(links.clover(self.clover_coefficient)),
            Kind::Twisted => Local::twisted(&vec![Square::identity(); volume], twist),
            Kind::Doublet => Local::doublet(kappa, MU, EPSILON),
            Kind::TwistedClover => Local::twisted(&links.clover(self.clover_coefficient), twist),
            Kind::Staggered | Kind::Improved => Local::Scalar(2.0 * mass),
            _ => Local::Scalar(1.0),
        };
        let (space, local_inverse) = (kind.space(links.geometry.0), local.inverse());
        Operator { space, links, stencil, local, local_inverse, kappa, cut: [false; 4] }
    }

    pub fn build(&self) -> Case {
        self.build_in(&context())
    }

    pub fn build_in(&self, ctx: &Context) -> Case {
        let Self { kind, precision, reals, kappa, mass, .. } = *self;
        let model = self.model();
        let gauge = load_links(ctx, &model.links, storage(precision, reals)).unwrap();
        let clover = || Clover::compute(&gauge, self.clover_coefficient, precision).unwrap();
        let load_long = |long| load_links(ctx, long, LinkStorage { precision, reals, reach: 3 });
        let action = match (kind, &model.stencil) {
            (_, Stencil::Staggered { long }) => {
                Action::Staggered { mass, long: long.as_ref().map(|long| load_long(long).unwrap()) }
            }
            (_, Stencil::DomainWall { .. }) => Action::DomainWall { m5: M5, mass },
            (_, Stencil::Laplace { skip }) => Action::Laplace { kappa, skip: *skip },
            (Kind::Clover, _) => Action::Clover { kappa, clover: clover() },
            (Kind::Twisted, _) => Action::TwistedMass { kappa, mu: MU, epsilon: 0.0 },
            (Kind::Doublet, _) => Action::TwistedMass { kappa, mu: MU, epsilon: EPSILON },
            (Kind::TwistedClover, _) => Action::TwistedClover { kappa, mu: MU, clover: clover() },
            (_, Stencil::Wilson) => Action::Wilson { kappa },
        };
        let fields = Fields { ctx: ctx.clone(), space: model.space, precision };
        Case { kind, dirac: Dirac::new(&gauge, action).unwrap(), gauge, model, fields }
    }
}

/// Heavy quarks, which keep the many solves short.
pub fn heavy(kind: Kind) -> Case {
    Setup { kappa: 0.07, mass: 0.8, ..Setup::new(kind) }.build()
}
