//! Solves and reloads through `quda.h` leave nothing on the heap.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use c_session::*;
use quda::ffi::abi::*;

/// On the host back end the heap holds the fields too.
struct Counting(AtomicUsize);

#[global_allocator]
static HEAP: Counting = Counting(AtomicUsize::new(0));

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Threads hand back their own few allocations a little later.
const SLACK: usize = 16 << 10;

#[test]
fn the_heap_stays_flat() {
    let _session = Session::start();
    let (links, b) = (links(1), source());
    let mut param = with(invert_param(QUDA_TWISTED_CLOVER_DSLASH), |p| {
        (p.kappa, p.tol, p.cuda_prec_sloppy) = (0.01, 0.1, QUDA_HALF_PRECISION)
    });
    let mut heap_after = |reloads: usize| {
        for _ in 0..reloads {
            load(&links, with(gauge_param(), |p| p.X = [2; 4]));
            compute_clover(param);
            for _ in 0..10 {
                param.mu += 1e-4;
                solve_for(&b[..16 * 12], &mut param);
            }
        }
        HEAP.0.load(Relaxed)
    };
    let (before, after) = (heap_after(10), heap_after(1000));
    assert!(after <= before + SLACK, "{before} bytes grew to {after}");
}
