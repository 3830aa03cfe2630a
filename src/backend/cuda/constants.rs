//! What the library needs to know of a device.

use super::driver::{Device, cu};
use crate::Result;
use crate::backend::Constants;
use cudarc::driver::sys::CUdevice_attribute::*;
use std::ffi::CStr;

pub struct DeviceConstants {
    pub name: String,
    /// 90 for compute capability 9.0.
    pub architecture: i32,
    /// The newest CUDA major version that the driver runs.
    pub driver_major: i32,
    /// Whether a graph can schedule a kernel before the one ahead of it ends.
    pub overlaps_kernels: bool,
    /// Some virtual GPUs have no memory pools.
    pub has_pools: bool,
    pub launch: Constants,
}

impl DeviceConstants {
    pub fn query(device: &Device) -> Result<Self> {
        let attribute = |which| {
            let mut value = 0;
            cu!(cuDeviceGetAttribute(&mut value, which, device.id)).map(|()| value)
        };
        let (mut name, mut driver) = ([0u8; 256], 0);
        cu!(cuDeviceGetName(name.as_mut_ptr().cast(), 255, device.id))?;
        cu!(cuDriverGetVersion(&mut driver))?;
        let architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?
            + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        Ok(Self {
            name: CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned(),
            architecture,
            overlaps_kernels: architecture >= 90 && driver >= 12030,
            has_pools: attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)? != 0,
            driver_major: driver / 1000,
            launch: Constants { cache_bytes: attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)? as usize },
        })
    }
}
