//! Fields too large for 32-bit offsets. A small periodic problem is repeated until it fills them,
//! so the reference knows every number of the result.

use crate::harness::*;
use crate::reference::field::{Field, Space};
use crate::reference::geometry::Geometry;
use crate::reference::host_order::{self, LinkOrder};
use crate::reference::links::Links;
use quda::*;
use rayon::prelude::*;

const LAYOUT: SpinorLayout = SpinorLayout { order: SpinorOrder::Lexicographic, basis: GammaBasis::DeGrandRossi };

/// The site of the small lattice that repeats at `x`.
fn small_site(x: [usize; 4]) -> usize {
    (0..4).rev().fold(0, |site, mu| site * EXTENTS[mu] + x[mu] % EXTENTS[mu])
}

/// The point of `small` that repeats at a point of `large`.
fn small_point(small: Space, large: Space, point: usize) -> usize {
    let slice = point / large.geometry.volume() % small.slices;
    slice * small.geometry.volume() + small_site(large.geometry.coordinates(point))
}

/// `count` records of `reals` reals, where number i is record `original(i)` of `small`.
fn repeated(small: &[f64], reals: usize, count: usize, original: impl Fn(usize) -> usize + Sync) -> Vec<f32> {
    let small: Vec<f32> = small.iter().map(|value| *value as f32).collect();
    let mut large = vec![0.0; count * reals];
    let fill = |(i, record): (usize, &mut [f32])| record.copy_from_slice(&small[original(i) * reals..][..reals]);
    large.par_chunks_mut(reals).enumerate().for_each(fill);
    large
}

fn repeated_gauge(ctx: &Context, links: &Links, lattice: Lattice) -> Gauge {
    let (small, half) = (Geometry(EXTENTS), lattice.sites_per_parity());
    let original = |i: usize| {
        let site = small_site(lattice.coordinates(PARITIES[i / half], i % half));
        (small.parity(site) * small.volume() + site) / 2
    };
    let array = repeated(&host_order::links(links, LinkOrder::Milc), 72, 2 * half, original);
    Gauge::load(ctx, lattice, &LinkLayout::Milc(Array::of(&array)), storage(Precision::Single, 18)).unwrap()
}

fn repeated_spinor(psi: &Field, large: Space) -> Vec<f32> {
    repeated(&host_order::spinor(psi, None, LAYOUT), 24, large.points(), |point| small_point(psi.space, large, point))
}

/// M psi is right at every site of a clover or domain-wall field of this size.
fn check_repeated(kind: Kind, extents: [usize; 4]) {
    // A mass of -1 makes the fifth dimension periodic.
    let small_kind = if kind == Kind::Clover { kind } else { Kind::DomainWall(4) };
    let model = Setup { mass: -1.0, ..Setup::on(small_kind, Links::random(EXTENTS, 1)) }.model();
    let fields = Fields { ctx: context(), space: kind.space(extents), precision: Precision::Single };
    let gauge = repeated_gauge(&fields.ctx, &model.links, Lattice::new(extents).unwrap());
    let action = match kind {
        Kind::Clover => Action::Clover {
            kappa: KAPPA,
            clover: Clover::compute(&gauge, CLOVER_COEFFICIENT, Precision::Single).unwrap(),
        },
        _ => Action::DomainWall { m5: M5, mass: -1.0 },
    };

    let (psi, input, out) = (model.space.random(1), fields.zeros(None, 1), fields.zeros(None, 1));
    let mut array = repeated_spinor(&psi, fields.space);
    input.upload(0, Array::of(&array), LAYOUT).unwrap();
    Dirac::new(&gauge, action).unwrap().apply(&out, &input, &Matrix::default()).unwrap();
    out.download(0, Array::of_mut(&mut array), LAYOUT).unwrap();

    let result = model.full(&psi, false);
    let (expected, limit) = (repeated_spinor(&result, fields.space), 4.0 * tolerance(Precision::Single));
    let right = array.par_iter().zip(&expected).filter(|(got, expected)| f64::from((*got - *expected).abs()) <= limit);
    assert_eq!(right.count(), array.len());
    let copies = (fields.space.points() / model.space.points()) as f64;
    assert_below((out.norm2().unwrap()[0] / (copies * result.norm2()) - 1.0).abs(), limit, "the norm");
}

#[test]
fn a_few_copies_of_a_small_problem() {
    check_repeated(Kind::Clover, [8, 6, 12, 8]);
    check_repeated(Kind::DomainWall(12), [4, 12, 4, 4]);
}

#[test]
#[ignore = "needs 55 GB on the device and 20 GB on the host"]
fn links_and_a_clover_term_of_more_than_2_to_the_32_reals() {
    let extents = [96, 96, 96, 72];
    assert!(72 * Geometry(extents).volume() > 1 << 32);
    check_repeated(Kind::Clover, extents);
}

#[test]
#[ignore = "needs 55 GB on the device and 35 GB on the host"]
fn a_spinor_of_more_than_2_to_the_32_reals() {
    let (kind, extents) = (Kind::DomainWall(1920), [16, 24, 16, 16]);
    assert!(24 * kind.space(extents).points() > 1 << 32);
    check_repeated(kind, extents);
}
