//! The CUDA driver's handles, owned. Each is made and used with its device's context current.

use crate::{Error, Result};
use cudarc::driver::sys::{self, CUresult};
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;
use std::sync::Arc;

/// Calls the driver, and names the call if it fails.
macro_rules! cu {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: callers pass handles that this module owns, pointers to locals, and live buffers.
        #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe)]
        let status = unsafe { cudarc::driver::sys::$function($($argument),*) };
        $crate::backend::cuda::driver::check(stringify!($function), status)
    }};
}
pub(super) use cu;

pub fn check(function: &str, status: CUresult) -> Result<()> {
    match status {
        CUresult::CUDA_SUCCESS => Ok(()),
        _ => Err(Error::Backend(format!("{function} failed with {}", name(status)))),
    }
}

/// The driver is asked, because it may know codes that the bindings do not.
fn name(status: CUresult) -> String {
    let mut name = std::ptr::null();
    // SAFETY: the driver writes null or a static string.
    unsafe {
        sys::cuGetErrorName(status, &mut name);
        if name.is_null() { format!("status {}", status as u32) } else { CStr::from_ptr(name).to_string_lossy().into() }
    }
}

/// The number of GPUs, or why there is none. A GPU that cannot be used is an error.
pub fn find_devices() -> Result<std::result::Result<usize, &'static str>> {
    // SAFETY: this only tries to open the driver's library.
    let status = unsafe { sys::is_culib_present().then(|| sys::cuInit(0)) };
    let absent = |reason| {
        if std::path::Path::new("/dev/nvidiactl").exists() && status != Some(CUresult::CUDA_ERROR_NO_DEVICE) {
            return Err(Error::Backend(format!(
                "this machine has an NVIDIA GPU, but {reason}: put the driver's libcuda.so.1 on LD_LIBRARY_PATH and take the toolkit's stubs folder off it, or set QUDA_BACKEND=host"
            )));
        }
        Ok(Err(reason))
    };
    match status {
        None => return absent("no CUDA driver was found"),
        Some(CUresult::CUDA_ERROR_STUB_LIBRARY) => return absent("libcuda.so is the toolkit's stub"),
        Some(CUresult::CUDA_ERROR_NO_DEVICE) => return absent("no GPU is visible"),
        Some(CUresult::CUDA_SUCCESS) => {}
        Some(status) => {
            return Err(Error::Backend(format!(
                "the CUDA driver did not start ({}): check nvidia-smi, or set QUDA_BACKEND=host",
                name(status)
            )));
        }
    }
    let mut count = 0;
    cu!(cuDeviceGetCount(&mut count))?;
    Ok(if count > 0 { Ok(count as usize) } else { Err("no GPU is visible") })
}

/// A device's primary context, which the caller's CUDA runtime shares.
pub struct Device {
    pub id: sys::CUdevice,
    context: usize,
}

/// While this lives, the device's context is the thread's.
pub struct Current(std::marker::PhantomData<*const ()>);

impl Device {
    pub fn open(ordinal: usize) -> Result<Arc<Self>> {
        let (mut id, mut context) = (0, null_mut());
        cu!(cuDeviceGet(&mut id, ordinal as i32))?;
        cu!(cuDevicePrimaryCtxRetain(&mut context, id))?;
        Ok(Arc::new(Self { id, context: context as usize }))
    }

    pub fn enter(&self) -> Result<Current> {
        cu!(cuCtxPushCurrent_v2(self.context as sys::CUcontext))?;
        Ok(Current(std::marker::PhantomData))
    }

    /// The thread keeps the context when the library is gone, so this reference is never released.
    pub fn make_current(&self) -> Result<()> {
        let mut context = null_mut();
        cu!(cuDevicePrimaryCtxRetain(&mut context, self.id))?;
        cu!(cuCtxSetCurrent(context))
    }
}

// A failure while dropping means that the driver has shut down or has already reported a fault.
impl Drop for Current {
    fn drop(&mut self) {
        let _ = cu!(cuCtxPopCurrent_v2(&mut null_mut()));
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = cu!(cuDevicePrimaryCtxRelease_v2(self.id));
    }
}

/// A driver object that is destroyed when dropped.
pub struct Owned<T> {
    pub raw: *mut T,
    destroy: unsafe fn(*mut T) -> CUresult,
    device: Arc<Device>,
}

// SAFETY: the driver's handles may be used from any thread.
unsafe impl<T> Send for Owned<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for Owned<T> {}

impl<T> Owned<T> {
    pub fn new(
        device: &Arc<Device>,
        destroy: unsafe fn(*mut T) -> CUresult,
        create: impl FnOnce(*mut *mut T) -> Result<()>,
    ) -> Result<Self> {
        let mut raw = null_mut();
        create(&mut raw)?;
        Ok(Self { raw, destroy, device: device.clone() })
    }

    pub fn enter(&self) -> Result<Current> {
        self.device.enter()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        if let Ok(_current) = self.enter() {
            // SAFETY: the handle is ours, and this is its last use.
            unsafe { (self.destroy)(self.raw) };
        }
    }
}

pub type Stream = Owned<sys::CUstream_st>;
pub type Event = Owned<sys::CUevent_st>;

/// The driver clamps the priority, and lower numbers go first.
pub fn stream(device: &Arc<Device>, priority: i32) -> Result<Stream> {
    let flags = sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
    Owned::new(device, sys::cuStreamDestroy_v2, |raw| cu!(cuStreamCreateWithPriority(raw, flags, priority)))
}

pub fn event(device: &Arc<Device>, timed: bool) -> Result<Event> {
    let flags = if timed { 0 } else { sys::CUevent_flags::CU_EVENT_DISABLE_TIMING as u32 };
    Owned::new(device, sys::cuEventDestroy_v2, |raw| cu!(cuEventCreate(raw, flags)))
}

pub fn pinned(device: &Arc<Device>, bytes: usize) -> Result<Owned<c_void>> {
    Owned::new(device, sys::cuMemFreeHost, |raw| cu!(cuMemHostAlloc(raw, bytes, 0)))
}
