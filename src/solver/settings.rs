//! What a caller asks of a solve.

use super::cg;
use crate::error::{Result, require};
use crate::{Parity, Precision, Shape, Verbosity};

const MAX_BICGSTAB_DEGREE: usize = 16;
const MAX_GCR_DEPTH: usize = 256;

/// A Krylov method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Conjugate gradients, for a Hermitian positive matrix.
    Cg,
    /// CG on A^dag A x = A^dag b, judged by b - A x.
    CgNr,
    /// CG on A A^dag y = b, with x = A^dag y.
    CgNe,
    /// BiCGStab.
    BiCgStab,
    /// BiCGStab(l), for l up to 16. A cycle counts as l iterations.
    BiCgStabL(usize),
    /// Minimal residual.
    Mr {
        /// The over-relaxation factor.
        omega: f64,
    },
    /// Generalised conjugate residuals, restarted after this many iterations, up to 256.
    Gcr(usize),
}

/// The equations that the method is run on, for the system A x = b.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equations {
    /// A x = b
    Direct,
    /// A^dag A x = A^dag b, judged by its own residual.
    NormalOperator,
    /// A A^dag y = b, with x = A^dag y.
    NormalError,
}

/// A Schur complement S = A - kappa^2 D A^-1 D on one parity. For staggered fermions it is 4 m^2 - D D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvenOdd {
    /// The parity that it acts on.
    pub parity: Parity,
    /// A^-1 S in place of S. Staggered fermions have only one form.
    pub symmetric: bool,
}

/// Bounds on the residual r of the system that is iterated. All that are set must hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// On |r| over the norm of that system's source.
    pub relative: Option<f64>,
    /// On |r|.
    pub absolute: Option<f64>,
    /// On the root mean square over sites of |r| / |x|.
    pub heavy_quark: Option<f64>,
}

impl Target {
    pub(crate) const NONE: Self = Self { relative: None, absolute: None, heavy_quark: None };

    pub(crate) fn check(&self) -> Result<()> {
        for bound in [self.relative, self.absolute, self.heavy_quark].into_iter().flatten() {
            require!(bound.is_finite() && bound >= 0.0, "a tolerance is {bound}; it must be finite and not negative");
        }
        Ok(())
    }

    /// The target for a source that has been multiplied by `scale`.
    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self { absolute: self.absolute.map(|bound| bound * scale), ..self }
    }

    /// The least factor by which a residual must still shrink, which is 1 or more once it need not.
    pub(super) fn factor_left(&self, residual: f64, source: f64, heavy_quark: f64) -> f64 {
        let bounds = [(self.relative, residual / source), (self.absolute, residual), (self.heavy_quark, heavy_quark)];
        bounds
            .into_iter()
            .filter(|_| residual > 0.0)
            .filter_map(|(bound, value)| Some(bound? / value))
            .fold(f64::INFINITY, f64::min)
    }
}

/// One system of a multi-shift solve.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// What is added to the matrix.
    pub offset: f64,
    /// With no bound set, the shift is left as the shared iterations leave it.
    pub target: Target,
}

/// How to solve. The default is even-odd CG on the normal equations to 1e-10, in double and half precision.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// The Krylov method.
    pub method: Method,
    /// The equations. A normal matrix is solved in one go by `NormalOperator`, and else in two.
    pub equations: Equations,
    /// The Schur complement that a full matrix is reduced to.
    pub even_odd: Option<EvenOdd>,
    /// When to stop.
    pub target: Target,
    /// When to stop regardless.
    pub max_iterations: usize,
    /// The precision of the solution and its true residual.
    pub outer: Precision,
    /// The precision of the iterations: a hint. If it equals `outer`, it is kept.
    pub inner: Precision,
    /// Whether to start from what the solution field holds.
    pub use_guess: bool,
    /// How much to say.
    pub verbosity: Verbosity,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            method: Method::Cg,
            equations: Equations::NormalOperator,
            even_odd: Some(EvenOdd { parity: Parity::Even, symmetric: true }),
            target: Target { relative: Some(1e-10), ..Target::NONE },
            max_iterations: 10_000,
            outer: Precision::Double,
            inner: Precision::Half,
            use_guess: false,
            verbosity: Verbosity::Silent,
        }
    }
}

impl Solver {
    /// Checks the method, and lowers the precisions to that of the solution field.
    pub(crate) fn limited_to(&self, precision: Precision) -> Result<Self> {
        match self.method {
            Method::BiCgStabL(l) => require!(
                (1..=MAX_BICGSTAB_DEGREE).contains(&l),
                "BiCGStab(l) takes l (gcrNkrylov) from 1 to {MAX_BICGSTAB_DEGREE}, not {l}"
            ),
            Method::Gcr(depth) => require!(
                (1..=MAX_GCR_DEPTH).contains(&depth),
                "GCR takes a depth (gcrNkrylov) from 1 to {MAX_GCR_DEPTH}, not {depth}"
            ),
            Method::Mr { omega } => {
                require!(omega > 0.0 && omega < 2.0, "omega is {omega}; MR converges only between 0 and 2")
            }
            _ => {}
        }
        let outer = self.outer.min(precision);
        Ok(Self { outer, inner: self.inner.min(outer), ..*self })
    }

    /// The solver for a matrix that is already the normal one.
    pub(crate) fn on_normal_matrix(&self) -> Self {
        Self { method: if self.is_cg() { Method::Cg } else { self.method }, equations: Equations::Direct, ..*self }
    }

    pub(super) fn is_cg(&self) -> bool {
        matches!(self.method, Method::Cg | Method::CgNr | Method::CgNe)
    }

    /// About the most work space that one member of this shape needs.
    pub(crate) fn work_bytes(&self, shape: Shape) -> usize {
        let kept = match self.method {
            Method::Cg | Method::CgNr | Method::CgNe => cg::DIRECTIONS,
            Method::BiCgStab | Method::Mr { .. } => 2,
            Method::BiCgStabL(l) | Method::Gcr(l) => l.min(MAX_GCR_DEPTH) * 2 + 2,
        };
        (kept + 3) * shape.member_bytes(self.inner.max(Precision::Single)) + 5 * shape.member_bytes(self.outer)
    }
}
