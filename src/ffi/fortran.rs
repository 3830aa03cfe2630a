//! `quda_fortran.h`: the calls of `quda.h` as Fortran makes them, with arguments by reference.

// The contract is stated once, in the parent module.
#![allow(clippy::missing_safety_doc)]

use std::ffi::{c_int, c_void};

use super::abi::*;
use super::guard::call;
use super::pointer::{check, read, write};
use super::{member, quda, state};

/// initQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn init_quda_(device: *mut c_int) {
    // SAFETY: the caller's pointer.
    call("init_quda", || quda::start(*unsafe { read("device", device) }?))
}

/// initQudaDevice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn init_quda_device_(device: *mut c_int) {
    // SAFETY: the caller's pointer.
    call("init_quda_device", || quda::choose_device(*unsafe { read("device", device) }?))
}

/// initQudaMemory.
#[unsafe(no_mangle)]
pub extern "C" fn init_quda_memory_() {
    quda::initQudaMemory()
}

/// endQuda.
#[unsafe(no_mangle)]
pub extern "C" fn end_quda_() {
    quda::endQuda()
}

/// initCommsGridQuda for four dimensions, with ranks that run fastest in x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn comm_set_gridsize_(grid: *mut c_int) {
    // SAFETY: the caller's array.
    call("comm_set_gridsize", || quda::set_grid_x_fastest(unsafe { member::extents_at("grid", grid) }?))
}

/// newQudaGaugeParam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn new_quda_gauge_param_(param: *mut QudaGaugeParam) {
    // SAFETY: the caller's pointer.
    unsafe { reset("new_quda_gauge_param", param) }
}

/// newQudaInvertParam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn new_quda_invert_param_(param: *mut QudaInvertParam) {
    // SAFETY: the caller's pointer.
    unsafe { reset("new_quda_invert_param", param) }
}

unsafe fn reset<T: Default>(function: &str, param: *mut T) {
    // SAFETY: the caller's pointer, to memory that need not be initialised.
    call(function, || check("param", param).map(|()| unsafe { param.write(T::default()) }))
}

/// loadGaugeQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn load_gauge_quda_(h_gauge: *mut c_void, param: *mut QudaGaugeParam) {
    // SAFETY: the caller's pointers.
    unsafe { quda::loadGaugeQuda(h_gauge, param) }
}

/// freeGaugeQuda.
#[unsafe(no_mangle)]
pub extern "C" fn free_gauge_quda_() {
    quda::freeGaugeQuda()
}

/// A hint that may go unused: copies of the links in lower precisions are freed with the links.
#[unsafe(no_mangle)]
pub extern "C" fn free_sloppy_gauge_quda_() {
    call("free_sloppy_gauge_quda", || state::context().map(drop))
}

/// loadCloverQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn load_clover_quda_(
    h_clover: *mut c_void,
    h_clovinv: *mut c_void,
    inv_param: *mut QudaInvertParam,
) {
    // SAFETY: the caller's pointers.
    unsafe { quda::loadCloverQuda(h_clover, h_clovinv, inv_param) }
}

/// freeCloverQuda.
#[unsafe(no_mangle)]
pub extern "C" fn free_clover_quda_() {
    quda::freeCloverQuda()
}

/// dslashQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dslash_quda_(
    h_out: *mut c_void,
    h_in: *mut c_void,
    inv_param: *mut QudaInvertParam,
    parity: *mut QudaParity,
) {
    // SAFETY: the caller's pointers.
    call("dslash_quda", || unsafe {
        quda::dslash(&[h_out], &[h_in], read("inv_param", inv_param)?, *read("parity", parity)?)
    })
}

/// cloverQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clover_quda_(
    h_out: *mut c_void,
    h_in: *mut c_void,
    inv_param: *mut QudaInvertParam,
    parity: *mut QudaParity,
    inverse: *mut c_int,
) {
    // SAFETY: the caller's pointers.
    call("clover_quda", || unsafe {
        let (parity, inverse) = (*read("parity", parity)?, *read("inverse", inverse)? != 0);
        quda::clover(h_out, h_in, read("inv_param", inv_param)?, parity, inverse)
    })
}

/// MatQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mat_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam) {
    // SAFETY: the caller's pointers.
    unsafe { quda::MatQuda(h_out, h_in, inv_param) }
}

/// MatDagMatQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mat_dag_mat_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam) {
    // SAFETY: the caller's pointers.
    unsafe { quda::MatDagMatQuda(h_out, h_in, inv_param) }
}

/// invertQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invert_quda_(h_x: *mut c_void, h_b: *mut c_void, param: *mut QudaInvertParam) {
    // SAFETY: the caller's pointers.
    unsafe { quda::invertQuda(h_x, h_b, param) }
}

/// invertMultiShiftQuda, with the solutions one after another in one array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invert_multishift_quda_(hp_x: *mut c_void, hp_b: *mut c_void, param: *mut QudaInvertParam) {
    // SAFETY: the caller's pointers.
    call("invert_multishift_quda", || unsafe {
        let param = write("param", param)?;
        check("hp_x", hp_x)?;
        let bytes = quda::solution_bytes(param)?;
        let solutions: Vec<_> = (0..param.shifts()?.len()).map(|shift| hp_x.wrapping_byte_add(shift * bytes)).collect();
        quda::invert_shifted(&solutions, hp_b, param)
    })
}

/// Multiplies the staggered phases into the loaded links.
#[unsafe(no_mangle)]
pub extern "C" fn apply_staggered_phase_quda_() {
    call("apply_staggered_phase_quda", || quda::toggle_resident_phases(true))
}

/// Takes the staggered phases out of the loaded links.
#[unsafe(no_mangle)]
pub extern "C" fn remove_staggered_phase_quda_() {
    call("remove_staggered_phase_quda", || quda::toggle_resident_phases(false))
}

/// plaqQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plaq_quda_(plaq: *mut f64) {
    // SAFETY: the caller's array.
    unsafe { quda::plaqQuda(plaq) }
}

/// flushChronoQuda.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flush_chrono_quda_(index: *mut c_int) {
    // SAFETY: the caller's pointer.
    call("flush_chrono_quda", || unsafe { read("index", index) }.map(|index| quda::flushChronoQuda(*index)))
}

/// Page-locks the caller's memory, which speeds up transfers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn register_pinned_quda_(ptr: *mut c_void, bytes: *mut usize) {
    // SAFETY: the caller's memory.
    call("register_pinned_quda", || unsafe {
        check("ptr", ptr)?;
        state::context()?.pin(ptr, *read("bytes", bytes)?)
    })
}

/// Undoes register_pinned_quda_.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unregister_pinned_quda_(ptr: *mut c_void) {
    // SAFETY: the caller's memory.
    call("unregister_pinned_quda", || unsafe {
        check("ptr", ptr)?;
        state::context()?.unpin(ptr)
    })
}
