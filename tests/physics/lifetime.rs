//! Memory, stale state and threads.

use crate::harness::*;
use crate::reference::links::Links;
use quda::*;

#[test]
fn memory_stays_flat_over_solves() {
    let Case { dirac, fields, .. } = Case::new(Kind::Clover);
    let (x, b) = (fields.zeros(None, 1), fields.upload(&fields.random(1, 1), None));
    let round = || {
        for method in METHODS {
            let solver = Solver { target: relative(1e-2), ..solver(method) };
            dirac.solve(&x, &b, &Matrix::default(), &solver).unwrap();
        }
        fields.ctx.memory_in_use()
    };
    let settled = round();
    assert!((0..15).all(|_| round() == settled));
}

#[test]
fn memory_stays_flat_as_mu_changes() {
    let Case { gauge, fields, .. } = Case::new(Kind::Wilson);
    let clover = Clover::compute(&gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    let psi = fields.zeros(Some(0), 1);
    let with_mu = |step: i32| {
        let action = Action::TwistedClover { kappa: KAPPA, mu: 0.01 * f64::from(step), clover: clover.clone() };
        let matrix = Matrix { even_odd: EVEN_SYMMETRIC, ..Matrix::default() };
        Dirac::new(&gauge, action).unwrap().apply(&psi, &psi, &matrix).unwrap();
        fields.ctx.memory_in_use()
    };
    let settled = (1..10).map(with_mu).max();
    assert!((10..40).map(with_mu).max() <= settled);
}

#[test]
fn reloads_leave_neither_memory_nor_old_fields_behind() {
    // Each reload can land on the addresses of the last, with the same kernels and shapes.
    let ctx = context();
    let reload = |seed: u64| {
        let kappa = 0.1 + 0.002 * seed as f64;
        let setup = Setup { kappa, clover_coefficient: kappa, ..Setup::on(Kind::Clover, Links::random(EXTENTS, seed)) };
        let case = setup.stored(Precision::Double, 12).build_in(&ctx);
        case.check_solve(&case.model.space.random(seed), &Matrix::default(), &Solver::default());
        drop(case);
        ctx.memory_in_use()
    };
    let settled = reload(0);
    assert!((1..8).all(|seed| reload(seed) == settled));
}

#[test]
fn new_fields_are_zero_even_in_used_memory() {
    for precision in PRECISIONS {
        let fields = Fields::four_spins(&context(), precision);
        drop(fields.upload(&fields.random(1, 2), None));
        assert_eq!(fields.zeros(None, 2).norm2().unwrap(), [0.0; 2]);
    }
}

#[test]
fn work_in_flight_survives_the_fields_it_reads() {
    let Case { dirac, gauge, model, fields, .. } = Case::new(Kind::Clover);
    let psi = fields.random(1, 1);
    let out = fields.zeros(None, 1);
    dirac.apply(&out, &fields.upload(&psi, None), &Matrix::default()).unwrap();
    drop((dirac, gauge));
    let _reusing_the_memory =
        (Setup::on(Kind::Clover, Links::unit(EXTENTS)).build_in(&fields.ctx), fields.zeros(None, 1));
    assert_below(fields.download(&out, None)[0].distance(&model.full(&psi[0], false)), 1e-13, "M psi");
}

#[test]
fn several_threads_may_call_at_once_and_any_may_drop() {
    let case = std::thread::spawn(|| Case::new(Kind::Clover)).join().unwrap();
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let case = &case;
            scope.spawn(move || {
                case.check_solve(&case.model.space.random(seed), &Matrix::default(), &Solver::default());
            });
        }
    });
    std::thread::spawn(move || drop(case)).join().unwrap();
}
