//! Low inner precision where the quarks are nearly massless.

use crate::harness::*;
use crate::reference::C;
use crate::reference::dense::Square;
use crate::reference::geometry::Geometry;
use crate::reference::links::{Links, random_gauge_transformation};
use quda::*;

/// MILC's quenched 8^4 sample at beta = 6.0. The file is built in, so that the tests can travel.
fn sample() -> Links {
    const HEADER_BYTES: usize = 96;
    let file = include_bytes!("../../data/lat.sample.l8888");
    let big_endian = file[0] == 0;
    let decode = if big_endian { f32::from_be_bytes } else { f32::from_le_bytes };
    let real = |i: usize| f64::from(decode(file[HEADER_BYTES..].as_chunks().0[i]));
    Links::from_fn(Geometry([8; 4]), |site, mu| {
        let entry = |row, column| {
            let first = 72 * site + 18 * mu + 6 * row + 2 * column;
            C::new(real(first), real(first + 1))
        };
        Square::from_fn(entry).to_su3()
    })
    .antiperiodic()
}

/// Half and single inner iterations reach the target without many more steps than double ones.
fn check_inner_precisions(setup: Setup, solver: Solver) {
    let case = setup.stored(Precision::Double, 12).build();
    let b = case.model.space.point_source(0);
    let [double, single, half] = PRECISIONS.map(|inner| {
        let solver = Solver { inner, max_iterations: 5000, ..solver };
        case.check_solve(&b, &Matrix::default(), &solver).iterations
    });
    println!("iterations in double, single and half precision: {double}, {single}, {half}");
    assert!(single.max(half) <= 2 * double, "{double} iterations became {single} and {half}");
}

/// At the critical kappa of the non-perturbative c_SW for this coupling.
fn critical_clover() -> Setup {
    let kappa = 0.1352;
    Setup { kappa, clover_coefficient: 1.769 * kappa, ..Setup::on(Kind::Clover, sample()) }
}

#[test]
fn the_sample_has_its_published_plaquettes() {
    let [_, spatial, temporal] = exact_gauge(&context(), &sample()).plaquette().unwrap();
    let error = largest_difference(&[3.0 * spatial, 3.0 * temporal], &[1.779002, 1.782359]);
    assert_below(error, 1e-6, "plaquettes");
}

#[test]
fn clover_cg() {
    check_inner_precisions(critical_clover(), solver(Method::Cg));
}

#[test]
fn clover_bicgstab() {
    check_inner_precisions(critical_clover(), solver(Method::BiCgStab));
}

#[test]
fn clover_bicgstab_l() {
    check_inner_precisions(critical_clover(), solver(Method::BiCgStabL(4)));
}

#[test]
fn staggered_cg() {
    check_inner_precisions(
        Setup { mass: 0.001, ..Setup::on(Kind::Staggered, sample()) },
        Solver { equations: Equations::Direct, ..Solver::default() },
    );
}

#[test]
fn a_mass_below_the_inner_precision_raises_it() {
    // Pure gauge, so the least eigenvalue of M is 1 - 8 kappa. Half precision cannot resolve it.
    let free = Links::unit(EXTENTS);
    let links = free.transformed(&random_gauge_transformation(free.geometry, 1), 1);
    let case = Setup { kappa: (1.0 - 1e-6) / 8.0, ..Setup::on(Kind::Wilson, links) }.build();
    let (b, matrix) = (case.model.space.random(1), Matrix::default());
    for method in [Method::CgNr, Method::BiCgStab, Method::BiCgStabL(4), Method::Gcr(40)] {
        let solver = Solver { target: relative(1e-6), ..solver(method) };
        let (x, report) = case.solve(&b, &matrix, &solver).unwrap();
        // GCR's residual never rises, so with some roundings it gets there in half precision.
        let needs_more = !matches!(method, Method::Gcr(_));
        assert!(report.outcomes[0].converged, "{method:?}: {report:?}");
        assert!(report.inner > Precision::Half || !needs_more, "{method:?}: {report:?}");
        assert_below(case.model.iterated_residuals(&x, &b, &matrix, &solver).relative, 1.01e-6, method);
    }
}
