//! Whatever format is asked for, the links that were loaded are the links that are used.

use crate::harness::*;
use crate::reference::dense::Square;
use crate::reference::links::Links;
use crate::reference::{C, ONE, ZERO, alternating, noise};
use quda::*;

const FORMATS: [usize; 5] = [18, 13, 12, 9, 8];

/// The links survive every format and precision. In double they take at most `kept(asked)` reals.
#[track_caller]
fn check_exact(links: &Links, kept: impl Fn(usize) -> usize) {
    let mut case = Setup::on(Kind::Wilson, links.clone()).build();
    for reals in FORMATS {
        for precision in PRECISIONS {
            let gauge = load_links(&case.fields.ctx, links, storage(precision, reals)).unwrap();
            assert_below(link_error(&gauge, links), 4.0 * tolerance(precision), (precision, reals));
            if precision == Precision::Double {
                assert!(gauge.reals() <= kept(reals), "{} reals for {reals}", gauge.reals());
                case.dirac = Dirac::new(&gauge, Action::Wilson { kappa: KAPPA }).unwrap();
            }
        }
        // The lower precisions are the copies that a solver would make.
        for precision in PRECISIONS {
            case.fields.precision = precision;
            case.check_hop(HopCall { parity: None, ..HopCall::PLAIN });
        }
    }
}

fn rough() -> Links {
    Links::random(EXTENTS, 1)
}

fn with_phase(reals: usize) -> usize {
    reals.max(13)
}

#[test]
fn su3_links_are_compressed() {
    check_exact(&rough().antiperiodic(), |reals| reals.max(12));
}

#[test]
fn boundary_signs_in_any_direction() {
    let links = rough().times(|x, mu| alternating(usize::from(mu != 2 && x[mu] == mu % 2)));
    check_exact(&links, |reals| reals.max(12));
}

#[test]
fn anisotropy() {
    check_exact(&rough().antiperiodic().times(|_, mu| if mu < 3 { 1.0 / 2.38 } else { 1.0 }), |reals| reals.max(12));
}

#[test]
fn twisted_boundary_phases() {
    let angle = |x: [usize; 4], mu: usize| {
        if x[mu] == EXTENTS[mu] - 1 { 0.3 * mu as f64 } else { 0.0 }
    };
    check_exact(&rough().times(|x, mu| C::cis(angle(x, mu))), with_phase);
}

#[test]
fn a_u1_factor_on_every_link() {
    let links = rough();
    let phases = noise(2, 4 * links.geometry.volume());
    let charged = |site, mu| links.at(site, mu) * C::cis(phases[4 * site + mu].arg());
    check_exact(&Links::from_fn(links.geometry, charged), with_phase);
}

#[test]
fn smeared_links() {
    check_exact(&rough().fat(), |_| 18);
}

#[test]
fn open_boundaries_and_a_chemical_potential() {
    let factor = |x: [usize; 4], mu| match (mu, x[3]) {
        (3, 0) => 0.0,
        (3, _) => 1.2,
        _ => 1.0,
    };
    check_exact(&rough().times(factor), |_| 18);
}

#[test]
fn unit_links() {
    check_exact(&Links::unit(EXTENTS).antiperiodic(), |reals| reals.max(12));
}

#[test]
fn diagonal_and_permutation_links() {
    let geometry = rough().geometry;
    let links = Links::from_fn(geometry, |site, mu| {
        let [a, b] = [0, 1].map(|i| C::cis(noise(site as u64, 2)[i].arg()));
        let cycle = Square::from_fn(|i, j| if (i + site) % 3 == j { ONE } else { ZERO });
        let swap = Square::from_fn(|i, j| if (i + j + site) % 3 == 0 { -ONE } else { ZERO });
        let diagonal = Square::diagonal([a, b, (a * b).conj()]);
        [diagonal, cycle, swap, cycle * diagonal][mu]
    });
    check_exact(&links, |reals| reals.max(12));
}

#[test]
fn links_close_to_the_unit_matrix() {
    let links = Links::from_fn(rough().geometry, |site, mu| {
        let kick = Square::random((4 * site + mu) as u64) * 0.1f64.powi(site as i32 % 12);
        (Square::identity() + kick).to_su3()
    });
    check_exact(&links, |reals| reals.max(12));
}

#[test]
fn one_slightly_spoiled_link_is_noticed() {
    let (ctx, last) = (context(), rough().geometry.volume() - 1);
    for (site, entry) in [(0, (2, 2)), (last, (0, 0)), (last / 2, (1, 2))] {
        let mut links = rough();
        links.at_mut(site, 3)[entry] += 1e-10;
        for reals in FORMATS {
            let gauge = load_links(&ctx, &links, storage(Precision::Double, reals)).unwrap();
            assert_below(link_error(&gauge, &links), tolerance(Precision::Double), (entry, reals));
        }
    }
}

#[test]
fn long_links_with_phases_and_the_naik_factor_are_compressed() {
    let ctx = context();
    let long = rough().antiperiodic().staggered(StaggeredPhase::Milc).long();
    for reals in [13, 9] {
        let storage = LinkStorage { precision: Precision::Double, reals, reach: 3 };
        let gauge = load_links(&ctx, &long, storage).unwrap();
        assert!(gauge.reals() <= 13);
        assert_below(link_error(&gauge, &long), 1e-14, reals);
    }
}
