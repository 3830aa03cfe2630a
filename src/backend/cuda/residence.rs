//! What the driver knows of a caller's address.

use super::driver::cu;
use crate::Result;
use cudarc::driver::sys::{CUdevice, CUmemorytype, CUpointer_attribute::*};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Residence {
    /// Ordinary host memory.
    Pageable,
    Pinned,
    /// Memory that moves to whichever device uses it.
    Managed,
    Device(CUdevice),
}

impl Residence {
    pub fn of(address: u64) -> Result<Self> {
        let (mut kind, mut managed, mut ordinal) = (0u32, 0u32, 0i32);
        let mut questions =
            [CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL];
        let mut answers = [(&raw mut kind).cast(), (&raw mut managed).cast(), (&raw mut ordinal).cast()];
        cu!(cuPointerGetAttributes(3, questions.as_mut_ptr(), answers.as_mut_ptr(), address))?;
        Ok(match kind {
            _ if managed != 0 => Self::Managed,
            _ if kind == CUmemorytype::CU_MEMORYTYPE_DEVICE as u32 => Self::Device(ordinal),
            _ if kind == CUmemorytype::CU_MEMORYTYPE_HOST as u32 => Self::Pinned,
            _ => Self::Pageable,
        })
    }
}

/// Whether one page-locked allocation holds all these bytes. A copy cannot run past its end.
pub fn is_pinned(address: u64, bytes: usize) -> Result<bool> {
    if Residence::of(address)? != Residence::Pinned {
        return Ok(false);
    }
    let (mut start, mut length) = (0u64, 0usize);
    let mut questions = [CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE];
    let mut answers = [(&raw mut start).cast(), (&raw mut length).cast()];
    cu!(cuPointerGetAttributes(2, questions.as_mut_ptr(), answers.as_mut_ptr(), address))?;
    Ok(start <= address && address + bytes as u64 <= start + length as u64)
}
