//! One rank that exchanges halos with itself gets the results of a periodic lattice.

use crate::harness::*;
use quda::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

const ALL: [bool; 4] = [true; 4];
const DRESSED: HopCall =
    HopCall { parity: None, dagger: true, inverse: LocalInverse::Before, xpay: Some((0.7, -0.3)), batch: 3 };

fn only(dimension: usize) -> [bool; 4] {
    std::array::from_fn(|mu| mu == dimension)
}

for_each_action!(in_each_dimension: clover Clover, domain_wall DomainWall(4), improved_staggered Improved);
fn in_each_dimension(kind: Kind) {
    for dimension in 0..4 {
        Setup::new(kind).build_in(&exchanging(only(dimension))).check_matrix(&Matrix::default(), 1);
    }
}

for_each_action!(in_all_dimensions);
fn in_all_dimensions(kind: Kind) {
    let mut case = Setup::new(kind).stored(Precision::Double, 12).build_in(&exchanging(ALL));
    case.check_hop(DRESSED);
    case.check_solve(&case.model.space.random(1), &Matrix::default(), &Solver::default());
    for precision in PRECISIONS {
        case.fields.precision = precision;
        for pack_time_faces in [false, true] {
            case.fields.ctx.set_kernel_pack_t(pack_time_faces);
            assert_eq!(case.fields.ctx.kernel_pack_t(), pack_time_faces);
            for parity in PARITIES.map(Some) {
                case.check_hop(HopCall { parity, inverse: LocalInverse::After, ..HopCall::PLAIN });
            }
        }
    }
}

#[test]
fn plaquette_and_clover_term_reach_the_corners_at_extent_two() {
    let links = crate::reference::links::Links::random([2, 6, 4, 2], 2).antiperiodic();
    let case = Setup::on(Kind::Clover, links.clone()).build_in(&exchanging(ALL));
    assert_below(largest_difference(&case.gauge.plaquette().unwrap(), &links.plaquette()), 1e-14, "plaquette");
    assert_below(link_error(&case.gauge, &links), 0.0, "links");
    case.check_matrix(&Matrix::default(), 1);
}

#[test]
fn phases_reach_the_halo() {
    let mut case = Setup::new(Kind::Staggered).build_in(&exchanging(ALL));
    let bare = exact_gauge(&case.fields.ctx, &crate::reference::links::Links::random(EXTENTS, 1));
    let phased = bare.with_phases(Phases { staggered: Some(StaggeredPhase::Milc), antiperiodic_time: true });
    case.dirac = Dirac::new(&phased.unwrap(), Action::Staggered { mass: MASS, long: None }).unwrap();
    case.check_matrix(&Matrix::default(), 1);
}

#[test]
fn other_solvers_and_batches() {
    let case = Setup::new(Kind::Clover).build_in(&exchanging(ALL));
    let sources = case.fields.random(1, 3);
    for method in [Method::Cg, Method::BiCgStab, Method::Gcr(8)] {
        case.check_batch(&sources, &sources, &Matrix::default(), &solver(method));
    }
}

for_each_action!(switching_communication_off_drops_the_boundary_terms: clover Clover,
    domain_wall DomainWall(4), improved_staggered Improved);
fn switching_communication_off_drops_the_boundary_terms(kind: Kind) {
    // y has no halo, so it stays periodic whatever is asked.
    let exchanged = [true, false, true, true];
    let connected = Setup::new(kind).build_in(&exchanging(exchanged));
    for on in [[false; 4], only(0), [true, true, true, false]] {
        let mut case = Case { dirac: connected.dirac.clone().with_communication(on), ..connected.clone() };
        case.model.cut = std::array::from_fn(|mu| exchanged[mu] && !on[mu]);
        case.check_hop(HopCall { batch: 1, ..DRESSED });
    }
}

#[test]
fn the_auxiliary_worker_runs_once_per_hop() {
    let case = Setup::new(Kind::Wilson).build_in(&exchanging(ALL));
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    case.fields.ctx.set_aux_worker(Some(Arc::new(move || _ = counter.fetch_add(1, Ordering::Relaxed))));
    case.check_hop(HopCall::PLAIN);
    case.fields.ctx.set_aux_worker(None);
    case.check_hop(HopCall::PLAIN);
    assert_eq!(calls.load(Ordering::Relaxed), 1);
}
