//! Start and stop, and the lattice that all later calls work on.

use std::ffi::{c_int, c_void};

use parking_lot::Mutex;

use super::link_cache;
use crate::error::require;
use crate::ffi::abi::{QudaInitArgs_t, QudaLayout_t};
use crate::ffi::{guard, member, pointer, quda, state};
use crate::{Error, Lattice, Result};

static LATTICE: Mutex<Option<Lattice>> = Mutex::new(None);

/// This rank's part of the lattice.
pub(super) fn lattice() -> Result<Lattice> {
    (*LATTICE.lock()).ok_or_else(|| Error::State("qudaInit has not been called".into()))
}

/// Before `qudaInit`: the address of the `MPI_Comm` to work in, or null for `MPI_COMM_WORLD`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaSetMPICommHandle(mycomm: *mut c_void) {
    guard::call("qudaSetMPICommHandle", || {
        if mycomm.is_null() {
            return Ok(());
        }
        // SAFETY: the caller's contract.
        unsafe { quda::set_communicator(mycomm) }
    })
}

/// Starts the library. `latsize` is the global lattice. Further calls do nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaInit(input: QudaInitArgs_t) {
    guard::call("qudaInit", || {
        if lattice().is_ok() {
            return Ok(());
        }
        quda::set_verbosity(input.verbosity.typed("verbosity")?);
        // SAFETY: the caller's contract.
        unsafe { start(input.layout) }
    })
}

/// Starts the library on the global lattice `latsize`. Ranks count with x fastest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaSetLayout(layout: QudaLayout_t) {
    // SAFETY: the caller's contract.
    guard::call("qudaSetLayout", || unsafe { start(layout) })
}

/// Frees everything on the device. Memory from `qudaAllocatePinned` stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn qudaFinalize() {
    guard::call("qudaFinalize", quda::end)
}

unsafe fn start(layout: QudaLayout_t) -> Result<()> {
    // SAFETY: each is null or has four entries.
    let (global, grid) = unsafe { (extents("latsize", layout.latsize)?, extents("machsize", layout.machsize)?) };
    require!(
        (0..4).all(|d| global[d].is_multiple_of(grid[d])),
        "machsize = {grid:?} does not divide latsize = {global:?}"
    );
    let local = Lattice::new(std::array::from_fn(|d| global[d] / grid[d]))?;
    let rank_of = |at: [usize; 4]| (0..4).rev().fold(0, |rank, d| rank * grid[d] + at[d]);
    quda::set_grid(grid, &rank_of)?;
    // MILC sends device 0 from every rank.
    quda::start(if grid == [1; 4] { layout.device } else { -1 })?;
    link_cache::invalidate();
    *LATTICE.lock() = Some(local);
    state::on_end(|| {
        *LATTICE.lock() = None;
        link_cache::disable();
    });
    Ok(())
}

unsafe fn extents(name: &str, values: *const c_int) -> Result<[usize; 4]> {
    // SAFETY: null or four entries.
    member::extents(name, *unsafe { pointer::read(name, values.cast::<[c_int; 4]>()) }?)
}
