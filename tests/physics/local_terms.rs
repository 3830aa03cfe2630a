//! Site-local calls: gamma matrices and the term A.

use crate::harness::*;
use crate::reference::dense::Square;
use crate::reference::field::Field;
use crate::reference::gamma::gamma;
use crate::reference::links::Links;
use crate::reference::operator::{Local, parity_index};
use crate::reference::{C, I, ONE, ZERO};
use quda::*;

const DIRECT: Power = Power { inverse: false, dagger: false };
const INVERSE: Power = Power { inverse: true, dagger: false };

/// Each power of `term` agrees with `model`, on each parity and on both, in place or not.
#[track_caller]
fn check_powers(fields: &Fields, term: &LocalTerm, model: &Local) {
    for (inverse, model) in [(false, model), (true, &model.inverse())] {
        for (dagger, parity) in [(false, Some(Parity::Even)), (true, Some(Parity::Odd)), (false, None), (true, None)] {
            let apply = |out: &Spinor, input: &Spinor| {
                out.copy_from(input)?;
                let input = if dagger == inverse { out } else { input };
                term.apply(out, input, parity.unwrap_or(Parity::Odd), Power { inverse, dagger })
            };
            let expected = |psi: &Field| model.apply(psi, dagger);
            fields.check((parity.map(parity_index), 2), apply, expected, (inverse, dagger));
        }
    }
}

for_each_action!(every_power_of_the_local_term: wilson Wilson, clover Clover, twisted_mass Twisted,
    doublet Doublet, twisted_clover TwistedClover, staggered Staggered);
fn every_power_of_the_local_term(kind: Kind) {
    for precision in PRECISIONS {
        let case = Setup::new(kind).stored(precision, 18).build();
        check_powers(&case.fields, case.dirac.local_term(), &case.model.local);
    }
}

#[test]
fn gamma_matrices_are_degrand_rossi() {
    for precision in PRECISIONS {
        let fields = Fields::four_spins(&context(), precision);
        for d in 0..5 {
            let call = |out: &Spinor, input: &Spinor| apply_gamma(out, input, d);
            fields.check((Some(1), 2), call, |psi| psi.times_spin(gamma(d)), d);
        }
    }
}

#[test]
fn doublet_twist_has_the_right_direct_inverse_and_daggered_entries() {
    let Case { dirac, fields, .. } = Case::new(Kind::Doublet);
    let (a, b) = (2.0 * KAPPA * MU, 2.0 * KAPPA * EPSILON);
    let determinant = 1.0 + a * a - b * b;
    // The first column of the flavour matrix on a spin with gamma5 = 1.
    let columns = [
        (false, false, [ONE + I * a, C::from(-b)]),
        (false, true, [ONE - I * a, C::from(-b)]),
        (true, false, [(ONE - I * a) / determinant, C::from(b / determinant)]),
        (true, true, [(ONE + I * a) / determinant, C::from(b / determinant)]),
    ];
    let (space, volume) = (fields.space, fields.space.geometry.volume());
    for (inverse, dagger, [same, other]) in columns {
        let power = Power { inverse, dagger };
        let apply = |out: &_, input: &_| dirac.local_term().apply(out, input, Parity::Even, power);
        let got = fields.map(&[space.point_source(0)], Some(0), apply);
        let expected = space.point_source(0).scaled(same).plus(other, &space.point_source(volume));
        assert_below(got[0].distance(&expected), 1e-14, (inverse, dagger));
    }
}

#[test]
fn the_field_alone_decides_between_singlet_and_doublet_twist() {
    let ctx = context();
    let term = LocalTerm::Twist { kappa: KAPPA, mu: MU, epsilon: 0.0 };
    let singlet = Setup::new(Kind::Twisted).build_in(&ctx);
    check_powers(&singlet.fields, &term, &singlet.model.local);
    let doublets = Fields { space: Kind::Doublet.space(EXTENTS), ..singlet.fields };
    check_powers(&doublets, &term, &Local::doublet(KAPPA, MU, 0.0));
}

#[test]
fn a_doublet_with_negative_determinant_is_inverted() {
    let fields = Case::new(Kind::Doublet).fields;
    let term = LocalTerm::Twist { kappa: 0.5, mu: 0.3, epsilon: 2.0 };
    check_powers(&fields, &term, &Local::doublet(0.5, 0.3, 2.0));
}

#[test]
fn mu_may_change_between_calls_on_one_clover_term() {
    let mut case = Case::new(Kind::TwistedClover);
    let clover = Clover::compute(&case.gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    let term = case.model.links.clover(CLOVER_COEFFICIENT);
    let source = case.model.space.random(1);
    for mu in [0.2, -0.2, 0.0, 0.9, 0.2] {
        let action = Action::TwistedClover { kappa: KAPPA, mu, clover: clover.clone() };
        case.dirac = Dirac::new(&case.gauge, action).unwrap();
        case.model.local = Local::twisted(&term, 2.0 * KAPPA * mu);
        case.model.local_inverse = case.model.local.inverse();
        case.check_hop(HopCall { inverse: LocalInverse::After, ..HopCall::PLAIN });
        case.check_solve(&source, &Matrix::default(), &Solver::default());
    }
}

/// A computed clover term with one site replaced.
fn clover_with(site: Square<12>) -> Vec<Square<12>> {
    let mut term = Links::random(EXTENTS, 1).clover(CLOVER_COEFFICIENT);
    term[0] = site;
    term
}

#[test]
fn a_zero_clover_block_in_half_precision_gives_zero() {
    let fields = Fields::four_spins(&context(), Precision::Half);
    let term = clover_with(Square::diagonal([ZERO; 12]));
    let clover = load_clover(&fields.ctx, &term, Precision::Half).unwrap();
    let local = LocalTerm::Clover { clover, twist: 0.0 };
    let apply = |out: &_, input: &_| local.apply(out, input, Parity::Even, DIRECT);
    let psi = fields.random(1, 1);
    let got = fields.map(&psi, None, apply).remove(0);
    assert_eq!(got.at(0), [ZERO; 12]);
    assert_below(got.distance(&Local::Sites(term).apply(&psi[0], false)), tolerance(Precision::Half), "A");
}

#[test]
fn indefinite_clover_blocks_are_inverted() {
    // Zero on the diagonal and eigenvalues of both signs: no elimination copes unpivoted.
    let swap = Square::<2>([[ZERO, I], [-I, ZERO]]);
    let term = clover_with(Square::kronecker(Square::<6>::identity(), swap));
    for precision in PRECISIONS {
        let fields = Fields::four_spins(&context(), precision);
        let clover = load_clover(&fields.ctx, &term, precision).unwrap();
        for twist in [0.0, 1e-9, 0.1] {
            let local = LocalTerm::Clover { clover: clover.clone(), twist };
            check_powers(&fields, &local, &Local::twisted(&term, twist));
        }
    }
}

#[test]
fn a_singular_clover_block_is_refused_only_when_inverted() {
    let fields = Fields::four_spins(&context(), Precision::Double);
    let direction = crate::reference::noise(1, 6);
    let length: f64 = direction.iter().map(C::norm_sqr).sum();
    let projector = Square::<6>::from_fn(|i, j| direction[i] * direction[j].conj() / length);
    let rank_five = Square::kronecker(Square::<2>::identity(), Square::identity() - projector);
    for block in [Square::diagonal([ZERO; 12]), rank_five] {
        let term = clover_with(block);
        let clover = load_clover(&fields.ctx, &term, Precision::Double).unwrap();
        let local = LocalTerm::Clover { clover: clover.clone(), twist: 0.0 };
        let psi = fields.upload(&fields.random(1, 1), None);
        local.apply(&psi, &psi, Parity::Even, DIRECT).unwrap();
        for _ in 0..2 {
            assert_refused(local.apply(&psi, &psi, Parity::Even, INVERSE), &["singular"]);
        }
        check_powers(&fields, &LocalTerm::Clover { clover, twist: 0.5 }, &Local::twisted(&term, 0.5));
    }
}
