//! Parameters of the kernels that fatten links. All fields of one launch share a format.

use super::{Extents, LinkField, LinkFormat, Order};
use bytemuck::{Pod, Zeroable};

/// The most terms that a sum has: see `src/field/fattening.rs`.
pub const MAX_STAPLE_TERMS: usize = 5;

/// `weight` times one of the four arrays of `from`, or times its staple.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StapleTerm {
    pub weight: f64,
    pub array: i32,
    /// The direction that the staple steps along, or -1 for the array itself.
    pub across: i32,
}

/// One of the four arrays of `to` becomes `link_weight` U_mu plus the terms.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StapleSum {
    pub array: i32,
    pub term_count: i32,
    pub link_weight: f64,
    pub terms: [StapleTerm; MAX_STAPLE_TERMS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StaplesSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
    pub order: Order,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StaplesArgs {
    pub links: LinkField,
    pub from: LinkField,
    pub to: LinkField,
    pub mu: i64,
    pub sums: [StapleSum; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LongLinksSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
    pub order: Order,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LongLinksArgs {
    pub links: LinkField,
    pub to: LinkField,
    pub weight: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct UnitarizeSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
    pub unit_determinant: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct UnitarizeArgs {
    pub links: LinkField,
    pub to: LinkField,
    pub tolerance: f64,
    pub rows: u64,
}
