//! What is computed from links: plaquette, phases, the clover term, its inverse and trace log.

use crate::harness::*;
use crate::reference::dense::Square;
use crate::reference::links::Links;
use crate::reference::operator::Local;
use crate::reference::{C, ONE};
use quda::*;
use std::f64::consts::TAU;

/// What `save` writes in the packed layout differs from `expected` by at most `limit`.
#[track_caller]
fn check_saved(save: impl Fn(&CloverLayout) -> Result<()>, expected: &[Square<12>], limit: f64) {
    let expected = packed(expected);
    let mut got = vec![f64::NAN; expected.len()];
    save(&CloverLayout::Packed(Array::of_mut(&mut got))).unwrap();
    assert_below(largest_difference(&got, &expected), limit, "the saved term");
}

fn each(term: &[Square<12>], map: impl Fn(Square<12>) -> Square<12>) -> Vec<Square<12>> {
    term.iter().copied().map(map).collect()
}

#[test]
fn plaquette_in_every_precision_and_format() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1).antiperiodic());
    let expected = links.plaquette();
    for precision in PRECISIONS {
        for reals in [18, 12, 8] {
            let got = load_links(&ctx, &links, storage(precision, reals)).unwrap().plaquette().unwrap();
            assert_below(largest_difference(&got, &expected), tolerance(precision), (precision, reals));
        }
    }
}

#[test]
fn a_constant_magnetic_field_has_its_known_plaquette_and_clover_term() {
    // U_z(x) = exp(i flux x T) with T = diag(1, -1, 0): each x-z plaquette is exp(i flux T).
    let flux = TAU / EXTENTS[0] as f64;
    let geometry = Links::unit(EXTENTS).geometry;
    let links = Links::from_fn(geometry, |site, mu| {
        let angle = if mu == 2 { flux * geometry.coordinates(site)[0] as f64 } else { 0.0 };
        Square::diagonal([C::cis(angle), C::cis(-angle), ONE])
    });
    let gauge = exact_gauge(&context(), &links);
    let spatial = (2.0 + (1.0 + 2.0 * flux.cos()) / 3.0) / 3.0;
    let expected = [(spatial + 1.0) / 2.0, spatial, 1.0];
    assert_below(largest_difference(&gauge.plaquette().unwrap(), &expected), 1e-14, "plaquette");

    // A has eigenvalues 1 + s and 1 - s, four times each, and 1.
    let s = CLOVER_COEFFICIENT * flux.sin();
    let per_parity = 4.0 * (1.0 - s * s).ln() * geometry.volume() as f64 / 2.0;
    let clover = Clover::compute(&gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    assert_below(largest_difference(&clover.trace_log(0.0).unwrap(), &[per_parity; 2]), 1e-11, "trace log");
}

#[test]
fn staggered_phases_go_in_and_come_out() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1));
    let conventions = [StaggeredPhase::Milc, StaggeredPhase::Chroma, StaggeredPhase::Tifr];
    for reals in [18, 13, 12, 8] {
        let gauge = load_links(&ctx, &links, storage(Precision::Double, reals)).unwrap();
        for staggered in conventions.map(Some).into_iter().chain([None]) {
            for antiperiodic_time in [false, true] {
                let phases = Phases { staggered, antiperiodic_time };
                let signed = if antiperiodic_time { links.antiperiodic() } else { links.clone() };
                let expected = staggered.map_or(signed.clone(), |kind| signed.staggered(kind));
                let phased = gauge.with_phases(phases).unwrap();
                assert_below(link_error(&phased, &expected), 1e-13, (reals, phases));
                assert_below(link_error(&phased.with_phases(phases).unwrap(), &links), 1e-13, (reals, phases));
            }
        }
        assert_below(link_error(&gauge, &links), 1e-13, "the original");
    }
    for staggered in conventions.map(Some) {
        let phased = exact_gauge(&ctx, &links).with_phases(Phases { staggered, antiperiodic_time: true });
        let negated = links.plaquette().map(|p| -p);
        assert_below(largest_difference(&phased.unwrap().plaquette().unwrap(), &negated), 1e-14, staggered);
    }
}

#[test]
fn clover_term_and_its_inverses() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1).antiperiodic());
    let (term, twist) = (links.clover(CLOVER_COEFFICIENT), 0.3);
    let squared = each(&term, |a| (a * a + Square::identity() * (twist * twist)).inverse());
    for (precision, reals) in PRECISIONS.into_iter().zip([8, 12, 18]) {
        let gauge = load_links(&ctx, &links, storage(precision, reals)).unwrap();
        let clover = Clover::compute(&gauge, CLOVER_COEFFICIENT, precision).unwrap();
        let limit = 2.0 * tolerance(precision);
        check_saved(|layout| clover.save(layout), &term, limit);
        check_saved(|layout| clover.save_inverse(layout, 0.0), &each(&term, Square::inverse), limit);
        check_saved(|layout| clover.save_inverse(layout, twist), &squared, limit);
        let shifted = clover.shifted(0.25).unwrap();
        let expected = each(&term, |a| a + Square::identity() * 0.25);
        check_saved(|layout| shifted.save(layout), &expected, limit);
        check_saved(|layout| shifted.save_inverse(layout, 0.0), &each(&term, Square::inverse), limit);
    }
}

#[test]
fn trace_log_by_parity() {
    let links = Links::random(EXTENTS, 1);
    let clover = Clover::compute(&exact_gauge(&context(), &links), CLOVER_COEFFICIENT, Precision::Double).unwrap();
    for twist in [0.0, 0.3] {
        let mut expected = [0.0; 2];
        for (site, a) in links.clover(CLOVER_COEFFICIENT).into_iter().enumerate() {
            let squared = a * a + Square::identity() * (twist * twist);
            let inverted = if twist == 0.0 { a } else { squared };
            expected[links.geometry.parity(site)] += inverted.log_determinant();
        }
        assert_below(largest_difference(&clover.trace_log(twist).unwrap(), &expected), 1e-11, twist);
    }
}

#[test]
fn a_supplied_term_or_a_supplied_inverse_makes_the_operator() {
    let mut case = Case::new(Kind::Clover);
    let (ctx, lattice) = (case.fields.ctx.clone(), case.gauge.lattice());
    let term = Links::random(EXTENTS, 5).clover(0.2);
    case.model.local = Local::Sites(term.clone());
    case.model.local_inverse = case.model.local.inverse();
    let inverse = packed(&each(&term, Square::inverse));
    let from_inverse =
        Clover::load_inverse(&ctx, lattice, &CloverLayout::Packed(Array::of(&inverse)), Precision::Double);
    for clover in [load_clover(&ctx, &term, Precision::Double), from_inverse] {
        case.dirac = Dirac::new(&case.gauge, Action::Clover { kappa: KAPPA, clover: clover.unwrap() }).unwrap();
        for even_odd in even_odd_types() {
            case.check_matrix(&Matrix { even_odd, ..Matrix::default() }, 1);
        }
    }
}
