//! Transfers of host memory. One thread cannot copy pageable memory as fast as the bus moves data,
//! so several each pass their share of the chunks through a pair of pinned buffers.

use super::driver::{self, Device, Event, Owned, Stream, cu};
use super::residence;
use crate::Result;
use crate::backend::Region;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

const LARGEST_CHUNK: usize = 2 << 20;
const SMALLEST_CHUNK: usize = 128 << 10;
const MAX_LANES: usize = 8;
/// Less than this is copied before another thread would wake.
const LEAST_PER_LANE: usize = 1 << 20;

/// A pinned buffer, and the event that marks the end of the device's last use of it.
struct Bounce(Owned<c_void>, Event);

pub struct Staging {
    device: Arc<Device>,
    lanes: Mutex<Vec<[Bounce; 2]>>,
}

/// Whether the region is worth a copy of its own, and the device can reach it as it lies.
fn goes_directly(region: Region) -> Result<bool> {
    let bytes = region.packed_bytes();
    Ok(bytes >= SMALLEST_CHUNK && bytes == region.span() && residence::is_pinned(region.address, bytes)?)
}

impl Staging {
    pub fn new(device: Arc<Device>) -> Self {
        Self { device, lanes: Mutex::default() }
    }

    /// Runs `work` once for each lane, on that lane's chunks of `bytes` bytes.
    fn share(
        &self,
        threads: &rayon::ThreadPool,
        bytes: usize,
        work: impl Fn(&[Bounce; 2], Vec<Range<usize>>) -> Result<()> + Sync,
    ) -> Result<()> {
        let count = (bytes / LEAST_PER_LANE).clamp(1, MAX_LANES.min(threads.current_num_threads()));
        let chunk = (bytes / (4 * count)).next_power_of_two().clamp(SMALLEST_CHUNK, LARGEST_CHUNK);
        let mut lanes = self.lanes.lock();
        while lanes.len() < count {
            let bounce = || {
                Ok::<_, crate::Error>(Bounce(
                    driver::pinned(&self.device, LARGEST_CHUNK)?,
                    driver::event(&self.device, false)?,
                ))
            };
            lanes.push([bounce()?, bounce()?]);
        }
        let lanes = &lanes[..count];
        let run = |lane: usize| {
            let _current = self.device.enter()?;
            let starts = (lane * chunk..bytes).step_by(count * chunk);
            work(&lanes[lane], starts.map(|start| start..bytes.min(start + chunk)).collect())
        };
        if count == 1 {
            run(0)
        } else {
            threads.install(|| (0..count).into_par_iter().with_max_len(1).try_for_each(run))
        }
    }

    pub fn upload(&self, threads: &rayon::ThreadPool, stream: &Stream, to: u64, from: Region) -> Result<()> {
        if goes_directly(from)? {
            cu!(cuMemcpyHtoDAsync_v2(to, from.address as *const c_void, from.packed_bytes(), stream.raw))?;
            return cu!(cuStreamSynchronize(stream.raw));
        }
        self.share(threads, from.packed_bytes(), |lane, chunks| {
            for (chunk, Bounce(buffer, idle)) in chunks.into_iter().zip(lane.iter().cycle()) {
                cu!(cuEventSynchronize(idle.raw))?;
                // SAFETY: the region is the caller's, and the idle buffer holds a chunk.
                unsafe { from.copy(chunk.clone(), buffer.raw as u64, false) };
                cu!(cuMemcpyHtoDAsync_v2(to + chunk.start as u64, buffer.raw, chunk.len(), stream.raw))?;
                cu!(cuEventRecord(idle.raw, stream.raw))?;
            }
            Ok(())
        })
    }

    pub fn download(&self, threads: &rayon::ThreadPool, stream: &Stream, to: Region, from: u64) -> Result<()> {
        if goes_directly(to)? {
            cu!(cuMemcpyDtoHAsync_v2(to.address as *mut c_void, from, to.packed_bytes(), stream.raw))?;
            return cu!(cuStreamSynchronize(stream.raw));
        }
        self.share(threads, to.packed_bytes(), |lane, chunks| {
            for turn in 0..=chunks.len() {
                if let Some(chunk) = chunks.get(turn) {
                    let Bounce(buffer, filled) = &lane[turn % 2];
                    cu!(cuMemcpyDtoHAsync_v2(buffer.raw, from + chunk.start as u64, chunk.len(), stream.raw))?;
                    cu!(cuEventRecord(filled.raw, stream.raw))?;
                }
                if let Some(before) = turn.checked_sub(1) {
                    let Bounce(buffer, filled) = &lane[before % 2];
                    cu!(cuEventSynchronize(filled.raw))?;
                    // SAFETY: the region is the caller's, and the buffer holds this chunk.
                    unsafe { to.copy(chunks[before].clone(), buffer.raw as u64, true) };
                }
            }
            Ok(())
        })
    }
}
