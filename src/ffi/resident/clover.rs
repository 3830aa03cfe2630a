//! Making, replacing and reading clover terms.

use super::*;
use crate::ffi::quda::is_same_coefficient;
use crate::{Clover, CloverLayout, Lattice, Precision};

/// What a clover handle stands for.
#[derive(Clone)]
pub(super) struct Term {
    pub(super) clover: Clover,
    /// None if the caller supplied the term.
    origin: Option<Origin>,
}

/// What a term was computed from.
#[derive(Clone, Copy)]
struct Origin {
    /// The number of the gauge handle, and its uploads until then.
    gauge: usize,
    uploads: u64,
    coefficient: f64,
}

impl Term {
    /// The term, unless it is stale for these links or this kappa csw. A coefficient of zero names none.
    /// Any other handle's links may go with it, since the term may be from smeared ones.
    pub(super) fn beside(self, gauge: *const QudaGaugeField, coefficient: f64) -> Result<Clover> {
        if let Some(origin) = self.origin {
            require!(
                origin.gauge != gauge.addr() || origin.uploads == Handle::get("gauge", gauge)?.uploads,
                "the clover term was computed from links that uploadGaugeCuda has replaced: call computeCloverCuda again"
            );
            require!(
                coefficient == 0.0 || is_same_coefficient(coefficient, origin.coefficient),
                "the clover term was computed with the coefficient {}, but clover_coeff (kappa * clover_csw) is {coefficient}: call computeCloverCuda again",
                origin.coefficient
            );
        }
        Ok(self.clover)
    }
}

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
) -> Result<Term> {
    // SAFETY: the caller's pointers.
    let arrays = unsafe { arrays(data.cast_mut(), layout) }?;
    Ok(Term { clover: Clover::load(&state::context()?, lattice, &arrays, precision)?, origin: None })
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
        let clover = Clover::compute(&links.gauge, coefficient, precision.typed("precision")?)?;
        Ok(Term { clover, origin: Some(Origin { gauge: gauge.addr(), uploads: links.uploads, coefficient }) })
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
        Handle::replace("clover", clover, |Term { clover: old, .. }| unsafe {
            load(old.lattice(), data, layout, old.precision())
        })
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
        let clover = Handle::get("clover", clover)?.clover;
        // SAFETY: the caller's pointers.
        let arrays = unsafe { arrays(data, layout) }?;
        if flag("inverse", inverse)? { clover.save_inverse(&arrays, 0.0) } else { clover.save(&arrays) }
    })
}

/// Writes two numbers: the sums of log |det A| over the even and over the odd sites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceLogCloverCuda(trace_log: *mut f64, clover: *const QudaCloverField) -> qudaError_t {
    status("traceLogCloverCuda", || {
        let values = Handle::get("clover", clover)?.clover.trace_log(0.0)?;
        // SAFETY: the caller's array.
        unsafe { store("trace_log", trace_log, &values) }
    })
}
