//! Where kernels run and fields live: a CUDA device, or the host's threads.
//!
//! Addresses are plain integers here. The layers above keep every buffer alive until the commands
//! that use it have been submitted, and frees take their turn behind those commands.

pub mod cuda;
mod host;
mod host_memory;
mod region;
#[cfg(test)]
mod rehearsal;

pub use region::Region;

use crate::kernel::Launch;
use crate::{Error, Result, log};
use std::sync::Once;

/// Work goes to the main stream. Halo traffic takes the side stream, which has priority.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Main,
    Side,
}

#[derive(Clone)]
pub enum Command {
    Launch(Stream, Launch),
    Copy {
        stream: Stream,
        to: u64,
        from: u64,
        bytes: usize,
    },
    Zero {
        address: u64,
        bytes: usize,
    },
    /// The side stream waits for the main one.
    Fork,
    /// The main stream waits for the side one.
    Join,
}

/// Kinds of memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    /// For fields: cheap to get, and ordered by the main stream.
    Pooled,
    /// An allocation of its own, which other libraries can use at once.
    Plain,
    /// Page-locked host memory.
    Pinned,
}

/// Commands that are ready to run many times.
pub trait Recording: Send + Sync {
    fn replay(&self) -> Result<()>;
}

/// What sizes a launch.
#[derive(Clone, Copy)]
pub struct Constants {
    pub cache_bytes: usize,
}

/// Restores the thread's CUDA context when dropped.
#[must_use]
pub struct Entered(#[expect(dead_code, reason = "held for its drop")] Option<cuda::Current>);

pub trait Backend: Send + Sync {
    /// The GPU's constants, or none on the host.
    fn gpu(&self) -> Option<Constants>;
    fn describe(&self) -> Vec<(&'static str, String)>;
    fn enter(&self) -> Result<Entered>;
    /// Makes the device this thread's own from now on, as `cudaSetDevice` does.
    fn make_current(&self) -> Result<()>;

    fn allocate(&self, memory: Memory, bytes: usize) -> Result<u64>;
    fn free(&self, memory: Memory, address: u64, bytes: usize);
    fn free_bytes(&self) -> Result<usize>;
    /// Gives the freed memory that is kept for reuse back to the system.
    fn release_spare(&self) -> Result<()>;
    /// Whether kernels can use a caller's address. Waits for the caller's own work on it, in either case.
    fn adopt(&self, address: u64) -> Result<bool>;
    /// Page-locks a caller's memory, or with no length, releases it.
    fn pin(&self, address: u64, bytes: Option<usize>) -> Result<()>;

    /// Says what will be submitted, so that its kernels can be compiled together.
    fn announce(&self, commands: &[Command]);
    fn submit(&self, commands: &[Command]) -> Result<()>;
    fn record(&self, commands: &[Command]) -> Result<Box<dyn Recording>>;
    /// Packs host memory into `to`. The region may change once this returns.
    fn upload(&self, to: u64, from: Region) -> Result<()>;
    /// Waits for the main stream, and unpacks `from` into host memory.
    fn download(&self, to: Region, from: u64) -> Result<()>;
    fn synchronize(&self, stream: Stream) -> Result<()>;
    /// The seconds that the work submitted by `work` takes.
    fn time(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<f64>;
    /// Creates or releases the side stream and its events, which are otherwise made when first needed.
    fn keep_events(&self, keep: bool) -> Result<()>;
}

/// Opens the back end that `QUDA_BACKEND` names, or else a GPU if there is one.
pub fn open(device: Option<usize>, rank_on_node: usize) -> Result<Box<dyn Backend>> {
    let choice = std::env::var("QUDA_BACKEND").unwrap_or_default();
    match choice.to_lowercase().as_str() {
        "host" | "cpu" => return Ok(Box::new(host::Host::new()?)),
        "" | "cuda" | "gpu" => {}
        _ => return Err(Error::Invalid(format!("QUDA_BACKEND is {choice:?}; it must be \"cuda\" or \"host\""))),
    }
    match cuda::find_devices()? {
        Ok(count) => Ok(Box::new(cuda::Cuda::new(device.unwrap_or(rank_on_node % count), count)?)),
        Err(reason) if choice.is_empty() => {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::line(&format!("quda-rs: running on the host's threads, because {reason}")));
            Ok(Box::new(host::Host::new()?))
        }
        Err(reason) => Err(Error::Backend(format!("QUDA_BACKEND asks for a GPU, but {reason}"))),
    }
}

/// NVRTC recurses deeply.
const STACK_BYTES: usize = 64 << 20;

fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::Backend(format!("threads could not be started: {error}")))
}
