//! Matrices and solves, for whichever action a descriptor names.

use super::*;
use crate::{Action, Dirac, Matrix};

/// An operator: its fields, and its parameters as quda.h reads them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QudaDirac {
    /// The links; the fat links of an improved staggered action.
    pub gauge: *const QudaGaugeField,
    /// The long links of an improved staggered action. Others do not read this.
    pub long_gauge: *const QudaGaugeField,
    /// The term of a clover or twisted-clover action. Others do not read this.
    pub clover: *const QudaCloverField,
    /// The action and the solver; solves write their results here. The members that describe
    /// callers' arrays or the loading of a clover term have no meaning, but a clover coefficient
    /// that is set must be that of a computed term. A staggered matrix is
    /// always 2 mass - D, so QUDA_KAPPA_NORMALIZATION is refused for it.
    pub param: *mut QudaInvertParam,
}

/// The operator that a descriptor names, which must be one for fields like `field`.
pub(super) unsafe fn operator<'a>(dirac: *const QudaDirac, field: &Spinor) -> Result<(Dirac, &'a mut QudaInvertParam)> {
    // SAFETY: the caller's pointer.
    let dirac = unsafe { pointer::read("dirac", dirac) }?;
    // SAFETY: the caller's pointer.
    let param = unsafe { pointer::write("dirac->param", dirac.param) }?;
    let gauge = Handle::get("dirac->gauge", dirac.gauge)?.gauge;
    let action = param.action(
        || Handle::get("dirac->clover", dirac.clover)?.beside(dirac.gauge, param.clover_coefficient()?),
        || Ok(Handle::get("dirac->long_gauge", dirac.long_gauge)?.gauge),
    )?;
    let shifted = matches!(action, Action::Clover { .. } | Action::TwistedClover { .. }) && param.clover_rho != 0.0;
    member::unsupported("on a resident clover term, clover_rho", param.clover_rho, shifted)?;
    let divided = param.is_staggered() && param.mass_normalization == QUDA_KAPPA_NORMALIZATION;
    member::unsupported("on resident staggered fields, mass_normalization", param.mass_normalization, divided)?;
    let found = field.shape();
    let wanted = param.shape(found.lattice, found.sites)?.slices;
    require!(
        found.slices == wanted,
        "twist_flavor and Ls ask for the slices {wanted:?}, and the field has {:?}",
        found.slices
    );
    Ok((Dirac::new(&gauge, action)?, param))
}

unsafe fn apply(
    out: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    input: *const QudaSpinorField,
    normal: bool,
) -> Result<()> {
    let (out, input) = (Handle::get("out", out)?, Handle::get("in", input)?);
    // SAFETY: the caller's pointer.
    let (dirac, param) = unsafe { operator(dirac, &input) }?;
    dirac.apply(&out, &input, &Matrix { normal, ..param.matrix()? })
}

/// MatQuda on resident fields: out = M in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn MatCuda(
    out: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    r#in: *const QudaSpinorField,
) -> qudaError_t {
    // SAFETY: the caller's pointer.
    status("MatCuda", || unsafe { apply(out, dirac, r#in, false) })
}

/// MatDagMatQuda on resident fields: out = M^dag M in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn MatDagMatCuda(
    out: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    r#in: *const QudaSpinorField,
) -> qudaError_t {
    // SAFETY: the caller's pointer.
    status("MatDagMatCuda", || unsafe { apply(out, dirac, r#in, true) })
}

/// invertQuda on resident fields, for a whole batch of at most QUDA_MAX_MULTI_SRC at once. The
/// batch stands in place of num_src. Reaching maxiter is not an error: look at true_res.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invertCuda(
    x: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    b: *const QudaSpinorField,
) -> qudaError_t {
    status("invertCuda", || {
        let (x, b) = (Handle::get("x", x)?, Handle::get("b", b)?);
        let batch = b.shape().batch;
        require!(
            batch <= QUDA_MAX_MULTI_SRC,
            "b is a batch of {batch}, and true_res has room for {QUDA_MAX_MULTI_SRC}"
        );
        // SAFETY: the caller's pointer.
        let (dirac, param) = unsafe { operator(dirac, &b) }?;
        let report = dirac.solve(&x, &b, &param.matrix()?, &param.solver()?)?;
        param.record(&report);
        Ok(())
    })
}

/// invertMultiShiftQuda on resident fields. b is one field, and x a batch of num_offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn invertMultiShiftCuda(
    x: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    b: *const QudaSpinorField,
) -> qudaError_t {
    status("invertMultiShiftCuda", || {
        let (x, b) = (Handle::get("x", x)?, Handle::get("b", b)?);
        // SAFETY: the caller's pointer.
        let (dirac, param) = unsafe { operator(dirac, &b) }?;
        let (matrix, shifts) = (param.matrix()?, param.shifts()?);
        let report = dirac.solve_shifted(&x, &b, &matrix, &shifts, &param.shifted_solver()?)?;
        param.record_shifted(&report);
        Ok(())
    })
}
