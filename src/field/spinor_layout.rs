//! Spinors in callers' layouts and gamma bases.

use super::{Array, Sites, Spinor, Spins};
use crate::error::{Result, require};
use crate::kernel::Spec;
use crate::kernel::parameters::{SpinorTransferArgs, SpinorTransferSpec, Strided};
use std::f64::consts::FRAC_1_SQRT_2;

/// The order of a caller's spinor array, slowest index first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpinorOrder {
    /// Parity, slice, site, spin, colour, real or imaginary.
    #[default]
    ColorFastest,
    /// Parity, slice, site, colour, spin, real or imaginary.
    SpinFastest,
    /// Real or imaginary, colour, spin, one minus parity, slice, site. The array always has room
    /// for two parities, and a field of one parity takes the second place.
    QdpJit,
    /// As `ColorFastest`, with the odd sites first.
    Cps,
    /// Slice, t, z, y, x, spin, colour, real or imaginary. For both parities only.
    Lexicographic,
}

/// The basis of a caller's four spins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GammaBasis {
    /// The resident basis.
    #[default]
    DeGrandRossi,
    /// UKQCD's.
    Ukqcd,
    /// QUDA's chiral basis.
    Chiral,
    /// Dirac-Pauli.
    DiracPauli,
}

impl GammaBasis {
    /// The orthogonal matrix that takes DeGrand-Rossi spins to these.
    fn rotation(self) -> [[f64; 4]; 4] {
        let r = FRAC_1_SQRT_2;
        match self {
            Self::DeGrandRossi => [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.]],
            Self::Ukqcd => [[0., r, 0., r], [-r, 0., -r, 0.], [0., r, 0., -r], [-r, 0., r, 0.]],
            Self::Chiral => [[0., 0., 0., -1.], [0., 0., 1., 0.], [0., 1., 0., 0.], [-1., 0., 0., 0.]],
            Self::DiracPauli => [[0., -r, 0., -r], [r, 0., r, 0.], [0., r, 0., -r], [-r, 0., r, 0.]],
        }
    }
}

/// How a caller holds a spinor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpinorLayout {
    /// The order of the indices.
    pub order: SpinorOrder,
    /// The gamma basis, which means nothing for one spin.
    pub basis: GammaBasis,
}

impl Spinor {
    /// Fills one member from a caller's array.
    pub fn upload(&self, member: usize, array: Array<'_>, layout: SpinorLayout) -> Result<()> {
        self.transfer(member, array, layout, false)
    }

    /// Writes one member to a caller's array.
    pub fn download(&self, member: usize, array: Array<'_>, layout: SpinorLayout) -> Result<()> {
        self.transfer(member, array, layout, true)
    }

    fn transfer(&self, member: usize, array: Array<'_>, layout: SpinorLayout, to_caller: bool) -> Result<()> {
        let (context, shape) = (self.context(), self.shape());
        let _turn = context.take_turn();
        require!(member < shape.batch, "there is no member {member} in a batch of {}", shape.batch);
        let lexicographic = layout.order == SpinorOrder::Lexicographic;
        require!(
            !lexicographic || shape.sites == Sites::Both,
            "the lexicographic spinor order needs a field of both parities"
        );

        let real = array.precision().bytes() as i64;
        let (spins, sites) = (shape.spins as i64, shape.lattice.sites_per_parity() as i64);
        let parity_sites = sites * shape.slices.count() as i64;
        let site = 6 * spins * real;
        let staged = if layout.order == SpinorOrder::QdpJit {
            let parity_bytes = (parity_sites * real) as usize;
            let skipped = if shape.sites == Sites::Both { 0 } else { parity_bytes };
            array.stage(context, skipped, shape.member_sites(), 2 * parity_bytes, shape.site_reals(), to_caller)?
        } else {
            array.stage_first(context, shape.reals(), to_caller)?
        };
        let plain = Strided {
            address: staged.address,
            parity: parity_sites * site,
            site,
            row: 6 * real,
            column: 2 * real,
            imaginary: real,
        };
        let odd_first = |array: Strided| Strided {
            address: array.address + (shape.sites as u64 - 1) * array.parity as u64,
            parity: -array.parity,
            ..array
        };
        let strided = match layout.order {
            SpinorOrder::ColorFastest => plain,
            SpinorOrder::SpinFastest => Strided { row: 2 * real, column: 2 * spins * real, ..plain },
            SpinorOrder::Cps => odd_first(plain),
            SpinorOrder::Lexicographic => Strided { parity: 0, ..plain },
            SpinorOrder::QdpJit => {
                let row = staged.pitch;
                odd_first(Strided {
                    parity: parity_sites * real,
                    site: real,
                    row,
                    column: spins * row,
                    imaginary: 3 * spins * row,
                    ..plain
                })
            }
        };

        let rotation = layout.basis.rotation();
        let spec = SpinorTransferSpec {
            shape: shape.code(),
            precision: self.precision().code(),
            array_precision: array.precision().code(),
            to_caller: to_caller.into(),
            lexicographic: lexicographic.into(),
            change_basis: (shape.spins == Spins::Four && layout.basis != GammaBasis::DeGrandRossi).into(),
        };
        let args = SpinorTransferArgs {
            field: self.member(member).code(),
            array: strided,
            slice_bytes: strided.site * sites * if lexicographic { 2 } else { 1 },
            basis: if to_caller { rotation } else { std::array::from_fn(|s| std::array::from_fn(|t| rotation[t][s])) },
        };
        let mut launch = spec.launch(&args, shape.member_vectors() * shape.lattice.tiles_per_parity());
        launch.kernel.variant.spins = shape.spins as usize;
        context.launch(launch)?;
        staged.finish(context, to_caller)
    }
}
