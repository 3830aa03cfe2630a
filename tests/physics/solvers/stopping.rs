//! When a solve stops, and what it says then.

use crate::harness::*;
use crate::reference::links::Links;
use quda::*;

#[test]
fn an_absolute_target_is_met_and_not_much_more() {
    let case = Case::new(Kind::Wilson);
    let matrix = Matrix { normalization: Normalization::Mass, ..Matrix::default() };
    for (method, size) in [(Method::Cg, 1e3), (Method::Cg, 1e-3), (Method::BiCgStab, 1e3)] {
        let b = case.model.space.random(1).scaled(size);
        let target = Target { relative: None, absolute: Some(1e-6), heavy_quark: None };
        let solver = Solver { target, ..solver(method) };
        let (x, report) = case.solve(&b, &matrix, &solver).unwrap();
        let residual = case.model.iterated_residuals(&x, &b, &matrix, &solver).absolute;
        assert!(report.outcomes[0].converged && (1e-9..=1e-6).contains(&residual), "{residual:e}");
    }
}

for_each_action!(heavy_quark_target_with_a_point_source_on_either_parity: clover Clover, staggered Staggered);
fn heavy_quark_target_with_a_point_source_on_either_parity(kind: Kind) {
    let (case, matrix) = (heavy(kind), Matrix::default());
    for (point, even_odd) in [(0, EVEN_SYMMETRIC), (1, EVEN_SYMMETRIC), (1, None)] {
        for (method, relative) in [(Method::Cg, None), (Method::Cg, Some(1e-2)), (Method::BiCgStab, None)] {
            let target = Target { relative, absolute: None, heavy_quark: Some(1e-8) };
            let b = case.model.space.point_source(point);
            let solver = Solver { target, even_odd, ..solver(method) };
            let (x, report) = case.solve(&b, &matrix, &solver).unwrap();
            let residual = case.model.iterated_residuals(&x, &b, &matrix, &solver).heavy_quark;
            let what = (point, even_odd, method, &report);
            assert!(report.outcomes[0].converged, "{what:?}");
            assert_below(residual, 1e-8, what);
            assert_below((report.outcomes[0].heavy_quark - residual).abs(), 1e-13, what);
        }
    }
}

#[test]
fn stopping_at_the_iteration_limit_is_reported_even_when_silent() {
    let (case, matrix) = (Case::new(Kind::Clover), Matrix::default());
    let b = case.model.space.random(1);
    for method in METHODS {
        take_log();
        let solver = Solver { verbosity: Verbosity::Silent, ..solver(method) };
        case.check_solve(&b, &matrix, &solver);
        assert_eq!(take_log(), [""; 0]);
        let (x, report) = case.solve(&b, &matrix, &Solver { max_iterations: 4, ..solver }).unwrap();
        assert_eq!((report.iterations, report.outcomes[0].converged, take_log().len()), (4, false, 1));
        let residual = case.model.iterated_residuals(&x, &b, &matrix, &solver).relative;
        assert!(residual < 0.5, "{method:?} lost its progress: {residual}");
        assert_below((report.outcomes[0].residual - residual).abs(), 1e-13, method);
    }
}

#[test]
fn a_target_beyond_the_outer_precision_ends_early_with_the_best_solution() {
    let (case, matrix) = (Case::new(Kind::Clover), Matrix::default());
    let b = case.model.space.random(1);
    for (outer, target) in [(Precision::Single, 1e-12), (Precision::Double, 1e-20)] {
        for method in METHODS {
            take_log();
            let solver = Solver { outer, target: relative(target), max_iterations: 100_000, ..solver(method) };
            let (x, report) = case.solve(&b, &matrix, &solver).unwrap();
            assert!(!report.outcomes[0].converged && report.iterations < 1000, "{report:?} for {solver:?}");
            assert!(!take_log().is_empty());
            assert_below(case.model.residual(&x, &b, &matrix), tolerance(outer), solver);
        }
    }
}

#[test]
fn normal_equations_that_hide_a_singular_matrix_are_reported_even_when_silent() {
    // Free quarks at kappa = 1/8 have constant zero modes, which the normal equations project away.
    let case = Setup::on(Kind::Wilson, Links::unit(EXTENTS)).build();
    let dirac = Dirac::new(&case.gauge, Action::Wilson { kappa: 0.125 }).unwrap();
    let (x, b) = (case.fields.zeros(None, 1), case.fields.upload(&[case.model.space.point_source(0)], None));
    take_log();
    let solver = Solver { even_odd: None, inner: Precision::Double, ..Solver::default() };
    let outcome = dirac.solve(&x, &b, &Matrix::default(), &solver).unwrap().outcomes[0];
    assert!(outcome.converged && matches!(&take_log()[..], [line] if line.contains("singular")));
    // What is left of a point source is its mean over the sites.
    let mean = (case.gauge.lattice().volume() as f64).sqrt().recip();
    assert_below((outcome.plain_residual - mean).abs(), 1e-9, outcome);
}

#[test]
fn more_verbosity_gives_more_lines_and_the_cost_is_reported() {
    let case = Case::new(Kind::Wilson);
    let b = case.model.space.random(1);
    let [summary, progress] = [Verbosity::Summarize, Verbosity::Verbose].map(|verbosity| {
        take_log();
        let report = case.check_solve(&b, &Matrix::default(), &Solver { verbosity, ..Solver::default() });
        // An iteration is four hops of 1320 flops a site, and a little vector algebra.
        let hops = (report.iterations * 4 * 1320 * case.gauge.lattice().sites_per_parity()) as f64;
        assert!(report.seconds > 0.0 && (1.0..1.2).contains(&(report.flops / hops)), "{report:?}");
        take_log().len()
    });
    assert!(summary == 1 && progress > 2, "{summary} and {progress} lines");
}
