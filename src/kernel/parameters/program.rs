//! Parameters of the kernels that programs are made of.

use super::{LinkField, LinkFormat, Order, Shape, SpinorField};
use bytemuck::{Pod, Zeroable};

pub const MAX_INSTRUCTIONS: usize = 160;
pub const MAX_REGISTERS: usize = 32;
pub const MAX_FIELDS: usize = 32;
pub const MAX_COEFFICIENTS: usize = 24;
pub const MAX_ROWS: usize = 32;
pub const MAX_OPERANDS: usize = 160;
/// The most vectors that one thread works on.
pub const MAX_WIDTH: usize = 4;

pub const PASS_LOAD: i32 = 0;
pub const PASS_STORE: i32 = 1;
pub const PASS_HOP: i32 = 2;
pub const PASS_SCALE: i32 = 3;
pub const PASS_ADD_SCALED: i32 = 4;
pub const PASS_GAMMA: i32 = 5;
pub const PASS_TWIST: i32 = 6;
pub const PASS_SWAP_FLAVOURS: i32 = 7;
pub const PASS_CLOVER: i32 = 8;
pub const PASS_SUM_DOT: i32 = 9;
pub const PASS_SUM_RATIO: i32 = 10;

pub const STEP_LOAD: i32 = 0;
pub const STEP_STORE: i32 = 1;
pub const STEP_CONSTANT: i32 = 2;
pub const STEP_TOTAL: i32 = 3;
pub const STEP_ADD: i32 = 4;
pub const STEP_SUBTRACT: i32 = 5;
pub const STEP_MULTIPLY: i32 = 6;
pub const STEP_DIVIDE: i32 = 7;
pub const STEP_CONJUGATE: i32 = 8;
pub const STEP_EXCEEDS: i32 = 9;

/// Flags of an instruction.
pub const COMPLEX: i32 = 1;
pub const FROM_DEVICE: i32 = 2;
pub const NEGATED: i32 = 4;
pub const TWISTED: i32 = 8;
pub const SOLVE: i32 = 16;
/// The pass will load these clover blocks again.
pub const REUSED: i32 = 32;
/// Some of the blocks to solve with are not positive.
pub const PIVOTED: i32 = 64;

pub const HOP_WILSON: i32 = 0;
pub const HOP_STAGGERED: i32 = 1;
pub const HOP_LAPLACE: i32 = 2;

/// What a hop finds beyond the local lattice: its own far side, nothing, or a ghost zone.
pub const EDGE_PERIODIC: i32 = 0;
pub const EDGE_DROPPED: i32 = 1;
pub const EDGE_PROJECTED: i32 = 2;
pub const EDGE_WHOLE: i32 = 3;

/// The sites of a launch: all, those that need no ghost zone, or the listed rest.
pub const REGION_ALL: i32 = 0;
pub const REGION_INTERIOR: i32 = 1;
pub const REGION_BOUNDARY: i32 = 2;

/// `out`, `a` and `b` are registers. `slot` numbers a field, coefficient, row or operand.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Instruction {
    pub code: i32,
    pub flags: i32,
    pub out: i32,
    pub a: i32,
    pub b: i32,
    pub slot: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Halo {
    pub edge: [i32; 4],
    /// Tiles of one vector in each ghost zone, or zero where there is none.
    pub tiles: [i32; 4],
    pub depth: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct HopSpec {
    pub kind: i32,
    pub dagger: i32,
    /// A direction to leave out, or -1.
    pub skipped: i32,
    pub fifth_dimension: i32,
    /// 2 with long links.
    pub link_sets: i32,
    pub links: [LinkFormat; 2],
    pub halo: Halo,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct HopArgs {
    pub links: [LinkField; 2],
    pub ghost: [[u64; 2]; 4],
    pub mass: f64,
}

/// A complex number for each batch member at `address`, or one for all.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Coefficient {
    pub address: u64,
    pub constant: [f64; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PassSpec {
    pub shape: Shape,
    pub region: i32,
    /// Sites of one vector in the launch.
    pub sites: i32,
    pub width: i32,
    pub gated: i32,
    pub stream_links: i32,
    pub clover_precision: i32,
    pub row_count: i32,
    pub register_count: i32,
    pub instruction_count: i32,
    pub hop: HopSpec,
    pub order: Order,
    pub precision: [i32; MAX_FIELDS],
    pub instructions: [Instruction; MAX_INSTRUCTIONS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PassArgs {
    pub parity: i32,
    /// A row holds `row_tiles` partial sums for each vector; this launch fills those from `first_row_tile`.
    pub row_tiles: i32,
    pub first_row_tile: i64,
    /// Batch members whose number here is zero are left alone.
    pub gate: u64,
    pub boundary: u64,
    pub clover: [u64; 2],
    pub hop: HopArgs,
    pub fields: [SpinorField; MAX_FIELDS],
    pub coefficients: [Coefficient; MAX_COEFFICIENTS],
    pub rows: [u64; MAX_ROWS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StepSpec {
    pub rule: i32,
    pub warps: i32,
    pub gated: i32,
    pub row_count: i32,
    pub instruction_count: i32,
    pub row_length: [i32; MAX_ROWS],
    pub instructions: [Instruction; MAX_INSTRUCTIONS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StepArgs {
    pub gate: u64,
    pub rows: [u64; MAX_ROWS],
    /// The address of a slot, or the bits of a constant.
    pub operands: [u64; MAX_OPERANDS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct HaloPackSpec {
    pub shape: Shape,
    pub precision: i32,
    pub dagger: i32,
    pub halo: Halo,
    /// Warps for each of a dimension's two faces.
    pub warps: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct HaloPackArgs {
    pub field: SpinorField,
    pub messages: [[u64; 2]; 4],
    pub parity: i64,
}
