//! Moves links and clover terms between the reference and the library.

use super::*;
use crate::reference::dense::Square;
use crate::reference::field::Space;
use crate::reference::host_order::{self, CloverOrder, LinkOrder};
use crate::reference::links::Links;
use quda::*;

pub fn load_links(ctx: &Context, links: &Links, storage: LinkStorage) -> Result<Gauge> {
    let array = host_order::links(links, LinkOrder::Milc);
    let lattice = Lattice::new(links.geometry.0)?;
    Gauge::load(ctx, lattice, &LinkLayout::Milc(Array::of(&array)), storage)
}

pub fn storage(precision: Precision, reals: usize) -> LinkStorage {
    LinkStorage { precision, reals, reach: 1 }
}

/// In double precision and 18 reals.
pub fn exact_gauge(ctx: &Context, links: &Links) -> Gauge {
    load_links(ctx, links, storage(Precision::Double, 18)).unwrap()
}

/// The largest difference between the links that `gauge` gives back and `expected`.
pub fn link_error(gauge: &Gauge, expected: &Links) -> f64 {
    let expected = host_order::links(expected, LinkOrder::Milc);
    let mut saved = vec![f64::NAN; expected.len()];
    gauge.save(&LinkLayout::Milc(Array::of_mut(&mut saved))).unwrap();
    largest_difference(&saved, &expected)
}

pub fn packed(term: &[Square<12>]) -> Vec<f64> {
    host_order::clover(Space::four_spins(EXTENTS).geometry, term, CloverOrder::Packed)
}

pub fn load_clover(ctx: &Context, term: &[Square<12>], precision: Precision) -> Result<Clover> {
    let array = packed(term);
    Clover::load(ctx, Lattice::new(EXTENTS)?, &CloverLayout::Packed(Array::of(&array)), precision)
}
