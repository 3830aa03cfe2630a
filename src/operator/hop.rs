//! One hop, with the site-local work that callers ask for around it.

use super::{Action, Dirac, Power, check_finite};
use crate::program::Workspace;
use crate::{Parity, Result, Spinor};

/// Where the inverse of the site-local term comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalInverse {
    /// D
    None,
    /// A^-1 D
    After,
    /// D A^-1
    Before,
}

/// Makes the result `x_scale` x + `hop_scale` (the hop).
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the formula names the members")]
pub struct Xpay<'a> {
    pub x: &'a Spinor,
    pub x_scale: f64,
    pub hop_scale: f64,
}

/// What one hop does.
#[derive(Clone, Copy)]
pub struct Hop<'a> {
    /// The parity of the output, if the fields have only one.
    pub parity: Parity,
    /// Takes the adjoint of D and of A, each in its place.
    pub dagger: bool,
    /// Whether A^-1 is applied too.
    pub inverse: LocalInverse,
    /// A field to add.
    pub xpay: Option<Xpay<'a>>,
}

impl Dirac {
    /// Applies a hop. `out` may be `input` or x.
    pub fn hop(&self, out: &Spinor, input: &Spinor, Hop { parity, dagger, inverse, xpay }: Hop<'_>) -> Result<()> {
        self.check_operands(out, input)?;
        if let Some(Xpay { x, x_scale, hop_scale }) = xpay {
            out.check_equal(x)?;
            check_finite(&[("the xpay factor of x", x_scale), ("the xpay factor of the hop", hop_scale)])?;
        }
        if inverse != LocalInverse::None {
            self.local.check_invertible()?;
        }
        Workspace::of(out).run(out.precision(), |t| {
            let invert_if = |place, v, parity| {
                if inverse == place { self.local.times(v, parity, Power { inverse: true, dagger }) } else { v }
            };
            let hopped =
                invert_if(LocalInverse::Before, t.load(input), parity.other()).hop(&self.stencil, parity, dagger);
            let hopped = invert_if(LocalInverse::After, hopped, parity);
            xpay.map_or(hopped, |Xpay { x, x_scale, hop_scale }| t.load(x).times(x_scale).plus(hop_scale, hopped))
                .store(out);
        })
    }

    /// Where `dslashQuda` has A^-1.
    pub fn even_odd_inverse(&self, symmetric: bool, dagger: bool) -> LocalInverse {
        match self.action() {
            Action::TwistedMass { .. } if symmetric && dagger => LocalInverse::Before,
            Action::Clover { .. } | Action::TwistedMass { .. } | Action::TwistedClover { .. } => LocalInverse::After,
            _ => LocalInverse::None,
        }
    }
}
