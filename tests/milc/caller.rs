//! What MILC does around each call.

use std::ffi::c_int;

use quda::ffi::abi::*;
use quda::ffi::milc::qudaInit;
use quda::{SpinorLayout, StaggeredPhase};

use crate::c_session::Session;
use crate::reference::field::Field;
use crate::reference::host_order::{self, LinkOrder};
use crate::reference::links::Links;

pub const EXTENTS: [usize; 4] = [4, 6, 4, 4];
pub const FLOAT: c_int = 1;
pub const DOUBLE: c_int = 2;
pub const NO_HINTS: QudaFatLinkArgs_t = QudaFatLinkArgs_t { su3_source: 0, use_pinned_memory: 0 };

pub fn init(latsize: [c_int; 4], machsize: [c_int; 4]) {
    let layout = QudaLayout_t { latsize: latsize.as_ptr(), machsize: machsize.as_ptr(), device: 0 };
    let verbosity = QUDA_SILENT;
    unsafe { qudaInit(QudaInitArgs_t { verbosity, layout }) }
}

pub fn start() -> Session {
    let session = Session::unstarted();
    init(EXTENTS.map(|extent| extent as c_int), [1; 4]);
    session
}

/// As MILC's stack may leave them, but for the members that every solve sets.
pub fn invert_args(mixed_precision: c_int) -> QudaInvertArgs_t {
    QudaInvertArgs_t {
        max_iter: 2000,
        mixed_precision,
        evenodd: QudaParity(-77),
        boundary_phase: [f64::NAN; 4],
        make_resident_solution: -77,
        use_resident_solution: -77,
        solver_type: QudaInverterType(-77),
        tadpole: f64::NAN,
        naik_epsilon: f64::NAN,
    }
}

/// SU(3) links with the staggered and boundary signs inside.
pub fn phased_links(seed: u64) -> Links {
    let links = Links::random(EXTENTS, seed);
    links.staggered(StaggeredPhase::Milc).antiperiodic()
}

pub fn link_array(links: &Links) -> Vec<f64> {
    host_order::links(links, LinkOrder::Milc)
}

pub fn vector_array(field: &Field) -> Vec<f64> {
    host_order::spinor(field, None, SpinorLayout::default())
}

pub fn floats(array: &[f64]) -> Vec<f32> {
    array.iter().map(|&real| real as f32).collect()
}

pub fn doubles(array: &[f32]) -> Vec<f64> {
    array.iter().map(|&real| real.into()).collect()
}

#[track_caller]
pub fn assert_reals_close(got: &[f64], want: &[f64], limit: f64) {
    assert_eq!(got.len(), want.len());
    for (i, (got, want)) in got.iter().zip(want).enumerate() {
        assert!((got - want).abs() <= limit, "[{i}] is {got}, not {want}");
    }
}
