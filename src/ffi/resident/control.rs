//! Error messages, waiting, and the settings of the halo exchange.

use std::sync::Arc;

use super::*;
use crate::ffi::guard;

/// Work for the host while halos are in flight. It receives the `data` it was installed with.
pub type QudaAuxWorker = Option<unsafe extern "C" fn(data: *mut c_void)>;

/// This thread's latest error as "function: cause", valid until its next one. Empty if none.
#[unsafe(no_mangle)]
pub extern "C" fn lastErrorCuda() -> *const c_char {
    guard::last_error()
}

/// Waits until the device has finished all earlier calls.
#[unsafe(no_mangle)]
pub extern "C" fn synchronizeCuda() -> qudaError_t {
    status("synchronizeCuda", || state::context()?.synchronize())
}

/// Chooses how the time faces are packed: by a gather kernel (1, the default) or by plain copies
/// (0). The results are the same, but for one rounding in half precision.
#[unsafe(no_mangle)]
pub extern "C" fn setKernelPackT(pack: c_int) -> qudaError_t {
    status("setKernelPackT", || {
        state::context()?.set_kernel_pack_t(flag("pack", pack)?);
        Ok(())
    })
}

/// Writes the setting of setKernelPackT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn getKernelPackT(pack: *mut c_int) -> qudaError_t {
    status("getKernelPackT", || {
        // SAFETY: the caller's pointer.
        *unsafe { pointer::write("pack", pack) }? = state::context()?.kernel_pack_t().into();
        Ok(())
    })
}

/// Makes the events of the halo exchange now. Otherwise the first exchange makes them.
#[unsafe(no_mangle)]
pub extern "C" fn createDslashEvents() -> qudaError_t {
    status("createDslashEvents", || state::context()?.create_events())
}

/// Frees the events of the halo exchange. endQuda does so too.
#[unsafe(no_mangle)]
pub extern "C" fn destroyDslashEvents() -> qudaError_t {
    status("destroyDslashEvents", || state::context()?.destroy_events())
}

/// Has `worker` called once in every halo exchange, until endQuda; null removes it. The worker
/// may make site-local calls on fields that the hop does not use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setAuxWorkerCuda(worker: QudaAuxWorker, data: *mut c_void) -> qudaError_t {
    let data = data.expose_provenance();
    let closure = worker.map(|worker| {
        Arc::new(move || {
            // SAFETY: the caller installed this function for this data.
            unsafe { worker(std::ptr::with_exposed_provenance_mut(data)) };
        }) as _
    });
    status("setAuxWorkerCuda", || {
        state::context()?.set_aux_worker(closure);
        Ok(())
    })
}
