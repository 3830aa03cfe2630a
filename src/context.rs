//! The back end and the process grid that fields belong to.

use crate::backend::{self, Backend, Command, Entered, Memory, Stream};
use crate::comms::{Fold, Grid};
use crate::error::{Error, Result, require};
use crate::field::{Allocation, Buffer, Mailbox};
use crate::kernel::Launch;
use parking_lot::Mutex;
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Work that the caller wants done while halo messages are in flight.
pub type Worker = Arc<dyn Fn() + Send + Sync>;

/// A back end, and an account of the memory that it has given out.
pub(crate) struct Device {
    pub backend: Box<dyn Backend>,
    pub bytes_in_use: AtomicUsize,
    /// The most that may be in use, if there is a limit short of the back end's own.
    pub limit: Option<usize>,
    /// Held while a call enqueues work, so that calls from several threads take turns.
    pub turn: parking_lot::ReentrantMutex<()>,
}

struct Shared {
    device: Arc<Device>,
    grid: Grid,
    kernel_pack_t: AtomicBool,
    sweeps: AtomicUsize,
    worker: Mutex<Option<Worker>>,
    mailbox: Mailbox,
}

/// A handle to one GPU, or to the host's threads. Fields keep their context alive.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

fn self_exchange() -> Result<[bool; 4]> {
    let axes = std::env::var("QUDA_SELF_EXCHANGE").unwrap_or_default().to_lowercase();
    require!(
        axes.chars().all(|axis| "xyzt, ".contains(axis)),
        "QUDA_SELF_EXCHANGE is {axes:?}; it takes letters from \"xyzt\""
    );
    Ok(['x', 'y', 'z', 't'].map(|axis| axes.contains(axis)))
}

fn memory_limit() -> Result<Option<usize>> {
    let parse = |text: String| {
        text.parse().map_err(|_| Error::Invalid(format!("QUDA_MEMORY_LIMIT is {text:?}; it takes a number of bytes")))
    };
    std::env::var("QUDA_MEMORY_LIMIT").ok().map(parse).transpose()
}

/// A GPU and the host lay their halo messages out differently.
fn check_backends_alike(grid: &Grid, is_gpu: bool) -> Result<()> {
    let mut in_use = [is_gpu, !is_gpu].map(f64::from);
    grid.fold(&mut in_use, Fold::Max)?;
    require!(
        in_use.contains(&0.0),
        "some ranks run on a GPU and others on the host: let every rank see a GPU, or set QUDA_BACKEND=host on all"
    );
    Ok(())
}

impl Context {
    /// Opens GPU number `device`, or without one, the GPU that matches this rank's place on its node.
    /// Where there is no GPU it opens the host. `QUDA_BACKEND` forces "cuda" or "host".
    /// Every rank of the grid must call this.
    pub fn new(device: Option<usize>, grid: Grid) -> Result<Self> {
        let grid = grid.with_self_exchange(self_exchange()?);
        Self::on(backend::open(device, grid.rank_on_node())?, grid)
    }

    pub(crate) fn on(backend: Box<dyn Backend>, grid: Grid) -> Result<Self> {
        check_backends_alike(&grid, backend.gpu().is_some())?;
        let host_limit = backend.gpu().is_none().then(|| backend.free_bytes()).transpose()?;
        let device = Arc::new(Device {
            backend,
            bytes_in_use: AtomicUsize::new(0),
            limit: memory_limit()?.or(host_limit),
            turn: Default::default(),
        });
        let (sweeps, worker, mailbox) = Default::default();
        Ok(Self(Arc::new(Shared { device, grid, kernel_pack_t: AtomicBool::new(true), sweeps, worker, mailbox })))
    }

    /// Whether kernels run on a GPU.
    pub fn is_gpu(&self) -> bool {
        self.backend().gpu().is_some()
    }

    /// Facts about the back end and MPI, each with its heading.
    pub fn describe(&self) -> Vec<(&'static str, String)> {
        let mut facts = self.backend().describe();
        facts.push(("MPI", self.grid().describe()));
        facts
    }

    /// The process grid.
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// Makes the CUDA context current until the guard drops. Every call does so for itself.
    pub fn enter(&self) -> Result<Entered> {
        self.backend().enter()
    }

    /// Waits for all work that has been submitted.
    pub fn synchronize(&self) -> Result<()> {
        let _turn = self.take_turn();
        self.backend().synchronize(Stream::Main)
    }

    /// The bytes that live fields and work space take.
    pub fn memory_in_use(&self) -> usize {
        self.0.device.bytes_in_use.load(Relaxed)
    }

    /// The seconds that the back end takes over the work that `work` submits.
    pub fn time(&self, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
        let _turn = self.take_turn();
        self.backend().time(&mut work)
    }

    /// Bytes read plus bytes written per second in a large copy: the best of ten.
    pub fn copy_bandwidth(&self) -> Result<f64> {
        let bytes = if self.is_gpu() { 1 << 30 } else { 1 << 27 };
        let (from, to) = (Buffer::zeroed(self, bytes)?, Buffer::zeroed(self, bytes)?);
        let copy = [Command::Copy { stream: Stream::Main, to: to.address(), from: from.address(), bytes }];
        (0..10).try_fold(0f64, |best, _| Ok(best.max(2.0 * bytes as f64 / self.time(|| self.submit(&copy))?)))
    }

    /// Chooses the gather kernel (the default) or plain copies of whole spinors for the time faces.
    pub fn set_kernel_pack_t(&self, gather: bool) {
        self.0.kernel_pack_t.store(gather, Relaxed);
    }

    /// Whether the gather kernel packs the time faces.
    pub fn kernel_pack_t(&self) -> bool {
        self.0.kernel_pack_t.load(Relaxed)
    }

    /// Sets the work to run during each hop's halo exchange. It must not start another.
    pub fn set_aux_worker(&self, worker: Option<Worker>) {
        *self.0.worker.lock() = worker;
    }

    /// Creates the stream and events of the halo exchange, ahead of their first use.
    pub fn create_events(&self) -> Result<()> {
        self.backend().keep_events(true)
    }

    /// Releases them. The next halo exchange creates them again.
    pub fn destroy_events(&self) -> Result<()> {
        self.synchronize()?;
        self.backend().keep_events(false)
    }

    /// Memory on the back end for the caller's own use, on any stream.
    pub fn allocate(&self, bytes: usize) -> Result<Allocation> {
        Buffer::of(self, Memory::Plain, bytes).map(Allocation)
    }

    /// Page-locks host memory.
    ///
    /// # Safety
    /// The bytes stay allocated until [`Self::unpin`].
    pub unsafe fn pin(&self, pointer: *mut c_void, bytes: usize) -> Result<()> {
        self.backend().pin(pointer as u64, Some(bytes))
    }

    /// Undoes [`Self::pin`].
    ///
    /// # Safety
    /// `pointer` was pinned.
    pub unsafe fn unpin(&self, pointer: *mut c_void) -> Result<()> {
        self.backend().pin(pointer as u64, None)
    }

    pub(crate) fn take_turn(&self) -> parking_lot::ReentrantMutexGuard<'_, ()> {
        self.0.device.turn.lock()
    }

    pub(crate) fn device(&self) -> &Arc<Device> {
        &self.0.device
    }

    pub(crate) fn backend(&self) -> &dyn Backend {
        &*self.0.device.backend
    }

    /// Passes sweep the lattice to and fro, so that each starts where the last left data in the cache.
    pub(crate) fn next_sweep_is_reversed(&self) -> bool {
        self.0.sweeps.fetch_add(1, Relaxed) % 2 == 1
    }

    pub(crate) fn cache_bytes(&self) -> Option<usize> {
        self.backend().gpu().map(|gpu| gpu.cache_bytes)
    }

    pub(crate) fn mailbox(&self) -> &Mailbox {
        &self.0.mailbox
    }

    pub(crate) fn worker(&self) -> Option<Worker> {
        self.0.worker.lock().clone()
    }

    pub(crate) fn submit(&self, commands: &[Command]) -> Result<()> {
        let _turn = self.take_turn();
        self.backend().submit(commands)
    }

    pub(crate) fn launch(&self, launch: Launch) -> Result<()> {
        self.submit(&[Command::Launch(Stream::Main, launch)])
    }

    pub(crate) fn free_bytes(&self) -> Result<usize> {
        let allowed = self.0.device.limit.map_or(usize::MAX, |limit| limit.saturating_sub(self.memory_in_use()));
        Ok(self.backend().free_bytes()?.min(allowed))
    }

    pub(crate) fn check_same(&self, other: &Self) -> Result<()> {
        require!(
            Arc::ptr_eq(&self.0, &other.0),
            "mismatched fields: they belong to different initialisations of the library"
        );
        Ok(())
    }
}
