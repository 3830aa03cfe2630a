//! The resident clover term, kept in step with the links and with kappa csw.
//!
//! A computed term is computed again when either changes. One that cannot be, because the caller
//! supplied it or the links are now anisotropic, belongs to the links that it is first used with.

use super::ResidentLinks;
use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, state};
use crate::{
    Array, Clover, Error, Gauge, LocalTerm, Parity, Power, Precision, Result, Shape, Sites, Slices, Spinor,
    SpinorLayout, Spins,
};

#[derive(Clone)]
pub(crate) struct ResidentClover {
    field: Clover,
    /// kappa csw when it was loaded. Zero if the caller named none.
    coefficient: f64,
    /// `clover_rho`, and the field with that added.
    shifted: Option<(f64, Clover)>,
    origin: Origin,
    /// Whether an operator has used it.
    used: bool,
}

#[derive(Clone)]
enum Origin {
    /// From the links with this serial number.
    Computed(u64),
    /// For these links, once it has been used.
    Supplied(Option<Gauge>),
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
        let field = Clover::compute(&links.gauge, coefficient, precision)?;
        Ok(Self { origin: Origin::Computed(links.serial), ..Self::supplied(field, coefficient) })
    }

    pub(super) fn supplied(field: Clover, coefficient: f64) -> Self {
        Self { field, coefficient, shifted: None, origin: Origin::Supplied(None), used: false }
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
        let rho = member::real("clover_rho", param.clover_rho)?;
        let field = match &term.shifted {
            _ if rho == 0.0 => term.field.clone(),
            Some((known, field)) if *known == rho => field.clone(),
            _ => term.shifted.insert((rho, term.field.shifted(rho)?)).1.clone(),
        };
        Self { used: true, ..term }.make_resident();
        Ok(field)
    }

    fn follow(self, links: &ResidentLinks, coefficient: f64) -> Result<Self> {
        let loaded_with = self.coefficient;
        let same_coefficient = (coefficient - loaded_with).abs() <= 4.0 * f64::EPSILON * loaded_with.abs();
        let fits = match &self.origin {
            Origin::Computed(serial) if *serial == links.serial && same_coefficient => {
                return Ok(self);
            }
            Origin::Computed(_) if links.param.anisotropy()? == 1.0 => {
                return Self::compute(links, coefficient, self.field.precision());
            }
            // An anisotropic action's term is computed on links that are rescaled for the purpose.
            Origin::Computed(_) => !self.used,
            Origin::Supplied(None) => true,
            Origin::Supplied(Some(earlier)) => same_field_strength(earlier, &links.gauge)?,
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
        Ok(Self { origin: Origin::Supplied(Some(links.gauge.clone())), ..self })
    }
}

/// Whether two sets of links give one clover term, as after a reload with other boundary phases.
///
/// Compares |A v|^2 for a constant spinor v. Unlike the plaquette, that also sees a change of gauge.
fn same_field_strength(earlier: &Gauge, now: &Gauge) -> Result<bool> {
    let lattice = now.lattice();
    if earlier.is_same(now) || earlier.lattice() != lattice {
        return Ok(earlier.is_same(now));
    }
    let shape = Shape { lattice, spins: Spins::Four, slices: Slices::One, sites: Sites::OneParity, batch: 1 };
    let constant: Vec<f32> = (1..=24u8).map(f32::from).cycle().take(shape.reals()).collect();
    let field = Spinor::new(&state::context()?, shape, Precision::Double)?;
    let probe = |gauge| -> Result<f64> {
        let clover = Clover::compute(gauge, 1.0, Precision::Double)?;
        field.upload(0, Array::of(&constant), SpinorLayout::default())?;
        LocalTerm::Clover { clover, twist: 0.0 }.apply(
            &field,
            &field,
            Parity::Even,
            Power { inverse: false, dagger: false },
        )?;
        Ok(field.norm2()?[0])
    };
    let rounding = match earlier.precision().min(now.precision()) {
        Precision::Half => 1e-4,
        Precision::Single => 1e-6,
        Precision::Double => 1e-12,
    };
    let (before, after) = (probe(earlier)?, probe(now)?);
    Ok((before - after).abs() <= rounding * before)
}
