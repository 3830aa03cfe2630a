//! Making, replacing and reading links.

use super::*;
use crate::Gauge;

/// What a gauge handle stands for.
#[derive(Clone)]
pub(super) struct Links {
    pub(super) gauge: Gauge,
    pub(super) anisotropy: f64,
    /// How often the handle has been given new links.
    pub(super) uploads: u64,
}

unsafe fn load(data: *const c_void, param: *const QudaGaugeParam) -> Result<Links> {
    // SAFETY: the caller's pointers.
    unsafe {
        let (context, param) = (state::context()?, pointer::read("param", param)?);
        Ok(Links { gauge: param.load(&context, data.cast_mut())?, anisotropy: param.anisotropy()?, uploads: 0 })
    }
}

/// Makes links from an array and parameters as loadGaugeQuda takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn createGaugeCuda(
    gauge: *mut *mut QudaGaugeField,
    h_gauge: *const c_void,
    param: *const QudaGaugeParam,
) -> qudaError_t {
    // SAFETY: the caller's pointers.
    status("createGaugeCuda", || unsafe { Handle::create("gauge", gauge, || load(h_gauge, param)) })
}

/// Frees links.
#[unsafe(no_mangle)]
pub extern "C" fn destroyGaugeCuda(gauge: *mut QudaGaugeField) -> qudaError_t {
    status("destroyGaugeCuda", || Handle::destroy("gauge", gauge))
}

/// Gives a handle new links, or leaves it the old ones on an error. A clover term that was
/// computed from the old ones does not change, and is refused beside this handle from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uploadGaugeCuda(
    gauge: *mut QudaGaugeField,
    h_gauge: *const c_void,
    param: *const QudaGaugeParam,
) -> qudaError_t {
    status("uploadGaugeCuda", || {
        Handle::replace("gauge", gauge, |old| {
            // SAFETY: the caller's pointers.
            Ok(Links { uploads: old.uploads + 1, ..unsafe { load(h_gauge, param) }? })
        })
    })
}

/// Copies links to an array as saveGaugeQuda does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn downloadGaugeCuda(
    h_gauge: *mut c_void,
    gauge: *const QudaGaugeField,
    param: *const QudaGaugeParam,
) -> qudaError_t {
    // SAFETY: the caller's pointers.
    status("downloadGaugeCuda", || unsafe {
        let (gauge, param) = (Handle::get("gauge", gauge)?.gauge, pointer::read("param", param)?);
        param.check_describes(&gauge)?;
        gauge.save(&param.layout(h_gauge)?)
    })
}

/// Writes three numbers: the mean, spatial and temporal plaquette, each 1 on unit links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plaquetteCuda(plaquette: *mut f64, gauge: *const QudaGaugeField) -> qudaError_t {
    status("plaquetteCuda", || {
        let values = Handle::get("gauge", gauge)?.gauge.plaquette()?;
        // SAFETY: the caller's array.
        unsafe { store("plaquette", plaquette, &values) }
    })
}
