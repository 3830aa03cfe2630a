//! The resident clover term, kept in step with the links and with kappa csw.
//!
//! A computed term is computed again when either changes. One that cannot be, because the caller
//! supplied it or the links are now anisotropic, is refused once it no longer fits.

use super::{ResidentLinks, is_same_coefficient};
use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, state};
use crate::{
    Action, Array, Clover, Dirac, Error, Gauge, Matrix, Precision, Result, Shape, Sites, Slices, Spinor, SpinorLayout,
    Spins, log,
};

#[derive(Clone)]
pub(crate) struct ResidentClover {
    field: Clover,
    /// kappa csw when it was loaded. Zero if the caller named none.
    coefficient: f64,
    /// `clover_rho`, and the field with that added.
    shifted: Option<(f64, Clover)>,
    origin: Origin,
    /// Loaded with links that were declared isotropic, and not used since. An anisotropic action's
    /// term is made that way, on links that are rescaled for the purpose, and the hop's links follow.
    awaits_links: bool,
    /// The last kappa csw that was warned of.
    overridden: f64,
}

#[derive(Clone)]
enum Origin {
    /// From the links with this serial number.
    Computed(u64),
    /// For these links.
    Supplied(Gauge),
}

impl ResidentClover {
    pub(super) fn compute(links: &ResidentLinks, coefficient: f64, precision: Precision) -> Result<Self> {
        require!(
            coefficient != 0.0,
            "neither clover_coeff nor kappa and clover_csw are set, and the clover term is computed from them"
        );
        let anisotropy = links.param.anisotropy()?;
        if anisotropy != 1.0 {
            return Err(Error::Unsupported(format!("computing a clover term on links with anisotropy = {anisotropy}")));
        }
        let term = Self::supplied(links, Clover::compute_weighted(&links.gauge, coefficient, precision)?, coefficient);
        // Other links would not have the weights of rescaled ones.
        Ok(if links.gauge.is_isotropic()? { Self { origin: Origin::Computed(links.serial), ..term } } else { term })
    }

    pub(super) fn supplied(links: &ResidentLinks, field: Clover, coefficient: f64) -> Self {
        let awaits_links = matches!(links.param.anisotropy(), Ok(1.0));
        Self {
            field,
            coefficient,
            shifted: None,
            origin: Origin::Supplied(links.gauge.clone()),
            awaits_links,
            overridden: 0.0,
        }
    }

    pub(super) fn field(&self) -> &Clover {
        &self.field
    }

    pub(super) fn make_resident(self) {
        state::with(|session| session.clover = Some(self));
    }

    pub(super) fn resident() -> Result<Self> {
        state::context()?;
        let term = state::with(|session| session.clover.clone());
        term.ok_or_else(|| Error::State("no clover term is loaded: call loadCloverQuda first".into()))
    }

    /// The term that belongs to the resident links and to `param`.
    pub(super) fn current(param: &QudaInvertParam) -> Result<Clover> {
        let links = state::resident_links(QUDA_WILSON_LINKS)?;
        let mut term = Self::resident()?.follow(&links, param.clover_coefficient()?)?;
        term.warn_of_override(param.kappa_csw().unwrap_or(0.0));
        let rho = member::real("clover_rho", param.clover_rho)?;
        let field = match &term.shifted {
            _ if rho == 0.0 => term.field.clone(),
            Some((known, field)) if *known == rho => field.clone(),
            _ => term.shifted.insert((rho, term.field.shifted(rho)?)).1.clone(),
        };
        Self { awaits_links: false, ..term }.make_resident();
        Ok(field)
    }

    /// A caller who sets `clover_coeff` too, and then changes only kappa or csw, keeps the old term.
    fn warn_of_override(&mut self, kappa_csw: f64) {
        let agrees = |known| kappa_csw == 0.0 || is_same_coefficient(kappa_csw, known);
        if matches!(self.origin, Origin::Computed(_)) && !agrees(self.coefficient) && !agrees(self.overridden) {
            log::line(&format!(
                "WARNING: the clover term has clover_coeff = {}, and not kappa * clover_csw = {kappa_csw}",
                self.coefficient
            ));
            self.overridden = kappa_csw;
        }
    }

    fn follow(self, links: &ResidentLinks, coefficient: f64) -> Result<Self> {
        let loaded_with = self.coefficient;
        let same_coefficient = is_same_coefficient(coefficient, loaded_with);
        let isotropic = links.param.anisotropy()? == 1.0;
        let fits = match &self.origin {
            Origin::Computed(serial) if *serial == links.serial && same_coefficient => {
                return Ok(self);
            }
            Origin::Computed(_) if isotropic => {
                return Self::compute(links, coefficient, self.field.precision());
            }
            Origin::Computed(_) => self.awaits_links,
            Origin::Supplied(earlier) if self.awaits_links && !(isotropic && earlier.is_isotropic()?) => true,
            Origin::Supplied(earlier) => same_field_strength(earlier, &links.gauge)?,
        };
        if !fits || self.field.lattice() != links.gauge.lattice() {
            return Err(Error::State(
                "the clover term belongs to links that have been replaced: call loadCloverQuda again".into(),
            ));
        }
        if !same_coefficient && coefficient != 0.0 && loaded_with != 0.0 {
            return Err(Error::State(format!(
                "the clover term was loaded with clover_coeff (kappa * clover_csw) = {loaded_with}, which is now {coefficient}: call loadCloverQuda again"
            )));
        }
        Ok(Self { origin: Origin::Supplied(links.gauge.clone()), ..self })
    }
}

/// Whether two sets of links give one clover term, as after a reload with other boundary phases.
///
/// Compares A v for a constant spinor v. Unlike the plaquette, that also sees a change of gauge.
/// Anisotropic links have no A of their own, so their hops are compared.
fn same_field_strength(earlier: &Gauge, now: &Gauge) -> Result<bool> {
    let (lattice, precision) = (now.lattice(), earlier.precision().min(now.precision()));
    if earlier.is_same(now) || earlier.lattice() != lattice {
        return Ok(earlier.is_same(now));
    }
    let shape = Shape { lattice, spins: Spins::Four, slices: Slices::One, sites: Sites::Both, batch: 1 };
    let constant: Vec<f32> = (1..=24u8).map(f32::from).cycle().take(shape.reals()).collect();
    let probe = |gauge| -> Result<Spinor> {
        let action = if earlier.is_isotropic()? && now.is_isotropic()? {
            Action::Clover { kappa: 0.0, clover: Clover::compute(gauge, 1.0, precision)? }
        } else {
            Action::Wilson { kappa: 1.0 }
        };
        let field = Spinor::new(now.context(), shape, precision)?;
        field.upload(0, Array::of(&constant), SpinorLayout::default())?;
        Dirac::new(gauge, action)?.apply(&field, &field, &Matrix::default())?;
        Ok(field)
    };
    let (before, after) = (probe(earlier)?, probe(now)?);
    let rounding = (16.0 * precision.epsilon()).max(1e-12);
    after.subtract(&before)?;
    Ok(after.norm2()?[0] <= rounding.powi(2) * before.norm2()?[0])
}
