//! `newQuda*Param` and `printQuda*Param`.

use crate::ffi::abi::*;
use crate::ffi::{guard, pointer};
use crate::log;

/// Writes one line per member.
unsafe fn print<P: CStruct>(function: &str, param: *const P) {
    guard::call(function, || {
        // SAFETY: the caller passes null or a parameter struct.
        let param = unsafe { pointer::read("param", param) }?;
        log::line(&format!("{}:", P::NAME));
        for (member, value) in param.members() {
            log::line(&format!("  {member} = {value:?}"));
        }
        Ok(())
    })
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaGaugeParam() -> QudaGaugeParam {
    QudaGaugeParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaInvertParam() -> QudaInvertParam {
    QudaInvertParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaMultigridParam() -> QudaMultigridParam {
    QudaMultigridParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaEigParam() -> QudaEigParam {
    QudaEigParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaGaugeObservableParam() -> QudaGaugeObservableParam {
    QudaGaugeObservableParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaGaugeSmearParam() -> QudaGaugeSmearParam {
    QudaGaugeSmearParam::default()
}

/// The defaults. Members that have none are marked as not set.
#[unsafe(no_mangle)]
pub extern "C" fn newQudaBLASParam() -> QudaBLASParam {
    QudaBLASParam::default()
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaGaugeParam(param: *mut QudaGaugeParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaGaugeParam", param) }
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaInvertParam(param: *mut QudaInvertParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaInvertParam", param) }
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaMultigridParam(param: *mut QudaMultigridParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaMultigridParam", param) }
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaEigParam(param: *mut QudaEigParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaEigParam", param) }
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaGaugeObservableParam(param: *mut QudaGaugeObservableParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaGaugeObservableParam", param) }
}

/// Prints every member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn printQudaBLASParam(param: *mut QudaBLASParam) {
    // SAFETY: the pointer is the caller's.
    unsafe { print("printQudaBLASParam", param) }
}
