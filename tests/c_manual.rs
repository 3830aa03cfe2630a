//! The lists in `docs/parameters.md` and `docs/switching.md` are true.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_int, c_void};

use c_session::*;
use quda::ffi::abi::*;
use quda::ffi::guard::QudaErrorHandler;
use quda::ffi::quda::*;

const PARAMETERS: &str = include_str!("../docs/parameters.md");
const SWITCHING: &str = include_str!("../docs/switching.md");

/// The table rows under a second-level heading, each as its cells.
fn rows(page: &'static str, heading: &str) -> impl Iterator<Item = Vec<&'static str>> + use<> {
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.lines().filter_map(|line| Some(line.strip_prefix("| ")?.split(" | ").collect()))
}

fn quoted(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

/// Each member that the manual lists, with its class.
fn classes<P: CStruct>() -> Vec<(&'static str, &'static str)> {
    rows(PARAMETERS, P::NAME).flat_map(|row| quoted(row[0]).map(move |member| (member, row[1]))).collect()
}

fn assert_lists_every_member<P: CStruct>() {
    let mut listed: Vec<_> = classes::<P>().iter().map(|(member, _)| *member).collect();
    let mut members: Vec<_> = P::default().members().iter().map(|(member, _)| *member).collect();
    listed.sort();
    members.sort();
    assert_eq!(listed, members);
    for (member, class) in classes::<P>() {
        assert!(["honoured", "result", "hint", "unused", "refused"].contains(&class), "{member}");
    }
}

#[test]
fn every_member_has_one_class() {
    assert_lists_every_member::<QudaGaugeParam>();
    assert_lists_every_member::<QudaInvertParam>();
}

fn with_garbage_in_unused_members<P: CStruct>(mut param: P) -> P {
    let start = (&raw const param).addr();
    let classes = classes::<P>();
    let unused = param.members().into_iter().filter(|(member, _)| classes.contains(&(member, "unused")));
    let places: Vec<_> =
        unused.map(|(_, value)| (std::ptr::from_ref(value).addr() - start, size_of_val(value))).collect();
    assert!(!places.is_empty());
    for (offset, size) in places {
        unsafe { (&raw mut param).cast::<u8>().add(offset).write_bytes(0xfe, size) };
    }
    param
}

#[test]
fn unused_members_may_hold_anything() {
    let _session = Session::with_links();
    compute_clover(clover());
    let want = solve(clover());
    load(&links(1), with_garbage_in_unused_members(gauge_param()));
    let param = with_garbage_in_unused_members(clover());
    compute_clover(param);
    assert_close(&solve(param), &want, 0.0);
}

/// Holds the manual's row for `member` against the values that `call` refuses as not supported.
fn assert_refuses_as_listed<E: CEnum, T>(member: &str, make: fn(c_int) -> E, call: impl Fn(E) -> T) {
    let is_refused = |value: &E| {
        let message = error_of(|| call(*value));
        message.is_some_and(|message| message.ends_with(&format!("{member} = {value:?} is not supported")))
    };
    let values = (0..32).map(make).filter(|value| value.name().is_some());
    let refused: BTreeSet<_> = values.filter(is_refused).filter_map(E::name).collect();
    let row = rows(SWITCHING, "Values that are not implemented").find(|row| quoted(row[0]).next() == Some(member));
    let listed: BTreeSet<_> = row.iter().flat_map(|row| quoted(row[1])).collect();
    assert_eq!(listed, refused, "{member}");
}

#[test]
fn the_listed_values_are_the_refused_ones() {
    let _session = Session::with_links();
    // With a null field or no iterations, a value that is accepted costs nothing.
    let gauge = |mut param| unsafe { loadGaugeQuda(std::ptr::null_mut(), &mut param) };
    let (g, p) = (gauge_param(), with(wilson(), |p| p.maxiter = 0));
    assert_refuses_as_listed("type", QudaLinkType, |r#type| gauge(with(g, |p| p.r#type = r#type)));
    assert_refuses_as_listed("gauge_order", QudaGaugeFieldOrder, |gauge_order| {
        gauge(with(g, |p| p.gauge_order = gauge_order))
    });
    assert_refuses_as_listed("reconstruct", QudaReconstructType, |reconstruct| {
        gauge(with(g, |p| p.reconstruct = reconstruct))
    });
    assert_refuses_as_listed("cpu_prec", QudaPrecision, |cpu_prec| gauge(with(g, |p| p.cpu_prec = cpu_prec)));
    assert_refuses_as_listed("cuda_prec", QudaPrecision, |cuda_prec| gauge(with(g, |p| p.cuda_prec = cuda_prec)));
    assert_refuses_as_listed("dslash_type", QudaDslashType, |dslash_type| {
        mat(with(p, |p| p.dslash_type = dslash_type))
    });
    assert_refuses_as_listed("dirac_order", QudaDiracFieldOrder, |dirac_order| {
        mat(with(p, |p| p.dirac_order = dirac_order))
    });
    assert_refuses_as_listed("gamma_basis", QudaGammaBasis, |gamma_basis| {
        mat(with(p, |p| p.gamma_basis = gamma_basis))
    });
    assert_refuses_as_listed("inv_type", QudaInverterType, |inv_type| solve(with(p, |p| p.inv_type = inv_type)));
    assert_refuses_as_listed("solve_type", QudaSolveType, |solve_type| solve(with(p, |p| p.solve_type = solve_type)));
    assert_refuses_as_listed("solution_type", QudaSolutionType, |solution_type| {
        solve(with(p, |p| p.solution_type = solution_type))
    });
    assert_refuses_as_listed("clover_order", QudaCloverFieldOrder, |clover_order| {
        supply_clover(&vec![0.0.into(); VOLUME * 36], with(clover(), |p| p.clover_order = clover_order))
    });
    assert_refuses_as_listed("cType", QudaContractType, |kind| unsafe {
        let none = std::ptr::null_mut();
        contractQuda(none, none, none, kind, &mut wilson(), EXTENTS.as_ptr())
    });
}

#[test]
fn the_listed_calls_are_the_ones_that_fail_by_name() {
    let headers = [
        include_str!("../include/quda.h"),
        include_str!("../include/quda_milc_interface.h"),
        include_str!("../include/quda_fortran.h"),
    ];
    let marked = headers.iter().flat_map(|header| header.split("Not implemented: fails by name.").skip(1));
    let declared: BTreeSet<_> = marked.filter_map(|text| text.split('(').next()?.rsplit([' ', '*']).next()).collect();
    let listed: BTreeSet<_> =
        rows(SWITCHING, "Calls that are not implemented").flat_map(|row| quoted(row[1])).collect();
    let wrong: Vec<_> = listed.symmetric_difference(&declared).collect();
    assert!(wrong.is_empty(), "docs/switching.md is wrong about {wrong:?}");

    unsafe extern "C" fn keep(message: *const c_char, last: *mut c_void) {
        unsafe { *last.cast::<String>() = CStr::from_ptr(message).to_string_lossy().into() };
    }
    let mut last = String::new();
    let last = &raw mut last;
    unsafe {
        let library = libloading::Library::new(std::env::current_exe().unwrap().with_file_name("libquda.so")).unwrap();
        library.get::<extern "C" fn(QudaErrorHandler, *mut c_void)>("setErrorHandlerQuda").unwrap()(
            Some(keep),
            last.cast(),
        );
        for name in listed {
            // Such a call reads none of its arguments.
            library.get::<extern "C" fn()>(name).unwrap()();
            assert_eq!(*last, format!("{name}: this call is not supported"));
        }
        std::mem::forget(library);
    }
}
