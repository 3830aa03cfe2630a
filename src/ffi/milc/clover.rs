//! The Wilson-clover solve.

use std::ffi::{c_int, c_void};

use super::arguments::{Results, array, load_links, precision, solver};
use super::start::lattice;
use crate::ffi::abi::{QUDA_CG_INVERTER, QudaInvertArgs_t};
use crate::ffi::{guard, state};
use crate::{
    Action, Arrays, Clover, CloverLayout, Dirac, Equations, EvenOdd, LinkLayout, Matrix, Method, Parity, Precision,
    Shape, Sites, Slices, Solver, SpinorLayout, Spins,
};

/// Solves (A - kappa H) x = source on the whole lattice, from zero.
///
/// `milc_clover` is A with its coefficient inside, and the library inverts it, so `clover_coeff`
/// and `milc_clover_inv` go unused. The links contain the boundary phases. The method is BiCGStab,
/// or CG if `inv_args.solver_type` says so, on the odd sites' symmetric Schur complement, to which
/// the residuals refer. Of `inv_args` it also reads `max_iter` and `mixed_precision`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaCloverInvert(
    external_precision: c_int,
    quda_precision: c_int,
    kappa: f64,
    clover_coeff: f64,
    inv_args: QudaInvertArgs_t,
    target_residual: f64,
    target_fermilab_residual: f64,
    milc_link: *const c_void,
    milc_clover: *mut c_void,
    milc_clover_inv: *mut c_void,
    source: *mut c_void,
    solution: *mut c_void,
    final_residual: *mut f64,
    final_fermilab_residual: *mut f64,
    num_iters: *mut c_int,
) {
    let _ = (clover_coeff, milc_clover_inv);
    guard::call("qudaCloverInvert", || {
        let lattice = lattice()?;
        let external = precision("external_precision", external_precision)?;
        // SAFETY: the caller's contract.
        let (links, term, source, solution, results) = unsafe {
            (
                LinkLayout::Milc(array("milc_link", milc_link, 0, external)?),
                CloverLayout::Packed(array("milc_clover", milc_clover, 0, external)?),
                array("source", source, 0, external)?,
                array("solution", solution, 0, external)?,
                Results::new(final_residual, final_fermilab_residual, num_iters, 1)?,
            )
        };
        let (method, equations) = match inv_args.solver_type {
            QUDA_CG_INVERTER => (Method::Cg, Equations::NormalOperator),
            _ => (Method::BiCgStab, Equations::Direct),
        };
        let targets = [target_residual, target_fermilab_residual];
        let solver = Solver {
            method,
            equations,
            even_odd: Some(EvenOdd { parity: Parity::Odd, symmetric: true }),
            ..solver(quda_precision, &inv_args, targets)?
        };
        let clover = Clover::load(&state::context()?, lattice, &term, Precision::Double)?;
        // The load measures whether 12 reals are exact; MILC's `boundary_phase` can be stale.
        let dirac = Dirac::new(&load_links(&links, 12, 1)?, Action::Clover { kappa, clover })?;
        let arrays = Arrays {
            shape: Shape { lattice, spins: Spins::Four, slices: Slices::One, sites: Sites::Both, batch: 1 },
            layout: SpinorLayout::default(),
            input: &[source],
            output: &[solution],
            source_scale: 1.0,
        };
        results.record(&dirac.solve_arrays(&arrays, &Matrix::default(), &solver)?);
        Ok(())
    })
}
