//! Device memory for fields: a stream-ordered pool that keeps what is freed for the next request.

use super::driver::{Device, Owned, cu};
use crate::Result;
use cudarc::driver::sys::{self, CUmemPool_attribute::*};
use std::sync::Arc;

pub struct Pool(pub Owned<sys::CUmemPoolHandle_st>);

impl Pool {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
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
        Ok(Self(pool))
    }

    /// The bytes that the device and the pool have left between them.
    pub fn free_bytes(&self) -> Result<usize> {
        let (mut free, mut total, mut reserved, mut used) = (0, 0, 0u64, 0u64);
        cu!(cuMemGetInfo_v2(&mut free, &mut total))?;
        cu!(cuMemPoolGetAttribute(self.0.raw, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, (&raw mut reserved).cast()))?;
        cu!(cuMemPoolGetAttribute(self.0.raw, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, (&raw mut used).cast()))?;
        Ok(free + reserved.saturating_sub(used) as usize)
    }
}
