//! Start, stop and memory.

use std::ptr::null_mut;

use quda::ffi::milc::*;

use crate::c_session::{Session, fails};
use crate::caller::*;

fn ask_for_the_lattice() {
    let mut momenta = vec![0.0f64; 40 * EXTENTS.iter().product::<usize>()];
    let mut arg = crate::observables::arrays(null_mut(), momenta.as_mut_ptr().cast());
    unsafe { qudaMomAction(DOUBLE, &mut arg) };
}

#[test]
fn a_bad_layout_is_named_and_starts_nothing() {
    let _session = Session::unstarted();
    fails("latsize = [4, 0, 4, 4]", || init([4, 0, 4, 4], [1; 4]));
    fails("does not divide", || init([4; 4], [1, 1, 1, 3]));
    fails("even", || init([4, 4, 4, 5], [1; 4]));
    fails("qudaInit has not been called", ask_for_the_lattice);
}

#[test]
fn only_the_first_start_counts_until_the_end() {
    let _session = start();
    unsafe { qudaSetMPICommHandle(null_mut()) };
    init([3; 4], [1; 4]);
    ask_for_the_lattice();
    qudaFinalize();
    fails("qudaInit has not been called", ask_for_the_lattice);
    init([2; 4], [1; 4]);
    ask_for_the_lattice();
}

#[test]
fn memory_is_aligned_reused_and_outlives_the_library() {
    let _session = start();
    let (records, links) = (qudaAllocatePinned(1 << 20), qudaAllocateManaged(1000));
    assert!(records.addr().is_multiple_of(64) && links.addr().is_multiple_of(64));
    qudaFreeManaged(links);
    fails("freed before", || qudaFreeManaged(links));
    assert_eq!(qudaAllocatePinned(1000), links);
    qudaFreePinned(links);
    qudaFreePinned(null_mut());
    fails("bytes", || qudaAllocatePinned(usize::MAX));

    let bytes = unsafe { std::slice::from_raw_parts_mut(records.cast::<u8>(), 1 << 20) };
    bytes.fill(5);
    qudaFinalize();
    assert!(bytes.iter().all(|&byte| byte == 5));
    qudaFreePinned(records);
}
