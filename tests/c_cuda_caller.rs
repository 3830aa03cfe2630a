//! A caller that uses CUDA itself. Run these on a GPU with `--ignored`.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use c_session::*;
use cudarc::driver::{result, sys};
use quda::ffi::malloc::*;
use quda::ffi::quda::*;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

fn current_context() -> Option<sys::CUcontext> {
    result::ctx::get_current().unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn only_the_start_changes_the_current_context() {
    let _session = Session::with_links();
    assert!(current_context().is_some());
    let (expected, mut own) = (solve(wilson()), null_mut());
    unsafe { sys::cuCtxCreate_v2(&mut own, 0, 0) }.result().unwrap();
    assert_eq!(solve(wilson()), expected);
    assert_eq!(current_context(), Some(own));
    unsafe { sys::cuCtxDestroy_v2(own) }.result().unwrap();
}

#[test]
#[ignore = "needs a GPU"]
fn a_source_may_still_be_on_its_way_on_the_callers_stream() {
    let _session = Session::with_links();
    let (source, expected, filler) = (source(), mat(wilson()), 1 << 28);
    let bytes = size_of_val(&source[..]);
    let (block, stream) = (
        deviceMallocQuda(2 * bytes + filler),
        result::stream::create(result::stream::StreamKind::NonBlocking).unwrap(),
    );
    let (staged, input) = (block as u64, block as u64 + bytes as u64);
    let got = written(&source, |out| unsafe {
        result::memcpy_htod_sync(staged, &source).unwrap();
        result::ctx::synchronize().unwrap();
        (0..100).for_each(|_| result::memset_d8_async(input, 0, bytes + filler, stream).unwrap());
        result::memcpy_dtod_async(input, staged, bytes, stream).unwrap();
        MatQuda(out, input as _, &mut wilson());
    });
    assert_eq!(got, expected);
    deviceFreeQuda(block);
}

#[test]
#[ignore = "needs a GPU"]
fn another_thread_may_wait_for_the_device_during_solves() {
    let _session = Session::with_links();
    let (expected, context, done) = (solve(wilson()), current_context().unwrap() as usize, AtomicBool::new(false));
    let solutions: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            unsafe { result::ctx::set_current(context as _) }.unwrap();
            while !done.load(Relaxed) {
                // The driver refuses this while a graph is being recorded.
                let _ = result::ctx::synchronize();
            }
        });
        let solutions = (0..50).map(|_| solve(wilson())).collect();
        done.store(true, Relaxed);
        solutions
    });
    assert!(solutions.iter().all(|solution| *solution == expected));
}

#[test]
#[ignore = "needs a GPU to itself"]
fn the_end_returns_the_pool_although_a_block_lives_on() {
    let _session = Session::start();
    let block = deviceMallocQuda(8);
    let links = links(1).repeat(1 << 10);
    load(&links, with(gauge_param(), |g| g.X = [16, 16, 32, 32]));
    let (loaded, _) = result::mem_get_info().unwrap();
    endQuda();
    assert!(result::mem_get_info().unwrap().0 >= loaded + size_of_val(&links[..]));
    deviceFreeQuda(block);
}
