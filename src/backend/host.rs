//! The back end that runs the kernels, as the build compiled them, on the host's threads.

use super::{Backend, Command, Constants, Entered, Memory, Recording, Region, Stream};
use crate::kernel::{Launch, Variant};
use crate::{Error, Result};
use rayon::prelude::*;
use std::alloc::{self, Layout};
use std::sync::Arc;
use std::time::Instant;

/// A kernel's name and variant, whether it needs AVX2, and its entry point.
type Compiled = (&'static str, Variant, bool, unsafe extern "C" fn(*const i32, *const u64, i32, i32));
include!(concat!(env!("OUT_DIR"), "/host_entries.rs"));

/// Less work than this is not worth handing to another thread.
const WARPS_PER_JOB: usize = 32;
const ALIGNMENT: usize = 128;

#[derive(Clone)]
pub struct Host {
    threads: Arc<rayon::ThreadPool>,
    avx2: bool,
}

impl Host {
    pub fn new() -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Ok(Self { threads: Arc::new(super::thread_pool(0)?), avx2 })
    }

    fn launch(&self, Launch { kernel, args, warps, .. }: &Launch) {
        let fits = |entry: &&Compiled| entry.0 == kernel.name && entry.1 == kernel.variant && (self.avx2 || !entry.2);
        let entry =
            ENTRIES.iter().filter(fits).max_by_key(|entry| entry.2).expect("the build compiles every variant").3;
        let job = |job: usize| {
            let (first, end) = (job * WARPS_PER_JOB, ((job + 1) * WARPS_PER_JOB).min(*warps));
            // SAFETY: `Spec::launch` pairs the parameters with their kernel, their addresses are
            // alive, and no warp writes what another warp of the launch uses.
            unsafe { entry(kernel.spec.as_ptr(), args.as_ptr(), first as i32, end as i32) }
        };
        let jobs = 0..warps.div_ceil(WARPS_PER_JOB);
        if jobs.len() == 1 || self.threads.current_num_threads() == 1 {
            jobs.for_each(job);
        } else {
            self.threads.install(|| jobs.into_par_iter().for_each(job));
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
        let vectors = if self.avx2 { "AVX2" } else { "128-bit vectors" };
        vec![("back end", format!("host, {} threads, {vectors}", self.threads.current_num_threads()))]
    }

    fn enter(&self) -> Result<Entered> {
        Ok(Entered(None))
    }

    fn allocate(&self, _: Memory, bytes: usize) -> Result<u64> {
        // SAFETY: callers never ask for zero bytes.
        let address =
            Layout::from_size_align(bytes, ALIGNMENT).map_or(0, |layout| unsafe { alloc::alloc(layout) } as u64);
        if address == 0 {
            return Err(Error::OutOfMemory { place: "host", needed: bytes, free: self.free_bytes()? });
        }
        Ok(address)
    }

    fn free(&self, _: Memory, address: u64, bytes: usize) {
        // SAFETY: `allocate` gave this address for this layout.
        unsafe { alloc::dealloc(address as *mut u8, Layout::from_size_align_unchecked(bytes, ALIGNMENT)) }
    }

    /// All of the machine's memory: what the system calls free leaves out its file cache.
    fn free_bytes(&self) -> Result<usize> {
        // SAFETY: sysconf has no preconditions.
        Ok(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) } as usize)
    }

    fn adopt(&self, _: u64) -> Result<bool> {
        Ok(true)
    }

    fn pin(&self, _: u64, _: Option<usize>) -> Result<()> {
        Ok(())
    }

    fn announce(&self, _: &[Command]) {}

    fn submit(&self, commands: &[Command]) -> Result<()> {
        for command in commands {
            match *command {
                Command::Launch(_, ref launch) => self.launch(launch),
                // SAFETY: commands address live buffers, within their bounds.
                Command::Copy { to, from, bytes, .. } => unsafe {
                    std::ptr::copy(from as *const u8, to as *mut u8, bytes)
                },
                // SAFETY: likewise.
                Command::Zero { address, bytes } => unsafe { std::ptr::write_bytes(address as *mut u8, 0, bytes) },
                Command::Fork | Command::Join => {}
            }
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
