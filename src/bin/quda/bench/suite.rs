//! What is timed, in which precisions and at which sizes.

use quda::{Contraction, Lattice, Method, Precision, Shape, Sites, Slices, Spins};

/// An action, with the kind of field that it acts on.
#[derive(Clone, Copy, PartialEq)]
pub enum Fermion {
    Wilson,
    Clover,
    TwistedMass,
    Doublet,
    TwistedClover,
    Staggered,
    ImprovedStaggered,
    DomainWall { length: usize },
    Laplace { dimensions: usize, spins: Spins },
}

impl Fermion {
    pub fn is_staggered(self) -> bool {
        matches!(self, Self::Staggered | Self::ImprovedStaggered)
    }

    /// The shape of `batch` fields of one parity.
    pub fn shape(self, lattice: Lattice, batch: usize) -> Shape {
        let spins = match self {
            Self::Laplace { spins, .. } => spins,
            _ if self.is_staggered() => Spins::One,
            _ => Spins::Four,
        };
        let slices = match self {
            Self::Doublet => Slices::Doublet,
            Self::DomainWall { length } => Slices::Fifth(length),
            _ => Slices::One,
        };
        Shape { lattice, spins, slices, sites: Sites::OneParity, batch }
    }
}

/// A solve of the even-odd preconditioned system.
#[derive(Clone, Copy)]
pub struct Solve {
    pub fermion: Fermion,
    pub method: Method,
    pub sources: usize,
    /// Zero for a plain solve.
    pub shifts: usize,
    /// Whether sources and solutions are host arrays, as in `quda.h` and the MILC calls.
    pub on_host: bool,
}

/// Work on links alone.
#[derive(Clone, Copy)]
pub enum Setup {
    Load,
    Plaquette,
    CloverTerm,
    FatLinks,
    LongLinks,
    Unitarize,
}

#[derive(Clone, Copy)]
pub enum Work {
    /// The hop as `dslashQuda` defines it.
    Hop {
        fermion: Fermion,
        batch: usize,
        xpay: bool,
    },
    /// The site-local term, or its inverse.
    Local {
        fermion: Fermion,
        inverse: bool,
    },
    Gamma,
    Contract(Contraction),
    Solve(Solve),
    Setup(Setup),
}

/// A lattice, and a word that patterns can use for it.
pub type Size = (&'static str, [usize; 4]);

pub const HOST_SIZE: Size = ("small", [8; 4]);
const SMALL: Size = ("small", [16; 4]);
const AWKWARD: Size = ("awkward", [18, 20, 22, 26]);
const MODEST: Size = ("modest", [20, 20, 20, 40]);
const MEDIUM: Size = ("medium", [24, 24, 24, 48]);
const LARGE: Size = ("large", [32, 32, 32, 64]);
const HUGE: Size = ("huge", [48, 48, 48, 96]);
const LARGE_5D: Size = ("large", MEDIUM.1);

pub struct Entry {
    pub name: &'static str,
    pub work: Work,
    /// Of the fields, or of a solve's inner iterations.
    pub precisions: &'static [Precision],
    pub sizes: &'static [Size],
}

pub fn entries() -> Vec<Entry> {
    use Fermion::*;
    use Precision::{Double, Half, Single};

    let hop = |fermion| Work::Hop { fermion, batch: 1, xpay: false };
    let batch = |batch| Work::Hop { fermion: Wilson, batch, xpay: false };
    let xpay = |fermion| Work::Hop { fermion, batch: 1, xpay: true };
    let laplace = |dimensions, spins| hop(Laplace { dimensions, spins });
    let local = |fermion, inverse| Work::Local { fermion, inverse };
    let usual: &[Size] = &[SMALL, AWKWARD, LARGE];
    let more: &[Size] = &[SMALL, AWKWARD, MODEST, LARGE, HUGE];
    let kernels = [
        ("hop/wilson", hop(Wilson), more),
        ("hop/wilson-xpay", xpay(Wilson), usual),
        ("hop/wilson-batch5", batch(5), &[LARGE]),
        ("hop/wilson-batch12", batch(12), usual),
        ("hop/clover", hop(Clover), more),
        ("hop/twisted-mass", hop(TwistedMass), usual),
        ("hop/doublet", hop(Doublet), usual),
        ("hop/twisted-clover", hop(TwistedClover), usual),
        ("hop/staggered", hop(Staggered), usual),
        ("hop/improved-staggered", hop(ImprovedStaggered), more),
        ("hop/domain-wall", hop(DomainWall { length: 12 }), &[SMALL, AWKWARD, LARGE_5D]),
        ("hop/domain-wall-ls16", hop(DomainWall { length: 16 }), &[LARGE_5D]),
        ("hop/laplace-3d-1spin", laplace(3, Spins::One), usual),
        ("hop/laplace-4d-1spin", laplace(4, Spins::One), usual),
        ("hop/laplace-3d-4spin", laplace(3, Spins::Four), usual),
        ("hop/laplace-4d-4spin", laplace(4, Spins::Four), usual),
        ("local/gamma5", Work::Gamma, usual),
        ("local/clover", local(Clover, false), usual),
        ("local/clover-inverse", local(Clover, true), usual),
        ("local/twist", local(TwistedMass, false), usual),
        ("local/doublet", local(Doublet, false), usual),
        ("local/twisted-clover", local(TwistedClover, false), usual),
        ("local/twisted-clover-inverse", local(TwistedClover, true), usual),
        ("contract/open", Work::Contract(Contraction::OpenSpin), usual),
        ("contract/gammas", Work::Contract(Contraction::Gammas), usual),
    ];

    let cg = |fermion| Solve { fermion, method: Method::Cg, sources: 1, shifts: 0, on_host: false };
    let (clover, hisq) = (cg(Clover), cg(ImprovedStaggered));
    let every: &[Size] = &[SMALL, MODEST, MEDIUM, LARGE, HUGE];
    let solves: [(_, _, &[Precision], &[Size]); _] = [
        ("solve/wilson", cg(Wilson), &[Half], &[SMALL, LARGE]),
        ("solve/clover", clover, &[Half], every),
        ("solve/clover", clover, &[Single, Double], &[LARGE]),
        ("solve/clover-bicgstab", Solve { method: Method::BiCgStab, ..clover }, &[Half], &[SMALL, LARGE]),
        ("solve/clover-5-sources", Solve { sources: 5, ..clover }, &[Half], &[MEDIUM]),
        ("solve/clover-12-sources", Solve { sources: 12, ..clover }, &[Half], &[MEDIUM]),
        ("solve/clover-host", Solve { on_host: true, ..clover }, &[Half], &[LARGE]),
        ("solve/twisted-clover", cg(TwistedClover), &[Half], &[MEDIUM]),
        ("solve/improved-staggered", hisq, &[Half], every),
        ("solve/improved-staggered", hisq, &[Single, Double], &[LARGE]),
        ("solve/improved-staggered-host", Solve { on_host: true, ..hisq }, &[Half], &[LARGE]),
        ("solve/improved-staggered-shifts", Solve { shifts: 10, ..hisq }, &[Single], &[SMALL, LARGE]),
        ("solve/domain-wall", cg(DomainWall { length: 12 }), &[Half], &[LARGE_5D]),
        ("solve/domain-wall-ls16", cg(DomainWall { length: 16 }), &[Half], &[LARGE_5D]),
    ];

    let setups = [
        ("setup/load", Setup::Load),
        ("setup/plaquette", Setup::Plaquette),
        ("setup/clover-term", Setup::CloverTerm),
        ("setup/fat-links", Setup::FatLinks),
        ("setup/long-links", Setup::LongLinks),
        ("setup/unitarize", Setup::Unitarize),
    ];

    let entry = |name, work, precisions, sizes| Entry { name, work, precisions, sizes };
    let kernels = kernels.map(|(name, work, sizes)| entry(name, work, &[Half, Single, Double][..], sizes));
    let solves = solves.map(|(name, solve, inner, sizes)| entry(name, Work::Solve(solve), inner, sizes));
    let setups = setups.map(|(name, setup)| entry(name, Work::Setup(setup), &[Double], &[MODEST, LARGE]));
    kernels.into_iter().chain(solves).chain(setups).collect()
}

/// Microseconds that the autotuner of QUDA 9521952ca reports on an H100 80GB HBM3, with 12 reals.
pub fn quda_time(row: &str) -> Option<u32> {
    Some(match row {
        "hop/wilson/half/32x32x32x64" => 128,
        "hop/wilson/single/32x32x32x64" => 261,
        "hop/wilson/double/32x32x32x64" => 487,
        "hop/clover/half/32x32x32x64" => 182,
        "hop/clover/single/32x32x32x64" => 328,
        "hop/clover/double/32x32x32x64" => 672,
        "hop/improved-staggered/half/32x32x32x64" => 214,
        "hop/improved-staggered/single/32x32x32x64" => 385,
        "hop/improved-staggered/double/32x32x32x64" => 779,
        "hop/domain-wall/half/24x24x24x48" => 477,
        "hop/domain-wall/double/24x24x24x48" => 1254,
        _ => return None,
    })
}
