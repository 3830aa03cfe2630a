//! The one boundary that every export passes: it runs one call at a time and lets no panic out.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use parking_lot::{Mutex, ReentrantMutex};

use super::abi::{QUDA_ERROR, QUDA_ERROR_UNINITIALIZED, QUDA_SUCCESS, qudaError_t};
use crate::{Error, Result, log};

/// Reentrant, because callbacks such as the rank map and the auxiliary worker may call back in.
static LOCK: ReentrantMutex<()> = ReentrantMutex::new(());

static HANDLER: Mutex<Option<Handler>> = Mutex::new(None);

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Receives "function: cause" and the `data` that it was installed with.
pub type QudaErrorHandler = Option<unsafe extern "C" fn(message: *const c_char, data: *mut c_void)>;

#[derive(Clone, Copy)]
struct Handler {
    function: unsafe extern "C" fn(*const c_char, *mut c_void),
    data: *mut c_void,
}

// SAFETY: `data` is only handed back to the caller's function, on whichever thread fails.
unsafe impl Send for Handler {}

/// Calls `handler` on an error, in place of printing the message and exiting with status 1.
///
/// When the handler returns, so does the failed call, and the library remains usable. The message
/// lasts until the thread's next error. A null handler restores the exit. With several ranks, the
/// handler has to end or inform the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setErrorHandlerQuda(handler: QudaErrorHandler, data: *mut c_void) {
    *HANDLER.lock() = handler.map(|function| Handler { function, data });
}

/// What a failed call returns once the caller's handler has been told.
pub(crate) trait AfterError {
    const VALUE: Self;
}

impl AfterError for () {
    const VALUE: Self = ();
}

impl AfterError for c_int {
    const VALUE: Self = -1;
}

impl AfterError for f64 {
    const VALUE: Self = f64::NAN;
}

impl<T> AfterError for *mut T {
    const VALUE: Self = std::ptr::null_mut();
}

/// Runs a call that has no status to return. An error ends the process, or goes to the handler.
pub(crate) fn call<T: AfterError>(function: &str, body: impl FnOnce() -> Result<T>) -> T {
    let lock = LOCK.lock();
    let message = match catch(body) {
        Ok(value) => return value,
        Err(error) => format!("{function}: {error}"),
    };
    let Some(handler) = *HANDLER.lock() else {
        // Still locked, so that no other thread is inside the library while the process ends.
        log::to_standard_error(&format!("QUDA ERROR: {message}"));
        crate::comms::abort_all(1);
    };
    remember(message);
    drop(lock);
    // SAFETY: the caller installed this function for this data.
    unsafe { (handler.function)(last_error(), handler.data) };
    T::VALUE
}

/// Runs a call that returns a status. [`last_error`] then has the message.
pub(crate) fn status(function: &str, body: impl FnOnce() -> Result<()>) -> qudaError_t {
    let _lock = LOCK.lock();
    let Err(error) = catch(body) else {
        return QUDA_SUCCESS;
    };
    remember(format!("{function}: {error}"));
    match error {
        Error::State(_) => QUDA_ERROR_UNINITIALIZED,
        _ => QUDA_ERROR,
    }
}

/// This thread's latest error as "function: cause", valid until its next one. Empty if none.
pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

fn remember(message: String) {
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // The slot is gone if the call comes from an exit handler.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
}

fn catch<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(panic.downcast_ref::<&str>().copied());
        Err(Error::Backend(format!("internal error: {}", cause.unwrap_or("unknown cause"))))
    })
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(status("someCall", || panic!("index {}", 7)), QUDA_ERROR);
        // SAFETY: the message lasts until this thread's next error.
        let message = unsafe { CStr::from_ptr(last_error()) };
        assert_eq!(message, c"someCall: internal error: index 7");
        assert_eq!(status("someCall", || Ok(())), QUDA_SUCCESS);
    }
}
