//! Page-locked host memory.

use std::alloc::{Layout, alloc, dealloc};
use std::ffi::c_void;

use parking_lot::Mutex;

use crate::error::require;
use crate::ffi::{guard, state};
use crate::{Context, Error, Result};

/// Pages are locked whole, so no two blocks may share one.
const PAGE: usize = 4096;

struct Block {
    start: *mut u8,
    layout: Layout,
    pinned_in: Option<Context>,
}

// SAFETY: a block owns its memory.
unsafe impl Send for Block {}

impl Block {
    fn new(layout: Layout) -> Result<Self> {
        // SAFETY: a layout is at least one page.
        let start = unsafe { alloc(layout) };
        if start.is_null() {
            let bytes = layout.size();
            return Err(Error::Backend(format!("out of host memory: {bytes} bytes were needed")));
        }
        // Locking only speeds up transfers, so memory that cannot be locked still serves.
        let pinned_in = state::context()
            .ok()
            // SAFETY: the block stays allocated until it is unpinned.
            .filter(|context| unsafe { context.pin(start.cast(), layout.size()) }.is_ok());
        state::on_end(unpin_all);
        Ok(Self { start, layout, pinned_in })
    }

    fn unpin(&mut self) {
        if let Some(context) = self.pinned_in.take() {
            // SAFETY: pinned in `new`.
            let _ = unsafe { context.unpin(self.start.cast()) };
        }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        self.unpin();
        // SAFETY: allocated in `new` with this layout.
        unsafe { dealloc(self.start, self.layout) };
    }
}

/// MILC frees and allocates its link arrays at every step, and locking pages costs more than
/// copying them. So freed blocks wait for reuse, but never outweigh those in use.
struct Pool {
    in_use: Vec<Block>,
    /// Oldest first.
    spare: Vec<Block>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { in_use: Vec::new(), spare: Vec::new() });

impl Pool {
    fn allocate(&mut self, bytes: usize) -> Result<*mut c_void> {
        let layout = Layout::from_size_align(bytes.max(1), PAGE)
            .map_err(|_| Error::Invalid(format!("bytes = {bytes} exceeds the address space")))?
            .pad_to_align();
        let block = match self.spare.iter().rposition(|spare| spare.layout == layout) {
            Some(found) => self.spare.remove(found),
            None => Block::new(layout)?,
        };
        let start = block.start.cast();
        self.in_use.push(block);
        Ok(start)
    }

    fn free(&mut self, start: *mut c_void) -> Result<()> {
        let found = self.in_use.iter().position(|b| b.start == start.cast());
        require!(
            found.is_some() || start.is_null(),
            "ptr = {start:p} was not allocated by this library, or was freed before"
        );
        self.spare.extend(found.map(|i| self.in_use.swap_remove(i)));
        let bytes = |blocks: &[Block]| blocks.iter().map(|b| b.layout.size()).sum::<usize>();
        while bytes(&self.spare) > bytes(&self.in_use) {
            self.spare.remove(0);
        }
        Ok(())
    }
}

/// Lets go of the device. Blocks in use become ordinary memory.
fn unpin_all() {
    let mut pool = POOL.lock();
    pool.spare.clear();
    pool.in_use.iter_mut().for_each(Block::unpin);
}

/// Allocates host memory, not zeroed, that the device reads and writes at full speed.
#[unsafe(no_mangle)]
pub extern "C" fn qudaAllocatePinned(bytes: usize) -> *mut c_void {
    guard::call("qudaAllocatePinned", || POOL.lock().allocate(bytes))
}

/// Frees what `qudaAllocatePinned` returned. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn qudaFreePinned(ptr: *mut c_void) {
    guard::call("qudaFreePinned", || POOL.lock().free(ptr))
}

/// Allocates as `qudaAllocatePinned` does: the memory stays on the host.
#[unsafe(no_mangle)]
pub extern "C" fn qudaAllocateManaged(bytes: usize) -> *mut c_void {
    guard::call("qudaAllocateManaged", || POOL.lock().allocate(bytes))
}

/// Frees what `qudaAllocateManaged` returned. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn qudaFreeManaged(ptr: *mut c_void) {
    guard::call("qudaFreeManaged", || POOL.lock().free(ptr))
}
