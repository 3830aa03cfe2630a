//! Links in one of the back end's formats.

use super::link_survey::Survey;
use super::{Buffer, Phases};
use crate::error::{Result, require};
use crate::kernel::parameters::*;
use crate::kernel::{self, Spec, Sweep};
use crate::{Context, Lattice, Precision};

/// How to keep links on the back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkStorage {
    /// The precision.
    pub precision: Precision,
    /// 18, 13, 12, 9 or 8: a hint. Links that a format cannot hold get a larger one.
    pub reals: usize,
    /// The most steps that a link spans: 1, or 3 for long links.
    pub reach: usize,
}

impl LinkStorage {
    /// Whole matrices in double precision, that span one site.
    pub const EXACT: Self = Self { precision: Precision::Double, reals: 18, reach: 1 };

    pub(super) fn check(&self, lattice: Lattice) -> Result<()> {
        require!(
            [8, 9, 12, 13, 18].contains(&self.reals),
            "links are kept in 18, 13, 12, 9 or 8 reals, not {}",
            self.reals
        );
        require!((1..=3).contains(&self.reach), "links reach 1 to 3 sites, not {}", self.reach);
        require!(
            lattice.extents().iter().all(|&extent| extent >= self.reach),
            "the local lattice {lattice} is too small for the three-link hop, which needs extents of at least 4"
        );
        Ok(())
    }
}

/// The links in one format.
pub(crate) struct Links {
    buffer: Buffer,
    pub lattice: Lattice,
    pub precision: Precision,
    pub reals: usize,
    pub margin: [usize; 4],
    scale: [f64; 4],
}

pub(super) fn copy_links(
    context: &Context,
    lattice: Lattice,
    from: (LinkFormat, LinkEnd),
    to: (LinkFormat, LinkEnd),
    phases: Phases,
) -> Result<()> {
    let spec = LinkCopySpec { lattice: lattice.code(), from: from.0, to: to.0 };
    let args = LinkCopyArgs {
        from: from.1,
        to: to.1,
        sign_masks: phases.sign_masks(),
        negated_time: phases.negated_time(context.grid(), lattice),
    };
    context.launch(spec.launch(&args, 8 * lattice.tiles_per_parity()))
}

fn link_buffer(context: &Context, bytes: usize, margin: [usize; 4]) -> Result<Buffer> {
    if margin == [0; 4] { Buffer::new(context, bytes) } else { Buffer::zeroed(context, bytes) }
}

impl Links {
    pub(super) fn new(
        context: &Context,
        lattice: Lattice,
        survey: &Survey,
        storage: LinkStorage,
        from: (LinkFormat, LinkEnd),
        phases: Phases,
    ) -> Result<Self> {
        let LinkStorage { precision, reals, reach } = storage;
        let (reals, scale) = survey.format(precision, reals);
        let margin = context.grid().partitioned().map(|partitioned| if partitioned { reach } else { 0 });
        let bytes = 8 * kernel::array_bytes(precision.words(reals), lattice.with_margin(margin)?.tiles_per_parity());
        let buffer = link_buffer(context, bytes, margin)?;
        let links = Self { buffer, lattice, precision, reals, margin, scale };
        copy_links(context, lattice, from, links.end(), phases)?;
        links.fill_margin(context)?;
        Ok(links)
    }

    /// Room for links of the same format, for a kernel to fill.
    pub(super) fn like(&self, context: &Context) -> Result<Self> {
        Ok(Self { buffer: link_buffer(context, self.bytes(), self.margin)?, ..*self })
    }

    pub fn words(&self) -> usize {
        self.precision.words(self.reals)
    }

    /// A launch of `groups` warps for each tile, which between them go through `matrices` links a site.
    pub(super) fn sweep(&self, groups: usize, matrices: usize) -> Sweep {
        let stencil = Some((self.lattice, 2 * matrices * 4 * self.words()));
        Sweep { groups, shared: true, parities: 2, sites: self.lattice.sites_per_parity(), stencil }
    }

    pub fn bytes(&self) -> usize {
        self.buffer.bytes()
    }

    pub fn format(&self) -> LinkFormat {
        LinkFormat {
            precision: self.precision.code(),
            reals: self.reals as i32,
            margin: self.margin.map(|depth| depth as i32),
        }
    }

    pub fn code(&self) -> LinkField {
        LinkField { address: self.buffer.address(), scale: self.scale }
    }

    pub(super) fn end(&self) -> (LinkFormat, LinkEnd) {
        (self.format(), LinkEnd { field: self.code(), ..Default::default() })
    }
}
