//! M = A + hop_scale D for every action, and the matrices built from it.

use super::dense::Square;
use super::field::{Field, Space, add_spin_product, color_product};
use super::gamma::gamma;
use super::links::Links;
use super::{I, ONE, ZERO};
use quda::{LocalInverse, Matrix, Normalization, Parity};

/// The hopping term D.
#[derive(Clone)]
pub enum Stencil {
    Wilson,
    DomainWall { mass: f64 },
    Staggered { long: Option<Links> },
    Laplace { skip: Option<usize> },
}

/// The site-local term A.
#[derive(Clone)]
pub enum Local {
    Scalar(f64),
    /// A spin-colour matrix for each site.
    Sites(Vec<Square<12>>),
    /// A flavour-spin matrix.
    Doublet(Box<Square<8>>),
}

impl Local {
    /// clover + i twist gamma5
    pub fn twisted(clover: &[Square<12>], twist: f64) -> Self {
        let term = Square::kronecker(gamma(4), Square::<3>::identity()) * (I * twist);
        Self::Sites(clover.iter().map(|a| *a + term).collect())
    }

    /// 1 + 2 i kappa mu gamma5 tau3 - 2 kappa epsilon tau1
    pub fn doublet(kappa: f64, mu: f64, epsilon: f64) -> Self {
        let (tau1, tau3) = (Square([[ZERO, ONE], [ONE, ZERO]]), Square::diagonal([ONE, -ONE]));
        let twist = Square::kronecker(tau3, gamma(4)) * (I * 2.0 * kappa * mu);
        let mixing = Square::kronecker(tau1, Square::<4>::identity()) * (2.0 * kappa * epsilon);
        Self::Doublet(Box::new(Square::identity() + twist - mixing))
    }

    pub fn inverse(&self) -> Self {
        match self {
            Self::Scalar(a) => Self::Scalar(1.0 / a),
            Self::Sites(all) => Self::Sites(all.iter().map(|a| a.inverse()).collect()),
            Self::Doublet(a) => Self::Doublet(Box::new(a.inverse())),
        }
    }

    pub fn apply(&self, psi: &Field, dagger: bool) -> Field {
        let mut out = psi.space.zero();
        let volume = psi.space.geometry.volume();
        match self {
            Self::Scalar(a) => return psi.scaled(*a),
            Self::Sites(all) => {
                for (site, a) in all.iter().enumerate() {
                    let a = if dagger { a.dagger() } else { *a };
                    out.at_mut(site).copy_from_slice(&a.times(psi.at(site)));
                }
            }
            Self::Doublet(a) => {
                let a = if dagger { a.dagger() } else { **a };
                for (to, from) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let block = Square::from_fn(|i, j| a[(4 * to + i, 4 * from + j)]);
                    for site in 0..volume {
                        let spinor = psi.at(from * volume + site);
                        add_spin_product(out.at_mut(to * volume + site), &block, spinor);
                    }
                }
            }
        }
        out
    }
}

#[derive(Clone)]
pub struct Operator {
    pub space: Space,
    pub links: Links,
    pub stencil: Stencil,
    pub local: Local,
    pub local_inverse: Local,
    /// Staggered operators have none; there it is 1/2, so that no normalisation changes them.
    pub kappa: f64,
    /// Directions in which hops across the boundary are dropped.
    pub cut: [bool; 4],
}

pub fn parity_index(parity: Parity) -> usize {
    usize::from(parity == Parity::Odd)
}

/// The parity that `matrix` acts on, if it is only one.
pub fn parity_of(matrix: &Matrix) -> Option<usize> {
    matrix.even_odd.map(|even_odd| parity_index(even_odd.parity))
}

impl Operator {
    pub fn is_staggered(&self) -> bool {
        matches!(self.stencil, Stencil::Staggered { .. })
    }

    /// out(x) += spin U(x, x + step mu) psi(x + step mu)
    fn add_transport(&self, out: &mut Field, psi: &Field, spin: Square<4>, mu: usize, step: isize) {
        let geometry = self.space.geometry;
        let links = match &self.stencil {
            Stencil::Staggered { long: Some(long) } if step.abs() == 3 => long,
            _ => &self.links,
        };
        for site in 0..geometry.volume() {
            let (there, crosses) = geometry.walk(site, mu, step);
            if crosses && self.cut[mu] {
                continue;
            }
            let link = if step > 0 { links.at(site, mu) } else { links.at(there, mu).dagger() };
            for first in (0..psi.space.points()).step_by(geometry.volume()) {
                let moved = color_product(&link, psi.at(first + there));
                add_spin_product(out.at_mut(first + site), &spin, &moved);
            }
        }
    }

    /// out(s) += spin psi(s + step), times -mass across the wall.
    fn add_fifth(&self, out: &mut Field, psi: &Field, spin: Square<4>, step: isize, mass: f64) {
        let points = self.space.points() as isize;
        for point in 0..points {
            let there = point + step * self.space.geometry.volume() as isize;
            let spin = if (0..points).contains(&there) { spin } else { spin * -mass };
            let spinor = psi.at(there.rem_euclid(points) as usize);
            add_spin_product(out.at_mut(point as usize), &spin, spinor);
        }
    }

    /// D psi
    pub fn hop(&self, psi: &Field, dagger: bool) -> Field {
        let (mut out, one) = (psi.space.zero(), Square::identity());
        for step in [1, -1] {
            let sign = step as f64 * if dagger { -1.0 } else { 1.0 };
            for mu in 0..4 {
                let spin = match self.stencil {
                    Stencil::Wilson | Stencil::DomainWall { .. } => one - gamma(mu) * sign,
                    Stencil::Staggered { .. } => one * sign,
                    Stencil::Laplace { skip } if skip == Some(mu) => continue,
                    Stencil::Laplace { .. } => one,
                };
                self.add_transport(&mut out, psi, spin, mu, step);
                if let Stencil::Staggered { long: Some(_) } = self.stencil {
                    self.add_transport(&mut out, psi, spin, mu, 3 * step);
                }
            }
            if let Stencil::DomainWall { mass } = self.stencil {
                self.add_fifth(&mut out, psi, one - gamma(4) * sign, step, mass);
            }
        }
        out
    }

    /// D psi, A^-1 D psi or D A^-1 psi, with each factor daggered or not.
    pub fn hop_with(&self, psi: &Field, dagger: bool, inverse: LocalInverse) -> Field {
        match inverse {
            LocalInverse::None => self.hop(psi, dagger),
            LocalInverse::After => self.local_inverse.apply(&self.hop(psi, dagger), dagger),
            LocalInverse::Before => self.hop(&self.local_inverse.apply(psi, dagger), dagger),
        }
    }

    /// M psi
    pub fn full(&self, psi: &Field, dagger: bool) -> Field {
        let hop_scale = if self.is_staggered() { -1.0 } else { -self.kappa };
        self.local.apply(psi, dagger).plus(hop_scale, &self.hop(psi, dagger))
    }

    /// S = A - kappa^2 D A^-1 D, or A^-1 S if symmetric. Staggered: 4 m^2 - D D.
    fn schur(&self, psi: &Field, symmetric: bool, dagger: bool) -> Field {
        if self.is_staggered() {
            let mass_term = self.local.apply(&self.local.apply(psi, false), false);
            return mass_term.plus(-1.0, &self.hop(&self.hop(psi, false), false));
        }
        match (symmetric, dagger) {
            (true, false) => self.local_inverse.apply(&self.schur(psi, false, false), false),
            (true, true) => self.schur(&self.local_inverse.apply(psi, true), false, true),
            (false, _) => {
                let back = self.hop(&self.hop_with(psi, dagger, LocalInverse::After), dagger);
                self.local.apply(psi, dagger).plus(-self.kappa.powi(2), &back)
            }
        }
    }

    /// What the normalisation divides `matrix` by.
    pub fn divisor(&self, matrix: &Matrix) -> f64 {
        let power = match matrix.normalization {
            Normalization::Kappa => 0,
            Normalization::Mass if matrix.even_odd.is_some() => 2,
            Normalization::Mass | Normalization::AsymmetricMass => 1,
        };
        (2.0 * self.kappa).powi(if matrix.normal { 2 * power } else { power })
    }

    pub fn apply(&self, psi: &Field, matrix: &Matrix) -> Field {
        let once = |psi: &Field, dagger| match matrix.even_odd {
            Some(even_odd) => self.schur(psi, even_odd.symmetric, dagger),
            None => self.full(psi, dagger),
        };
        let out = once(&psi.only(parity_of(matrix)), matrix.dagger);
        let out = if matrix.normal { once(&out, !matrix.dagger) } else { out };
        out.scaled(self.divisor(matrix).recip())
    }

    /// |b - matrix x| / |b|
    pub fn residual(&self, x: &Field, b: &Field, matrix: &Matrix) -> f64 {
        self.apply(x, matrix).distance(&b.only(parity_of(matrix)))
    }
}
