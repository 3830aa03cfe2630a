//! The hops. D goes from the other parity onto `parity`, or acts on a field that has both.

use super::*;
use crate::{Action, Dirac, Hop, LocalInverse, Xpay};

/// The arguments that all hops share.
struct Operands {
    out: *mut QudaSpinorField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    k: f64,
    commDim: *const c_int,
}

impl Operands {
    /// The hop of the even-odd operator, with that action's xpay.
    unsafe fn hop(&self, dirac: Dirac, symmetric: bool) -> Result<()> {
        let (out, input) = (Handle::get("out", self.out)?, Handle::get("in", self.r#in)?);
        let x = Handle::get_unless_null("x", self.x)?;
        let dagger = flag("dagger", self.dagger)?;
        let (inverse, x_scale, hop_scale) = match dirac.action() {
            Action::Staggered { .. } => (LocalInverse::None, self.k, -1.0),
            _ => (dirac.even_odd_inverse(symmetric, dagger), 1.0, self.k),
        };
        let hop = Hop {
            parity: parity_of(&out, self.parity)?,
            dagger,
            inverse,
            xpay: x.as_ref().map(|x| Xpay { x, x_scale, hop_scale }),
        };
        // SAFETY: the caller's array.
        let on: [c_int; 4] = unsafe { read_or("commDim", self.commDim.cast(), [1; 4]) }?;
        let dirac = dirac.with_communication(on.map(|on| on != 0));
        dirac.hop(&out, &input, hop)
    }

    unsafe fn hop_of(&self, gauge: *const QudaGaugeField, action: Action) -> Result<()> {
        let dirac = Dirac::new(&Handle::get("gauge", gauge)?.gauge, action)?;
        // SAFETY: the caller's pointers.
        unsafe { self.hop(dirac, true) }
    }
}

/// The value of a parameter of the matrix that does not enter its hop.
const UNUSED: f64 = 1.0;

/// out = D in, or x + k D in if x is not null.
///
/// In every hop, out may be in or x. commDim is null or holds four flags; a zero drops the terms
/// that cross between ranks in that direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wilsonDslashCuda(
    out: *mut QudaSpinorField,
    gauge: *const QudaGaugeField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    k: f64,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    // SAFETY: the caller's pointers.
    status("wilsonDslashCuda", || unsafe { operands.hop_of(gauge, Action::Wilson { kappa: UNUSED }) })
}

/// out = A^-1 D in, or x + k A^-1 D in, for the clover term A. dagger applies to D alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cloverDslashCuda(
    out: *mut QudaSpinorField,
    gauge: *const QudaGaugeField,
    clover: *const QudaCloverField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    k: f64,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    status("cloverDslashCuda", || {
        let (kappa, clover) = (UNUSED, Handle::get("clover", clover)?.beside(gauge, 0.0)?);
        // SAFETY: the caller's pointers.
        unsafe { operands.hop_of(gauge, Action::Clover { kappa, clover }) }
    })
}

/// out = D in, or k x - D in. A null long_gauge gives naive staggered fermions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn staggeredDslashCuda(
    out: *mut QudaSpinorField,
    gauge: *const QudaGaugeField,
    long_gauge: *const QudaGaugeField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    k: f64,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    status("staggeredDslashCuda", || {
        let long = Handle::get_unless_null("long_gauge", long_gauge)?.map(|links| links.gauge);
        // SAFETY: the caller's pointers.
        unsafe { operands.hop_of(gauge, Action::Staggered { mass: UNUSED, long }) }
    })
}

/// out = D in, or x + k D in, in five dimensions. The fifth coordinate counts towards the parity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn domainWallDslashCuda(
    out: *mut QudaSpinorField,
    gauge: *const QudaGaugeField,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    mass: f64,
    k: f64,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    // SAFETY: the caller's pointers.
    status("domainWallDslashCuda", || unsafe { operands.hop_of(gauge, Action::DomainWall { m5: UNUSED, mass }) })
}

/// out = D in, or x + k D in, where D sums the covariant neighbours in all directions but dir.
/// dir = 3 gives the spatial operator, and dir = 4 leaves no direction out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ApplyLaplace(
    out: *mut QudaSpinorField,
    r#in: *const QudaSpinorField,
    gauge: *const QudaGaugeField,
    dir: c_int,
    k: f64,
    x: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    status("ApplyLaplace", || {
        let skip = Some(member::count("dir", dir, 0..=4)?).filter(|&dir| dir < 4);
        // SAFETY: the caller's pointers.
        unsafe { operands.hop_of(gauge, Action::Laplace { kappa: UNUSED, skip }) }
    })
}

/// The hop H that dslashQuda applies for this action: out = H in, or x + k H in (k x - H in for
/// staggered fermions). The argument dagger stands in place of the member of dirac->param.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dslashCuda(
    out: *mut QudaSpinorField,
    dirac: *const QudaDirac,
    r#in: *const QudaSpinorField,
    parity: QudaParity,
    dagger: c_int,
    x: *const QudaSpinorField,
    k: f64,
    commDim: *const c_int,
) -> qudaError_t {
    let operands = Operands { out, r#in, parity, dagger, x, k, commDim };
    // SAFETY: the caller's pointers.
    status("dslashCuda", || unsafe {
        let (dirac, param) = operator(dirac, &Handle::get("in", r#in)?)?;
        operands.hop(dirac, param.hop_is_symmetric(dagger != 0)?)
    })
}
