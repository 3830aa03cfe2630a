//! The calls that need no neighbours. Each works in place.

use super::*;
use crate::{Clover, LocalTerm, Power, apply_gamma, contract};

/// The arguments that all site-local terms share.
struct Operands {
    out: Spinor,
    input: Spinor,
}

impl Operands {
    fn new(out: *mut QudaSpinorField, input: *const QudaSpinorField) -> Result<Self> {
        Ok(Self { out: Handle::get("out", out)?, input: Handle::get("in", input)? })
    }

    fn apply(&self, term: LocalTerm, parity: QudaParity, power: Power) -> Result<()> {
        term.apply(&self.out, &self.input, parity_of(&self.out, parity)?, power)
    }

    fn apply_clover(&self, clover: Clover, parity: QudaParity, inverse: bool) -> Result<()> {
        let power = Power { inverse, dagger: false };
        self.apply(LocalTerm::Clover { clover, twist: 0.0 }, parity, power)
    }
}

fn power(dagger: c_int, twist: QudaTwistGamma5Type) -> Result<Power> {
    let choices = [(QUDA_TWIST_GAMMA5_DIRECT, false), (QUDA_TWIST_GAMMA5_INVERSE, true)];
    Ok(Power { inverse: twist.choose("twist", choices)?, dagger: flag("dagger", dagger)? })
}

/// out = gamma_d in, for d = 0 to 3 (x, y, z, t) and d = 4 (gamma5).
#[unsafe(no_mangle)]
pub extern "C" fn ApplyGamma(out: *mut QudaSpinorField, r#in: *const QudaSpinorField, d: c_int) -> qudaError_t {
    status("ApplyGamma", || {
        let Operands { out, input } = Operands::new(out, r#in)?;
        apply_gamma(&out, &input, member::count("d", d, 0..=4)?)
    })
}

/// out = A in, or A^-1 in, for the clover term A on the sites of `parity`.
#[unsafe(no_mangle)]
pub extern "C" fn ApplyClover(
    out: *mut QudaSpinorField,
    r#in: *const QudaSpinorField,
    clover: *const QudaCloverField,
    inverse: c_int,
    parity: QudaParity,
) -> qudaError_t {
    status("ApplyClover", || {
        Operands::new(out, r#in)?.apply_clover(Handle::get("clover", clover)?.clover, parity, flag("inverse", inverse)?)
    })
}

/// out = A in, for the clover term A. The links are only checked against the term and the field.
#[unsafe(no_mangle)]
pub extern "C" fn cloverCuda(
    out: *mut QudaSpinorField,
    gauge: *const QudaGaugeField,
    clover: *const QudaCloverField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
) -> qudaError_t {
    status("cloverCuda", || {
        let operands = Operands::new(out, r#in)?;
        let links = Handle::get("gauge", gauge)?.gauge.lattice().extents();
        let field = operands.input.shape().lattice.extents();
        require!(links == field, "gauge is on the lattice {links:?}, and in on {field:?}");
        operands.apply_clover(Handle::get("clover", clover)?.beside(gauge, 0.0)?, parity, false)
    })
}

/// out = A in, or its inverse, adjoint or both, for A = 1 + 2i kappa mu gamma5 tau3
/// - 2 kappa epsilon tau1. On one flavour, tau3 is 1 and epsilon must be 0. d must be 4.
#[unsafe(no_mangle)]
pub extern "C" fn ApplyTwistGamma(
    out: *mut QudaSpinorField,
    r#in: *const QudaSpinorField,
    d: c_int,
    kappa: f64,
    mu: f64,
    epsilon: f64,
    dagger: c_int,
    twist: QudaTwistGamma5Type,
) -> qudaError_t {
    status("ApplyTwistGamma", || {
        let operands = Operands::new(out, r#in)?;
        require!(d == 4, "d = {d}, but a twist is by gamma5, which is d = 4");
        let term = LocalTerm::Twist { kappa, mu, epsilon };
        operands.apply(term, QUDA_EVEN_PARITY, power(dagger, twist)?)
    })
}

/// out = A in, or its inverse, adjoint or both, for A = clover + 2i kappa mu gamma5 on one
/// flavour. epsilon must be 0.
#[unsafe(no_mangle)]
pub extern "C" fn ApplyTwistClover(
    out: *mut QudaSpinorField,
    r#in: *const QudaSpinorField,
    clover: *const QudaCloverField,
    kappa: f64,
    mu: f64,
    epsilon: f64,
    parity: QudaParity,
    dagger: c_int,
    twist: QudaTwistGamma5Type,
) -> qudaError_t {
    status("ApplyTwistClover", || {
        let operands = Operands::new(out, r#in)?;
        member::unsupported("with a clover term, epsilon", epsilon, epsilon != 0.0)?;
        let term = LocalTerm::Clover { clover: Handle::get("clover", clover)?.clover, twist: 2.0 * kappa * mu };
        operands.apply(term, parity, power(dagger, twist)?)
    })
}

/// Writes 16 complex numbers for each site of each member, to host or device memory, in the
/// DeGrand-Rossi basis. QUDA_CONTRACT_TYPE_OPEN gives sum_c conj(x(s, c)) y(t, c) at 4 s + t, and
/// QUDA_CONTRACT_TYPE_DR gives x^dag G y for the 16 products G of gamma matrices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn contractCuda(
    x: *const QudaSpinorField,
    y: *const QudaSpinorField,
    result: *mut c_void,
    contraction: QudaContractType,
    result_precision: QudaPrecision,
) -> qudaError_t {
    status("contractCuda", || {
        let (x, y) = (Handle::get("x", x)?, Handle::get("y", y)?);
        let precision = member::array_precision("result_precision", result_precision)?;
        // SAFETY: the caller's array.
        let result = unsafe { member::array("result", result, precision) }?;
        contract(&x, &y, contraction.typed("contraction")?, result)
    })
}
