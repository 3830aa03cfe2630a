//! Parameters of the kernels that make and convert clover fields.

use super::{Extents, LinkField, LinkFormat, Order, Strided};
use bytemuck::{Pod, Zeroable};

/// Real `i` of a block is `weight[i]` times the number in column `position[i]` of the diagonal (0)
/// or off-diagonal (1) array. The row is the chirality.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CallerClover {
    pub arrays: [Strided; 2],
    pub position: [i32; 36],
    pub weight: [f32; 36],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverComputeSpec {
    pub lattice: Extents,
    pub format: LinkFormat,
    pub precision: i32,
    pub order: Order,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverComputeArgs {
    pub links: LinkField,
    pub clover: u64,
    pub coefficient: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverCopySpec {
    pub lattice: Extents,
    pub from_precision: i32,
    pub to_precision: i32,
    pub from_caller: i32,
    pub to_caller: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverCopyArgs {
    pub from: u64,
    pub to: u64,
    pub caller: CallerClover,
    pub shift: f64,
    pub rows: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverInvertSpec {
    pub lattice: Extents,
    pub precision: i32,
    pub twisted: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CloverInvertArgs {
    pub from: u64,
    pub to: u64,
    pub twist: f64,
    /// A block is singular if a pivot is no more than this times its largest entry.
    pub singular_ratio: f64,
    pub rows: u64,
}
