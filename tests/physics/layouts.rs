//! Every layout of callers' arrays, in and out, against explicit index formulas.

use crate::harness::*;
use crate::reference::dense::Square;
use crate::reference::geometry::Geometry;
use crate::reference::host_order::{self, CloverOrder, LinkOrder, UNUSED};
use crate::reference::links::Links;
use quda::*;

pub const ORDERS: [SpinorOrder; 5] = [
    SpinorOrder::ColorFastest,
    SpinorOrder::SpinFastest,
    SpinorOrder::QdpJit,
    SpinorOrder::Cps,
    SpinorOrder::Lexicographic,
];
pub const BASES: [GammaBasis; 4] =
    [GammaBasis::DeGrandRossi, GammaBasis::Ukqcd, GammaBasis::Chiral, GammaBasis::DiracPauli];
const HOST_PRECISIONS: [Precision; 2] = [Precision::Double, Precision::Single];

/// Links come in and go out in `order`, and what lies between them in the array is left alone.
pub fn check_link_layout(ctx: &Context, links: &Links, order: LinkOrder, host: Precision, stored: LinkStorage) {
    let (geometry, expected) = (links.geometry, host_order::links(links, order));
    let limit = 2.0 * tolerance(host.min(stored.precision));
    let (lattice, mut memory) = (Lattice::new(geometry.0).unwrap(), Memory::new(&expected, host));
    let loaded = Gauge::load(ctx, lattice, &memory.link_layout(order, geometry), stored).unwrap();
    assert_below(link_error(&loaded, links), limit, ("load", order, host));

    let mut memory = Memory::blank(&expected, host);
    load_links(ctx, links, stored).unwrap().save(&memory.link_layout(order, geometry)).unwrap();
    assert_below(largest_difference(&memory.values(), &expected), limit, ("save", order, host));
}

/// The second member of a batch comes in and goes out in `layout`, and the first is left alone.
pub fn check_spinor_layout(fields: &Fields, parity: Option<usize>, layout: SpinorLayout, host: Precision) {
    let what = (fields.space, parity, layout, host);
    let (values, limit) = (fields.random(1, 3), 2.0 * tolerance(host.min(fields.precision)));
    let spinor = fields.upload(&values[..2], parity);

    let expected = host_order::spinor(&values[1], parity, layout);
    let mut memory = Memory::blank(&expected, host);
    spinor.download(1, memory.whole(), layout).unwrap();
    assert_below(largest_difference(&memory.values(), &expected), limit, ("download", what));

    let mut memory = Memory::new(&host_order::spinor(&values[2], parity, layout), host);
    spinor.upload(1, memory.whole(), layout).unwrap();
    for (got, expected) in fields.download(&spinor, parity).iter().zip([&values[0], &values[2]]) {
        assert_below(got.distance(&expected.only(parity)), limit, ("upload", what));
    }
}

#[test]
fn every_link_layout() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1).antiperiodic());
    for order in LinkOrder::ALL {
        for (host, reals) in HOST_PRECISIONS.into_iter().zip([12, 18]) {
            check_link_layout(&ctx, &links, order, host, storage(Precision::Double, reals));
        }
    }
}

#[test]
fn every_clover_layout_loads_and_saves() {
    let (ctx, links) = (context(), Links::random(EXTENTS, 1));
    let term = links.clover(CLOVER_COEFFICIENT);
    let inverse: Vec<Square<12>> = term.iter().map(|a| a.inverse()).collect();
    let clover = load_clover(&ctx, &term, Precision::Double).unwrap();
    for (order, host) in CloverOrder::ALL.into_iter().flat_map(|o| HOST_PRECISIONS.map(|h| (o, h))) {
        let [expected, inverse] = [&term, &inverse].map(|a| host_order::clover(links.geometry, a, order));
        let mut memory = Memory::blank(&expected, host);
        clover.save(&memory.clover_layout(order)).unwrap();
        assert_below(largest_difference(&memory.values(), &expected), tolerance(host), (order, host));
        clover.save_inverse(&memory.clover_layout(order), 0.0).unwrap();
        assert_below(largest_difference(&memory.values(), &inverse), tolerance(host), (order, host));

        let mut memory = Memory::new(&expected, host);
        let loaded = Clover::load(&ctx, clover.lattice(), &memory.clover_layout(order), Precision::Double);
        let mut got = vec![UNUSED; expected.len()];
        loaded.unwrap().save(&CloverLayout::Packed(Array::of_mut(&mut got))).unwrap();
        assert_below(largest_difference(&got, &packed(&term)), tolerance(host), (order, host));
    }
}

#[test]
fn the_unit_clover_term_saves_as_halves_on_bqcds_diagonal() {
    let gauge = exact_gauge(&context(), &Links::unit(EXTENTS));
    let clover = Clover::compute(&gauge, CLOVER_COEFFICIENT, Precision::Double).unwrap();
    let mut saved = vec![UNUSED; 72 * gauge.lattice().volume()];
    clover.save(&CloverLayout::Bqcd(Array::of_mut(&mut saved))).unwrap();
    for (i, value) in saved.into_iter().enumerate() {
        let on_diagonal = [0, 1, 20, 21, 32, 33].contains(&(i % 36));
        assert_below((value - if on_diagonal { 0.5 } else { 0.0 }).abs(), 1e-15, i);
    }
}

for_each_action!(every_spinor_order: four_spins Wilson, one_spin Staggered, doublet Doublet,
    five_dimensions DomainWall(4));
fn every_spinor_order(kind: Kind) {
    let fields = Fields { ctx: context(), space: kind.space(EXTENTS), precision: Precision::Double };
    for order in ORDERS {
        let layout = SpinorLayout { order, basis: GammaBasis::Ukqcd };
        check_spinor_layout(&fields, None, layout, Precision::Double);
        if order != SpinorOrder::Lexicographic {
            check_spinor_layout(&fields, Some(1), layout, Precision::Single);
        }
    }
}

#[test]
fn every_gamma_basis_in_every_precision() {
    for precision in PRECISIONS {
        let fields = Fields::four_spins(&context(), precision);
        for basis in BASES {
            let layout = SpinorLayout { order: SpinorOrder::SpinFastest, basis };
            check_spinor_layout(&fields, None, layout, Precision::Double);
        }
    }
}

#[test]
fn copies_convert_between_any_precisions() {
    let ctx = context();
    for (from, to) in PRECISIONS.into_iter().flat_map(|a| PRECISIONS.map(|b| (a, b))) {
        let fields = Fields::four_spins(&ctx, from);
        // Sites differ in size by many orders, and most are zero.
        let space = fields.space;
        let psi = space.point_source(1).plus(1e-20, &space.random(1).only(Some(0)));
        let copy = Fields::four_spins(&ctx, to).zeros(None, 1);
        copy.copy_from(&fields.upload(std::slice::from_ref(&psi), None)).unwrap();
        let got = fields.download(&copy, None).remove(0);
        for parity in [Some(0), Some(1)] {
            assert_below(got.only(parity).distance(&psi.only(parity)), tolerance(from.min(to)), (from, to));
        }
    }
}

#[test]
fn sites_are_numbered_by_parity_with_x_fastest() {
    let geometry = Geometry([6, 2, 4, 10]);
    let lattice = Lattice::new(geometry.0).unwrap();
    for site in 0..geometry.volume() {
        let (parity, coordinates) = (PARITIES[geometry.parity(site)], geometry.coordinates(site));
        assert_eq!(lattice.locate(coordinates), (parity, site / 2));
        assert_eq!(lattice.coordinates(parity, site / 2), coordinates);
    }
}

#[test]
fn arrays_on_the_back_end_are_used_where_they_are() {
    let Case { gauge, model, fields, .. } = Case::new(Kind::Wilson);
    let (ctx, lattice) = (&fields.ctx, gauge.lattice());
    let memory = ctx.allocate(8 * 72 * lattice.volume()).unwrap();
    let array = memory.array(Precision::Double).unwrap();
    gauge.save(&LinkLayout::Milc(array)).unwrap();
    let loaded = Gauge::load(ctx, lattice, &LinkLayout::Milc(array), storage(Precision::Double, 18)).unwrap();
    assert_below(link_error(&loaded, &model.links), 0.0, "links");

    let layout = SpinorLayout { order: SpinorOrder::QdpJit, basis: GammaBasis::Ukqcd };
    let copy =
        |out: &Spinor, input: &Spinor| input.download(0, array, layout).and_then(|()| out.upload(0, array, layout));
    fields.check((Some(1), 1), copy, Clone::clone, layout);
}
