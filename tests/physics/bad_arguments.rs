//! Arguments that do not fit give an error that names the cause.

use crate::harness::*;
use crate::reference::field::Space;
use crate::reference::links::Links;
use quda::*;

#[test]
fn extents_must_be_even_and_positive() {
    for extents in [[4, 4, 4, 0], [3, 4, 4, 4], [4, 4, 1, 4]] {
        assert_refused(Lattice::new(extents), &["extent"]);
    }
    assert!(Lattice::new([1 << 20; 4]).is_err());
}

#[test]
fn fields_must_suit_the_action() {
    let ctx = context();
    let misfits = [
        (Kind::Wilson, Kind::Staggered, "spin"),
        (Kind::Staggered, Kind::Wilson, "spin"),
        (Kind::DomainWall(4), Kind::Wilson, "Ls"),
        (Kind::DomainWall(2), Kind::Doublet, "Ls"),
        (Kind::Doublet, Kind::DomainWall(2), "fifth"),
        (Kind::TwistedClover, Kind::Doublet, "doublet"),
    ];
    for (action, field, cause) in misfits {
        let case = Setup::new(action).build_in(&ctx);
        let psi = Fields { space: field.space(EXTENTS), ..case.fields }.zeros(None, 1);
        assert_refused(case.dirac.hop(&psi, &psi, plain_hop(Parity::Even)), &[cause]);
        assert_refused(case.dirac.solve(&psi, &psi, &Matrix::default(), &Solver::default()), &[cause]);
    }
    let fields = Fields::four_spins(&ctx, Precision::Double);
    for ls in [0, 3] {
        let shape = Shape { slices: Slices::Fifth(ls), ..fields.shape(None, 1) };
        assert_refused(Spinor::new(&ctx, shape, Precision::Double), &["Ls"]);
    }
    let psi = fields.zeros(None, 1);
    assert_refused(apply_gamma(&psi, &psi, 5), &["gamma"]);
    let scalar = Fields { space: Kind::Staggered.space(EXTENTS), ..fields }.zeros(None, 1);
    assert_refused(apply_gamma(&scalar, &scalar, 4), &["spin"]);
}

#[test]
fn fields_must_match_each_other() {
    let Case { dirac, fields, gauge, .. } = Setup::new(Kind::Wilson).stored(Precision::Single, 18).build();
    let psi = fields.zeros(None, 1);
    let elsewhere = Fields { space: Space::four_spins([6, 4, 4, 4]), ..fields.clone() }.zeros(None, 1);
    let precise = Fields { precision: Precision::Double, ..fields.clone() }.zeros(None, 1);
    let foreign = Fields { ctx: context(), ..fields.clone() }.zeros(None, 1);
    for other in [&elsewhere, &precise, &foreign, &fields.zeros(Some(0), 1), &fields.zeros(None, 2)] {
        assert!(dirac.hop(&psi, other, plain_hop(Parity::Even)).is_err());
        assert!(dirac.apply(other, &psi, &Matrix::default()).is_err());
        let with_x = HopCall { xpay: Some((1.0, 1.0)), ..HopCall::PLAIN };
        assert!(dirac.hop(&psi, &psi, with_x.hop(other)).is_err());
    }
    assert_refused(dirac.apply(&elsewhere, &elsewhere, &Matrix::default()), &["lattice"]);
    assert_refused(dirac.apply(&precise, &precise, &Matrix::default()), &["precision"]);
    let schur = Matrix { even_odd: EVEN_SYMMETRIC, ..Matrix::default() };
    assert_refused(dirac.apply(&psi, &psi, &schur), &["parit"]);
    let even = psi.parity(Parity::Even);
    assert_refused(dirac.apply(&even, &even, &Matrix::default()), &["parit"]);

    let other_gauge = exact_gauge(&fields.ctx, &Links::unit([6, 4, 4, 4]));
    let clover = Clover::compute(&other_gauge, CLOVER_COEFFICIENT, Precision::Single).unwrap();
    assert_refused(Dirac::new(&gauge, Action::Clover { kappa: KAPPA, clover }), &["lattice"]);
    assert_refused(Dirac::new(&gauge, Action::Laplace { kappa: KAPPA, skip: Some(4) }), &["direction"]);
}

#[test]
fn arrays_must_be_long_enough() {
    let Case { gauge, fields, .. } = Case::new(Kind::Wilson);
    let (psi, layout) = (fields.zeros(None, 1), SpinorLayout::default());
    let mut short = vec![0.0; psi.shape().reals() - 1];
    assert!(psi.upload(0, Array::of(&short), layout).is_err());
    assert!(psi.download(0, Array::of_mut(&mut short), layout).is_err());
    assert!(gauge.save(&LinkLayout::Milc(Array::of_mut(&mut short))).is_err());
    assert!(contract(&psi, &psi, Contraction::Gammas, Array::of_mut(&mut short)).is_err());
    let mut enough = vec![0.0; psi.shape().reals()];
    assert!(psi.download(1, Array::of_mut(&mut enough), layout).is_err());
    assert!(psi.download(0, Array::of(&enough), layout).is_err(), "wrote through a shared borrow");
}

#[test]
fn the_three_link_hop_needs_room() {
    let (ctx, links) = (context(), Links::unit([4, 2, 4, 4]));
    let long = load_links(&ctx, &links, LinkStorage { precision: Precision::Double, reals: 18, reach: 3 });
    let improved = |long| Dirac::new(&exact_gauge(&ctx, &links), Action::Staggered { mass: MASS, long: Some(long) });
    assert_refused(long.and_then(improved), &["extent"]);
}

#[test]
fn cg_is_not_run_on_a_matrix_that_is_not_hermitian() {
    let case = Case::new(Kind::Wilson);
    let solver = Solver { equations: Equations::Direct, ..Solver::default() };
    assert_refused(case.solve(&case.model.space.random(1), &Matrix::default(), &solver), &["CG"]);
}

#[test]
fn a_field_beyond_the_memory_says_how_much_it_needs() {
    let fields = Fields::four_spins(&context(), Precision::Double);
    let shape = Shape { lattice: Lattice::new([128; 4]).unwrap(), ..fields.shape(None, 1000) };
    assert_refused(Spinor::new(&fields.ctx, shape, Precision::Double), &["bytes"]);
}
