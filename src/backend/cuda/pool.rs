//! Device memory for fields: a stream-ordered pool that keeps what is freed for the next request.

use super::driver::{Device, Owned, Stream, cu};
use crate::Result;
use cudarc::driver::sys::{self, CUmemPool_attribute::*};
use parking_lot::Mutex;
use range_alloc::RangeAllocator;
use std::ffi::c_void;
use std::sync::Arc;

/// The driver's pool grows by 32 MiB, which is more than a small problem needs in all. So the first
/// requests share one smaller block.
const FIRST_BLOCK: u64 = 14 << 20;
const ALIGNMENT: u64 = 512;

/// All of its memory is used and freed in the order of one stream, so it can be handed out again at once.
pub struct Pool {
    stream: Arc<Stream>,
    pool: Owned<sys::CUmemPoolHandle_st>,
    _first_block: Owned<c_void>,
    first_addresses: Mutex<RangeAllocator<u64>>,
}

fn padded(bytes: usize) -> u64 {
    (bytes as u64).min(FIRST_BLOCK + 1).next_multiple_of(ALIGNMENT)
}

impl Pool {
    pub fn new(device: &Arc<Device>, stream: Arc<Stream>) -> Result<Self> {
        let properties = sys::CUmemPoolProps {
            allocType: sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED,
            handleTypes: sys::CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_NONE,
            location: sys::CUmemLocation { type_: sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE, id: device.id },
            win32SecurityAttributes: std::ptr::null_mut(),
            maxSize: 0,
            reserved: [0; 56],
        };
        let pool = Owned::new(device, sys::cuMemPoolDestroy, |raw| cu!(cuMemPoolCreate(raw, &properties)))?;
        let mut keep_all = u64::MAX;
        cu!(cuMemPoolSetAttribute(pool.raw, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, (&raw mut keep_all).cast()))?;
        // SAFETY: `Owned` passes the address that it was given, once.
        let free = |raw: *mut c_void| unsafe { sys::cuMemFree_v2(raw as u64) };
        let block = Owned::new(device, free, |raw| cu!(cuMemAlloc_v2(raw.cast(), FIRST_BLOCK as usize)))?;
        let first_addresses = Mutex::new(RangeAllocator::new(block.raw as u64..block.raw as u64 + FIRST_BLOCK));
        Ok(Self { stream, pool, _first_block: block, first_addresses })
    }

    pub fn allocate(&self, address: &mut u64, bytes: usize) -> sys::CUresult {
        if let Ok(range) = self.first_addresses.lock().allocate_range(padded(bytes)) {
            *address = range.start;
            return sys::CUresult::CUDA_SUCCESS;
        }
        // SAFETY: the handles are ours, and the call writes one address.
        unsafe { sys::cuMemAllocFromPoolAsync(address, bytes, self.pool.raw, self.stream.raw) }
    }

    pub fn free(&self, address: u64, bytes: usize) -> Result<()> {
        let mut first = self.first_addresses.lock();
        if first.initial_range().contains(&address) {
            first.free_range(address..address + padded(bytes));
            return Ok(());
        }
        cu!(cuMemFreeAsync(address, self.stream.raw))
    }

    /// The bytes that are kept for the next request.
    pub fn spare_bytes(&self) -> Result<usize> {
        let (mut reserved, mut used) = (0u64, 0u64);
        cu!(cuMemPoolGetAttribute(self.pool.raw, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, (&raw mut reserved).cast()))?;
        cu!(cuMemPoolGetAttribute(self.pool.raw, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, (&raw mut used).cast()))?;
        Ok(reserved.saturating_sub(used) as usize)
    }

    pub fn release_spare(&self) -> Result<()> {
        // The driver releases only what the host has seen freed.
        cu!(cuStreamSynchronize(self.stream.raw))?;
        cu!(cuMemPoolTrimTo(self.pool.raw, 0))
    }
}
