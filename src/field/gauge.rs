//! Gauge fields, with the cheaper copies that solvers ask for.

use super::link_survey::Survey;
use super::links::copy_links;
use super::{LinkLayout, LinkStorage, Links, Phases, Rows};
use crate::comms::Fold;
use crate::kernel::Spec;
use crate::kernel::parameters::*;
use crate::{Context, Lattice, Precision, Result};
use once_cell::sync::OnceCell;
use parking_lot::Mutex;
use std::sync::Arc;

struct Field {
    context: Context,
    storage: LinkStorage,
    /// Computed links often go straight to the caller, and need none.
    survey: OnceCell<Survey>,
    links: Arc<Links>,
    copies: Mutex<Vec<Arc<Links>>>,
}

/// A handle to links on the back end. They never change, so what is made from them cannot go stale.
#[derive(Clone)]
pub struct Gauge(Arc<Field>);

impl Gauge {
    /// Loads links that already hold their boundary signs, staggered phases and anisotropy.
    pub fn load(context: &Context, lattice: Lattice, layout: &LinkLayout<'_>, storage: LinkStorage) -> Result<Self> {
        let _turn = context.take_turn();
        storage.check(lattice)?;
        context.grid().check_blocks_alike(lattice)?;
        let theirs = layout.stage(context, lattice, false)?;
        let survey = Survey::take(context, lattice, theirs.format, theirs.end, theirs.precision)?;
        let gauge = Self::new(context, lattice, survey, storage, (theirs.format, theirs.end), Phases::default())?;
        theirs.finish(context, false)?;
        Ok(gauge)
    }

    fn new(
        context: &Context,
        lattice: Lattice,
        survey: Survey,
        storage: LinkStorage,
        from: (LinkFormat, LinkEnd),
        phases: Phases,
    ) -> Result<Self> {
        let links = Links::new(context, lattice, &survey, storage, from, phases)?;
        Ok(Self::of(context, links, storage, survey.into()))
    }

    fn of(context: &Context, links: Links, storage: LinkStorage, survey: OnceCell<Survey>) -> Self {
        let (context, links) = (context.clone(), Arc::new(links));
        Self(Arc::new(Field { context, storage, survey, links, copies: Mutex::default() }))
    }

    /// Takes over links whose local sites a kernel has written in the format of `storage`.
    pub(super) fn computed(context: &Context, links: Links, storage: LinkStorage) -> Result<Self> {
        links.fill_margin(context)?;
        Ok(Self::of(context, links, storage, OnceCell::new()))
    }

    /// All ranks must call this.
    pub(super) fn survey(&self) -> Result<&Survey> {
        let (_turn, links) = (self.context().take_turn(), self.links());
        let (format, end) = links.end();
        self.0.survey.get_or_try_init(|| Survey::take(self.context(), links.lattice, format, end, links.precision))
    }

    fn derived(&self, storage: LinkStorage, phases: Phases) -> Result<Self> {
        let _turn = self.context().take_turn();
        storage.check(self.lattice())?;
        Self::new(self.context(), self.lattice(), *self.survey()?, storage, self.links().end(), phases)
    }

    /// The same links in another precision or format.
    pub fn converted(&self, storage: LinkStorage) -> Result<Self> {
        self.derived(storage, Phases::default())
    }

    /// The links times these signs. Doing it twice undoes it.
    pub fn with_phases(&self, phases: Phases) -> Result<Self> {
        self.derived(self.0.storage, phases)
    }

    /// Writes the links to a caller's arrays.
    pub fn save(&self, layout: &LinkLayout<'_>) -> Result<()> {
        let (context, lattice) = (self.context(), self.lattice());
        let _turn = context.take_turn();
        let theirs = layout.stage(context, lattice, true)?;
        copy_links(context, lattice, self.links().end(), (theirs.format, theirs.end), Phases::default())?;
        theirs.finish(context, true)
    }

    /// The mean, spatial and temporal plaquette, each 1 on unit links.
    pub fn plaquette(&self) -> Result<[f64; 3]> {
        let (context, lattice) = (self.context(), self.lattice());
        let _turn = context.take_turn();
        let tiles = 2 * lattice.tiles_per_parity();
        let rows = Rows::new(context, 2, tiles)?;
        let order = self.links().sweep(1, 4).order(context.cache_bytes());
        let spec = PlaquetteSpec { lattice: lattice.code(), format: self.links().format(), order };
        let args = PlaquetteArgs { links: self.links().code(), rows: rows.address() };
        context.launch(spec.launch(&args, tiles).in_blocks(4, 3))?;
        let (sums, count) = (rows.fold(context, Fold::Sum)?, (9 * lattice.volume() * context.grid().ranks()) as f64);
        Ok([(sums[0] + sums[1]) / 2.0, sums[0], sums[1]].map(|sum| sum / count))
    }

    /// The context that it lives in.
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    /// The local lattice.
    pub fn lattice(&self) -> Lattice {
        self.links().lattice
    }

    /// The precision of the links.
    pub fn precision(&self) -> Precision {
        self.links().precision
    }

    /// The reals that a link is really kept in.
    pub fn reals(&self) -> usize {
        self.links().reals
    }

    /// Whether both handles are to one field.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn reach(&self) -> usize {
        self.0.storage.reach
    }

    pub(crate) fn is_isotropic(&self) -> Result<bool> {
        Ok(self.survey()?.is_isotropic())
    }

    pub(crate) fn links(&self) -> &Arc<Links> {
        &self.0.links
    }

    /// The links for a hop in `precision`: as loaded, or below that precision, a copy in about `reals` reals.
    pub(crate) fn links_for(&self, precision: Precision, reals: usize) -> Result<Arc<Links>> {
        if precision >= self.precision() {
            return Ok(self.links().clone());
        }
        let _turn = self.context().take_turn();
        let (mut copies, wanted) = (self.0.copies.lock(), (precision, self.survey()?.format(precision, reals).0));
        if let Some(copy) = copies.iter().find(|copy| (copy.precision, copy.reals) == wanted) {
            return Ok(copy.clone());
        }
        let storage = LinkStorage { precision, reals, ..self.0.storage };
        let copy = Arc::new(Links::new(
            self.context(),
            self.lattice(),
            self.survey()?,
            storage,
            self.links().end(),
            Phases::default(),
        )?);
        copies.push(copy.clone());
        Ok(copy)
    }
}
