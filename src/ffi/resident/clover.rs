//! Making, replacing and reading clover terms.

use super::*;
use crate::{Clover, CloverLayout, Lattice, Precision};

/// How a caller's array holds a clover term. A null layout means double precision, packed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QudaCloverLayout {
    /// Double or single.
    pub precision: QudaPrecision,
    /// Packed, QDP-JIT or BQCD.
    pub order: QudaCloverFieldOrder,
}

unsafe fn arrays<'a>(data: *mut c_void, layout: *const QudaCloverLayout) -> Result<CloverLayout<'a>> {
    let packed = QudaCloverLayout { precision: QUDA_DOUBLE_PRECISION, order: QUDA_PACKED_CLOVER_ORDER };
    // SAFETY: the caller's pointers.
    unsafe {
        let layout = read_or("layout", layout, packed)?;
        let param =
            QudaInvertParam { clover_cpu_prec: layout.precision, clover_order: layout.order, ..Default::default() };
        param.clover_layout("data", data)
    }
}

unsafe fn load(
    lattice: Lattice,
    data: *const c_void,
    layout: *const QudaCloverLayout,
    precision: Precision,
) -> Result<Clover> {
    // SAFETY: the caller's pointers.
    let arrays = unsafe { arrays(data.cast_mut(), layout) }?;
    Clover::load(&state::context()?, lattice, &arrays, precision)
}

/// Makes the clover term of isotropic links. The coefficient is kappa csw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn computeCloverCuda(
    clover: *mut *mut QudaCloverField,
    gauge: *const QudaGaugeField,
    coefficient: f64,
    precision: QudaPrecision,
) -> qudaError_t {
    let make = || {
        let links = Handle::get("gauge", gauge)?;
        member::unsupported(
            "computing a clover term on links with anisotropy",
            links.anisotropy,
            links.anisotropy != 1.0,
        )?;
        Clover::compute(&links.gauge, coefficient, precision.typed("precision")?)
    };
    // SAFETY: the caller's pointer.
    status("computeCloverCuda", || unsafe { Handle::create("clover", clover, make) })
}

/// Makes a clover term from the caller's array. X holds this rank's four extents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn createCloverCuda(
    clover: *mut *mut QudaCloverField,
    X: *const c_int,
    data: *const c_void,
    layout: *const QudaCloverLayout,
    precision: QudaPrecision,
) -> qudaError_t {
    // SAFETY: the caller's pointers.
    status("createCloverCuda", || unsafe {
        Handle::create("clover", clover, || {
            load(member::lattice_at("X", X)?, data, layout, precision.typed("precision")?)
        })
    })
}

/// Frees a clover term.
#[unsafe(no_mangle)]
pub extern "C" fn destroyCloverCuda(clover: *mut QudaCloverField) -> qudaError_t {
    status("destroyCloverCuda", || Handle::destroy("clover", clover))
}

/// Gives a handle a new term of the same extents and precision, or leaves it the old on an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uploadCloverCuda(
    clover: *mut QudaCloverField,
    data: *const c_void,
    layout: *const QudaCloverLayout,
) -> qudaError_t {
    status("uploadCloverCuda", || {
        // SAFETY: the caller's pointers.
        Handle::replace("clover", clover, |old| unsafe { load(old.lattice(), data, layout, old.precision()) })
    })
}

/// Copies a clover term, or its inverse, to the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn downloadCloverCuda(
    data: *mut c_void,
    clover: *const QudaCloverField,
    inverse: c_int,
    layout: *const QudaCloverLayout,
) -> qudaError_t {
    status("downloadCloverCuda", || {
        let clover = Handle::get("clover", clover)?;
        // SAFETY: the caller's pointers.
        let arrays = unsafe { arrays(data, layout) }?;
        if flag("inverse", inverse)? { clover.save_inverse(&arrays, 0.0) } else { clover.save(&arrays) }
    })
}

/// Writes two numbers: the sums of log |det A| over the even and over the odd sites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceLogCloverCuda(trace_log: *mut f64, clover: *const QudaCloverField) -> qudaError_t {
    status("traceLogCloverCuda", || {
        let values = Handle::get("clover", clover)?.trace_log(0.0)?;
        // SAFETY: the caller's array.
        unsafe { store("trace_log", trace_log, &values) }
    })
}
