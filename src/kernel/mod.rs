//! Kernels as the back ends receive them: a source file, its constants and its arguments.

mod order;
// Some constants are for the kernels alone.
#[allow(dead_code)]
pub mod parameters;

pub use order::{Sweep, largest_divisor};

use bytemuck::Pod;
use parameters::*;
use std::hash::Hash;

/// The arithmetic and the number of spins that a kernel is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub double: bool,
    pub spins: usize,
}

/// How a launch's warps are grouped on a GPU.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Blocks {
    pub warps: usize,
    /// Blocks that must fit a multiprocessor at once, which caps their registers.
    pub resident: usize,
}

/// Everything that decides a kernel's code.
#[derive(Clone, Hash)]
pub struct Kernel {
    pub name: &'static str,
    pub variant: Variant,
    pub blocks: Blocks,
    pub spec: Vec<i32>,
}

impl Kernel {
    pub fn key(&self) -> u128 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.hash(&mut hasher);
        hasher.digest128()
    }
}

/// One run of a kernel over `warps` tiles of sites.
#[derive(Clone)]
pub struct Launch {
    pub kernel: Kernel,
    pub args: Vec<u64>,
    pub warps: usize,
    /// Whether to start from the last warp.
    pub reversed: bool,
}

impl Launch {
    /// Groups the warps into blocks, of which `resident` must fit a multiprocessor at once.
    pub fn in_blocks(mut self, warps: usize, resident: usize) -> Self {
        self.kernel.blocks = Blocks { warps, resident };
        self
    }
}

/// Ties a kernel's constants to its source file and its arguments.
pub trait Spec: Pod {
    const NAME: &'static str;
    type Args: Pod;

    /// A launch in double precision on four spins.
    fn launch(&self, args: &Self::Args, warps: usize) -> Launch {
        let kernel = Kernel {
            name: Self::NAME,
            variant: Variant { double: true, spins: 4 },
            blocks: Blocks { warps: 4, resident: 1 },
            spec: bytemuck::cast_slice(std::slice::from_ref(self)).to_vec(),
        };
        let args = bytemuck::cast_slice(std::slice::from_ref(args)).to_vec();
        Launch { kernel, args, warps, reversed: false }
    }
}

macro_rules! kernels {
    ($($name:literal: $spec:ty, $args:ty;)*) => {
        $(impl Spec for $spec {
            const NAME: &'static str = $name;
            type Args = $args;
        })*
    };
}

kernels! {
    "clover_compute": CloverComputeSpec, CloverComputeArgs;
    "clover_copy": CloverCopySpec, CloverCopyArgs;
    "clover_invert": CloverInvertSpec, CloverInvertArgs;
    "contraction": ContractionSpec, ContractionArgs;
    "halo_pack": HaloPackSpec, HaloPackArgs;
    "link_copy": LinkCopySpec, LinkCopyArgs;
    "link_margin": LinkMarginSpec, LinkMarginArgs;
    "link_survey": LinkSurveySpec, LinkSurveyArgs;
    "long_links": LongLinksSpec, LongLinksArgs;
    "pass": PassSpec, PassArgs;
    "plaquette": PlaquetteSpec, PlaquetteArgs;
    "spinor_transfer": SpinorTransferSpec, SpinorTransferArgs;
    "staples": StaplesSpec, StaplesArgs;
    "step": StepSpec, StepArgs;
    "unitarize": UnitarizeSpec, UnitarizeArgs;
}

/// The tiles that hold `sites` sites.
pub fn tiles_for(sites: usize) -> usize {
    sites.div_ceil(TILE as usize)
}

/// The bytes of `tiles` tiles of records of `words` words.
pub fn array_bytes(words: usize, tiles: usize) -> usize {
    tiles * TILE as usize * 4 * words
}
