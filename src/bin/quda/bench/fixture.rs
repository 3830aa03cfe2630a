//! Random fields and operators on one lattice.

use super::suite::Fermion;
use crate::{Outcome, random};
use num_complex::Complex64;
use once_cell::sync::OnceCell;
use quda::gauge_file::{LINK_REALS, SITE_REALS};
use quda::{
    Action, Array, Clover, Context, Dirac, Gauge, Lattice, LinkLayout, LinkStorage, Phases, Precision, Shape, Spinor,
    SpinorLayout, StaggeredPhase,
};

/// Fields repeat after this many links or spinor sites: a prime, so that no shift maps them to
/// themselves. Copying fills a large field much faster than drawing numbers does.
const PERIOD: usize = 16_381;

// On links of this roughness, these give solves of a few hundred iterations.
const ROUGHNESS: f64 = 0.3;
pub const KAPPA: f64 = 0.13;
const MU: f64 = 0.02;
const MASS: f64 = 0.05;

/// Host arrays, made when first needed and shared by all threads.
pub struct Stock {
    pub lattice: Lattice,
    links: OnceCell<Vec<f64>>,
    long_links: OnceCell<Vec<f64>>,
}

impl Stock {
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, links: OnceCell::new(), long_links: OnceCell::new() }
    }

    pub fn links(&self) -> Outcome<&[f64]> {
        let make = || self.filled(&random::links(PERIOD, ROUGHNESS, 1)?);
        Ok(self.links.get_or_try_init(make)?)
    }

    /// With the Naik factor, and a U(1) phase such as smearing leaves, which takes a 13th real.
    fn long_links(&self) -> Outcome<&[f64]> {
        let make = || {
            let mut links = random::links(PERIOD, ROUGHNESS, 2)?;
            for link in links.chunks_mut(LINK_REALS) {
                let factor = Complex64::from_polar(-1.0 / 24.0, link[2]);
                (bytemuck::cast_slice_mut(link).iter_mut()).for_each(|z: &mut Complex64| *z *= factor);
            }
            self.filled(&links)
        };
        Ok(self.long_links.get_or_try_init(make)?)
    }

    fn filled(&self, period: &[f64]) -> Outcome<Vec<f64>> {
        random::repeated(period, self.lattice.volume() * SITE_REALS)
    }
}

/// One member of a random spinor field.
pub fn noise(shape: Shape, member: usize) -> Outcome<Vec<f64>> {
    random::repeated(&random::noise(24 * PERIOD, member as u64)?, shape.reals())
}

/// The links in one context. Every other field is derived from them there, which is quick.
pub struct Fixture<'a> {
    pub context: Context,
    pub stock: &'a Stock,
    reals: usize,
    links: OnceCell<Gauge>,
    long_links: OnceCell<Gauge>,
}

impl<'a> Fixture<'a> {
    pub fn new(stock: &'a Stock, reals: usize) -> Outcome<Self> {
        let (links, long_links) = Default::default();
        Ok(Self { context: crate::context()?, stock, reals, links, long_links })
    }

    pub fn storage(&self, precision: Precision) -> LinkStorage {
        LinkStorage { precision, reals: self.reals, reach: 1 }
    }

    pub fn load(&self, links: &[f64], storage: LinkStorage) -> quda::Result<Gauge> {
        let layout = LinkLayout::Milc(Array::of(links));
        Gauge::load(&self.context, self.stock.lattice, &layout, storage)
    }

    /// The links in double precision.
    pub fn links(&self) -> Outcome<&Gauge> {
        (self.links).get_or_try_init(|| Ok(self.load(self.stock.links()?, self.storage(Precision::Double))?))
    }

    fn long_links(&self, precision: Precision) -> Outcome<Gauge> {
        let reals = (self.reals + 1).min(LINK_REALS);
        let storage = |precision| LinkStorage { precision, reals, reach: 3 };
        let load = || Outcome::Ok(self.load(self.stock.long_links()?, storage(Precision::Double))?);
        Ok(self.long_links.get_or_try_init(load)?.converted(storage(precision))?)
    }

    pub fn dirac(&self, fermion: Fermion, precision: Precision) -> Outcome<Dirac> {
        let improved = fermion == Fermion::ImprovedStaggered;
        let mut storage = self.storage(precision);
        if improved {
            storage.reals = LINK_REALS;
        }
        let phased = |links: Gauge| {
            if !fermion.is_staggered() {
                return Ok(links);
            }
            links.with_phases(Phases { staggered: Some(StaggeredPhase::Milc), antiperiodic_time: true })
        };
        let clover = || Outcome::Ok(Clover::compute(self.links()?, KAPPA, precision)?);
        let (kappa, mu, mass) = (KAPPA, MU, MASS);
        let action = match fermion {
            Fermion::Wilson => Action::Wilson { kappa },
            Fermion::Clover => Action::Clover { kappa, clover: clover()? },
            Fermion::TwistedMass => Action::TwistedMass { kappa, mu, epsilon: 0.0 },
            Fermion::Doublet => Action::TwistedMass { kappa, mu, epsilon: mu / 2.0 },
            Fermion::TwistedClover => Action::TwistedClover { kappa, mu, clover: clover()? },
            Fermion::DomainWall { .. } => Action::DomainWall { m5: -1.8, mass },
            Fermion::Laplace { dimensions, .. } => Action::Laplace { kappa, skip: (dimensions == 3).then_some(3) },
            Fermion::Staggered => Action::Staggered { mass, long: None },
            Fermion::ImprovedStaggered => Action::Staggered { mass, long: Some(phased(self.long_links(precision)?)?) },
        };
        Ok(Dirac::new(&phased(self.links()?.converted(storage)?)?, action)?)
    }

    pub fn spinor(&self, shape: Shape, precision: Precision) -> Outcome<Spinor> {
        let spinor = Spinor::new(&self.context, shape, precision)?;
        for member in 0..shape.batch {
            spinor.upload(member, Array::of(&noise(shape, member)?), SpinorLayout::default())?;
        }
        Ok(spinor)
    }
}
