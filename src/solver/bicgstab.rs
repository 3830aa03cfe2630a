//! BiCGStab, with the shadow residual r0 and rho = r0^dag r:
//!   v = A p;  s = r - (rho / r0^dag v) v;  t = A s;  r = s - omega t;  p = r + beta (p - omega v).

use super::inner::{BLOCK, Inner, Krylov, is_nonzero};
use crate::Result;
use crate::Spinor;
use crate::program::{Scalar, Trace, Vector};

/// 1 if the cycle starts afresh. Otherwise 0, and the shadow residual stays.
pub(super) fn renew_shadow<'t>(t: &'t Trace, inner: &Inner, shadow: &Spinor) -> (Scalar<'t>, Vector<'t>) {
    let kept = t.real(inner.control.carry).exceeds(t.constant(0.0));
    let fresh = t.constant(1.0) - kept;
    let r0 = t.load(shadow).times(kept).plus(fresh, t.load(&inner.r));
    r0.store(shadow);
    (fresh, r0)
}

pub(super) fn new(inner: &Inner) -> Result<Krylov> {
    let (vectors, rho_slot) = (inner.vectors(2)?, inner.slot(0));
    let (shadow, direction) = (&vectors[0], &vectors[1]);
    let begin = inner.compile(|t| {
        let ((fresh, r0), r) = (renew_shadow(t, inner, shadow), t.load(&inner.r));
        t.load(direction).times(t.real(inner.control.carry)).plus(fresh, r).store(direction);
        r0.dot(r).write(rho_slot);
    })?;
    let block = inner.sequence(BLOCK, |trace, _| {
        let (r0, p, rho) = (trace.load(shadow), trace.load(direction), trace.complex(rho_slot));
        let v = inner.operator.apply(p, false);
        let alpha = rho / r0.dot(v);
        let s = trace.load(&inner.r).minus(alpha, v);
        let r0_s = r0.dot(s);
        let t = inner.operator.apply(s, false);
        let omega = t.dot(s) / t.norm2();
        // Knowing the next rho now lets one pass make all three updates.
        let next_rho = r0_s - omega * r0.dot(t);
        let beta = next_rho / rho * alpha / omega;
        let r = s.minus(omega, t);
        trace.load(&inner.correction).plus(alpha, p).plus(omega, s).store(&inner.correction);
        r.plus(beta, p.minus(omega, v)).store(direction);
        r.store(&inner.r);
        next_rho.write(rho_slot);
        inner.conclude(trace, 1, r.norm2(), is_nonzero(trace, beta));
    })?;
    Ok(Krylov { begin, block, iterations: BLOCK })
}
