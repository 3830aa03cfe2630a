//! Hops and matrices against the reference.

use crate::harness::*;
use crate::reference::links::Links;
use quda::*;

const INVERSES: [LocalInverse; 3] = [LocalInverse::None, LocalInverse::After, LocalInverse::Before];
const XPAY: Option<(f64, f64)> = Some((0.7, -0.3));
const FULLY_DRESSED: HopCall =
    HopCall { parity: Some(Parity::Odd), dagger: true, inverse: LocalInverse::After, xpay: XPAY, batch: 1 };

for_each_action!(every_hop_variant);
fn every_hop_variant(kind: Kind) {
    let case = Case::new(kind);
    for parity in [Some(Parity::Even), Some(Parity::Odd), None] {
        for (dagger, inverse) in [false, true].into_iter().flat_map(|d| INVERSES.map(|i| (d, i))) {
            for xpay in [None, XPAY] {
                case.check_hop(HopCall { parity, dagger, inverse, xpay, batch: 1 });
            }
        }
    }
}

for_each_action!(every_matrix);
fn every_matrix(kind: Kind) {
    let case = Case::new(kind);
    for even_odd in even_odd_types() {
        for (dagger, normal) in [(false, false), (true, false), (false, true), (true, true)] {
            case.check_matrix(&Matrix { even_odd, dagger, normal, ..Matrix::default() }, 1);
        }
        for normalization in [Normalization::Mass, Normalization::AsymmetricMass] {
            for normal in [false, true] {
                case.check_matrix(&Matrix { even_odd, normal, normalization, dagger: false }, 1);
            }
        }
    }
}

for_each_action!(every_precision_and_link_format);
fn every_precision_and_link_format(kind: Kind) {
    let ctx = context();
    let formats = if kind.is_staggered() { [18, 13, 9] } else { [18, 12, 8] };
    for precision in PRECISIONS {
        for reals in formats {
            let case = Setup::new(kind).stored(precision, reals).build_in(&ctx);
            case.check_hop(FULLY_DRESSED);
            if reals == formats[1] {
                case.check_matrix(&Matrix { even_odd: EVEN_SYMMETRIC, ..Matrix::default() }, 1);
                case.check_matrix(&Matrix::default(), 1);
            }
        }
    }
}

for_each_action!(fields_may_be_less_precise_than_links);
fn fields_may_be_less_precise_than_links(kind: Kind) {
    let mut case = Case::new(kind);
    for precision in [Precision::Single, Precision::Half] {
        case.fields.precision = precision;
        case.check_hop(FULLY_DRESSED);
    }
}

for_each_action!(batches);
fn batches(kind: Kind) {
    let mut case = Case::new(kind);
    for batch in [2, 3, 5] {
        case.check_hop(HopCall { batch, ..FULLY_DRESSED });
    }
    case.check_matrix(&Matrix::default(), 3);
    case.fields.precision = Precision::Half;
    case.check_hop(HopCall { batch: 3, parity: None, ..FULLY_DRESSED });
}

for_each_action!(arguments_may_alias);
fn arguments_may_alias(kind: Kind) {
    let Case { dirac, model, fields, .. } = Case::new(kind);
    let call = HopCall { parity: None, ..FULLY_DRESSED };
    let values = fields.random(1, 2);
    for [out, input, x] in [[0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 0, 0]] {
        let spinors = [0, 1].map(|i| fields.upload(&values[i..=i], None));
        dirac.hop(&spinors[out], &spinors[input], call.hop(&spinors[x])).unwrap();
        let expected = call.expected(&model, &values[input], &values[x]);
        let error = fields.download(&spinors[out], None)[0].distance(&expected);
        assert_below(error, tolerance(fields.precision), [out, input, x]);
    }
    for (even_odd, normal) in [(None, false), (None, true), (EVEN_SYMMETRIC, false)] {
        let matrix = Matrix { even_odd, normal, ..Matrix::default() };
        let in_place = |out: &Spinor, input: &Spinor| {
            out.copy_from(input)?;
            dirac.apply(out, out, &matrix)
        };
        fields.check((even_odd.map(|_| 0), 1), in_place, |psi| model.apply(psi, &matrix), matrix);
    }
}

#[test]
fn views_reach_only_their_own_part() {
    let Case { dirac, model, fields, .. } = Case::new(Kind::Wilson);
    let mut values = fields.random(1, 3);
    let all = fields.upload(&values, None);
    let hop_within = |psi: &_| model.hop(psi, false).only(Some(1)).plus(1.0, &psi.only(Some(0)));

    let (even, odd) = (all.parity(Parity::Even), all.parity(Parity::Odd));
    dirac.hop(&odd, &even, plain_hop(Parity::Odd)).unwrap();
    values = values.iter().map(hop_within).collect();
    dirac.apply(&all.member(2), &all.member(1), &Matrix::default()).unwrap();
    values[2] = model.full(&values[1], false);

    for (i, got) in fields.download(&all, None).iter().enumerate() {
        assert_below(got.distance(&values[i]), tolerance(fields.precision), i);
        assert_below((all.norm2().unwrap()[i] / values[i].norm2() - 1.0).abs(), 1e-13, i);
    }
}

#[test]
fn domain_wall_takes_any_even_ls() {
    for ls in [2, 6, 12] {
        let mut case = Case::new(Kind::DomainWall(ls));
        case.check_hop(HopCall::PLAIN);
        case.check_hop(HopCall { batch: 2, ..FULLY_DRESSED });
        case.fields.precision = Precision::Half;
        case.check_hop(FULLY_DRESSED);
    }
}

#[test]
fn laplace_leaves_out_any_direction_on_one_spin_or_four() {
    let skips = [(1, Some(0)), (1, Some(1)), (1, Some(2)), (1, Some(3)), (4, Some(3)), (4, None)];
    for (spins, skip) in skips {
        let case = Case::new(Kind::Laplace(spins, skip));
        case.check_hop(HopCall::PLAIN);
        case.check_matrix(&Matrix::default(), 2);
    }
}

#[test]
fn laplace_with_coefficient_zero_returns_x() {
    let case = Case::new(Kind::Laplace(1, None));
    case.check_hop(HopCall { xpay: Some((1.0, 0.0)), ..HopCall::PLAIN });
    let massive = Setup { kappa: 0.0, ..Setup::new(case.kind) }.build();
    let psi = massive.model.space.random(1);
    assert_eq!(massive.apply(&psi, &Matrix::default()).data, psi.data);
}

#[test]
fn massless_staggered_matrices_need_no_inverse_mass() {
    let case = Setup { mass: 0.0, ..Setup::new(Kind::Improved) }.build();
    for even_odd in [None, EVEN_SYMMETRIC] {
        case.check_matrix(&Matrix { even_odd, ..Matrix::default() }, 1);
    }
}

#[test]
fn smallest_and_awkward_extents() {
    let ctx = context();
    let small = [Kind::Clover, Kind::DomainWall(2), Kind::Staggered];
    let sizes =
        [([2, 2, 2, 2], small), ([2, 6, 4, 2], small), ([6, 4, 10, 14], [Kind::Clover, Kind::Doublet, Kind::Improved])];
    for (extents, kinds) in sizes {
        let links = Links::random(extents, 2).antiperiodic();
        for kind in kinds {
            let mut case = Setup::on(kind, links.clone()).stored(Precision::Double, 12).build_in(&ctx);
            case.check_matrix(&Matrix::default(), 1);
            case.fields.precision = Precision::Half;
            case.check_hop(FULLY_DRESSED);
        }
    }
}

#[test]
fn the_even_odd_hop_puts_the_inverse_first_only_for_daggered_symmetric_twisted_mass() {
    let ctx = context();
    for kind in Kind::ALL {
        let Case { dirac, model, .. } = Setup::new(kind).build_in(&ctx);
        let psi = model.space.random(1);
        for (symmetric, dagger) in [(false, false), (false, true), (true, false), (true, true)] {
            let expected = match kind {
                Kind::Staggered | Kind::Improved => LocalInverse::None,
                Kind::Twisted | Kind::Doublet if symmetric && dagger => LocalInverse::Before,
                _ => LocalInverse::After,
            };
            // Where A = 1, all three choices are the same operator.
            let got = model.hop_with(&psi, dagger, dirac.even_odd_inverse(symmetric, dagger));
            assert_eq!(got.data, model.hop_with(&psi, dagger, expected).data, "{kind:?}");
        }
    }
}
