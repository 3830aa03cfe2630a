//! Memory for fields on the host. Large blocks are kept when freed, since the system would take
//! longer to map and clear fresh pages than a short solve takes to use them.

use parking_lot::Mutex;
use std::alloc::{self, Layout};

const ALIGNMENT: usize = 128;
/// The system's allocator reuses smaller blocks by itself.
const LEAST_KEPT: usize = 256 << 10;
/// Kept blocks take at most one part in this many of the machine's memory.
const KEPT_SHARE: usize = 16;

/// All of the machine's memory: what the system calls free leaves out its file cache.
pub fn machine_bytes() -> usize {
    // SAFETY: sysconf has no preconditions.
    (unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) }) as usize
}

/// A hop reads dozens of arrays at once, and on small pages would wait for their translation.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(address: u64, bytes: usize) {
    const HUGE_PAGE: u64 = 2 << 20;
    let (start, end) = (address.next_multiple_of(HUGE_PAGE), (address + bytes as u64) / HUGE_PAGE * HUGE_PAGE);
    if start < end {
        // SAFETY: the pages are ours, and the advice leaves their contents alone.
        unsafe { libc::madvise(start as _, (end - start) as usize, libc::MADV_HUGEPAGE) };
    }
}

/// Memory that nobody uses any more.
struct Spare {
    address: u64,
    bytes: usize,
}

impl Drop for Spare {
    fn drop(&mut self) {
        // SAFETY: `allocate` gave this address for this layout.
        unsafe { alloc::dealloc(self.address as *mut u8, Layout::from_size_align_unchecked(self.bytes, ALIGNMENT)) }
    }
}

/// The kept blocks, oldest first.
#[derive(Default)]
pub struct Heap(Mutex<Vec<Spare>>);

impl Heap {
    /// The address of `bytes` bytes, which are at least one.
    pub fn allocate(&self, bytes: usize) -> Option<u64> {
        let mut kept = self.0.lock();
        if let Some(found) = kept.iter().rposition(|spare| spare.bytes == bytes) {
            return Some(std::mem::ManuallyDrop::new(kept.remove(found)).address);
        }
        let layout = Layout::from_size_align(bytes, ALIGNMENT).ok()?;
        // SAFETY: the size is not zero.
        let fresh = || Some(unsafe { alloc::alloc(layout) } as u64).filter(|&address| address != 0);
        let address = fresh().or_else(|| {
            kept.clear();
            fresh()
        })?;
        #[cfg(target_os = "linux")]
        prefer_huge_pages(address, bytes);
        Some(address)
    }

    pub fn release_spare(&self) {
        self.0.lock().clear();
    }

    /// Takes back what [`Self::allocate`] gave for `bytes`.
    pub fn free(&self, address: u64, bytes: usize) {
        let spare = Spare { address, bytes };
        if bytes >= LEAST_KEPT {
            let (mut kept, most) = (self.0.lock(), machine_bytes() / KEPT_SHARE);
            kept.push(spare);
            while kept.iter().map(|spare| spare.bytes).sum::<usize>() > most {
                kept.remove(0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_blocks_are_reused_by_size_and_bounded() {
        let (heap, large) = (Heap::default(), machine_bytes() / KEPT_SHARE / 2);
        let blocks = [large; 3].map(|bytes| heap.allocate(bytes).unwrap());
        blocks.iter().for_each(|&address| heap.free(address, large));
        assert_eq!(heap.0.lock().iter().map(|spare| spare.address).collect::<Vec<_>>(), blocks[1..]);
        assert_eq!(heap.allocate(large), Some(blocks[2]));
        heap.free(blocks[2], large);
        assert_eq!(heap.allocate(usize::MAX), None);
    }
}
