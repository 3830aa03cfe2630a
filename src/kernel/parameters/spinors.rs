//! Parameters of the kernels that exchange spinor data with callers.

use super::{Shape, SpinorField, Strided};
use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SpinorTransferSpec {
    pub shape: Shape,
    pub precision: i32,
    pub array_precision: i32,
    pub to_caller: i32,
    pub lexicographic: i32,
    pub change_basis: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SpinorTransferArgs {
    pub field: SpinorField,
    pub array: Strided,
    pub slice_bytes: i64,
    pub basis: [[f64; 4]; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ContractionSpec {
    pub shape: Shape,
    pub precision: i32,
    pub result_precision: i32,
    pub insert_gammas: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ContractionArgs {
    pub x: SpinorField,
    pub y: SpinorField,
    pub result: u64,
}
