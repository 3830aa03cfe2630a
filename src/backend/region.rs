//! Host memory with gaps, such as the links inside site records.

use std::ops::Range;

/// `rows` runs of `row_bytes` bytes, `pitch` bytes apart. Packed, the runs follow each other.
#[derive(Clone, Copy)]
pub struct Region {
    pub address: u64,
    pub row_bytes: usize,
    pub pitch: usize,
    pub rows: usize,
}

impl Region {
    pub fn contiguous(address: u64, bytes: usize) -> Self {
        Self { address, row_bytes: bytes, pitch: bytes, rows: 1 }
    }

    pub fn packed_bytes(&self) -> usize {
        self.rows * self.row_bytes
    }

    /// The bytes from the first to the last.
    pub fn span(&self) -> usize {
        (self.rows - 1) * self.pitch + self.row_bytes
    }

    /// Copies `range` of the packed bytes to `packed`, or with `unpack`, back from there.
    ///
    /// # Safety
    /// The region and `range.len()` bytes at `packed` are valid host memory, and do not overlap.
    pub(super) unsafe fn copy(&self, range: Range<usize>, packed: u64, unpack: bool) {
        let mut done = range.start;
        while done < range.end {
            let (row, offset) = (done / self.row_bytes, done % self.row_bytes);
            let bytes = (self.row_bytes - offset).min(range.end - done);
            let spread = self.address + (row * self.pitch + offset) as u64;
            let packed = packed + (done - range.start) as u64;
            let (from, to) = if unpack { (packed, spread) } else { (spread, packed) };
            // SAFETY: both runs lie within what the caller vouches for.
            unsafe { std::ptr::copy_nonoverlapping(from as *const u8, to as *mut u8, bytes) };
            done += bytes;
        }
    }
}
