//! A NaN, an infinity or a singular term gives an error that names the cause.

use crate::harness::*;
use crate::reference::links::Links;
use quda::*;

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[test]
fn links_must_be_finite() {
    let ctx = context();
    for (bad, (precision, reals)) in NOT_FINITE.into_iter().zip(PRECISIONS.into_iter().zip([12, 8, 18])) {
        // Compressed formats do not store this entry.
        let mut links = Links::random(EXTENTS, 1);
        links.at_mut(101, 2)[(2, 1)].im = bad;
        assert_refused(load_links(&ctx, &links, storage(precision, reals)), &["link", "NaN"]);
    }
}

#[test]
fn clover_terms_must_be_finite() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1));
    for (bad, precision) in NOT_FINITE.into_iter().zip(PRECISIONS.into_iter().rev()) {
        let mut term = links.clover(CLOVER_COEFFICIENT);
        term[77][(9, 7)].re = bad;
        assert_refused(load_clover(&ctx, &term, precision), &["clover", "NaN"]);
        assert_refused(Clover::compute(&exact_gauge(&ctx, &links), bad, precision), &["coefficient"]);
    }
}

#[test]
fn a_source_or_guess_that_is_not_finite_ends_the_solve_and_spoils_nothing() {
    let (mut case, matrix) = (Case::new(Kind::Clover), Matrix::default());
    let good = case.fields.random(1, 2);
    for (i, method) in METHODS.into_iter().enumerate() {
        let mut bad = good.clone();
        bad[1].at_mut(i % 4)[3].re = NOT_FINITE[i % 3];
        assert_refused(case.solve_from(&good, &bad, &matrix, &solver(method)), &["NaN"]);
        // Preconditioning reads the guess on its own parity only.
        let even_odd = Some(EvenOdd { parity: PARITIES[i % 2], symmetric: true });
        let guessing = Solver { use_guess: true, even_odd, ..solver(method) };
        assert_refused(case.solve_from(&bad, &good, &matrix, &guessing), &["NaN"]);
        case.check_solve(&good[0], &matrix, &solver(method));
    }
    // Fixed point has no NaN of its own.
    case.fields.precision = Precision::Half;
    for value in NOT_FINITE {
        let mut bad = good[0].clone();
        bad.at_mut(9)[3].re = value;
        assert_refused(case.solve(&bad, &matrix, &Solver::default()), &["NaN"]);
    }
}

#[test]
fn parameters_must_be_finite() {
    let Case { gauge, dirac, fields, .. } = Case::new(Kind::Wilson);
    let clover = Clover::compute(&gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    let psi = fields.upload(&fields.random(1, 1), None);
    for bad in NOT_FINITE {
        let actions = [
            ("kappa", Action::Wilson { kappa: bad }),
            ("kappa", Action::Laplace { kappa: bad, skip: None }),
            ("mu", Action::TwistedMass { kappa: KAPPA, mu: bad, epsilon: 0.0 }),
            ("epsilon", Action::TwistedMass { kappa: KAPPA, mu: MU, epsilon: bad }),
            ("mu", Action::TwistedClover { kappa: KAPPA, mu: bad, clover: clover.clone() }),
            ("m5", Action::DomainWall { m5: bad, mass: MASS }),
            ("mass", Action::DomainWall { m5: M5, mass: bad }),
            ("mass", Action::Staggered { mass: bad, long: None }),
        ];
        for (name, action) in actions {
            assert_refused(Dirac::new(&gauge, action), &[name]);
        }
        let solve = |solver| dirac.solve(&psi, &psi, &Matrix::default(), &solver);
        assert_refused(solve(Solver { target: relative(bad), ..Solver::default() }), &["tol"]);
        assert_refused(solve(solver(Method::Mr { omega: bad })), &["omega"]);
        let call = HopCall { xpay: Some((1.0, bad)), ..HopCall::PLAIN };
        assert_refused(dirac.hop(&psi, &psi, call.hop(&psi)), &["xpay"]);
        assert_refused(clover.shifted(bad), &["rho"]);
        assert_refused(clover.trace_log(bad), &["twist"]);
        let term = LocalTerm::Twist { kappa: KAPPA, mu: bad, epsilon: 0.0 };
        assert_refused(term.apply(&psi, &psi, Parity::Even, Power { inverse: false, dagger: false }), &["mu"]);
        let normal = Matrix { normal: true, ..Matrix::default() };
        let shifts = [Shift { offset: bad, target: relative(1e-8) }];
        let plain = Solver { even_odd: None, ..Solver::default() };
        assert_refused(dirac.solve_shifted(&psi, &psi, &normal, &shifts, &plain), &["offset"]);
    }
    assert_refused(Dirac::new(&gauge, Action::DomainWall { m5: -5.0, mass: MASS }), &["m5"]);
}

#[test]
fn singular_local_terms_are_not_inverted() {
    let Case { gauge, fields, .. } = Case::new(Kind::Doublet);
    let inverse = Hop { inverse: LocalInverse::After, ..plain_hop(Parity::Even) };
    // 1 + 0.75^2 = 1.25^2
    let doublet = Action::TwistedMass { kappa: 0.5, mu: 0.75, epsilon: 1.25 };
    let psi = fields.zeros(None, 1);
    assert_refused(Dirac::new(&gauge, doublet).and_then(|dirac| dirac.hop(&psi, &psi, inverse)), &["singular"]);

    let massless = Setup { mass: 0.0, ..Setup::new(Kind::Staggered) }.build();
    let b = massless.model.space.random(1);
    assert_refused(massless.solve(&b, &Matrix::default(), &Solver::default()), &["mass"]);
}
