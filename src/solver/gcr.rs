//! Methods that minimise the residual along each step: GCR, and MR, which remembers no directions.

use super::inner::{BLOCK, Inner, Krylov, is_nonzero};
use crate::Result;
use crate::program::{Scalar, Trace, Vector};

/// Steps along p by `relaxation` times the length that minimises |r - alpha A p|.
fn descend<'t>(
    t: &'t Trace,
    inner: &Inner,
    r: Vector<'t>,
    (p, product, length): (Vector<'t>, Vector<'t>, Scalar<'t>),
    relaxation: f64,
) {
    let alpha = product.dot(r) / length * relaxation;
    t.load(&inner.correction).plus(alpha, p).store(&inner.correction);
    let r = r.minus(alpha, product);
    r.store(&inner.r);
    inner.conclude(t, 1, r.norm2(), is_nonzero(t, length));
}

pub(super) fn minimal_residual(inner: &Inner, omega: f64) -> Result<Krylov> {
    let block = inner.sequence(BLOCK, |t, _| {
        let r = t.load(&inner.r);
        let product = inner.operator.apply(r, false);
        descend(t, inner, r, (r, product, product.norm2()), omega);
    })?;
    Ok(Krylov { begin: inner.compile(|_| ())?, block, iterations: BLOCK })
}

/// Each step makes A p orthogonal to those since the last restart.
pub(super) fn new(inner: &Inner, depth: usize) -> Result<Krylov> {
    let (directions, products) = (inner.vectors(depth)?, inner.vectors(depth)?);
    let iterations = BLOCK.div_ceil(depth) * depth;
    let block = inner.sequence(iterations, |t, step| {
        let (r, k) = (t.load(&inner.r), step % depth);
        let (mut p, mut product) = (r, inner.operator.apply(r, false));
        let overlaps: Vec<_> = (0..k).map(|i| t.load(&products[i]).dot(product) / t.real(inner.slot(i))).collect();
        for (i, overlap) in overlaps.into_iter().enumerate() {
            (p, product) = (p.minus(overlap, t.load(&directions[i])), product.minus(overlap, t.load(&products[i])));
        }
        p.store(&directions[k]);
        product.store(&products[k]);
        let length = product.norm2();
        length.write(inner.slot(k));
        descend(t, inner, r, (p, product, length), 1.0);
    })?;
    Ok(Krylov { begin: inner.compile(|_| ())?, block, iterations })
}
