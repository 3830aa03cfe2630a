//! Each Krylov method takes the steps of its textbook version.

use crate::harness::*;
use crate::reference::field::Field;
use crate::reference::krylov::{self, Map};
use quda::*;

const STEPS: usize = 8;

/// Stopped after each multiple of `stride` iterations, `method` has reached what `textbook` makes
/// of the matrix, its adjoint and the source.
#[track_caller]
fn check_history(method: Method, stride: usize, textbook: impl Fn(Map, Map, &Field) -> Vec<Field>) {
    let case = Case::new(Kind::Clover);
    let normal = matches!(method, Method::Cg);
    let matrix = Matrix { even_odd: EVEN_SYMMETRIC, normal, ..Matrix::default() };
    let equations = if normal { Equations::NormalOperator } else { Equations::Direct };
    let b = case.model.space.random(1).only(Some(0));
    let forward = |psi: &Field| case.model.apply(psi, &matrix);
    let adjoint = |psi: &Field| case.model.apply(psi, &Matrix { dagger: true, ..matrix });
    for (i, expected) in textbook(&forward, &adjoint, &b).iter().enumerate() {
        let max_iterations = stride * (i + 1);
        let solver = Solver { method, equations, max_iterations, inner: Precision::Double, ..Solver::default() };
        let (x, report) = case.solve(&b, &matrix, &solver).unwrap();
        let residual = case.model.residual(expected, &b, &matrix);
        assert_eq!((report.iterations, report.outcomes[0].converged), (max_iterations, false));
        assert_below(x.distance(expected), 1e-11, (method, max_iterations));
        assert_below((report.outcomes[0].residual / residual - 1.0).abs(), 1e-8, (method, max_iterations));
    }
}

#[test]
fn cg() {
    check_history(Method::Cg, 1, |a, _, b| krylov::cg(a, b, STEPS));
}

#[test]
fn cgnr() {
    check_history(Method::CgNr, 1, |a, adjoint, b| krylov::cg(&|p| adjoint(&a(p)), &adjoint(b), STEPS));
}

#[test]
fn cgne() {
    check_history(Method::CgNe, 1, |a, adjoint, b| {
        krylov::cg(&|p| a(&adjoint(p)), b, STEPS).iter().map(adjoint).collect()
    });
}

#[test]
fn bicgstab() {
    check_history(Method::BiCgStab, 1, |a, _, b| krylov::bicgstab(a, b, 1, STEPS));
}

#[test]
fn bicgstab_l() {
    for l in [1, 2, 4] {
        check_history(Method::BiCgStabL(l), l, |a, _, b| krylov::bicgstab(a, b, l, STEPS / l));
    }
}

#[test]
fn minimal_residual() {
    for omega in [1.0, 0.85] {
        check_history(Method::Mr { omega }, 1, |a, _, b| krylov::minimal_residual(a, b, omega, STEPS));
    }
}

#[test]
fn gcr() {
    for restart in [3, 16] {
        check_history(Method::Gcr(restart), 1, |a, _, b| krylov::gcr(a, b, restart, STEPS));
    }
}

#[test]
fn multi_shift_cg_runs_cg_on_every_shift_at_once() {
    let Case { dirac, model, fields, .. } = Case::new(Kind::Clover);
    let matrix = Matrix { even_odd: EVEN_SYMMETRIC, normal: true, ..Matrix::default() };
    let (offsets, b) = ([0.3, 0.01, 1.5], model.space.random(1).only(Some(0)));
    let shifts = offsets.map(|offset| Shift { offset, target: relative(1e-12) });
    let histories = offsets.map(|offset| krylov::cg(&|p| model.apply(p, &matrix).plus(offset, p), &b, STEPS));
    let (x, b) = (fields.zeros(Some(0), 3), fields.upload(&[b], Some(0)));
    for max_iterations in 1..=STEPS {
        let solver = Solver { max_iterations, inner: Precision::Double, ..Solver::default() };
        dirac.solve_shifted(&x, &b, &matrix, &shifts, &solver).unwrap();
        for (got, history) in fields.download(&x, Some(0)).iter().zip(&histories) {
            assert_below(got.distance(&history[max_iterations - 1]), 1e-11, max_iterations);
        }
    }
}
