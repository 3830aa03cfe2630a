//! Loading, saving and freeing links.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer, state};
use crate::{Gauge, Result};

/// Loaded links, and what the caller declared about them.
#[derive(Clone)]
pub(crate) struct ResidentLinks {
    pub gauge: Gauge,
    pub param: QudaGaugeParam,
    /// Differs for every load.
    pub serial: u64,
}

fn make_resident(gauge: Gauge, param: QudaGaugeParam) -> Result<()> {
    static LOADS: AtomicU64 = AtomicU64::new(0);
    let slot = state::slot("type", param.r#type)?;
    let links = ResidentLinks { gauge, param, serial: LOADS.fetch_add(1, Ordering::Relaxed) };
    state::with(|session| session.links[slot] = Some(links));
    Ok(())
}

/// The resident links of this type, if `param` describes a field of their size.
fn resident_like(param: &QudaGaugeParam, kind: QudaLinkType) -> Result<ResidentLinks> {
    let links = state::resident_links(kind)?;
    param.check_describes(&links.gauge)?;
    Ok(links)
}

unsafe fn load_gauge(h_gauge: *mut c_void, param: &QudaGaugeParam) -> Result<()> {
    let context = state::context()?;
    state::slot("type", param.r#type)?;
    param.anisotropy()?;
    let gauge = if param.use_resident_gauge != 0 {
        resident_like(param, QUDA_WILSON_LINKS)?.gauge.converted(param.storage()?)?
    } else {
        // SAFETY: the pointer is the caller's.
        unsafe { param.load(&context, h_gauge) }?
    };
    make_resident(gauge, *param)
}

fn free_gauge() -> Result<()> {
    state::context()?;
    state::with(|session| session.links = Default::default());
    Ok(())
}

fn free_links(link_type: QudaLinkType) -> Result<()> {
    state::context()?;
    // No call makes two-link fields, so there is never one to free.
    if link_type != QUDA_TWOLINK_LINKS {
        let slot = state::slot("link_type", link_type)?;
        state::with(|session| session.links[slot] = None);
    }
    Ok(())
}

/// Multiplies the staggered phases into the resident gauge field, or out of it.
pub(crate) fn toggle_resident_phases(applied: bool) -> Result<()> {
    let ResidentLinks { gauge, mut param, .. } = state::resident_links(QUDA_WILSON_LINKS)?;
    let present = param.staggered_phase_applied != 0;
    require!(
        present != applied,
        "the resident links already have staggered_phase_applied = {}",
        param.staggered_phase_applied
    );
    param.staggered_phase_applied = applied.into();
    make_resident(gauge.with_phases(param.phases()?)?, param)
}

/// Copies links to the device, in place of any of the same `type`. A failure leaves the old ones.
///
/// The links must already hold their boundary signs, staggered phases and anisotropy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loadGaugeQuda(h_gauge: *mut c_void, param: *mut QudaGaugeParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("loadGaugeQuda", || unsafe { load_gauge(h_gauge, pointer::read("param", param)?) })
}

/// Copies the loaded links of this `type` to the caller.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn saveGaugeQuda(h_gauge: *mut c_void, param: *mut QudaGaugeParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("saveGaugeQuda", || unsafe {
        let param = pointer::read("param", param)?;
        resident_like(param, param.r#type)?.gauge.save(&param.layout(h_gauge)?)
    })
}

/// Frees the links of every type.
#[unsafe(no_mangle)]
pub extern "C" fn freeGaugeQuda() {
    guard::call("freeGaugeQuda", free_gauge)
}

/// Frees the links of one type.
#[unsafe(no_mangle)]
pub extern "C" fn freeUniqueGaugeQuda(link_type: QudaLinkType) {
    guard::call("freeUniqueGaugeQuda", || free_links(link_type))
}

/// Frees the `QUDA_SMEARED_LINKS`.
#[unsafe(no_mangle)]
pub extern "C" fn freeGaugeSmearedQuda() {
    guard::call("freeGaugeSmearedQuda", || free_links(QUDA_SMEARED_LINKS))
}

/// Frees the `QUDA_TWOLINK_LINKS`.
#[unsafe(no_mangle)]
pub extern "C" fn freeGaugeTwoLinkQuda() {
    guard::call("freeGaugeTwoLinkQuda", || free_links(QUDA_TWOLINK_LINKS))
}

/// Multiplies links by the staggered phases and the time boundary's sign. A second call undoes it.
///
/// The links are the resident ones if `use_resident_gauge` is set, and else those at `gauge_h`.
/// `return_result_gauge` writes the result to `gauge_h`, and `make_resident_gauge` loads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn staggeredPhaseQuda(gauge_h: *mut c_void, param: *mut QudaGaugeParam) {
    guard::call("staggeredPhaseQuda", || {
        let context = state::context()?;
        // SAFETY: the pointers are the caller's.
        let param = unsafe { pointer::read("param", param) }?;
        // SAFETY: as above.
        let result = (param.return_result_gauge != 0).then(|| unsafe { param.layout(gauge_h) }).transpose()?;
        let phased = if param.use_resident_gauge != 0 {
            let resident = resident_like(param, QUDA_WILSON_LINKS)?;
            toggle_resident_phases(resident.param.staggered_phase_applied == 0)?;
            state::links(QUDA_WILSON_LINKS)?
        } else {
            // Only signs change, so the caller's numbers are kept bit for bit.
            let mut exact = QudaGaugeParam {
                cuda_prec: param.cpu_prec,
                reconstruct: QUDA_RECONSTRUCT_NO,
                r#type: QUDA_WILSON_LINKS,
                ..*param
            };
            member::array_precision("cpu_prec", param.cpu_prec)?;
            let phases = param.phases()?;
            // SAFETY: as above.
            let phased = unsafe { exact.load(&context, gauge_h) }?.with_phases(phases)?;
            if param.make_resident_gauge != 0 {
                exact.anisotropy()?;
                exact.staggered_phase_applied = (param.staggered_phase_applied == 0).into();
                make_resident(phased.clone(), exact)?;
            }
            phased
        };
        result.map_or(Ok(()), |layout| phased.save(&layout))
    })
}
