//! The kernels that are loaded on a device. A kernel that is missing is compiled in parallel with
//! all others that have been announced.

use super::cache::{self, Cache};
use super::driver::{Device, Owned, cu};
use super::nvrtc::Nvrtc;
use crate::Result;
use crate::kernel::Kernel;
use cudarc::driver::sys;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::HashMap;
use std::ffi::CString;
use std::sync::Arc;

/// Announcements that never came to a launch are forgotten past this many.
const MAX_ANNOUNCED: usize = 256;

pub struct Modules {
    device: Arc<Device>,
    architecture: i32,
    pub nvrtc: Nvrtc,
    pub cache: Cache,
    loaded: Mutex<HashMap<u128, (Owned<sys::CUmod_st>, usize)>>,
    announced: Mutex<HashMap<u128, Kernel>>,
}

impl Modules {
    pub fn new(device: Arc<Device>, architecture: i32, nvrtc: Nvrtc) -> Self {
        Self {
            device,
            architecture,
            nvrtc,
            cache: Cache::from_environment(),
            loaded: Mutex::default(),
            announced: Mutex::default(),
        }
    }

    pub fn announce(&self, kernel: &Kernel) {
        let (key, mut announced) = (kernel.key(), self.announced.lock());
        if announced.len() > MAX_ANNOUNCED {
            announced.clear();
        }
        if !self.loaded.lock().contains_key(&key) {
            announced.insert(key, kernel.clone());
        }
    }

    fn code(&self, kernel: &Kernel) -> Result<Vec<u8>> {
        let key = cache::key(kernel, self.architecture, self.nvrtc.version);
        if let Some(code) = self.cache.read(key) {
            return Ok(code);
        }
        let code = self.nvrtc.compile(kernel, self.architecture)?;
        self.cache.write(key, &code);
        Ok(code)
    }

    pub fn function(&self, kernel: &Kernel, threads: &rayon::ThreadPool) -> Result<sys::CUfunction> {
        let key = kernel.key();
        if let Some((_, function)) = self.loaded.lock().get(&key) {
            return Ok(*function as sys::CUfunction);
        }
        let mut wanted = std::mem::take(&mut *self.announced.lock());
        wanted.insert(key, kernel.clone());
        let wanted: Vec<_> = wanted.into_iter().collect();
        let codes: Vec<_> = threads.install(|| {
            wanted.par_iter().with_max_len(1).map(|(_, kernel)| self.code(kernel)).collect::<Result<_>>()
        })?;
        let mut loaded = self.loaded.lock();
        for ((key, kernel), code) in wanted.iter().zip(codes) {
            let module =
                Owned::new(&self.device, sys::cuModuleUnload, |raw| cu!(cuModuleLoadData(raw, code.as_ptr().cast())))?;
            let (name, mut function) =
                (CString::new(format!("quda_{}", kernel.name)).expect("a plain name"), std::ptr::null_mut());
            cu!(cuModuleGetFunction(&mut function, module.raw, name.as_ptr()))?;
            loaded.entry(*key).or_insert((module, function as usize));
        }
        Ok(loaded[&key].1 as sys::CUfunction)
    }
}
