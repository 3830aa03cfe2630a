//! Gauge fields, and what is built from their paths.

use super::alternating;
use super::dense::Square;
use super::gamma::{gamma, planes};
use super::geometry::Geometry;
use quda::StaggeredPhase;

/// A direction, and +1 or -1.
type Step = (usize, isize);

#[derive(Clone)]
pub struct Links {
    pub geometry: Geometry,
    matrices: Vec<Square<3>>,
}

/// A random SU(3) matrix for each site.
pub fn random_gauge_transformation(geometry: Geometry, seed: u64) -> Vec<Square<3>> {
    let at = |site| Square::random((seed << 32) + site as u64).to_su3();
    (0..geometry.volume()).map(at).collect()
}

impl Links {
    /// Takes the link of each site and direction.
    pub fn from_fn(geometry: Geometry, link: impl Fn(usize, usize) -> Square<3>) -> Self {
        let matrices = (0..4 * geometry.volume()).map(|i| link(i / 4, i % 4)).collect();
        Self { geometry, matrices }
    }

    pub fn unit(extents: [usize; 4]) -> Self {
        Self::from_fn(Geometry(extents), |_, _| Square::identity())
    }

    /// A moderately rough SU(3) field in a random gauge.
    pub fn random(extents: [usize; 4], seed: u64) -> Self {
        let geometry = Geometry(extents);
        let rough = Self::from_fn(geometry, |site, mu| {
            let kick = Square::random((seed << 40) + (4 * site + mu) as u64);
            (Square::identity() + kick * 0.3).to_su3()
        });
        rough.transformed(&random_gauge_transformation(geometry, seed), 1)
    }

    pub fn at(&self, site: usize, mu: usize) -> Square<3> {
        self.matrices[4 * site + mu]
    }

    pub fn at_mut(&mut self, site: usize, mu: usize) -> &mut Square<3> {
        &mut self.matrices[4 * site + mu]
    }

    /// Multiplies each link by a number that depends on its coordinates and direction.
    pub fn times<F: Into<super::C>>(&self, factor: impl Fn([usize; 4], usize) -> F) -> Self {
        let scaled = |site, mu| self.at(site, mu) * factor(self.geometry.coordinates(site), mu).into();
        Self::from_fn(self.geometry, scaled)
    }

    /// g(x) U_mu(x) g(x + reach mu)^dag
    pub fn transformed(&self, g: &[Square<3>], reach: isize) -> Self {
        Self::from_fn(self.geometry, |site, mu| {
            g[site] * self.at(site, mu) * g[self.geometry.shift(site, mu, reach)].dagger()
        })
    }

    pub fn antiperiodic(&self) -> Self {
        let last = self.geometry.0[3] - 1;
        self.times(|x, mu| if mu == 3 && x[3] == last { -1.0 } else { 1.0 })
    }

    pub fn staggered(&self, convention: StaggeredPhase) -> Self {
        self.times(|[x, y, z, t], mu| {
            let exponents = match convention {
                StaggeredPhase::Milc => [t, t + x, t + x + y, 0],
                StaggeredPhase::Chroma => [1, 1 + x, 1 + x + y, 1 + x + y + z],
                StaggeredPhase::Tifr => [1 + y + z + t, z + t, 1 + t, 0],
            };
            alternating(exponents[mu])
        })
    }

    /// The product of the links along a path.
    pub fn path(&self, mut site: usize, steps: &[Step]) -> Square<3> {
        let mut product = Square::identity();
        for &(mu, sign) in steps {
            let next = self.geometry.shift(site, mu, sign);
            let link = if sign > 0 { self.at(site, mu) } else { self.at(next, mu).dagger() };
            (product, site) = (product * link, next);
        }
        product
    }

    /// Staple smearing, whose result is not unitary.
    pub fn fat(&self) -> Self {
        Self::from_fn(self.geometry, |site, mu| {
            let sideways = (0..4).filter(|nu| *nu != mu).flat_map(|nu| [(nu, 1), (nu, -1)]);
            sideways.fold(self.at(site, mu) * 0.75, |sum, (nu, sign)| {
                sum + self.path(site, &[(nu, sign), (mu, 1), (nu, -sign)]) * (1.0 / 16.0)
            })
        })
    }

    /// Three links in a row, times the Naik factor.
    pub fn long(&self) -> Self {
        Self::from_fn(self.geometry, |site, mu| self.path(site, &[(mu, 1); 3]) * (-1.0 / 24.0))
    }

    /// The four plaquettes in the mu-nu plane that start and end at `site`, summed.
    fn leaves(&self, site: usize, mu: usize, nu: usize) -> Square<3> {
        let turn = [(mu, 1), (nu, 1), (mu, -1), (nu, -1)].repeat(2);
        let leaf = |first| self.path(site, &turn[first..first + 4]);
        leaf(0) + leaf(1) + leaf(2) + leaf(3)
    }

    /// Mean, spatial and temporal plaquette.
    pub fn plaquette(&self) -> [f64; 3] {
        let volume = self.geometry.volume();
        let mut sums = [0.0; 2];
        for (mu, nu) in planes() {
            for site in 0..volume {
                sums[usize::from(nu == 3)] += self.leaves(site, mu, nu).trace().re;
            }
        }
        let [spatial, temporal] = sums.map(|sum| sum / (36 * volume) as f64);
        [(spatial + temporal) / 2.0, spatial, temporal]
    }

    /// 1 - coefficient sum_{mu<nu} gamma_mu gamma_nu (Q - Q^dag) / 8 at each site.
    pub fn clover(&self, coefficient: f64) -> Vec<Square<12>> {
        let at = |site| {
            planes().fold(Square::identity(), |sum, (mu, nu)| {
                let q = self.leaves(site, mu, nu);
                sum - Square::kronecker(gamma(mu) * gamma(nu), (q - q.dagger()) * (coefficient / 8.0))
            })
        };
        (0..self.geometry.volume()).map(at).collect()
    }
}
