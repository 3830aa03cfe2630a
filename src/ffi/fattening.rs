//! Link fattening for improved staggered quarks.

use std::ffi::c_void;

use super::abi::*;
use super::{guard, pointer, state};
use crate::{Gauge, Group, LinkLayout, LinkStorage, PathCoefficients, Phases, Result, StaggeredPhase};

/// The caller's arrays for each result that it wants.
pub(super) struct Outputs<'a> {
    pub(super) fat: Option<LinkLayout<'a>>,
    pub(super) long: Option<LinkLayout<'a>>,
    pub(super) unitary: Option<LinkLayout<'a>>,
    /// If set, the unitary links are in SU(3) but for these signs.
    pub(super) special_with: Option<Phases>,
}

impl Outputs<'_> {
    /// `coefficients` is null or has six entries.
    pub(super) unsafe fn write(&self, thin: &Gauge, coefficients: *const f64) -> Result<()> {
        // SAFETY: the caller's contract.
        let six = unsafe { pointer::read("path_coeff", coefficients.cast::<[f64; 6]>()) }?;
        let coefficients = PathCoefficients::from(*six);
        if self.fat.is_some() || self.unitary.is_some() {
            let fat = thin.fattened(&coefficients)?;
            if let Some(layout) = &self.unitary {
                let unitary = match self.special_with {
                    None => fat.unitarized(Group::U3)?,
                    Some(signs) => fat.with_phases(signs)?.unitarized(Group::Su3)?.with_phases(signs)?,
                };
                unitary.save(layout)?;
            }
            if let Some(layout) = &self.fat {
                fat.save(layout)?;
            }
        }
        match &self.long {
            Some(layout) => thin.long_links(coefficients.naik)?.save(layout),
            None => Ok(()),
        }
    }
}

/// Writes the fat links, the long links and the fat links' projection onto U(3), unless null.
///
/// `path_coeff` weighs the link, the Naik term, the staples of 3, 5 and 7 links and the Lepage
/// term. Paths are multiplied as `inlink` gives them, signs included. With Chroma's staggered
/// phases the projection is onto SU(3). The arithmetic is double, and no resident field is touched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn computeKSLinkQuda(
    fatlink: *mut c_void,
    longlink: *mut c_void,
    ulink: *mut c_void,
    inlink: *mut c_void,
    path_coeff: *mut f64,
    param: *mut QudaGaugeParam,
) {
    guard::call("computeKSLinkQuda", || {
        pointer::check("inlink", inlink)?;
        // SAFETY: the caller's contract.
        let param = unsafe { pointer::read("param", param) }?;
        // SAFETY: the caller's contract.
        let layout = |links| unsafe { param.layout(links) };
        let wanted = |links: *mut c_void| (!links.is_null()).then(|| layout(links)).transpose();
        let applied = param.staggered_phase_applied != 0;
        let signs = Phases {
            staggered: applied.then_some(StaggeredPhase::Chroma),
            antiperiodic_time: applied && param.t_boundary == QUDA_ANTI_PERIODIC_T,
        };
        let outputs = Outputs {
            fat: wanted(fatlink)?,
            long: wanted(longlink)?,
            unitary: wanted(ulink)?,
            special_with: (param.staggered_phase_type == QUDA_STAGGERED_PHASE_CHROMA).then_some(signs),
        };
        let (context, lattice) = (state::context()?, param.lattice()?);
        let thin = Gauge::load(&context, lattice, &layout(inlink)?, LinkStorage::EXACT)?;
        // SAFETY: the caller's contract.
        unsafe { outputs.write(&thin, path_coeff) }
    })
}
