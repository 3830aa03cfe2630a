//! Guesses, awkward sources, batches and callers' arrays.

use crate::harness::*;
use crate::reference::field::Field;
use crate::reference::host_order;
use quda::*;

#[test]
fn a_guess_is_used_only_when_asked_for() {
    let case = Case::new(Kind::Clover);
    let exact = case.model.space.random(1);
    for (method, normal) in
        METHODS.map(|method| (method, false)).into_iter().chain([(Method::Cg, true), (Method::BiCgStab, true)])
    {
        let matrix = Matrix { normal, normalization: Normalization::Mass, ..Matrix::default() };
        let b = [case.model.apply(&exact, &matrix)];
        let iterations = |start: Field, use_guess| {
            let solver = Solver { use_guess, ..solver(method) };
            case.check_batch(&[start], &b, &matrix, &solver).iterations
        };
        let from_scratch = iterations(exact.scaled(f64::NAN), false);
        let from_nearby = iterations(exact.plus(1e-7, &case.model.space.random(2)), true);
        assert!(from_nearby < from_scratch * 2 / 3, "{method:?}: {from_nearby} and {from_scratch}");
        assert_eq!(iterations(exact.clone(), true), 0, "{method:?}");
        iterations(exact.scaled(1e4), true);
    }
}

#[test]
fn the_solution_may_overwrite_the_source() {
    let (case, matrix) = (Case::new(Kind::Clover), Matrix::default());
    let b = case.fields.random(1, 1);
    for use_guess in [false, true] {
        let (x, solver) = (case.fields.upload(&b, None), Solver { use_guess, ..Solver::default() });
        let report = case.dirac.solve(&x, &x, &matrix, &solver).unwrap();
        case.check_solution(&case.fields.download(&x, None)[0], &b[0], &matrix, &solver, &report.outcomes[0]);
    }
}

#[test]
fn every_method_solves_for_a_point_source_on_unit_links() {
    // Exact zeros in the first dot products break a naive BiCGStab down.
    for kind in [Kind::Wilson, Kind::Staggered] {
        let links = crate::reference::links::Links::unit(EXTENTS).antiperiodic();
        let case = Setup { kappa: 0.1, mass: 0.8, ..Setup::on(kind, links) }.build();
        for (method, even_odd) in METHODS.into_iter().flat_map(|m| [(m, None), (m, EVEN_SYMMETRIC)]) {
            let b = case.model.space.point_source(0);
            case.check_solve(&b, &Matrix::default(), &Solver { even_odd, ..solver(method) });
        }
    }
}

#[test]
fn a_zero_source_gives_a_zero_solution() {
    let case = Case::new(Kind::Clover);
    let heavy_quark = Target { heavy_quark: Some(1e-8), ..relative(1e-10) };
    for method in METHODS {
        for (use_guess, target) in [(false, relative(1e-10)), (true, relative(1e-10)), (false, heavy_quark)] {
            let solver = Solver { use_guess, target, ..solver(method) };
            case.check_batch(&case.fields.random(1, 1), &[case.model.space.zero()], &Matrix::default(), &solver);
        }
    }
}

#[test]
fn tiny_and_huge_sources_solve_like_any_other() {
    let case = Case::new(Kind::Clover);
    for (outer, target) in [(Precision::Double, 1e-10), (Precision::Single, 1e-5)] {
        for method in METHODS {
            let solver = Solver { outer, target: relative(target), ..solver(method) };
            let [plain, tiny, huge] = [1.0, 1e-40, 1e40].map(|size| {
                case.check_solve(&case.model.space.random(1).scaled(size), &Matrix::default(), &solver).iterations
            });
            assert!(tiny.max(huge) <= plain + plain / 4 + 2, "{method:?}: {plain}, {tiny}, {huge}");
        }
    }
}

#[test]
fn members_of_a_batch_converge_at_their_own_pace() {
    let (case, matrix) = (Case::new(Kind::Clover), Matrix::default());
    let space = case.model.space;
    let exact = space.random(1);
    let solved = case.model.apply(&exact, &matrix);
    let sources = [space.random(2).scaled(1e-30), space.zero(), solved.clone(), space.point_source(1), solved];
    let guesses = [space.zero(), space.zero(), exact.plus(1e-8, &space.random(3)), space.zero(), exact];
    for method in METHODS {
        let solver = Solver { use_guess: true, ..solver(method) };
        case.check_batch(&guesses, &sources, &matrix, &solver);
    }
}

#[test]
fn callers_arrays_are_solved_for_in_their_own_layout() {
    let Case { dirac, model, fields, .. } = Case::new(Kind::Clover);
    let layout = SpinorLayout { order: SpinorOrder::Lexicographic, basis: GammaBasis::Chiral };
    // More than one batch holds.
    let exact = fields.random(1, 19);
    let sources: Vec<_> = exact.iter().map(|x| host_order::spinor(&model.full(x, false), None, layout)).collect();
    let mut solutions = vec![vec![f64::NAN; sources[0].len()]; exact.len()];
    let input: Vec<_> = sources.iter().map(|b| Array::of(b)).collect();
    let output: Vec<_> = solutions.iter_mut().map(|x| Array::of_mut(x)).collect();
    let arrays = Arrays { shape: fields.shape(None, 1), layout, input: &input, output: &output, source_scale: 1.0 };
    let report = dirac.solve_arrays(&arrays, &Matrix::default(), &Solver::default()).unwrap();
    assert_eq!(report.outcomes.len(), exact.len());
    for (got, exact) in solutions.iter().zip(&exact) {
        assert_below(largest_difference(got, &host_order::spinor(exact, None, layout)), 1e-8, "x");
    }
}

#[test]
fn a_source_or_solution_out_of_range_is_solved_or_refused() {
    let (case, matrix) = (Case::new(Kind::Wilson), Matrix::default());
    let (b, solver) = (case.model.space.random(1), Solver { target: relative(1e-5), ..Solver::default() });
    let exact = case.solve(&b, &matrix, &Solver::default()).unwrap().0;
    let sizes = [
        (Precision::Double, 1e-200),
        (Precision::Double, 1e-161),
        (Precision::Single, 1e-29),
        (Precision::Double, 1e200),
        (Precision::Single, 1e-60),
        (Precision::Single, 1e60),
    ];
    for (precision, size) in sizes {
        let x = Fields { precision, ..case.fields.clone() }.zeros(None, 1);
        match case.dirac.solve(&x, &case.fields.upload(&[b.scaled(size)], None), &matrix, &solver) {
            Ok(_) => assert_below(case.fields.download(&x, None)[0].scaled(1.0 / size).distance(&exact), 1e-3, size),
            refusal => assert_refused(refusal, &["source"]),
        }
    }
}
