//! The staggered hop D and the solves of 4 m^2 - D^2 on one parity.

use std::ffi::{c_int, c_void};

use super::arguments::{Results, array, precision, solver, target};
use super::link_cache::HostLinks;
use super::start::lattice;
use crate::ffi::abi::QudaInvertArgs_t;
use crate::ffi::{guard, member, pointer, state};
use crate::{
    Array, Arrays, EvenOdd, Hop, LocalInverse, Matrix, Parity, Result, Shape, Shift, Sites, Slices, Solver,
    SpinorLayout, Spins, Target,
};

/// The arguments that all staggered calls share.
struct Call {
    links: HostLinks,
    parity: Parity,
    shape: Shape,
}

impl Call {
    fn new(
        external_precision: c_int,
        args: &QudaInvertArgs_t,
        fat: *const c_void,
        long: *const c_void,
    ) -> Result<Self> {
        let precision = precision("external_precision", external_precision)?;
        Ok(Self {
            links: HostLinks { precision, fat, long },
            parity: args.evenodd.typed("evenodd")?,
            shape: Shape {
                lattice: lattice()?,
                spins: Spins::One,
                slices: Slices::One,
                sites: Sites::OneParity,
                batch: 1,
            },
        })
    }

    /// One parity of each whole-lattice vector.
    unsafe fn halves<'a>(&self, name: &str, vectors: &[*mut c_void], parity: Parity) -> Result<Vec<Array<'a>>> {
        let skip = parity as usize * self.shape.reals();
        vectors
            .iter()
            // SAFETY: the caller's contract.
            .map(|&vector| unsafe { array(name, vector, skip, self.links.precision) })
            .collect()
    }

    /// Hands `body` the `from` parity of the sources and this call's parity of the solutions.
    unsafe fn with_arrays<T>(
        &self,
        (sources, from): (&[*mut c_void], Parity),
        solutions: &[*mut c_void],
        body: impl FnOnce(&Arrays) -> Result<T>,
    ) -> Result<T> {
        body(&Arrays {
            shape: self.shape,
            layout: SpinorLayout::default(),
            // SAFETY: the caller's contract.
            input: &unsafe { self.halves("source", sources, from) }?,
            // SAFETY: the caller's contract.
            output: &unsafe { self.halves("solution", solutions, self.parity) }?,
            source_scale: 1.0,
        })
    }

    /// 4 m^2 - D^2.
    fn matrix(&self) -> Matrix {
        Matrix { even_odd: Some(EvenOdd { parity: self.parity, symmetric: true }), ..Matrix::default() }
    }

    unsafe fn invert(
        &self,
        mass: f64,
        solver: Solver,
        [sources, solutions]: [&[*mut c_void]; 2],
        results: Results,
    ) -> Result<()> {
        let solver = Solver { use_guess: true, ..solver };
        // SAFETY: the caller's contract.
        let report = unsafe {
            let dirac = self.links.operator(mass, results.iterations)?;
            self.with_arrays((sources, self.parity), solutions, |arrays| {
                dirac.solve_arrays(arrays, &self.matrix(), &solver)
            })?
        };
        results.record(&report);
        Ok(())
    }
}

/// Writes D source onto the parity `inv_args.evenodd` of `solution`.
///
/// In all staggered calls, vectors span the whole lattice and the other parity of a solution is
/// left alone. A null long link selects the one-hop operator. `*num_iters == -1` on entry says
/// that the links have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaDslash(
    external_precision: c_int,
    quda_precision: c_int,
    inv_args: QudaInvertArgs_t,
    milc_fatlink: *const c_void,
    milc_longlink: *const c_void,
    source: *mut c_void,
    solution: *mut c_void,
    num_iters: *mut c_int,
) {
    guard::call("qudaDslash", || {
        let call = Call::new(external_precision, &inv_args, milc_fatlink, milc_longlink)?;
        let arithmetic = precision("quda_precision", quda_precision)?;
        let hop = || Hop { parity: call.parity, dagger: false, inverse: LocalInverse::None, xpay: None };
        // SAFETY: the caller's contract.
        unsafe {
            let dirac = call.links.operator(0.0, num_iters)?;
            call.with_arrays((&[source], call.parity.other()), &[solution], |arrays| {
                arrays.map(&state::context()?, arithmetic, |out, input| dirac.hop(out, input, hop()))
            })
        }
    })
}

/// Solves (4 mass^2 - D^2) x = source on one parity. `solution` holds the first guess.
///
/// Of `inv_args`, the staggered solves read `evenodd`, `max_iter` and `mixed_precision`. A target
/// of zero is switched off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaInvert(
    external_precision: c_int,
    quda_precision: c_int,
    mass: f64,
    inv_args: QudaInvertArgs_t,
    target_residual: f64,
    target_fermilab_residual: f64,
    milc_fatlink: *const c_void,
    milc_longlink: *const c_void,
    source: *mut c_void,
    solution: *mut c_void,
    final_resid: *mut f64,
    final_rel_resid: *mut f64,
    num_iters: *mut c_int,
) {
    guard::call("qudaInvert", || {
        let call = Call::new(external_precision, &inv_args, milc_fatlink, milc_longlink)?;
        let targets = [target_residual, target_fermilab_residual];
        let solver = solver(quda_precision, &inv_args, targets)?;
        // SAFETY: the caller's contract.
        unsafe {
            let results = Results::new(final_resid, final_rel_resid, num_iters, 1)?;
            call.invert(mass, solver, [&[source], &[solution]], results)
        }
    })
}

/// `qudaInvert` for `num_src` sources together. The residuals are those of the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaInvertMsrc(
    external_precision: c_int,
    quda_precision: c_int,
    mass: f64,
    inv_args: QudaInvertArgs_t,
    target_residual: f64,
    target_fermilab_residual: f64,
    fatlink: *const c_void,
    longlink: *const c_void,
    sourceArray: *mut *mut c_void,
    solutionArray: *mut *mut c_void,
    final_residual: *mut f64,
    final_fermilab_residual: *mut f64,
    num_iters: *mut c_int,
    num_src: c_int,
) {
    guard::call("qudaInvertMsrc", || {
        let count = member::count("num_src", num_src, 1..=usize::MAX)?;
        let call = Call::new(external_precision, &inv_args, fatlink, longlink)?;
        let targets = [target_residual, target_fermilab_residual];
        // SAFETY: the caller's contract.
        unsafe {
            let vectors = [
                pointer::slice("sourceArray", sourceArray, count)?,
                pointer::slice("solutionArray", solutionArray, count)?,
            ];
            let results = Results::new(final_residual, final_fermilab_residual, num_iters, 1)?;
            let solver = solver(quda_precision, &inv_args, targets)?;
            call.invert(mass, solver, vectors, results)
        }
    })
}

/// Solves (offset\[i\] - D^2) x\[i\] = source on one parity, from zero.
///
/// Targets and residuals have one entry per offset. The first offset needs a target; another that
/// has none gets as far as the first one's iterations take it, or in mixed precision, to its target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaMultishiftInvert(
    external_precision: c_int,
    precision: c_int,
    num_offsets: c_int,
    offset: *mut f64,
    inv_args: QudaInvertArgs_t,
    target_residual: *const f64,
    target_fermilab_residual: *const f64,
    milc_fatlink: *const c_void,
    milc_longlink: *const c_void,
    source: *mut c_void,
    solutionArray: *mut *mut c_void,
    final_residual: *mut f64,
    final_fermilab_residual: *mut f64,
    num_iters: *mut c_int,
) {
    guard::call("qudaMultishiftInvert", || {
        let call = Call::new(external_precision, &inv_args, milc_fatlink, milc_longlink)?;
        let count = member::count("num_offsets", num_offsets, 1..=usize::MAX)?;
        // SAFETY: the caller's contract.
        let (offsets, plain, fermilab, solutions, results) = unsafe {
            (
                pointer::slice("offset", offset, count)?,
                pointer::slice("target_residual", target_residual, count)?,
                pointer::slice("target_fermilab_residual", target_fermilab_residual, count)?,
                pointer::slice("solutionArray", solutionArray, count)?,
                Results::new(final_residual, final_fermilab_residual, num_iters, count)?,
            )
        };
        let solver = solver(precision, &inv_args, [plain[0], fermilab[0]])?;
        let shift = |i: usize| {
            let (offset, target) = (offsets[i], target([plain[i], fermilab[i]])?);
            // Without a target, a shift would stay as inexact as the inner precision.
            let borrows = target == Target::NONE && solver.inner < solver.outer;
            Ok(Shift { offset, target: if borrows { solver.target } else { target } })
        };
        let shifts = (0..count).map(shift).collect::<Result<Vec<_>>>()?;
        // SAFETY: the caller's contract.
        let report = unsafe {
            let dirac = call.links.operator(0.0, num_iters)?;
            call.with_arrays((&[source], call.parity), solutions, |arrays| {
                dirac.solve_shifted_arrays(arrays, &call.matrix(), &shifts, &solver)
            })?
        };
        results.record(&report);
        Ok(())
    })
}
