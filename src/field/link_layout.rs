//! Links in callers' layouts.

use super::array::{Array, Staged};
use crate::error::{Result, require};
use crate::kernel::parameters::{LinkEnd, LinkField, LinkFormat, Strided};
use crate::{Context, Lattice, Precision};

/// A caller's links. Orders are given slowest index first; an entry is real, then imaginary.
#[derive(Clone, Copy, Debug)]
pub enum LinkLayout<'a> {
    /// An array for each direction: parity, site, row, column.
    Qdp([Array<'a>; 4]),
    /// An array for each direction: real or imaginary, row, column, parity, site.
    QdpJit([Array<'a>; 4]),
    /// Parity, site, direction, row, column.
    Milc(Array<'a>),
    /// MILC's order, inside site records whose other bytes are left alone.
    MilcSite {
        /// The first record.
        records: Array<'a>,
        /// The bytes from the start of a record to its four links.
        offset: usize,
        /// The bytes of a record.
        size: usize,
    },
    /// Parity, site, direction, column, row.
    Cps {
        /// The links times the anisotropy.
        links: Array<'a>,
        /// The factor in all four directions.
        anisotropy: f64,
    },
    /// Direction, parity, site, column, row, with room for a halo after each parity's sites.
    Bqcd(Array<'a>),
    /// Direction, parity, site, column, row.
    Tifr {
        /// The links times the scale.
        links: Array<'a>,
        /// The factor in all four directions.
        scale: f64,
    },
}

/// A caller's links as the kernels see them.
pub(super) struct CallerLinks {
    pub format: LinkFormat,
    pub end: LinkEnd,
    pub precision: Precision,
    staged: Vec<Staged>,
}

impl CallerLinks {
    pub fn finish(self, context: &Context, written: bool) -> Result<()> {
        self.staged.into_iter().try_for_each(|staged| staged.finish(context, written))
    }
}

impl LinkLayout<'_> {
    fn arrays(&self) -> &[Array<'_>] {
        match self {
            Self::Qdp(arrays) | Self::QdpJit(arrays) => arrays,
            Self::Milc(links)
            | Self::Bqcd(links)
            | Self::MilcSite { records: links, .. }
            | Self::Cps { links, .. }
            | Self::Tifr { links, .. } => std::slice::from_ref(links),
        }
    }

    pub(super) fn stage(&self, context: &Context, lattice: Lattice, write: bool) -> Result<CallerLinks> {
        let arrays = self.arrays();
        let precision = arrays[0].precision();
        require!(
            arrays.iter().all(|array| array.precision() == precision),
            "the four directions' arrays differ in precision"
        );
        let factor = match *self {
            Self::Cps { anisotropy: factor, .. } | Self::Tifr { scale: factor, .. } => factor,
            _ => 1.0,
        };
        require!(factor.is_normal(), "the anisotropy or scale of the links is {factor}");

        let (real, sites, [x, y, z, t]) = (precision.bytes(), lattice.sites_per_parity(), lattice.extents());
        let link = 18 * real;
        let staged = match *self {
            Self::MilcSite { records, offset, size } => {
                require!(
                    offset % real == 0 && size % real == 0,
                    "gauge_offset {offset} and site_size {size} must be multiples of {real}"
                );
                require!(
                    offset.saturating_add(4 * link) <= size && size <= 1 << 24,
                    "four links at gauge_offset {offset} do not fit a site_size of {size}"
                );
                vec![records.stage(context, offset, 72, size, 2 * sites, write)?]
            }
            Self::Bqcd(links) => {
                vec![links.stage(context, 0, 18 * sites, link * (x / 2 + 2) * (y + 2) * (z + 2) * (t + 2), 8, write)?]
            }
            Self::Tifr { links, .. } => vec![links.stage(context, 0, 18 * sites, link * sites, 8, write)?],
            Self::Milc(links) | Self::Cps { links, .. } => vec![links.stage_first(context, 72 * 2 * sites, write)?],
            Self::Qdp(_) | Self::QdpJit(_) => {
                arrays.iter().map(|array| array.stage_first(context, 18 * 2 * sites, write)).collect::<Result<_>>()?
            }
        };

        let (real, sites, link, pitch) = (real as i64, sites as i64, link as i64, staged[0].pitch);
        let strided = |mu: usize| {
            let by_rows = |direction: i64, site: i64| {
                let address = staged[mu % staged.len()].address + mu as u64 * direction as u64;
                Strided { address, parity: sites * site, site, row: 6 * real, column: 2 * real, imaginary: real }
            };
            let transposed = |array: Strided| Strided { row: array.column, column: array.row, ..array };
            let plane = 2 * sites * real;
            match self {
                Self::Qdp(_) => by_rows(0, link),
                Self::QdpJit(_) => Strided { row: 3 * plane, column: plane, imaginary: 9 * plane, ..by_rows(0, real) },
                Self::Milc(_) => by_rows(link, 4 * link),
                Self::MilcSite { .. } => by_rows(link, pitch),
                Self::Cps { .. } => transposed(by_rows(link, 4 * link)),
                Self::Bqcd(_) | Self::Tifr { .. } => Strided { parity: pitch, ..transposed(by_rows(2 * pitch, link)) },
            }
        };
        let end =
            LinkEnd { field: LinkField { address: 0, scale: [1.0 / factor; 4] }, arrays: std::array::from_fn(strided) };
        Ok(CallerLinks {
            format: LinkFormat { precision: precision.code(), reals: 0, margin: [0; 4] },
            end,
            precision,
            staged,
        })
    }
}
