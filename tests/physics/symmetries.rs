//! Exact properties of the library's operators, which owe nothing to the reference's.

use crate::harness::*;
use crate::reference::field::Field;
use crate::reference::gamma::gamma;
use crate::reference::links::{Links, random_gauge_transformation};
use crate::reference::{C, alternating, noise};
use quda::*;
use std::f64::consts::PI;

const ROUNDING: f64 = 1e-13;

for_each_action!(gauge_covariance);
fn gauge_covariance(kind: Kind) {
    let setup = Setup::new(kind);
    let g = random_gauge_transformation(setup.links.geometry, 7);
    let (plain, rotated) = (setup.build(), Setup::on(kind, setup.links.transformed(&g, 1)).build());
    let psi = plain.model.space.random(1);
    for even_odd in [None, EVEN_SYMMETRIC] {
        let matrix = Matrix { even_odd, ..Matrix::default() };
        let expected = plain.apply(&psi, &matrix).times_color(&g);
        assert_below(rotated.apply(&psi.times_color(&g), &matrix).distance(&expected), ROUNDING, matrix);
    }
}

for_each_action!(dagger_is_the_adjoint);
fn dagger_is_the_adjoint(kind: Kind) {
    let case = Case::new(kind);
    let (phi, psi) = (case.model.space.random(1), case.model.space.random(2));
    for even_odd in even_odd_types() {
        let matrix = |dagger| Matrix { even_odd, dagger, ..Matrix::default() };
        let forward = phi.dot(&case.apply(&psi, &matrix(false)));
        let backward = case.apply(&phi, &matrix(true)).dot(&psi);
        assert_below((forward - backward).norm() / (phi.norm() * psi.norm()), ROUNDING, even_odd);
    }
}

/// The involution G with M^dag = G M G: gamma5, with the slices reversed (tau1 for the doublet),
/// or the sign of a site's parity for staggered fields.
fn conjugate(psi: &Field) -> Field {
    let (space, volume) = (psi.space, psi.space.geometry.volume());
    if space.spins == 1 {
        return psi.only(Some(0)).plus(-1.0, &psi.only(Some(1)));
    }
    let slices = psi.data.chunks(volume * space.per_point());
    Field { space, data: slices.rev().flatten().copied().collect() }.times_spin(gamma(4))
}

for_each_action!(gamma5_hermiticity: wilson Wilson, clover Clover, doublet Doublet,
    domain_wall DomainWall(4), staggered Staggered, improved_staggered Improved);
fn gamma5_hermiticity(kind: Kind) {
    let case = Case::new(kind);
    let psi = case.model.space.random(1);
    let expected = case.apply(&psi, &Matrix { dagger: true, ..Matrix::default() });
    let got = conjugate(&case.apply(&conjugate(&psi), &Matrix::default()));
    assert_below(got.distance(&expected), ROUNDING, kind);
}

#[test]
fn gamma5_hermiticity_flips_the_sign_of_mu() {
    let case = Case::new(Kind::TwistedClover);
    let clover = Clover::compute(&case.gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    let actions = |mu| {
        let with_clover = Action::TwistedClover { kappa: KAPPA, mu, clover: clover.clone() };
        [Action::TwistedMass { kappa: KAPPA, mu, epsilon: 0.0 }, with_clover]
    };
    let with = |action| Case { dirac: Dirac::new(&case.gauge, action).unwrap(), ..case.clone() };
    let psi = case.model.space.random(1);
    for (up, down) in actions(MU).into_iter().zip(actions(-MU)) {
        let expected = with(up).apply(&psi, &Matrix { dagger: true, ..Matrix::default() });
        let got = conjugate(&with(down).apply(&conjugate(&psi), &Matrix::default()));
        assert_below(got.distance(&expected), ROUNDING, MU);
    }
}

/// The eigenvalue of M^dag M on a plane wave. For domain walls the wave runs on into the fifth
/// dimension, where mass 1 makes the boundary antiperiodic.
fn free_eigenvalue(kind: Kind, mass: f64, p: &[f64]) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| p.iter().map(|p| term(*p)).sum::<f64>();
    let (cosines, sines) = (sum(&f64::cos), sum(&|p| p.sin().powi(2)));
    let wilson = |kappa: f64| (1.0 - 2.0 * kappa * cosines).powi(2) + 4.0 * kappa * kappa * sines;
    match kind {
        Kind::Wilson | Kind::Clover => wilson(KAPPA),
        Kind::Twisted | Kind::TwistedClover => wilson(KAPPA) + (2.0 * KAPPA * MU).powi(2),
        Kind::DomainWall(_) => wilson(0.5 / (5.0 + M5)),
        Kind::Staggered => 4.0 * (mass * mass + sines),
        Kind::Improved => 4.0 * (mass * mass + sum(&|p| (9.0 / 8.0 * p.sin() - (3.0 * p).sin() / 24.0).powi(2))),
        Kind::Laplace(..) => (1.0 - 2.0 * KAPPA * cosines).powi(2),
        Kind::Doublet => {
            unreachable!("its plane waves are eigenvectors only after mixing flavours")
        }
    }
}

for_each_action!(free_spectrum: wilson Wilson, clover Clover, twisted_mass Twisted,
    twisted_clover TwistedClover, domain_wall DomainWall(4), staggered Staggered,
    improved_staggered Improved, laplace Laplace(1, None));
fn free_spectrum(kind: Kind) {
    let mass = if kind.is_staggered() { MASS } else { 1.0 };
    let case = Setup { mass, ..Setup::on(kind, Links::unit(EXTENTS).antiperiodic()) }.build();
    let (space, geometry) = (case.model.space, case.model.space.geometry);
    let extents = [&EXTENTS[..], &[space.slices]].concat();
    let dimensions = 4 + usize::from(space.five_dimensional);
    for modes in [[0, 0, 0, 0, 0], [1, 2, 3, 1, 2], [2, 5, 0, 3, 1], [3, 1, 1, 2, 3]] {
        let half_turns = |mu: usize| 2 * modes[mu] + usize::from(mu >= 3);
        let p: Vec<f64> = (0..dimensions).map(|mu| PI * half_turns(mu) as f64 / extents[mu] as f64).collect();
        let (mut wave, polarization) = (space.zero(), noise(3, space.per_point()));
        for point in 0..space.points() {
            let x = geometry.coordinates(point).into_iter().chain([point / geometry.volume()]);
            let phase = C::cis(x.zip(&p).map(|(x, p)| x as f64 * p).sum());
            wave.at_mut(point).iter_mut().zip(&polarization).for_each(|(z, u)| *z = phase * u);
        }
        let got = case.apply(&wave, &Matrix { normal: true, ..Matrix::default() });
        let error = got.plus(-free_eigenvalue(kind, mass, &p), &wave).norm() / wave.norm();
        assert_below(error, ROUNDING, modes);
    }
}

#[test]
fn free_doublet_at_rest_has_masses_split_by_epsilon() {
    let case = Setup::on(Kind::Doublet, Links::unit(EXTENTS)).build();
    let space = case.model.space;
    let flavors = noise(1, 24);
    let at_rest = flavors.chunks(12).flat_map(|spinor| spinor.repeat(space.geometry.volume()));
    let psi = Field { space, data: at_rest.collect() };
    // M = m + 2 kappa (i mu gamma5 tau3 - epsilon tau1), and the bracket squares to epsilon^2 - mu^2.
    let shifted = |psi: &Field| case.apply(psi, &Matrix::default()).plus(8.0 * KAPPA - 1.0, psi);
    let expected = psi.scaled(4.0 * KAPPA * KAPPA * (EPSILON * EPSILON - MU * MU));
    assert_below(shifted(&shifted(&psi)).plus(-1.0, &expected).norm() / psi.norm(), ROUNDING, "doublet");
}

#[test]
fn gamma_matrices_anticommute_and_multiply_to_gamma5() {
    let fields = Fields::four_spins(&context(), Precision::Double);
    let psi = fields.random(1, 1);
    let product = |indices: &[usize]| {
        let chain = |out: &Spinor, input: &Spinor| {
            out.copy_from(input)?;
            indices.iter().rev().try_for_each(|d| apply_gamma(out, out, *d))
        };
        fields.map(&psi, None, chain).remove(0)
    };
    for (a, b) in (0..5).flat_map(|a| (a..5).map(move |b| (a, b))) {
        let expected = psi[0].scaled(alternating(usize::from(a != b)));
        assert_below(product(&[a, b, a, b]).distance(&expected), ROUNDING, (a, b));
    }
    assert_below(product(&[0, 1, 2, 3]).distance(&product(&[4])), ROUNDING, "gamma5");
}
