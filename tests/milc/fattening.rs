//! Fat, long and unitarized links, against explicit sums over paths.

use std::ffi::c_void;
use std::ptr::null_mut;

use quda::ffi::abi::*;
use quda::ffi::fattening::computeKSLinkQuda;
use quda::ffi::milc::*;
use quda::{Array, Context, Gauge, Grid, LinkLayout, LinkStorage, PathCoefficients, Precision, StaggeredPhase};

use crate::c_session::{fails, gauge_param, raw};
use crate::caller::*;
use crate::reference::C;
use crate::reference::dense::Square;
use crate::reference::host_order::{self, LinkOrder};
use crate::reference::links::Links;

/// No two kinds of path could be mistaken for each other.
const GENERIC: [f64; 6] = [0.7, -0.05, -0.06, 0.017, -0.003, -0.11];
const FAT7: [f64; 6] = [1.0 / 8.0, 0.0, -1.0 / 16.0, 1.0 / 64.0, -1.0 / 384.0, 0.0];
const ONE_LINK: [f64; 6] = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// Every path of a unitary field, one by one: out along the steps, along mu, and back.
fn sum_over_paths(u: &Links, [one, _, three, five, seven, lepage]: [f64; 6]) -> Links {
    Links::from_fn(u.geometry, |site, mu| {
        let sideways = || {
            let axes = (0..4).filter(|nu| *nu != mu);
            axes.flat_map(|nu| [(nu, 1), (nu, -1)])
        };
        let staple = |out: &[(usize, isize)]| {
            let back = out.iter().rev().map(|&(nu, way)| (nu, -way));
            let steps: Vec<_> = out.iter().copied().chain([(mu, 1)]).chain(back).collect();
            u.path(site, &steps)
        };
        let mut sum = staple(&[]) * one;
        for a in sideways() {
            sum = sum + staple(&[a]) * three + staple(&[a, a]) * lepage;
            for b in sideways().filter(|b| b.0 != a.0) {
                sum = sum + staple(&[a, b]) * five;
                for c in sideways().filter(|c| c.0 != a.0 && c.0 != b.0) {
                    sum = sum + staple(&[a, b, c]) * seven;
                }
            }
        }
        sum
    })
}

fn naik(u: &Links, weight: f64) -> Links {
    Links::from_fn(u.geometry, |site, mu| u.path(site, &[(mu, 1); 3]) * weight)
}

/// Newton's iteration for the unitary polar factor, which suits well-conditioned links.
fn polar(v: &Links) -> Links {
    let step = |x: Square<3>, _| (x + x.inverse().dagger()) * 0.5;
    Links::from_fn(v.geometry, |site, mu| (0..30).fold(v.at(site, mu), step))
}

fn outputs<T: Default + Clone, const N: usize>(length: usize, call: impl FnOnce([*mut c_void; N])) -> [Vec<T>; N] {
    let mut arrays = [(); N].map(|()| vec![T::default(); length]);
    call(arrays.each_mut().map(|array| array.as_mut_ptr().cast()));
    arrays
}

fn unitarized(v: &Links) -> Vec<f64> {
    let input = link_array(v);
    let [w] = outputs(input.len(), |[w]| unsafe {
        let weights = ONE_LINK.as_ptr();
        qudaLoadUnitarizedLink(DOUBLE, NO_HINTS, weights, raw(&input), null_mut(), w)
    });
    w
}

#[test]
fn fat_and_long_links_are_the_sums_over_their_paths() {
    let _session = start();
    let u = phased_links(1).times(|x, mu| C::cis((x[0] + 2 * x[3] + mu) as f64));
    let input = link_array(&u);
    let only = |kind: usize| std::array::from_fn(|i| if i == kind { 0.1 } else { 0.0 });
    for weights in [GENERIC, only(1), only(2), only(4), only(5)] {
        let [fat, long] = outputs(input.len(), |[fat, long]| unsafe {
            qudaLoadKSLink(DOUBLE, NO_HINTS, weights.as_ptr(), raw(&input), fat, long)
        });
        assert_reals_close(&fat, &link_array(&sum_over_paths(&u, weights)), 1e-13);
        assert_reals_close(&long, &link_array(&naik(&u, weights[1])), 1e-14);
    }
}

#[test]
fn the_first_level_of_hisq_works_on_floats() {
    let _session = start();
    let u = phased_links(2);
    let input = floats(&link_array(&u));
    let [v, w] = outputs(input.len(), |[v, w]| unsafe {
        qudaLoadUnitarizedLink(FLOAT, NO_HINTS, FAT7.as_ptr(), raw(&input), v, w)
    });
    let fat = sum_over_paths(&u, FAT7);
    assert_reals_close(&doubles(&v), &link_array(&fat), 1e-6);
    assert_reals_close(&doubles(&w), &link_array(&polar(&fat)), 1e-5);
}

/// V = A Sigma B has the factor A B. Rounding V moves that by 1e-16 over the least singular value.
#[test]
fn ill_conditioned_links_are_projected_as_well_as_their_rounding_allows() {
    let _session = start();
    let a = Links::random(EXTENTS, 3).times(|x, mu| C::cis((x[1] + 3 * mu) as f64));
    let b = Links::random(EXTENTS, 4);
    let product = |sigma: [f64; 3]| {
        let sigma = Square::diagonal(sigma.map(C::from));
        Links::from_fn(a.geometry, |site, mu| a.at(site, mu) * sigma * b.at(site, mu))
    };
    let want = link_array(&product([1.0; 3]));
    for (scale, sigma) in [
        (1.0, [1.0, 1.0, 1.0]),
        (1.0, [1.0, 1.0 - 1e-9, 1.0 - 1e-13]),
        (1e-20, [1.0, 0.5, 0.1]),
        (1e-60, [1.0, 0.5, 0.1]),
        // On either side of the change from the closed form to rotations.
        (1.0, [1.0, 0.102, 0.102]),
        (1.0, [1.0, 0.101, 0.101]),
        (1.0, [1.0, 1.0, 0.029]),
        (1e20, [1.0, 1.0, 1e-5]),
        (1.0, [1.0, 1e-9, 1e-9]),
        (1.0, [1.0, 1e-6, 1e-12]),
    ] {
        let w = unitarized(&product(sigma.map(|value| scale * value)));
        assert_reals_close(&w, &want, 1e-14 / sigma[2]);
        for link in bytemuck::cast_slice::<f64, [[C; 3]; 3]>(&w) {
            let defect = Square(*link) * Square(*link).dagger() - Square::identity();
            assert!((defect * defect.dagger()).trace().re.sqrt() < 1e-14);
        }
    }
}

#[test]
fn bad_links_and_weights_are_named() {
    let _session = start();
    let mut v = Links::random(EXTENTS, 5);
    v.at_mut(9, 2).0[1] = [C::ZERO; 3];
    fails("1 of the links are singular", || unitarized(&v));
    v.at_mut(9, 2).0[1][0].re = f64::NAN;
    fails("NaN", || unitarized(&v));
    for size in [1e60, 1e80] {
        fails("overflow", || unitarized(&Links::random(EXTENTS, 5).times(|_, _| C::from(size))));
    }

    let input = link_array(&phased_links(1));
    let weights = [1.0, 0.0, f64::NAN, 0.0, 0.0, 0.0];
    fails("three_staple: NaN", || {
        outputs::<f64, 1>(input.len(), |[fat]| unsafe {
            let weights = weights.as_ptr();
            qudaLoadKSLink(DOUBLE, NO_HINTS, weights, raw(&input), fat, null_mut())
        })
    });
}

/// Fat, long and unitarized links through `computeKSLinkQuda`, with an array per direction.
fn by_parameters(u: &Links, mut weights: [f64; 6], mut param: QudaGaugeParam) -> [Vec<f64>; 3] {
    param.X = EXTENTS.map(|extent| extent as i32);
    param.gauge_order = QUDA_QDP_GAUGE_ORDER;
    let input = host_order::links(u, LinkOrder::Qdp);
    let quarters = |start: *mut c_void| -> [_; 4] {
        std::array::from_fn(|mu| start.cast::<f64>().wrapping_add(mu * input.len() / 4))
    };
    outputs(input.len(), |arrays| unsafe {
        let ([fat, long, w], thin) = (arrays.map(quarters), quarters(raw(&input)));
        let (weights, thin) = (weights.as_mut_ptr(), raw(&thin));
        computeKSLinkQuda(raw(&fat), raw(&long), raw(&w), thin, weights, &mut param)
    })
}

/// PyQUDA sets `use_resident_gauge` here with no field loaded.
#[test]
fn the_call_with_parameters_reads_its_input_and_writes_all_three_fields() {
    let _session = start();
    let (u, mut param) = (phased_links(6), gauge_param());
    param.use_resident_gauge = 1;
    let fat = sum_over_paths(&u, GENERIC);
    let want = [fat.clone(), naik(&u, GENERIC[1]), polar(&fat)];
    for (got, want) in by_parameters(&u, GENERIC, param).iter().zip(&want) {
        assert_reals_close(got, &host_order::links(want, LinkOrder::Qdp), 1e-12);
    }
}

#[test]
fn chromas_convention_also_removes_the_determinants_phase() {
    let _session = start();
    let mut param = gauge_param();
    param.staggered_phase_type = QUDA_STAGGERED_PHASE_CHROMA;
    param.staggered_phase_applied = 1;
    param.t_boundary = QUDA_ANTI_PERIODIC_T;
    let special = Links::random(EXTENTS, 7);
    let special = special.staggered(StaggeredPhase::Chroma).antiperiodic();
    let v = special.times(|x, mu| 1.5 * C::cis(0.1 * (x[2] + mu) as f64));
    let [_, _, w] = by_parameters(&v, ONE_LINK, param);
    assert_reals_close(&w, &host_order::links(&special, LinkOrder::Qdp), 1e-13);
}

/// The extents are the least there are. Those for the fat links fill no whole tile.
#[test]
fn margins_reach_far_enough_between_ranks() {
    let storage = LinkStorage { precision: Precision::Double, reals: 12, reach: 1 };
    let saved = |links: Gauge| {
        let mut array = vec![0.0; 72 * links.lattice().volume()];
        links.save(&LinkLayout::Milc(Array::of_mut(&mut array))).unwrap();
        array
    };
    for exchanged in [[false; 4], [true; 4]] {
        let context = Context::new(None, Grid::single().with_self_exchange(exchanged)).unwrap();
        let both = |extents| {
            let (u, lattice) = (Links::random(extents, 8), quda::Lattice::new(extents).unwrap());
            (Gauge::load(&context, lattice, &LinkLayout::Milc(Array::of(&link_array(&u))), storage).unwrap(), u)
        };
        let (thin, u) = both([2, 4, 2, 2]);
        let (fat, want) = (thin.fattened(&PathCoefficients::from(GENERIC)).unwrap(), sum_over_paths(&u, GENERIC));
        assert_reals_close(&fat.plaquette().unwrap(), &want.plaquette(), 1e-12);
        assert_reals_close(&saved(fat), &link_array(&want), 1e-13);
        assert!(thin.long_links(0.5).is_err_and(|error| error.to_string().contains("at least 4")));

        let (thin, u) = both([4; 4]);
        assert_reals_close(&saved(thin.long_links(0.5).unwrap()), &link_array(&naik(&u, 0.5)), 1e-13);
    }
}
