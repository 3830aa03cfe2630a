//! Sleijpen and Fokkema's BiCGStab(l): l steps of BiCG, then the polynomial of degree l that
//! minimises the residual.

use super::bicgstab::renew_shadow;
use super::inner::{BLOCK, Inner, Krylov, is_nonzero};
use crate::Result;
use crate::program::{Scalar, Vector};

/// The weights w that minimise |r[0] - sum_j w_j r[j + 1]|, by elimination on the normal equations.
fn least_squares<'t>(r: &[Vector<'t>]) -> Vec<Scalar<'t>> {
    let l = r.len() - 1;
    // Row i holds the Gram matrix from its diagonal on, then the right-hand side.
    let row = |i: usize| {
        [r[i].norm2()].into_iter().chain(r[i + 1..].iter().chain(&r[..1]).map(|&other| r[i].dot(other))).collect()
    };
    let mut rows: Vec<Vec<Scalar>> = (1..=l).map(row).collect();
    for pivot in 0..l {
        for below in 1..l - pivot {
            let factor = rows[pivot][below].conj() / rows[pivot][0];
            rows[pivot + below] = rows[pivot + below]
                .iter()
                .zip(&rows[pivot][below..])
                .map(|(&entry, &above)| entry - factor * above)
                .collect();
        }
    }
    rows.iter().rev().fold(Vec::new(), |mut weights, row| {
        let rest =
            row[1..].iter().zip(&weights).fold(row[row.len() - 1], |rest, (&entry, &weight)| rest - entry * weight);
        weights.insert(0, rest / row[0]);
        weights
    })
}

pub(super) fn new(inner: &Inner, l: usize) -> Result<Krylov> {
    // The next step's beta is r0^dag r times `ratio`.
    let (vectors, ratio_slot, rho_slot) = (inner.vectors(2)?, inner.slot(0), inner.slot(1));
    let (shadow, direction) = (&vectors[0], &vectors[1]);
    let begin = inner.compile(|t| {
        let (fresh, r0) = renew_shadow(t, inner, shadow);
        // The scales of the direction and of `ratio` cancel.
        t.load(direction).times(t.constant(1.0) - fresh).store(direction);
        r0.dot(t.load(&inner.r)).write(rho_slot);
    })?;
    let cycles = BLOCK.div_ceil(l);
    let block = inner.sequence(cycles, |t, _| {
        let (r0, mut x) = (t.load(shadow), t.load(&inner.correction));
        let (mut r, mut u) = (vec![t.load(&inner.r)], vec![t.load(direction)]);
        let (mut ratio, mut rho) = (t.complex(ratio_slot), t.complex(rho_slot));
        let mut steps = Vec::new();
        for j in 0..l {
            if j > 0 {
                rho = r0.dot(r[j]);
            }
            let beta = ratio * rho;
            u = r.iter().zip(&u).map(|(r, &u)| r.minus(beta, u)).collect();
            u.push(inner.operator.apply(u[j], false));
            let overlap = r0.dot(u[j + 1]);
            let alpha = rho / overlap;
            ratio = t.constant(1.0) / overlap;
            r = r.iter().zip(&u[1..]).map(|(r, &u)| r.minus(alpha, u)).collect();
            r.push(inner.operator.apply(r[j], false));
            steps.push((alpha, u[0]));
        }
        let weights = least_squares(&r);
        // All of x is added in one place, so that it never passes through a temporary of low precision.
        for (weight, vector) in steps.into_iter().chain(weights.iter().copied().zip(r.iter().copied())) {
            x = x.plus(weight, vector);
        }
        x.store(&inner.correction);
        let [residual, next_direction] = [&r, &u]
            .map(|powers| weights.iter().zip(&powers[1..]).fold(powers[0], |sum, (&weight, &v)| sum.minus(weight, v)));
        let (norm2, next_rho, next_ratio) = (residual.norm2(), r0.dot(residual), ratio / weights[l - 1] * -1.0);
        residual.store(&inner.r);
        next_direction.store(direction);
        next_rho.write(rho_slot);
        next_ratio.write(ratio_slot);
        inner.conclude(t, l, norm2, is_nonzero(t, next_rho * next_ratio));
    })?;
    Ok(Krylov { begin, block, iterations: cycles * l })
}
