//! Contractions of the caller's spinors.

use std::ffi::{c_int, c_void};

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{guard, member, pointer, state};
use crate::{Result, Sites, Spinor, Spins, contract};

/// Writes 16 complex numbers for each site of the lattice `X`, even sites first, in `cpu_prec`.
///
/// `QUDA_CONTRACT_TYPE_OPEN` gives conj(x_s) y_t for each pair of spins, and `QUDA_CONTRACT_TYPE_DR`
/// gives x^dag Gamma y for the 16 gamma matrices. Both are in the DeGrand-Rossi basis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn contractQuda(
    x: *const c_void,
    y: *const c_void,
    result: *mut c_void,
    cType: QudaContractType,
    param: *mut QudaInvertParam,
    X: *const c_int,
) {
    // SAFETY: the pointers are the caller's, and `x` and `y` are only read.
    guard::call("contractQuda", || unsafe {
        let (context, param) = (state::context()?, pointer::read("param", param)?);
        member::struct_size::<QudaInvertParam>(param.struct_size)?;
        let (kind, result) = (cType.typed("cType")?, param.array("result", result)?);
        let shape = param.shape(member::lattice_at("X", X)?, Sites::Both)?;
        require!(
            shape.spins == Spins::Four,
            "dslash_type = {:?} has one spin, and contractions need four",
            param.dslash_type
        );
        let field = |name, data: *const c_void| -> Result<Spinor> {
            let field = Spinor::new(&context, shape, param.cpu_prec.typed("cpu_prec")?)?;
            field.upload(0, param.array(name, data.cast_mut())?, param.spinor_layout()?)?;
            Ok(field)
        };
        contract(&field("x", x)?, &field("y", y)?, kind, result)
    })
}
