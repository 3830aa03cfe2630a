//! What the C interface keeps between calls. `endQuda` drops all of it at once.

use parking_lot::Mutex;

use super::abi::*;
use super::quda::{ResidentClover, ResidentLinks};
use crate::{Context, Error, Gauge, Grid, Result, Verbosity};

/// A static is never dropped, so a process that exits without `endQuda` runs no clean-up against a
/// driver that is shutting down.
static SESSION: Mutex<Option<Session>> = Mutex::new(None);

#[derive(Default)]
pub(super) struct Session {
    /// A copy of the caller's `MPI_Comm`.
    pub communicator: Option<u64>,
    pub grid: Option<Grid>,
    /// Chosen by `initQudaDevice`. The inner `None` means by rank.
    pub device: Option<Option<usize>>,
    pub context: Option<Context>,
    pub links: [Option<ResidentLinks>; 4],
    pub clover: Option<ResidentClover>,
    on_end: Vec<fn()>,
}

/// Reads or changes the session. `access` must not call back into the library.
pub(super) fn with<T>(access: impl FnOnce(&mut Session) -> T) -> T {
    access(SESSION.lock().get_or_insert_default())
}

/// The ranks of the session's communicator, placed by `rank_of`.
pub(super) fn new_grid(dims: [usize; 4], rank_of: &dyn Fn([usize; 4]) -> usize) -> Result<Grid> {
    let communicator = with(|session| session.communicator);
    let address = communicator.as_ref().map(|copy| std::ptr::from_ref(copy).cast());
    // SAFETY: the copy holds the bytes of the caller's `MPI_Comm`.
    let grid = unsafe { Grid::mpi(dims, address, rank_of) }?;
    super::quda::set_rank(grid.rank());
    Ok(grid)
}

/// The back end. It starts here, because `initQudaDevice` may come before the process grid is set.
pub(crate) fn context() -> Result<Context> {
    if let Some(context) = with(|session| session.context.clone()) {
        return Ok(context);
    }
    let (device, grid) = with(|session| (session.device, session.grid.clone()));
    let Some(device) = device else {
        return Err(Error::State("the library is not initialised: call initQuda first".into()));
    };
    // Several ranks without a grid would each take their part for the whole lattice.
    let one_rank = || {
        new_grid([1; 4], &|_| 0)
            .map_err(|cause| Error::State(format!("{cause}: call initCommsGridQuda before initQuda")))
    };
    let context = grid.map_or_else(one_rank, Ok).and_then(|grid| Context::new(device, grid));
    with(|session| match &context {
        Ok(context) => session.context = Some(context.clone()),
        Err(_) => session.device = None,
    });
    context
}

/// What `setVerbosityQuda` set.
pub(crate) fn verbosity() -> Verbosity {
    super::quda::verbosity()
}

/// The index in [`Session::links`] of the links of this type.
pub(super) fn slot(member: &str, kind: QudaLinkType) -> Result<usize> {
    let kinds = [QUDA_WILSON_LINKS, QUDA_ASQTAD_FAT_LINKS, QUDA_ASQTAD_LONG_LINKS, QUDA_SMEARED_LINKS];
    kind.choose(member, kinds.into_iter().zip(0..))
}

/// The loaded links of this type, with what the caller declared about them.
pub(super) fn resident_links(kind: QudaLinkType) -> Result<ResidentLinks> {
    context()?;
    let slot = slot("type", kind)?;
    with(|session| session.links[slot].clone()).ok_or_else(|| {
        let (links, kind) = [
            ("gauge field is", "QUDA_WILSON_LINKS"),
            ("fat links are", "QUDA_ASQTAD_FAT_LINKS"),
            ("long links are", "QUDA_ASQTAD_LONG_LINKS"),
            ("smeared links are", "QUDA_SMEARED_LINKS"),
        ][slot];
        Error::State(format!("no {links} loaded: call loadGaugeQuda with type = {kind} first"))
    })
}

/// The loaded links of this type.
pub(crate) fn links(kind: QudaLinkType) -> Result<Gauge> {
    Ok(resident_links(kind)?.gauge)
}

/// Runs `release` once, at the next `endQuda`.
pub(crate) fn on_end(release: fn()) {
    with(|session| {
        if !session.on_end.iter().any(|known| std::ptr::fn_addr_eq(*known, release)) {
            session.on_end.push(release);
        }
    });
}

/// Returns to the state before any call.
pub(super) fn clear() {
    for release in with(|session| std::mem::take(&mut session.on_end)) {
        release();
    }
    let session = SESSION.lock().take();
    drop(session);
}
