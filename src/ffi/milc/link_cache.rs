//! The fat and long links, kept on the device from one staggered call to the next.
//!
//! A caller that fattens links here promises to announce changed links with `*num_iters == -1`.
//! Any other caller has its links read at every call.

use std::ffi::{c_int, c_void};

use parking_lot::Mutex;

use super::arguments::{array, load_links};
use crate::ffi::pointer;
use crate::{Action, Dirac, Gauge, LinkLayout, Precision, Result};

/// The link arguments of a staggered call.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct HostLinks {
    pub(super) precision: Precision,
    pub(super) fat: *const c_void,
    /// Null for the one-hop operator.
    pub(super) long: *const c_void,
}

// SAFETY: kept pointers are only compared.
unsafe impl Send for HostLinks {}

#[derive(Clone)]
struct Loaded {
    from: HostLinks,
    fat: Gauge,
    long: Option<Gauge>,
}

#[derive(Default)]
struct Cache {
    enabled: bool,
    links: Option<Loaded>,
}

static CACHE: Mutex<Cache> = Mutex::new(Cache { enabled: false, links: None });

/// Keeps the links that are loaded from now on.
pub(super) fn enable() {
    CACHE.lock().enabled = true;
}

pub(super) fn disable() {
    *CACHE.lock() = Cache::default();
}

pub(super) fn invalidate() {
    CACHE.lock().links = None;
}

impl HostLinks {
    /// The staggered operator on these links. Each pointer is null or valid.
    pub(super) unsafe fn operator(self, mass: f64, num_iters: *const c_int) -> Result<Dirac> {
        // SAFETY: the caller's contract.
        let changed = *unsafe { pointer::read("num_iters", num_iters) }? == -1;
        // Stale links are freed before new ones are loaded.
        let kept = CACHE.lock().links.take();
        let kept = kept.filter(|links| !changed && links.from == self);
        // SAFETY: the caller's contract.
        let links = kept.map_or_else(|| unsafe { self.load() }, Ok)?;
        let mut cache = CACHE.lock();
        cache.links = cache.enabled.then(|| links.clone());
        let long = links.long;
        Dirac::new(&links.fat, Action::Staggered { mass, long })
    }

    unsafe fn load(self) -> Result<Loaded> {
        let load = |name, start, reals, reach| {
            // SAFETY: the caller's contract.
            let links = unsafe { array(name, start, 0, self.precision) }?;
            load_links(&LinkLayout::Milc(links), reals, reach)
        };
        // HISQ's long links are a multiple of U(3), which fits 13 reals; others keep all 18.
        let long = (!self.long.is_null()).then(|| load("longlink", self.long, 13, 3));
        Ok(Loaded { from: self, fat: load("fatlink", self.fat, 18, 1)?, long: long.transpose()? })
    }
}
