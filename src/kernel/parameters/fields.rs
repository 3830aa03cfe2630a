//! How kernels see lattices and fields.

use bytemuck::{Pod, Zeroable};

/// Sites that lie together in memory, and threads in a warp.
pub const TILE: i32 = 32;

/// Precisions are named by the bytes of one real.
pub const HALF: i32 = 2;
pub const SINGLE: i32 = 4;
pub const DOUBLE: i32 = 8;

/// Half precision stores each integer plus this.
pub const HALF_OFFSET: i32 = 32768;

pub const FOLD_SUM: i32 = 0;
pub const FOLD_MAX: i32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Extents {
    pub size: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Shape {
    pub lattice: Extents,
    pub parities: i32,
    pub slices: i32,
    /// The slice number counts towards a site's parity.
    pub fifth_dimension: i32,
    pub doublet: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct SpinorField {
    pub address: u64,
    /// Zero gives every batch member the same field.
    pub member_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct LinkFormat {
    pub precision: i32,
    pub reals: i32,
    /// Layers of the neighbours' links that are kept on either side.
    pub margin: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct LinkField {
    pub address: u64,
    pub scale: [f64; 4],
}

/// A caller's array: the bytes from one value of each index to the next.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Strided {
    pub address: u64,
    pub parity: i64,
    pub site: i64,
    pub row: i64,
    pub column: i64,
    pub imaginary: i64,
}

pub const MAX_DIGITS: usize = 6;

/// One digit of a warp's number, and its weight in the warp's position.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Digit {
    pub base: i32,
    pub stride: i32,
}

/// A permutation of a launch's warps, lowest digit first.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Order {
    pub digit_count: i32,
    pub digits: [Digit; MAX_DIGITS],
}
