//! Operators applied to the caller's spinors.

use std::ffi::{c_int, c_void};

use super::operands::{Operands, batch, sites};
use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer, state};
use crate::{Hop, LocalTerm, Matrix, Normalization, Power, Result, Sites};

pub(crate) unsafe fn dslash(
    out: &[*mut c_void],
    input: &[*mut c_void],
    param: &QudaInvertParam,
    parity: QudaParity,
) -> Result<()> {
    // SAFETY: the pointers are the caller's.
    let operands = unsafe { Operands::new(("h_out", out), ("h_in", input), param) }?;
    let dirac = param.resident_dirac()?;
    let (parity, dagger) = (operands.parity(parity)?, param.dagger.typed("dagger")?);
    let symmetric = param.hop_is_symmetric(dagger)?;
    let factor = param.hop_scale()? / param.staggered_divisor()?;
    operands.map(Sites::OneParity, factor, |out, input| {
        let hop = Hop { parity, dagger, inverse: dirac.even_odd_inverse(symmetric, dagger), xpay: None };
        dirac.hop(out, input, hop)
    })
}

pub(crate) unsafe fn clover(
    out: *mut c_void,
    input: *mut c_void,
    param: &QudaInvertParam,
    parity: QudaParity,
    inverse: bool,
) -> Result<()> {
    state::context()?;
    param.clover_twist()?;
    // SAFETY: the pointers are the caller's.
    let operands = unsafe { Operands::new(("h_out", &[out]), ("h_in", &[input]), param) }?;
    let (parity, clover) = (operands.parity(parity)?, param.resident_clover()?);
    // As in QUDA, the term is applied without its twist.
    let term = LocalTerm::Clover { clover, twist: 0.0 };
    let power = Power { inverse, dagger: false };
    operands.map(Sites::OneParity, param.hop_scale()?, |out, input| term.apply(out, input, parity, power))
}

unsafe fn mat(out: *mut c_void, input: *mut c_void, param: &QudaInvertParam, normal: bool) -> Result<()> {
    // SAFETY: the pointers are the caller's.
    let operands = unsafe { Operands::new(("h_out", &[out]), ("h_in", &[input]), param) }?;
    let dirac = param.resident_dirac()?;
    let matrix = Matrix { normal, ..param.matrix()? };
    param.check_rho(&matrix, None)?;
    let factor = if param.is_staggered() { staggered_factor(param, &matrix)? } else { 1.0 };
    operands.map(sites(&matrix), factor, |out, input| dirac.apply(out, input, &matrix))
}

/// `MatQuda` divides staggered matrices by 2 kappa as it does Wilson's, though the solves do not.
fn staggered_factor(param: &QudaInvertParam, matrix: &Matrix) -> Result<f64> {
    if matrix.normalization == Normalization::Kappa {
        return Ok(1.0);
    }
    let kappa = member::real_or("kappa", param.kappa, 0.5)?;
    require!(kappa != 0.0, "kappa = 0, and {:?} divides by it; staggered fermions want 0.5", param.mass_normalization);
    Ok(matrix.divisor(kappa).recip())
}

/// Applies the hop of the even-odd operator, A^-1 D, onto the sites of `parity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dslashQuda(
    h_out: *mut c_void,
    h_in: *mut c_void,
    inv_param: *mut QudaInvertParam,
    parity: QudaParity,
) {
    // SAFETY: the pointers are the caller's.
    guard::call("dslashQuda", || unsafe { dslash(&[h_out], &[h_in], pointer::read("inv_param", inv_param)?, parity) })
}

/// `dslashQuda` from each of the `num_src` spinors in `h_in` to the one in `h_out`, as one batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dslashMultiSrcQuda(
    h_out: *mut *mut c_void,
    h_in: *mut *mut c_void,
    param: *mut QudaInvertParam,
    parity: QudaParity,
) {
    // SAFETY: the pointers are the caller's.
    guard::call("dslashMultiSrcQuda", || unsafe {
        let param = pointer::read("param", param)?;
        let (out, input) = (batch("h_out", h_out, param)?, batch("h_in", h_in, param)?);
        dslash(out, input, param, parity)
    })
}

/// Applies the clover term, or its inverse, on the sites of `parity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cloverQuda(
    h_out: *mut c_void,
    h_in: *mut c_void,
    inv_param: *mut QudaInvertParam,
    parity: QudaParity,
    inverse: c_int,
) {
    // SAFETY: the pointers are the caller's.
    guard::call("cloverQuda", || unsafe {
        clover(h_out, h_in, pointer::read("inv_param", inv_param)?, parity, inverse != 0)
    })
}

/// Applies M, or its even-odd Schur complement if `solution_type` is one of the `MATPC` kinds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn MatQuda(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("MatQuda", || unsafe { mat(h_out, h_in, pointer::read("inv_param", inv_param)?, false) })
}

/// Applies the matrix of `MatQuda` and then its adjoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn MatDagMatQuda(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam) {
    // SAFETY: the pointers are the caller's.
    guard::call("MatDagMatQuda", || unsafe { mat(h_out, h_in, pointer::read("inv_param", inv_param)?, true) })
}
