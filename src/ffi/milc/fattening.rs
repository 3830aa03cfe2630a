//! Link fattening on MILC's arrays.

use std::ffi::{c_int, c_void};

use super::arguments::{array, load_links, precision};
use super::link_cache;
use crate::ffi::abi::QudaFatLinkArgs_t;
use crate::ffi::fattening::Outputs;
use crate::ffi::guard;
use crate::{LinkLayout, Result};

/// Each pointer is null or valid.
unsafe fn fatten(
    external_precision: c_int,
    coefficients: *const f64,
    thin: *mut c_void,
    [fat, long, unitary]: [*mut c_void; 3],
) -> Result<()> {
    let precision = precision("precision", external_precision)?;
    // SAFETY: the caller's contract.
    let layout = |links| unsafe { array("inlink", links, 0, precision) }.map(LinkLayout::Milc);
    let wanted = |links: *mut c_void| (!links.is_null()).then(|| layout(links)).transpose();
    let outputs = Outputs { fat: wanted(fat)?, long: wanted(long)?, unitary: wanted(unitary)?, special_with: None };
    link_cache::invalidate();
    link_cache::enable();
    // SAFETY: the caller's contract.
    unsafe { outputs.write(&load_links(&layout(thin)?, 18, 1)?, coefficients) }
}

/// Writes the fat and the long links, unless null, as `computeKSLinkQuda` does.
///
/// After a fattening call, staggered calls keep their links until told of a change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaLoadKSLink(
    precision: c_int,
    fatlink_args: QudaFatLinkArgs_t,
    act_path_coeff: *const f64,
    inlink: *mut c_void,
    fatlink: *mut c_void,
    longlink: *mut c_void,
) {
    let (_, outputs) = (fatlink_args, [fatlink, longlink, std::ptr::null_mut()]);
    // SAFETY: the caller's contract.
    guard::call("qudaLoadKSLink", || unsafe { fatten(precision, act_path_coeff, inlink, outputs) })
}

/// Writes the fat links V and their projection V (V^dag V)^(-1/2) onto U(3), unless null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaLoadUnitarizedLink(
    precision: c_int,
    fatlink_args: QudaFatLinkArgs_t,
    path_coeff: *const f64,
    inlink: *mut c_void,
    fatlink: *mut c_void,
    ulink: *mut c_void,
) {
    let (_, outputs) = (fatlink_args, [fatlink, std::ptr::null_mut(), ulink]);
    // SAFETY: the caller's contract.
    guard::call("qudaLoadUnitarizedLink", || unsafe { fatten(precision, path_coeff, inlink, outputs) })
}
