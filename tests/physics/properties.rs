//! Seeded random mixtures of extents, precisions, layouts and call orders.

use crate::harness::*;
use crate::layouts::{BASES, ORDERS, check_link_layout, check_spinor_layout};
use crate::reference::host_order::LinkOrder;
use crate::reference::links::Links;
use proptest::array::uniform4;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use quda::*;

fn extents() -> impl Strategy<Value = [usize; 4]> {
    uniform4(select(&[2, 4, 6, 10][..])).prop_filter("too large", |e| e.iter().product::<usize>() <= 640)
}

/// The three-link hop needs extents of 4.
fn fitted(kind: Kind, extents: [usize; 4]) -> [usize; 4] {
    extents.map(|extent| if kind == Kind::Improved { extent.max(4) } else { extent })
}

fn stored() -> impl Strategy<Value = LinkStorage> {
    (select(&PRECISIONS[..]), select(&[18, 13, 12, 9, 8][..])).prop_map(|(precision, reals)| storage(precision, reals))
}

prop_compose! {
    fn hop_call()(
        parity in select(&[None, Some(Parity::Even), Some(Parity::Odd)][..]),
        dagger: bool,
        inverse in select(&[LocalInverse::None, LocalInverse::After, LocalInverse::Before][..]),
        xpay in proptest::option::of((-2.0..2.0, -2.0..2.0)),
        batch in 1..4usize,
    ) -> HopCall {
        HopCall { parity, dagger, inverse, xpay, batch }
    }
}

/// One call on one of two operators that share a context.
#[derive(Clone, Debug)]
enum Step {
    Load(Kind, u64),
    Hop(Precision),
    Solve(Method, Precision),
    FailToSolve,
}

fn step() -> impl Strategy<Value = Step> {
    let kinds = select(&[Kind::Clover, Kind::TwistedClover, Kind::Improved][..]);
    prop_oneof![
        (kinds, 0..100u64).prop_map(|(kind, seed)| Step::Load(kind, seed)),
        select(&PRECISIONS[..]).prop_map(Step::Hop),
        (select(&METHODS[..4]), select(&PRECISIONS[..])).prop_map(|(method, inner)| Step::Solve(method, inner)),
        Just(Step::FailToSolve),
    ]
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override these.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 32, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_hop_on_any_lattice(
        kind in select([&Kind::ALL[..], &[Kind::Laplace(4, None), Kind::Laplace(4, Some(2)), Kind::DomainWall(6)]].concat()),
        extents in extents(),
        stored in stored(),
        exchanged in uniform4(any::<bool>()),
        pack_time_faces: bool,
        call in hop_call(),
    ) {
        let setup = Setup::on(kind, Links::random(fitted(kind, extents), 3).antiperiodic());
        let ctx = exchanging(exchanged);
        ctx.set_kernel_pack_t(pack_time_faces);
        setup.stored(stored.precision, stored.reals).build_in(&ctx).check_hop(call);
    }

    #[test]
    fn any_layout_on_any_lattice(
        kind in select(&Kind::ALL[..]),
        extents in extents(),
        stored in stored(),
        host in select(&PRECISIONS[..2]),
        link_order in select(&LinkOrder::ALL[..]),
        order in select(&ORDERS[..]),
        basis in select(&BASES[..]),
    ) {
        let fields = Fields { ctx: context(), space: kind.space(extents), precision: stored.precision };
        check_link_layout(&fields.ctx, &Links::random(extents, 3), link_order, host, stored);
        check_spinor_layout(&fields, None, SpinorLayout { order, basis }, host);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_solve_on_any_lattice(
        kind in select(&Kind::ALL[..]),
        extents in extents(),
        exchanged in uniform4(any::<bool>()),
        method in select(&METHODS[..5]),
        inner in select(&PRECISIONS[..]),
        even_odd in select(even_odd_types()),
        (dagger, use_guess) in any::<(bool, bool)>(),
        batch in 1..5usize,
    ) {
        let links = Links::random(fitted(kind, extents), 3).antiperiodic();
        let case = Setup { kappa: 0.07, mass: 0.8, ..Setup::on(kind, links) }.build_in(&exchanging(exchanged));
        let solver = Solver { inner, even_odd, use_guess, target: relative(1e-7), ..solver(method) };
        let (guesses, sources) = (case.fields.random(1, batch), case.fields.random(9, batch));
        case.check_batch(&guesses, &sources, &Matrix { dagger, ..Matrix::default() }, &solver);
    }

    #[test]
    fn any_order_of_calls(steps in proptest::collection::vec((0..2usize, step()), 8)) {
        let ctx = context();
        let mut cases = [Kind::Clover, Kind::Improved].map(|kind| Setup::new(kind).build_in(&ctx));
        for (slot, step) in steps {
            let case = &mut cases[slot];
            let source = case.model.space.random(1);
            case.fields.precision = Precision::Double;
            match step {
                Step::Load(kind, seed) => *case = Setup::on(kind, Links::random(EXTENTS, seed)).build_in(&ctx),
                Step::Hop(precision) => {
                    case.fields.precision = precision;
                    case.check_hop(HopCall { inverse: LocalInverse::After, ..HopCall::PLAIN });
                }
                Step::Solve(method, inner) => {
                    let solver = Solver { inner, target: relative(1e-7), ..solver(method) };
                    case.check_solve(&source, &Matrix::default(), &solver);
                }
                Step::FailToSolve => {
                    let failed = case.solve(&source.scaled(f64::NAN), &Matrix::default(), &Solver::default());
                    assert_refused(failed, &["NaN"]);
                }
            }
        }
    }
}
