//! The back end that runs the kernels on an NVIDIA GPU.

mod cache;
mod constants;
mod driver;
mod modules;
pub mod nvrtc;
mod pool;
mod residence;
mod staging;
mod streams;

pub use driver::{Current, find_devices};

use super::{Backend, Command, Constants, Entered, Memory, Recording, Region, Stream};
use crate::error::require;
use crate::kernel::Kernel;
use crate::{Error, Result};
use constants::DeviceConstants;
use cudarc::driver::sys;
use driver::{Device, cu};
use residence::Residence;
use std::ffi::c_void;
use std::sync::Arc;

/// Threads for compiling and for staging transfers.
const MAX_THREADS: usize = 16;

pub struct Cuda {
    device: Arc<Device>,
    constants: DeviceConstants,
    threads: rayon::ThreadPool,
    modules: modules::Modules,
    staging: staging::Staging,
    streams: streams::Streams,
    /// Without one, each field gets an allocation of its own, whose bounds a sanitizer can check.
    pool: Option<pool::Pool>,
}

pub(super) fn kernels(commands: &[Command]) -> impl Iterator<Item = &Kernel> {
    commands.iter().filter_map(|command| match command {
        Command::Launch(_, launch) => Some(&launch.kernel),
        _ => None,
    })
}

impl Cuda {
    pub fn new(ordinal: usize, count: usize) -> Result<Self> {
        require!(ordinal < count, "device {ordinal} does not exist: {count} are visible");
        let device = Device::open(ordinal)?;
        let _current = device.enter()?;
        let constants = DeviceConstants::query(&device)?;
        let nvrtc = nvrtc::Nvrtc::find(constants.driver_major, constants.architecture)?;
        let streams = streams::Streams::new(device.clone())?;
        let pooling = constants.has_pools && !std::env::var("QUDA_ENABLE_DEVICE_MEMORY_POOL").is_ok_and(|on| on == "0");
        Ok(Self {
            threads: super::thread_pool(std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS))?,
            modules: modules::Modules::new(device.clone(), constants.architecture, nvrtc),
            staging: staging::Staging::new(device.clone()),
            pool: pooling.then(|| pool::Pool::new(&device, streams.main.clone())).transpose()?,
            streams,
            constants,
            device,
        })
    }

    fn functions(&self, commands: &[Command]) -> Result<Vec<sys::CUfunction>> {
        kernels(commands).map(|kernel| self.modules.function(kernel, &self.threads)).collect()
    }
}

impl Drop for Cuda {
    fn drop(&mut self) {
        // Running kernels need their modules.
        let _ = self.synchronize(Stream::Main);
    }
}

impl Backend for Cuda {
    fn gpu(&self) -> Option<Constants> {
        Some(self.constants.launch)
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let (nvrtc, constants) = (&self.modules.nvrtc, &self.constants);
        let no_cache = "none, so every run compiles: set QUDA_KERNEL_CACHE to a folder that only you can write to";
        vec![
            ("back end", "cuda".into()),
            ("device", format!("{} (number {}, sm_{})", constants.name, self.device.id, constants.architecture)),
            ("NVRTC", format!("{}.{} from {}", nvrtc.version.0, nvrtc.version.1, nvrtc.path.display())),
            (
                "kernel cache",
                self.modules.cache.folder().map_or(no_cache.into(), |folder| folder.display().to_string()),
            ),
        ]
    }

    fn enter(&self) -> Result<Entered> {
        Ok(Entered(Some(self.device.enter()?)))
    }

    fn make_current(&self) -> Result<()> {
        self.device.make_current()
    }

    fn allocate(&self, memory: Memory, bytes: usize) -> Result<u64> {
        let (_current, mut address) = (self.device.enter()?, 0);
        // SAFETY: each call writes one address.
        let status = unsafe {
            match (memory, &self.pool) {
                (Memory::Pooled, Some(pool)) => pool.allocate(&mut address, bytes),
                (Memory::Pooled | Memory::Plain, _) => sys::cuMemAlloc_v2(&mut address, bytes),
                (Memory::Pinned, _) => sys::cuMemHostAlloc((&raw mut address).cast(), bytes, 0),
            }
        };
        if status == sys::CUresult::CUDA_ERROR_OUT_OF_MEMORY && memory != Memory::Pinned {
            return Err(Error::OutOfMemory { place: "device", needed: bytes, free: self.free_bytes()? });
        }
        driver::check(&format!("allocating {bytes} bytes"), status).map(|()| address)
    }

    fn free(&self, memory: Memory, address: u64, bytes: usize) {
        let _ = self.device.enter().and_then(|_current| match (memory, &self.pool) {
            (Memory::Pooled, Some(pool)) => pool.free(address, bytes),
            (Memory::Pooled | Memory::Plain, _) => cu!(cuCtxSynchronize()).and(cu!(cuMemFree_v2(address))),
            (Memory::Pinned, _) => cu!(cuCtxSynchronize()).and(cu!(cuMemFreeHost(address as *mut c_void))),
        });
    }

    fn free_bytes(&self) -> Result<usize> {
        let (_current, mut free, mut total) = (self.device.enter()?, 0, 0);
        cu!(cuMemGetInfo_v2(&mut free, &mut total))?;
        Ok(free + self.pool.as_ref().map_or(Ok(0), pool::Pool::spare_bytes)?)
    }

    fn release_spare(&self) -> Result<()> {
        let _current = self.device.enter()?;
        self.pool.as_ref().map_or(Ok(()), pool::Pool::release_spare)
    }

    fn adopt(&self, address: u64) -> Result<bool> {
        let _current = self.device.enter()?;
        let residence = Residence::of(address)?;
        if let Residence::Device(ordinal) = residence {
            require!(
                ordinal == self.device.id,
                "an array is on device {ordinal}, but the library runs on device {}",
                self.device.id
            );
        }
        if residence != Residence::Pageable {
            // The caller may still be using it on any of its streams.
            cu!(cuCtxSynchronize())?;
        }
        Ok(matches!(residence, Residence::Managed | Residence::Device(_)))
    }

    fn pin(&self, address: u64, bytes: Option<usize>) -> Result<()> {
        let _current = self.device.enter()?;
        match bytes {
            Some(bytes) => cu!(cuMemHostRegister_v2(address as *mut c_void, bytes, 0)),
            None => cu!(cuMemHostUnregister(address as *mut c_void)),
        }
    }

    fn announce(&self, commands: &[Command]) {
        kernels(commands).for_each(|kernel| self.modules.announce(kernel));
    }

    fn submit(&self, commands: &[Command]) -> Result<()> {
        let _current = self.device.enter()?;
        self.streams.enqueue(commands, &self.functions(commands)?, false)
    }

    fn record(&self, commands: &[Command]) -> Result<Box<dyn Recording>> {
        let _current = self.device.enter()?;
        Ok(Box::new(self.streams.capture(commands, &self.functions(commands)?, self.constants.overlaps_kernels)?))
    }

    fn upload(&self, to: u64, from: Region) -> Result<()> {
        let _current = self.device.enter()?;
        self.staging.upload(&self.threads, &self.streams.main, to, from)
    }

    fn download(&self, to: Region, from: u64) -> Result<()> {
        let _current = self.device.enter()?;
        self.staging.download(&self.threads, &self.streams.main, to, from)
    }

    fn synchronize(&self, stream: Stream) -> Result<()> {
        let _current = self.device.enter()?;
        let stream = self.streams.raw(stream)?;
        cu!(cuStreamSynchronize(stream))
    }

    fn time(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<f64> {
        let _current = self.device.enter()?;
        let (start, end, mut milliseconds) =
            (driver::event(&self.device, true)?, driver::event(&self.device, true)?, 0.0);
        cu!(cuEventRecord(start.raw, self.streams.main.raw))?;
        work()?;
        cu!(cuEventRecord(end.raw, self.streams.main.raw))?;
        cu!(cuEventSynchronize(end.raw))?;
        cu!(cuEventElapsedTime(&mut milliseconds, start.raw, end.raw))?;
        Ok(f64::from(milliseconds) / 1e3)
    }

    fn keep_events(&self, keep: bool) -> Result<()> {
        let _current = self.device.enter()?;
        self.streams.keep_side(keep)
    }
}
