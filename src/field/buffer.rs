//! Owned memory on the back end.

use crate::backend::{Command, Memory, Region};
use crate::context::{Context, Device};
use crate::{Error, Result};
use bytemuck::Pod;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub struct Buffer {
    device: Arc<Device>,
    memory: Memory,
    address: u64,
    bytes: usize,
}

impl Buffer {
    pub fn of(context: &Context, memory: Memory, bytes: usize) -> Result<Self> {
        let (device, bytes) = (context.device().clone(), bytes.max(1));
        let _turn = context.take_turn();
        if device.limit.is_some_and(|limit| bytes > limit.saturating_sub(context.memory_in_use())) {
            let place = if context.is_gpu() { "device" } else { "host" };
            return Err(Error::OutOfMemory { place, needed: bytes, free: context.free_bytes()? });
        }
        let address = device.backend.allocate(memory, bytes)?;
        device.bytes_in_use.fetch_add(bytes, Relaxed);
        Ok(Self { device, memory, address, bytes })
    }

    /// Uninitialised memory from the pool.
    pub fn new(context: &Context, bytes: usize) -> Result<Self> {
        Self::of(context, Memory::Pooled, bytes)
    }

    pub fn zeroed(context: &Context, bytes: usize) -> Result<Self> {
        let buffer = Self::new(context, bytes)?;
        context.submit(&[Command::Zero { address: buffer.address, bytes }])?;
        Ok(buffer)
    }

    pub fn address(&self) -> u64 {
        self.address
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Overwrites the start of the buffer.
    pub fn write<T: Pod>(&self, values: &[T]) -> Result<()> {
        assert!(size_of_val(values) <= self.bytes);
        self.device.backend.upload(self.address, Region::contiguous(values.as_ptr() as u64, size_of_val(values)))
    }

    /// Waits for the work so far, and reads the first `count` values.
    pub fn read<T: Pod>(&self, count: usize) -> Result<Vec<T>> {
        assert!(count * size_of::<T>() <= self.bytes);
        let mut values = vec![T::zeroed(); count];
        self.device
            .backend
            .download(Region::contiguous(values.as_mut_ptr() as u64, count * size_of::<T>()), self.address)?;
        Ok(values)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let _turn = self.device.turn.lock();
        self.device.backend.free(self.memory, self.address, self.bytes);
        self.device.bytes_in_use.fetch_sub(self.bytes, Relaxed);
    }
}
