//! MILC's conventions for precisions, arrays, targets and results, as typed values.

use std::ffi::{c_int, c_void};

use super::start::lattice;
use crate::error::require;
use crate::ffi::abi::QudaInvertArgs_t;
use crate::ffi::{member, pointer, state};
use crate::{
    Array, Equations, Error, Gauge, LinkLayout, LinkStorage, Method, Outcome, Precision, Report, Result, Solver, Target,
};

pub(super) fn precision(name: &str, value: c_int) -> Result<Precision> {
    match value {
        1 => Ok(Precision::Single),
        2 => Ok(Precision::Double),
        _ => Err(Error::Invalid(format!("{name} = {value} must be 1 (float) or 2 (double)"))),
    }
}

/// The caller's array from its real number `skip` on.
pub(super) unsafe fn array<'a>(
    name: &str,
    start: *const c_void,
    skip: usize,
    precision: Precision,
) -> Result<Array<'a>> {
    pointer::check(name, start)?;
    let start = start.wrapping_byte_add(skip * precision.bytes());
    // SAFETY: the caller's contract.
    unsafe { Array::raw(start.cast_mut(), precision) }
}

/// Loads links in double precision. `reals` and `reach` are those of [`LinkStorage`].
pub(super) fn load_links(layout: &LinkLayout, reals: usize, reach: usize) -> Result<Gauge> {
    let storage = LinkStorage { precision: Precision::Double, reals, reach };
    Gauge::load(&state::context()?, lattice()?, layout, storage)
}

/// Zero switches a criterion off.
pub(super) fn target([residual, fermilab]: [f64; 2]) -> Result<Target> {
    let criterion = |name, value| member::tolerance(name, value).map(|value| (value > 0.0).then_some(value));
    Ok(Target {
        relative: criterion("target_residual", residual)?,
        absolute: None,
        heavy_quark: criterion("target_fermilab_residual", fermilab)?,
    })
}

/// Conjugate gradient on the system as it stands, from zero. Residuals are always recomputed in
/// double, so `quda_precision` and `mixed_precision` only choose the inner iterations.
pub(super) fn solver(quda_precision: c_int, args: &QudaInvertArgs_t, targets: [f64; 2]) -> Result<Solver> {
    require!(targets != [0.0; 2], "target_residual and target_fermilab_residual are both zero");
    let uniform = precision("quda_precision", quda_precision)?;
    Ok(Solver {
        method: Method::Cg,
        equations: Equations::Direct,
        even_odd: None,
        target: target(targets)?,
        max_iterations: member::count("max_iter", args.max_iter, 0..=usize::MAX)?,
        outer: Precision::Double,
        inner: match args.mixed_precision {
            1 => Precision::Single,
            2 => Precision::Half,
            _ => uniform,
        },
        use_guess: false,
        verbosity: state::verbosity(),
    })
}

/// Where a solve reports. The pointers are checked before the solve starts.
pub(super) struct Results {
    residuals: *mut f64,
    fermilab_residuals: *mut f64,
    pub(super) iterations: *mut c_int,
    count: usize,
}

impl Results {
    /// Each pointer is null or valid; those to residuals for `count` values.
    pub(super) unsafe fn new(
        residuals: *mut f64,
        fermilab_residuals: *mut f64,
        iterations: *mut c_int,
        count: usize,
    ) -> Result<Self> {
        pointer::check("final_residual", residuals)?;
        pointer::check("final_fermilab_residual", fermilab_residuals)?;
        pointer::check("num_iters", iterations)?;
        Ok(Self { residuals, fermilab_residuals, iterations, count })
    }

    /// Writes the iterations, and the residuals of the last `count` systems.
    pub(super) fn record(self, report: &Report) {
        let last: &[Outcome] = &report.outcomes[report.outcomes.len() - self.count..];
        // SAFETY: checked in `new`.
        unsafe {
            *self.iterations = c_int::try_from(report.iterations).unwrap_or(c_int::MAX);
            for (i, outcome) in last.iter().enumerate() {
                *self.residuals.add(i) = outcome.residual;
                *self.fermilab_residuals.add(i) = outcome.heavy_quark;
            }
        }
    }
}
