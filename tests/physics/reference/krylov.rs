//! Textbook Krylov methods. Each starts from zero and returns its first `steps` iterates.

use super::field::Field;
use super::{C, ONE, ZERO};

pub type Map<'a> = &'a dyn Fn(&Field) -> Field;

pub fn cg(a: Map, b: &Field, steps: usize) -> Vec<Field> {
    let (mut x, mut r, mut p) = (b.space.zero(), b.clone(), b.clone());
    let step = |_| {
        let (ap, old) = (a(&p), r.norm2());
        let alpha = old / p.dot(&ap).re;
        x = x.plus(alpha, &p);
        r = r.plus(-alpha, &ap);
        p = r.plus(r.norm2() / old, &p);
        x.clone()
    };
    (0..steps).map(step).collect()
}

pub fn minimal_residual(a: Map, b: &Field, omega: f64, steps: usize) -> Vec<Field> {
    let (mut x, mut r) = (b.space.zero(), b.clone());
    let step = |_| {
        let ar = a(&r);
        let alpha = omega * ar.dot(&r) / ar.norm2();
        x = x.plus(alpha, &r);
        r = r.plus(-alpha, &ar);
        x.clone()
    };
    (0..steps).map(step).collect()
}

/// Minimises the residual over the directions taken since the last restart.
pub fn gcr(a: Map, b: &Field, restart: usize, steps: usize) -> Vec<Field> {
    let (mut x, mut r) = (b.space.zero(), b.clone());
    let mut directions: Vec<(Field, Field)> = Vec::new();
    let step = |_| {
        if directions.len() == restart {
            directions.clear();
        }
        let (mut p, mut ap) = (r.clone(), a(&r));
        for (q, aq) in &directions {
            let beta = aq.dot(&ap) / aq.norm2();
            (p, ap) = (p.plus(-beta, q), ap.plus(-beta, aq));
        }
        let alpha = ap.dot(&r) / ap.norm2();
        x = x.plus(alpha, &p);
        r = r.plus(-alpha, &ap);
        directions.push((p, ap));
        x.clone()
    };
    (0..steps).map(step).collect()
}

/// Sleijpen and Fokkema's BiCGStab(l), one iterate per cycle. With l = 1 it is BiCGStab.
pub fn bicgstab(a: Map, b: &Field, l: usize, cycles: usize) -> Vec<Field> {
    let mut x = b.space.zero();
    let (mut r, mut u) = (vec![b.clone(); l + 1], vec![x.clone(); l + 1]);
    let (mut rho, mut alpha, mut omega) = (ONE, ZERO, ONE);
    let cycle = |_| {
        rho *= -omega;
        for j in 0..l {
            let next = b.dot(&r[j]);
            let beta = alpha * next / rho;
            rho = next;
            for i in 0..=j {
                u[i] = r[i].plus(-beta, &u[i]);
            }
            u[j + 1] = a(&u[j]);
            alpha = rho / b.dot(&u[j + 1]);
            for i in 0..=j {
                r[i] = r[i].plus(-alpha, &u[i + 1]);
            }
            r[j + 1] = a(&r[j]);
            x = x.plus(alpha, &u[0]);
        }
        let weights = least_squares(&r[1..], &r[0]);
        for (j, weight) in weights.iter().enumerate() {
            x = x.plus(*weight, &r[j]);
            r[0] = r[0].plus(-weight, &r[j + 1]);
            u[0] = u[0].plus(-weight, &u[j + 1]);
        }
        omega = weights[l - 1];
        x.clone()
    };
    (0..cycles).map(cycle).collect()
}

/// The weights w that minimise |target - sum_j w_j basis_j|, for up to four vectors.
fn least_squares(basis: &[Field], target: &Field) -> Vec<C> {
    let mut gram = super::dense::Square::<4>::identity();
    let mut projections = [ZERO; 4];
    for (i, row) in basis.iter().enumerate() {
        projections[i] = row.dot(target);
        for (j, column) in basis.iter().enumerate() {
            gram[(i, j)] = row.dot(column);
        }
    }
    gram.inverse().times(&projections)[..basis.len()].to_vec()
}

/// sqrt(mean over points of |r|^2 / |x|^2), where a point with x = 0 counts as 1.
pub fn heavy_quark_residual(x: &Field, r: &Field, parity: Option<usize>) -> f64 {
    let norm2 = |values: &[C]| values.iter().map(C::norm_sqr).sum::<f64>();
    let ratios: Vec<f64> = (0..x.space.points())
        .filter(|point| parity.is_none_or(|kept| kept == x.space.parity(*point)))
        .map(|point| match norm2(x.at(point)) {
            0.0 => 1.0,
            size => norm2(r.at(point)) / size,
        })
        .collect();
    (ratios.iter().sum::<f64>() / ratios.len() as f64).sqrt()
}
