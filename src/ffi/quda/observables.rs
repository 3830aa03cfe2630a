//! Measurements on the loaded links.

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer, state};

/// Writes the mean, the spatial and the temporal plaquette of the loaded links. Unit links give 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plaqQuda(plaq: *mut f64) {
    guard::call("plaqQuda", || {
        // SAFETY: the caller passes null or three numbers.
        *unsafe { pointer::write("plaq", plaq.cast()) }? = state::links(QUDA_WILSON_LINKS)?.plaquette()?;
        Ok(())
    })
}

/// Fills in `plaquette` if `compute_plaquette` is set. The other observables are refused by name.
///
/// As in QUDA, this measures the `QUDA_SMEARED_LINKS` if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gaugeObservablesQuda(param: *mut QudaGaugeObservableParam) {
    guard::call("gaugeObservablesQuda", || {
        let links = state::resident_links(QUDA_SMEARED_LINKS).or_else(|_| state::resident_links(QUDA_WILSON_LINKS))?;
        // SAFETY: the pointer is the caller's.
        let param = unsafe { pointer::write("param", param) }?;
        member::struct_size::<QudaGaugeObservableParam>(param.struct_size)?;
        for (name, flag) in [
            ("su_project", param.su_project),
            ("compute_polyakov_loop", param.compute_polyakov_loop),
            ("compute_gauge_loop_trace", param.compute_gauge_loop_trace),
            ("compute_qcharge", param.compute_qcharge),
            ("compute_qcharge_density", param.compute_qcharge_density),
        ] {
            flag.choose(name, [(QUDA_BOOLEAN_FALSE, ())])?;
        }
        let mut gauge = links.gauge;
        if param.remove_staggered_phase.typed("remove_staggered_phase")? {
            let applied = links.param.staggered_phase_applied != 0;
            require!(
                applied,
                "remove_staggered_phase is set, but the links were loaded with staggered_phase_applied = 0"
            );
            gauge = gauge.with_phases(links.param.phases()?)?;
        }
        if param.compute_plaquette.typed("compute_plaquette")? {
            param.plaquette = gauge.plaquette()?;
        }
        Ok(())
    })
}
