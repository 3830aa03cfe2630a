//! Loading, returning and freeing the clover term.

use std::ffi::c_void;

use super::ResidentClover;
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer, state};
use crate::{Clover, Result};

unsafe fn load_clover(h_clover: *mut c_void, h_clovinv: *mut c_void, param: &mut QudaInvertParam) -> Result<()> {
    let (context, links) = (state::context()?, state::resident_links(QUDA_WILSON_LINKS)?);
    let twist = param.clover_twist()?;
    let coefficient = param.clover_coefficient()?;
    let precision = param.clover_cuda_prec.typed("clover_cuda_prec")?;
    let lattice = links.gauge.lattice();
    // SAFETY: the pointers are the caller's.
    let layout = |name, data| unsafe { param.clover_layout(name, data) };
    let returned = |flag, name, data| (flag != 0).then(|| layout(name, data)).transpose();
    let direct = returned(param.return_clover, "h_clover", h_clover)?;
    let inverse = returned(param.return_clover_inverse, "h_clovinv", h_clovinv)?;

    let only_inverse = h_clover.is_null() && !h_clovinv.is_null() && inverse.is_none() && coefficient == 0.0;
    let computed = param.compute_clover != 0 || h_clover.is_null() && !only_inverse;
    let make = |precision| {
        let field = if computed {
            return ResidentClover::compute(&links, coefficient, precision);
        } else if only_inverse {
            member::unsupported("h_clovinv alone with mu", param.mu, twist != 0.0)?;
            Clover::load_inverse(&context, lattice, &layout("h_clovinv", h_clovinv)?, precision)
        } else {
            Clover::load(&context, lattice, &layout("h_clover", h_clover)?, precision)
        };
        Ok(ResidentClover::supplied(&links, field?, coefficient))
    };
    let term = make(precision)?;

    if direct.is_some() || inverse.is_some() {
        // What goes back is as precise as the caller's arrays, even if the resident copy is not.
        let wanted = param.clover_cpu_prec.typed("clover_cpu_prec")?;
        let exact = if wanted > precision { make(wanted)? } else { term.clone() };
        inverse.map_or(Ok(()), |layout| exact.field().save_inverse(&layout, twist))?;
        direct.filter(|_| computed).map_or(Ok(()), |layout| exact.field().save(&layout))?;
    }
    install(term, twist, param)
}

fn install(term: ResidentClover, twist: f64, param: &mut QudaInvertParam) -> Result<()> {
    if param.compute_clover_trlog != 0 {
        param.trlogA = term.field().trace_log(twist)?;
    }
    term.make_resident();
    Ok(())
}

fn free_clover() -> Result<()> {
    state::context()?;
    state::with(|session| session.clover = None);
    Ok(())
}

/// Copies the clover term at `h_clover` to the device. A failure leaves the old one.
///
/// If `h_clover` is null or `compute_clover` is set, computes the term from the loaded links.
/// `return_clover` and `return_clover_inverse` write to `h_clover` and `h_clovinv`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loadCloverQuda(
    h_clover: *mut c_void,
    h_clovinv: *mut c_void,
    inv_param: *mut QudaInvertParam,
) {
    // SAFETY: the pointers are the caller's.
    guard::call("loadCloverQuda", || unsafe {
        load_clover(h_clover, h_clovinv, pointer::write("inv_param", inv_param)?)
    })
}

/// Computes the clover term from the loaded links, in place of any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn createCloverQuda(param: *mut QudaInvertParam) {
    guard::call("createCloverQuda", || {
        let links = state::resident_links(QUDA_WILSON_LINKS)?;
        // SAFETY: the pointer is the caller's.
        let param = unsafe { pointer::write("param", param) }?;
        let twist = param.clover_twist()?;
        let precision = param.clover_cuda_prec.typed("clover_cuda_prec")?;
        install(ResidentClover::compute(&links, param.clover_coefficient()?, precision)?, twist, param)
    })
}

/// Frees the clover term, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn freeCloverQuda() {
    guard::call("freeCloverQuda", free_clover)
}
