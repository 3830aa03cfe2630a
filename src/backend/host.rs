//! The back end that runs the kernels, as the build compiled them, on the host's threads.

use super::host_memory::{Heap, machine_bytes};
use super::{Backend, Command, Constants, Entered, Memory, Recording, Region, Stream};
use crate::kernel::{Launch, Variant};
use crate::{Error, Result};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Instant;

/// A kernel's name and variant, the bits of the vectors that it needs, and its entry point.
type Compiled = (&'static str, Variant, usize, unsafe extern "C" fn(*const i32, *const u64, i32, i32));
include!(concat!(env!("OUT_DIR"), "/host_entries.rs"));

/// Less work than this is not worth handing to another thread.
const WARPS_PER_JOB: usize = 32;

#[derive(Clone)]
pub struct Host {
    threads: Arc<rayon::ThreadPool>,
    heap: Arc<Heap>,
    vector_bits: usize,
}

/// The widest vectors that the CPU has kernels for, up to `QUDA_VECTOR_BITS`.
fn vector_bits() -> Result<usize> {
    #[cfg(target_arch = "x86_64")]
    let widest = {
        use std::is_x86_feature_detected as has;
        match (has!("avx2") && has!("fma"), has!("avx512f") && has!("avx512dq") && has!("avx512vl")) {
            (true, true) => 512,
            (true, false) => 256,
            _ => 128,
        }
    };
    #[cfg(not(target_arch = "x86_64"))]
    let widest = 128;
    let Ok(text) = std::env::var("QUDA_VECTOR_BITS") else { return Ok(widest) };
    let limit = text.parse().ok().filter(|bits| [128, 256, 512].contains(bits));
    let refusal = || Error::Invalid(format!("QUDA_VECTOR_BITS is {text:?}; it takes 128, 256 or 512"));
    Ok(limit.ok_or_else(refusal)?.min(widest))
}

impl Host {
    pub fn new() -> Result<Self> {
        Ok(Self { threads: Arc::new(super::thread_pool(0)?), heap: Arc::default(), vector_bits: vector_bits()? })
    }

    fn launch(&self, launch @ Launch { kernel, args, warps, .. }: &Launch) {
        let fits =
            |entry: &&Compiled| entry.0 == kernel.name && entry.1 == kernel.variant && entry.2 <= self.vector_bits;
        let entry =
            ENTRIES.iter().filter(fits).max_by_key(|entry| entry.2).expect("the build compiles every variant").3;
        let job = |job: usize| {
            let (first, end) = (job * WARPS_PER_JOB, ((job + 1) * WARPS_PER_JOB).min(*warps));
            // SAFETY: `Spec::launch` pairs the parameters with their kernel, their addresses are
            // alive, and no warp writes what another warp of the launch uses.
            unsafe { entry(kernel.spec.as_ptr(), args.as_ptr(), first as i32, end as i32) }
        };
        // Kernels fetch ahead towards the first warp.
        let jobs = 0..warps.div_ceil(WARPS_PER_JOB);
        if self.is_shared(launch) {
            // A thread that is done can take over any job, not only a large share.
            jobs.into_par_iter().rev().with_max_len(1).for_each(job);
        } else {
            jobs.rev().for_each(job);
        }
    }

    fn is_shared(&self, launch: &Launch) -> bool {
        launch.warps > WARPS_PER_JOB && self.threads.current_num_threads() > 1
    }

    fn run(&self, command: &Command) {
        match *command {
            Command::Launch(_, ref launch) => self.launch(launch),
            // SAFETY: commands address live buffers, within their bounds.
            Command::Copy { to, from, bytes, .. } => unsafe { std::ptr::copy(from as *const u8, to as *mut u8, bytes) },
            // SAFETY: likewise.
            Command::Zero { address, bytes } => unsafe { std::ptr::write_bytes(address as *mut u8, 0, bytes) },
            Command::Fork | Command::Join => {}
        }
    }
}

struct Commands(Host, Vec<Command>);

impl Recording for Commands {
    fn replay(&self) -> Result<()> {
        self.0.submit(&self.1)
    }
}

impl Backend for Host {
    fn gpu(&self) -> Option<Constants> {
        None
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let threads = self.threads.current_num_threads();
        vec![("back end", format!("host, {threads} threads, {}-bit vectors", self.vector_bits))]
    }

    fn enter(&self) -> Result<Entered> {
        Ok(Entered(None))
    }

    fn make_current(&self) -> Result<()> {
        Ok(())
    }

    fn allocate(&self, _: Memory, bytes: usize) -> Result<u64> {
        self.heap.allocate(bytes).ok_or_else(|| Error::OutOfMemory {
            place: "host",
            needed: bytes,
            free: machine_bytes(),
        })
    }

    fn free(&self, _: Memory, address: u64, bytes: usize) {
        self.heap.free(address, bytes);
    }

    fn free_bytes(&self) -> Result<usize> {
        Ok(machine_bytes())
    }

    fn release_spare(&self) -> Result<()> {
        self.heap.release_spare();
        Ok(())
    }

    fn adopt(&self, _: u64) -> Result<bool> {
        Ok(true)
    }

    fn pin(&self, _: u64, _: Option<usize>) -> Result<()> {
        Ok(())
    }

    fn announce(&self, _: &[Command]) {}

    fn submit(&self, commands: &[Command]) -> Result<()> {
        let run = || commands.iter().for_each(|command| self.run(command));
        // The pool is entered once, so that its threads do not fall asleep between launches.
        if commands.iter().any(|command| matches!(command, Command::Launch(_, launch) if self.is_shared(launch))) {
            self.threads.install(run);
        } else {
            run();
        }
        Ok(())
    }

    fn record(&self, commands: &[Command]) -> Result<Box<dyn Recording>> {
        Ok(Box::new(Commands(self.clone(), commands.to_vec())))
    }

    fn upload(&self, to: u64, from: Region) -> Result<()> {
        // SAFETY: the region is the caller's, and the buffer is ours and large enough.
        unsafe { from.copy(0..from.packed_bytes(), to, false) };
        Ok(())
    }

    fn download(&self, to: Region, from: u64) -> Result<()> {
        // SAFETY: as in `upload`.
        unsafe { to.copy(0..to.packed_bytes(), from, true) };
        Ok(())
    }

    fn synchronize(&self, _: Stream) -> Result<()> {
        Ok(())
    }

    fn time(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<f64> {
        let start = Instant::now();
        work()?;
        Ok(start.elapsed().as_secs_f64())
    }

    fn keep_events(&self, _: bool) -> Result<()> {
        Ok(())
    }
}
