//! Every method, system of equations and precision.

use crate::harness::*;
use quda::*;

for_each_action!(every_system: clover Clover, twisted_clover TwistedClover, doublet Doublet,
    staggered Staggered);
fn every_system(kind: Kind) {
    let case = heavy(kind);
    let b = case.model.space.random(1);
    let ways = [
        (Method::BiCgStab, Equations::Direct),
        (Method::Cg, Equations::NormalOperator),
        (Method::Cg, Equations::NormalError),
    ];
    for even_odd in even_odd_types() {
        for (method, equations) in ways {
            let solver = Solver {
                method,
                equations,
                even_odd,
                target: relative(1e-6),
                inner: Precision::Double,
                ..Solver::default()
            };
            let solved_for = if even_odd.is_some() { vec![None, even_odd] } else { vec![None] };
            for even_odd in solved_for {
                for (dagger, normal) in [(false, false), (true, false), (false, true), (true, true)] {
                    case.check_solve(&b, &Matrix { even_odd, dagger, normal, ..Matrix::default() }, &solver);
                }
            }
        }
    }
}

for_each_action!(every_normalization);
fn every_normalization(kind: Kind) {
    let case = heavy(kind);
    let b = case.model.space.random(1);
    for normalization in [Normalization::Mass, Normalization::AsymmetricMass] {
        for (even_odd, normal) in [(None, false), (None, true), (EVEN_SYMMETRIC, false), (EVEN_SYMMETRIC, true)] {
            let solver = Solver { target: relative(1e-6), ..Solver::default() };
            case.check_solve(&b, &Matrix { even_odd, normal, normalization, dagger: false }, &solver);
        }
    }
}

for_each_action!(every_method);
fn every_method(kind: Kind) {
    let case = heavy(kind);
    let b = case.model.space.random(1);
    for method in METHODS {
        // MR converges only if the Hermitian part is definite, which a domain wall's is not.
        if !matches!((method, kind), (Method::Mr { .. }, Kind::DomainWall(_))) {
            case.check_solve(&b, &Matrix::default(), &solver(method));
        }
    }
}

#[test]
fn every_pair_of_precisions() {
    let mut case = Setup::new(Kind::Clover).stored(Precision::Double, 12).build();
    let b = case.model.space.random(1);
    for (outer, target) in PRECISIONS.into_iter().zip([1e-12, 1e-5, 1e-3]) {
        for inner in PRECISIONS.into_iter().filter(|inner| *inner <= outer) {
            for (method, fields) in [(Method::Cg, Precision::Double), (Method::BiCgStab, outer)] {
                case.fields.precision = fields;
                let solver = Solver { outer, inner, target: relative(target), ..solver(method) };
                case.check_solve(&b, &Matrix::default(), &solver);
            }
        }
    }
}

#[test]
fn the_same_call_gives_the_same_bits() {
    let case = Case::new(Kind::Clover);
    let b = case.model.space.random(1);
    for method in METHODS {
        let run = |case: &Case| case.solve(&b, &Matrix::default(), &solver(method)).unwrap().0.data;
        let first = run(&case);
        assert!(first == run(&case) && first == run(&Case::new(Kind::Clover)), "{method:?}");
    }
}

#[test]
fn long_recurrences() {
    let case = Case::new(Kind::Clover);
    let b = case.model.space.random(1);
    for method in [Method::BiCgStabL(8), Method::BiCgStabL(16), Method::Gcr(1), Method::Gcr(40)] {
        for inner in [Precision::Double, Precision::Half] {
            case.check_solve(&b, &Matrix::default(), &Solver { inner, ..solver(method) });
        }
    }
}
