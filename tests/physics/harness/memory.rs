//! A caller's memory, seen in each layout.

use super::*;
use crate::reference::geometry::Geometry;
use crate::reference::host_order::{self, CloverOrder, LinkOrder, UNUSED};
use quda::*;

/// Reals in either precision.
pub enum Memory {
    Double(Vec<f64>),
    Single(Vec<f32>),
}

impl Memory {
    pub fn new(values: &[f64], precision: Precision) -> Self {
        match precision {
            Precision::Double => Self::Double(values.to_vec()),
            _ => Self::Single(values.iter().map(|value| *value as f32).collect()),
        }
    }

    pub fn blank(like: &[f64], precision: Precision) -> Self {
        Self::new(&vec![UNUSED; like.len()], precision)
    }

    pub fn values(&self) -> Vec<f64> {
        match self {
            Self::Double(values) => values.clone(),
            Self::Single(values) => values.iter().copied().map(f64::from).collect(),
        }
    }

    /// Consecutive arrays of at most `length` reals.
    fn parts(&mut self, length: usize) -> Vec<Array<'_>> {
        match self {
            Self::Double(values) => values.chunks_mut(length).map(Array::of_mut).collect(),
            Self::Single(values) => values.chunks_mut(length).map(Array::of_mut).collect(),
        }
    }

    pub fn whole(&mut self) -> Array<'_> {
        self.parts(usize::MAX)[0]
    }

    pub fn link_layout(&mut self, order: LinkOrder, geometry: Geometry) -> LinkLayout<'_> {
        let real_bytes = if matches!(self, Self::Double(_)) { 8 } else { 4 };
        let direction = 18 * geometry.volume();
        match order {
            LinkOrder::Qdp => LinkLayout::Qdp(self.parts(direction).try_into().ok().unwrap()),
            LinkOrder::QdpJit => LinkLayout::QdpJit(self.parts(direction).try_into().ok().unwrap()),
            LinkOrder::Milc => LinkLayout::Milc(self.whole()),
            LinkOrder::MilcSite => LinkLayout::MilcSite {
                records: self.whole(),
                offset: host_order::RECORD_OFFSET * real_bytes,
                size: host_order::RECORD_SIZE * real_bytes,
            },
            LinkOrder::Cps => LinkLayout::Cps { links: self.whole(), anisotropy: host_order::LINK_FACTOR },
            LinkOrder::Bqcd => LinkLayout::Bqcd(self.whole()),
            LinkOrder::Tifr => LinkLayout::Tifr { links: self.whole(), scale: host_order::LINK_FACTOR },
        }
    }

    pub fn clover_layout(&mut self, order: CloverOrder) -> CloverLayout<'_> {
        match order {
            CloverOrder::Packed => CloverLayout::Packed(self.whole()),
            CloverOrder::Bqcd => CloverLayout::Bqcd(self.whole()),
            CloverOrder::QdpJit => {
                let parts = self.parts(60 * Geometry(EXTENTS).volume());
                CloverLayout::QdpJit { off_diagonal: parts[0], diagonal: parts[1] }
            }
        }
    }
}
