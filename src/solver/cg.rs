//! Conjugate gradients:
//!   p = r + beta p;  alpha = |r|^2 / p^dag A p;  x += alpha p;  r -= alpha A p.
//! The directions p of a block are all kept, so x is read and written once per block.

use super::inner::{BLOCK, Inner, Krylov};
use crate::program::{Slot, Trace, Vector};
use crate::{Result, Spinor};

pub(super) const DIRECTIONS: usize = BLOCK;
pub(super) const SLOTS: usize = 4 * DIRECTIONS + 1;

/// The directions of the latest block, each with its alpha and the beta that follows it.
pub(super) struct Directions {
    pub p: Vec<Spinor>,
    pub alpha: [Slot; DIRECTIONS],
    pub beta: [Slot; DIRECTIONS],
}

pub(super) fn new(inner: &Inner) -> Result<(Krylov, Directions)> {
    let slots = |set: usize| std::array::from_fn::<_, DIRECTIONS, _>(|j| inner.slot(set * DIRECTIONS + j));
    // `pending` is alpha until x has it, and `newest` marks the last direction that was made.
    let ([alpha, beta, pending, newest], next_beta) = ([0, 1, 2, 3].map(slots), inner.slot(4 * DIRECTIONS));
    let (p, control, before) = (inner.vectors(DIRECTIONS)?, inner.control, |j| (j + DIRECTIONS - 1) % DIRECTIONS);

    let iterations = inner.sequence(DIRECTIONS, |t, j| {
        let (r, old_norm2) = (t.load(&inner.r), t.real(control.norm2));
        let direction = r.plus(t.real(next_beta), t.load(&p[before(j)]));
        direction.store(&p[j]);
        let (product, curvature) = inner.operator.apply_with_curvature(direction);
        let step = old_norm2 / curvature;
        let r = r.minus(step, product);
        r.store(&inner.r);
        // Polak and Ribiere's r^dag (r - r_old) keeps the directions conjugate in low precision.
        let (norm2, change) = (r.norm2(), r.real_dot(product) * step * -1.0);
        let ratio = (norm2 + change.exceeds(t.constant(0.0)) * (change - norm2)) / old_norm2;
        for (value, slot) in [
            (step, alpha[j]),
            (step, pending[j]),
            (ratio, beta[j]),
            (ratio, next_beta),
            (t.constant(1.0), newest[j]),
            (t.constant(0.0), newest[before(j)]),
        ] {
            value.write(slot);
        }
        inner.conclude(t, 1, norm2, t.constant(1.0));
    })?;

    fn combination<'t>(t: &'t Trace, start: Vector<'t>, p: &[Spinor], weights: &[Slot]) -> Vector<'t> {
        p.iter().zip(weights).fold(start, |sum, (p, &weight)| sum.plus(t.real(weight), t.load(p)))
    }
    let accumulate = inner.workspace.compile(inner.precision, |t| {
        t.only_where(pending[0]);
        combination(t, t.load(&inner.correction), &p, &pending).store(&inner.correction);
        let zero = t.constant(0.0);
        pending.iter().rev().for_each(|&slot| zero.write(slot));
    })?;

    // The true residual has replaced the iterated one, so the old direction is made orthogonal to it.
    let begin = inner.compile(|t| {
        let (r, norm2, last) = (t.load(&inner.r), t.real(control.norm2), DIRECTIONS - 1);
        let old =
            combination(t, t.load(&p[0]).times(t.real(newest[0])), &p[1..], &newest[1..]).times(t.real(control.carry));
        old.minus(r.dot(old) / norm2, r).store(&p[last]);
        (t.real(next_beta) * norm2 / t.real(control.believed)).write(next_beta);
        (0..DIRECTIONS).for_each(|j| t.constant(f64::from(j == last)).write(newest[j]));
    })?;
    Ok((
        Krylov { begin, block: iterations.then(accumulate.announced()), iterations: DIRECTIONS },
        Directions { p, alpha, beta },
    ))
}
