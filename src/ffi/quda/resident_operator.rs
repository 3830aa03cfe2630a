//! The operator that a `QudaInvertParam` names, on the resident fields.

use super::{ResidentClover, ResidentLinks};
use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, state};
use crate::{Clover, Dirac, Precision, Result};

impl QudaInvertParam {
    fn check_within(&self, loaded: Precision, field: &str) -> Result<()> {
        require!(
            self.precision()? <= loaded,
            "cuda_prec = {:?}, but the {field} loaded in {loaded} precision",
            self.cuda_prec
        );
        Ok(())
    }

    /// The links of the one-step hop.
    pub(super) fn resident_links(&self) -> Result<ResidentLinks> {
        let links = state::resident_links(match self.dslash_type {
            QUDA_ASQTAD_DSLASH => QUDA_ASQTAD_FAT_LINKS,
            _ => QUDA_WILSON_LINKS,
        })?;
        member::struct_size::<Self>(self.struct_size)?;
        self.check_within(links.gauge.precision(), "links were")?;
        Ok(links)
    }

    pub(super) fn resident_clover(&self) -> Result<Clover> {
        let clover = ResidentClover::current(self)?;
        self.check_within(clover.precision(), "clover term was")?;
        Ok(clover)
    }

    /// CPS's hop is ours times the anisotropy. For spinors in any other order this is 1.
    pub(super) fn hop_scale(&self) -> Result<f64> {
        match self.dirac_order {
            QUDA_CPS_WILSON_DIRAC_ORDER => self.resident_links()?.param.anisotropy(),
            _ => Ok(1.0),
        }
    }

    pub(super) fn resident_dirac(&self) -> Result<Dirac> {
        let (links, hop_scale) = (self.resident_links()?, self.hop_scale()?);
        member::unsupported(
            "dirac_order = QUDA_CPS_WILSON_DIRAC_ORDER on anisotropic links with mass_normalization",
            self.mass_normalization,
            hop_scale != 1.0 && self.mass_normalization != QUDA_KAPPA_NORMALIZATION,
        )?;
        let long = || {
            let long = state::links(QUDA_ASQTAD_LONG_LINKS)?;
            self.check_within(long.precision(), "long links were")?;
            Ok(long)
        };
        let mut scaled = *self;
        if self.kappa != UNSET_REAL {
            scaled.kappa *= hop_scale;
        }
        Dirac::new(&links.gauge, scaled.action(|| self.resident_clover(), long)?)
    }
}
