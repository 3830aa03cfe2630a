//! Solves on the caller's spinors.

use std::ffi::{c_int, c_void};

use super::operands::{Operands, batch, sites};
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer};
use crate::{Arrays, Matrix, Result, Sites};

/// The spinors of a solve. Dividing the staggered M by 2 m is the same as multiplying b by it.
fn system_arrays<'a>(operands: &'a Operands, param: &QudaInvertParam, matrix: &Matrix) -> Result<Arrays<'a>> {
    let power = if matrix.normal { 2 } else { 1 };
    operands.arrays(sites(matrix), param.staggered_divisor()?.powi(power))
}

/// The size of one of the caller's solutions.
pub(crate) fn solution_bytes(param: &QudaInvertParam) -> Result<usize> {
    let (lattice, matrix) = (param.resident_links()?.gauge.lattice(), param.matrix()?);
    // QDP-JIT's arrays always have room for both parities.
    let sites = if param.dirac_order == QUDA_QDPJIT_DIRAC_ORDER { Sites::Both } else { sites(&matrix) };
    Ok(param.shape(lattice, sites)?.reals() * member::array_precision("cpu_prec", param.cpu_prec)?.bytes())
}

unsafe fn invert(x: &[*mut c_void], b: &[*mut c_void], param: &mut QudaInvertParam) -> Result<()> {
    // SAFETY: the pointers are the caller's.
    let operands = unsafe { Operands::new(("h_x", x), ("h_b", b), param) }?;
    let (dirac, matrix, solver) = (param.resident_dirac()?, param.matrix()?, param.solver()?);
    param.check_rho(&matrix, solver.even_odd)?;
    let report = dirac.solve_arrays(&system_arrays(&operands, param, &matrix)?, &matrix, &solver)?;
    param.record(&report);
    Ok(())
}

pub(crate) unsafe fn invert_shifted(x: &[*mut c_void], b: *mut c_void, param: &mut QudaInvertParam) -> Result<()> {
    let shifts = param.shifts()?;
    let mut system = *param;
    if param.is_staggered() {
        // Each offset is a 4 m^2, and the lightest m is the one that normalises.
        let lightest = shifts.iter().map(|shift| shift.offset).fold(f64::INFINITY, f64::min);
        system.mass = lightest.max(0.0).sqrt() / 2.0;
    }
    // SAFETY: the pointers are the caller's.
    let operands = unsafe { Operands::new(("hp_x", x), ("hp_b", &[b]), &system) }?;
    let dirac = system.resident_dirac()?;
    let (matrix, solver) = (system.matrix()?, system.shifted_solver()?);
    system.check_rho(&matrix, solver.even_odd)?;
    let arrays = system_arrays(&operands, &system, &matrix)?;
    let report = dirac.solve_shifted_arrays(&arrays, &matrix, &shifts, &solver)?;
    param.record_shifted(&report);
    Ok(())
}

/// Solves the system that `solution_type` names for `h_x`, and leaves `h_b` as it is.
///
/// Fills in `iter`, `secs`, `gflops`, `true_res[0]` and `true_res_hq[0]`. A solve that reaches
/// `maxiter` says so and returns what it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invertQuda(h_x: *mut c_void, h_b: *mut c_void, param: *mut QudaInvertParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("invertQuda", || unsafe { invert(&[h_x], &[h_b], pointer::write("param", param)?) })
}

/// `invertQuda` for `num_src` sources, as one batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invertMultiSrcQuda(h_x: *mut *mut c_void, h_b: *mut *mut c_void, param: *mut QudaInvertParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("invertMultiSrcQuda", || unsafe {
        let param = pointer::write("param", param)?;
        invert(batch("h_x", h_x, param)?, batch("h_b", h_b, param)?, param)
    })
}

/// Solves (matrix + `offset[i]`) `hp_x[i]` = `hp_b` by CG for `num_offset` shifts in any order.
///
/// For staggered fermions an offset takes the place of 4 `mass`^2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invertMultiShiftQuda(hp_x: *mut *mut c_void, hp_b: *mut c_void, param: *mut QudaInvertParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("invertMultiShiftQuda", || unsafe {
        let param = pointer::write("param", param)?;
        let count = member::count("num_offset", param.num_offset, 1..=QUDA_MAX_MULTI_SHIFT)?;
        invert_shifted(pointer::slice("hp_x", hp_x, count)?, hp_b, param)
    })
}

/// Has nothing to do: solves keep no history of solutions to forecast from.
#[unsafe(no_mangle)]
pub extern "C" fn flushChronoQuda(index: c_int) {
    let _ = index;
}
