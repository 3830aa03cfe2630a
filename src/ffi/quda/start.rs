//! The process grid, the start and the end.

use std::ffi::{c_int, c_void};

use crate::error::require;
use crate::ffi::{guard, member, pointer, state};
use crate::lattice::ravel;
use crate::{Context, Result, Verbosity, comms, log};

/// Gives the rank of the process at `coords` (x, y, z, t) in the process grid.
pub type QudaCommsMap = Option<unsafe extern "C" fn(coords: *const c_int, fdata: *mut c_void) -> c_int>;

/// Copies the `MPI_Comm` at `mycomm`, which is often a local variable of the caller's.
pub(crate) unsafe fn set_communicator(mycomm: *mut c_void) -> Result<()> {
    // SAFETY: the caller passes null or the address of an `MPI_Comm`.
    let bytes = unsafe { pointer::slice("mycomm", mycomm.cast::<u8>(), comms::COMMUNICATOR_BYTES) }?;
    let mut copy = [0; 8];
    copy[..bytes.len()].copy_from_slice(bytes);
    let communicator = Some(u64::from_ne_bytes(copy));
    state::with(|session| {
        let unused = session.grid.as_ref().is_none_or(|grid| grid.ranks() == 1);
        require!(
            unused || session.communicator == communicator,
            "mycomm comes too late: set it before initCommsGridQuda"
        );
        session.communicator = communicator;
        Ok(())
    })
}

pub(crate) fn set_grid(dims: [usize; 4], rank_of: &dyn Fn([usize; 4]) -> usize) -> Result<()> {
    let context = state::with(|session| session.context.clone());
    if let Some(context) = context {
        let running = context.grid().dims();
        require!(
            dims == running,
            "dims = {dims:?}, but the library has started on the grid {running:?}: set the grid before initQuda"
        );
        return Ok(());
    }
    let grid = state::new_grid(dims, rank_of)?;
    state::with(|session| session.grid = Some(grid));
    Ok(())
}

/// The grid of MILC and of the Fortran calls, whose ranks count up with x fastest.
pub(crate) fn set_grid_x_fastest(dims: [usize; 4]) -> Result<()> {
    set_grid(dims, &|coords| ravel(dims, coords))
}

/// A negative `device` means by rank on the node.
pub(crate) fn choose_device(device: c_int) -> Result<()> {
    let wanted = usize::try_from(device).ok();
    state::with(|session| {
        let chosen = *session.device.get_or_insert(wanted);
        if let (Some(chosen), Some(wanted)) = (chosen, wanted) {
            require!(chosen == wanted, "device = {wanted}, but device {chosen} is in use: call endQuda first");
        }
        Ok(())
    })
}

pub(crate) fn start(device: c_int) -> Result<()> {
    choose_device(device)?;
    let context = state::context()?;
    context.backend().make_current()?;
    if state::verbosity() >= Verbosity::Summarize {
        let facts: Vec<_> = context.describe().iter().map(|(name, value)| format!("{name}: {value}")).collect();
        log::line(&format!("quda-rs {}; {}", env!("CARGO_PKG_VERSION"), facts.join("; ")));
    }
    Ok(())
}

pub(crate) fn end() -> Result<()> {
    let context = state::with(|session| session.context.clone());
    let finished = context.as_ref().map_or(Ok(()), Context::synchronize);
    state::clear();
    // A block from `deviceMallocQuda` may keep the back end alive.
    finished.and(context.map_or(Ok(()), |context| context.backend().release_spare()))
}

/// Makes the next `initCommsGridQuda` use the `MPI_Comm` at `mycomm` in place of `MPI_COMM_WORLD`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setMPICommHandleQuda(mycomm: *mut c_void) {
    // SAFETY: the pointer is the caller's.
    guard::call("setMPICommHandleQuda", || unsafe { set_communicator(mycomm) })
}

/// The same as `setMPICommHandleQuda`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaSetCommHandle(mycomm: *mut c_void) {
    // SAFETY: the pointer is the caller's.
    guard::call("qudaSetCommHandle", || unsafe { set_communicator(mycomm) })
}

/// Sets the four extents of the process grid, before `initQuda`.
///
/// `func` gives the rank at each position. If it is null, ranks count up with t fastest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn initCommsGridQuda(nDim: c_int, dims: *const c_int, func: QudaCommsMap, fdata: *mut c_void) {
    guard::call("initCommsGridQuda", || {
        require!(nDim == 4, "nDim = {nDim} must be 4");
        // SAFETY: the caller passes null or `nDim` integers.
        let dims = unsafe { member::extents_at("dims", dims) }?;
        set_grid(dims, &|coords| match func {
            // SAFETY: the caller's function takes four coordinates and the caller's data.
            Some(rank_of) => unsafe { rank_of(coords.map(|x| x as c_int).as_ptr(), fdata) as usize },
            None => (0..4).fold(0, |rank, mu| rank * dims[mu] + coords[mu]),
        })
    })
}

/// Starts the library on this GPU, or on one chosen by the rank on the node if `device` is negative.
/// That GPU becomes the calling thread's current device.
#[unsafe(no_mangle)]
pub extern "C" fn initQuda(device: c_int) {
    guard::call("initQuda", || start(device))
}

/// The first half of `initQuda`: chooses the GPU. The process grid may still be set afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn initQudaDevice(device: c_int) {
    guard::call("initQudaDevice", || choose_device(device))
}

/// The second half of `initQuda`: starts on the chosen GPU.
#[unsafe(no_mangle)]
pub extern "C" fn initQudaMemory() {
    guard::call("initQudaMemory", || start(-1))
}

/// Frees every field and forgets the process grid. `initQuda` may follow.
#[unsafe(no_mangle)]
pub extern "C" fn endQuda() {
    guard::call("endQuda", end)
}

/// Has nothing to do: halo depths follow the process grid by themselves.
#[unsafe(no_mangle)]
pub extern "C" fn updateR() {}
