//! Site-by-site contractions of two spinor fields.

use super::{Array, Spinor, Spins};
use crate::Precision;
use crate::error::{Result, require};
use crate::kernel::Spec;
use crate::kernel::parameters::{ContractionArgs, ContractionSpec};

/// The 16 complex numbers that a contraction gives at each site, in the DeGrand-Rossi basis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contraction {
    /// Number 4 s + t is the sum over colours of conj(x_s) y_t.
    OpenSpin,
    /// x^dag Gamma y for Gamma = 1, gamma_mu, gamma5, gamma5 gamma_mu, then i gamma_mu gamma_nu with mu < nu.
    Gammas,
}

/// Contracts `x` with `y` into `result`, in the order member, parity, slice, site, channel.
pub fn contract(x: &Spinor, y: &Spinor, kind: Contraction, result: Array<'_>) -> Result<()> {
    x.check_equal(y)?;
    let (context, shape) = (x.context(), x.shape());
    let _turn = context.take_turn();
    require!(shape.spins == Spins::Four, "a contraction needs a spin count of 4, not 1");
    let staged = result.stage_first(context, 32 * shape.batch * shape.member_sites(), true)?;
    let spec = ContractionSpec {
        shape: shape.code(),
        precision: x.precision().code(),
        result_precision: result.precision().code(),
        insert_gammas: (kind == Contraction::Gammas).into(),
    };
    let args = ContractionArgs { x: x.code(), y: y.code(), result: staged.address };
    let mut launch = spec.launch(&args, shape.batch * shape.member_vectors() * shape.lattice.tiles_per_parity());
    launch.kernel.variant.double = x.precision().max(result.precision()) == Precision::Double;
    context.launch(launch)?;
    staged.finish(context, true)
}
