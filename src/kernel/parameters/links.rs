//! Parameters of the kernels that convert and measure gauge fields.

use super::{Extents, LinkField, LinkFormat, Order, Strided};
use bytemuck::{Pod, Zeroable};

/// The maxima of a survey: |Re| or |Im| of an entry; |row|^2; -|row|^2; |row . row'|^2; |Im det|.
pub const SURVEY_ENTRY: usize = 0;
pub const SURVEY_LONGEST_ROW: usize = 1;
pub const SURVEY_SHORTEST_ROW: usize = 2;
pub const SURVEY_OVERLAP: usize = 3;
pub const SURVEY_PHASE: usize = 4;
pub const SURVEY_ROWS: usize = 5;

/// A resident field, or a caller's arrays, whose numbers times `field.scale` are the links.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct LinkEnd {
    pub field: LinkField,
    pub arrays: [Strided; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkCopySpec {
    pub lattice: Extents,
    pub from: LinkFormat,
    pub to: LinkFormat,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkCopyArgs {
    pub from: LinkEnd,
    pub to: LinkEnd,
    pub sign_masks: [i32; 4],
    /// The time slice whose time links change sign, or -1.
    pub negated_time: i64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkSurveySpec {
    pub lattice: Extents,
    pub format: LinkFormat,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkSurveyArgs {
    pub links: LinkEnd,
    pub rows: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkMarginSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LinkMarginArgs {
    pub field: LinkField,
    pub message: u64,
    pub to_message: i64,
    pub slab: Extents,
    pub corner: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PlaquetteSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
    pub order: Order,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PlaquetteArgs {
    pub links: LinkField,
    pub rows: u64,
}
