//! The calls of PyQUDA 0.9.5 and tmLQCD 6.1.0, with the parameters that those programs set.

// Every pointer is to a live field of the size that its parameters describe.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::ffi::c_void;
use std::process::Command;
use std::ptr::null_mut;

use c_session::*;
use num_complex::Complex64;
use quda::ffi::abi::*;
use quda::ffi::malloc::{deviceFreeQuda, deviceMallocQuda};
use quda::ffi::quda::*;

fn spinor() -> Vec<Complex64> {
    noise(7, 12 * VOLUME)
}

/// Both programs pass one array per direction.
fn directions(links: &[Complex64]) -> [*mut c_void; 4] {
    std::array::from_fn(|mu| raw(&links[mu * VOLUME * 9..]))
}

fn load_directions(links: &[Complex64], mut param: QudaGaugeParam) {
    param.gauge_order = QUDA_QDP_GAUGE_ORDER;
    unsafe { loadGaugeQuda(raw(&directions(links)), &mut param) }
}

fn norm(field: &[Complex64]) -> f64 {
    field.iter().map(Complex64::norm_sqr).sum::<f64>().sqrt()
}

fn combine(a: f64, x: &[Complex64], b: f64, y: &[Complex64]) -> Vec<Complex64> {
    x.iter().zip(y).map(|(x, y)| a * x + b * y).collect()
}

/// Holds members that mean nothing for a load of Wilson links.
fn pyquda_gauge_param() -> QudaGaugeParam {
    QudaGaugeParam {
        gauge_order: QUDA_QDP_GAUGE_ORDER,
        t_boundary: QUDA_ANTI_PERIODIC_T,
        tadpole_coeff: 1.0,
        scale: -1.0 / 24.0,
        ga_pad: 32,
        staggered_phase_type: QUDA_STAGGERED_PHASE_MILC,
        staggered_phase_applied: 0,
        cuda_prec_sloppy: QUDA_HALF_PRECISION,
        use_resident_mom: 1,
        make_resident_mom: 1,
        make_resident_gauge: 1,
        return_result_gauge: 0,
        ..gauge_param()
    }
}

fn pyquda_invert_param(dslash_type: QudaDslashType) -> QudaInvertParam {
    QudaInvertParam {
        dslash_type,
        mass: 1.0,
        kappa: 0.1,
        m5: 0.0,
        Ls: 1,
        laplace3D: 3,
        inv_type: QUDA_BICGSTAB_INVERTER,
        solution_type: QUDA_MAT_SOLUTION,
        solve_type: QUDA_DIRECT_PC_SOLVE,
        matpc_type: QUDA_MATPC_EVEN_EVEN,
        dagger: QUDA_DAG_NO,
        mass_normalization: QUDA_ASYMMETRIC_MASS_NORMALIZATION,
        preserve_source: QUDA_PRESERVE_SOURCE_NO,
        tol: 1e-11,
        tol_restart: 5e-8,
        tol_hq: 0.0,
        maxiter: 1000,
        reliable_delta: 0.1,
        Nsteps: 2,
        gcrNkrylov: 8,
        cpu_prec: QUDA_DOUBLE_PRECISION,
        cuda_prec: QUDA_DOUBLE_PRECISION,
        cuda_prec_sloppy: QUDA_HALF_PRECISION,
        dirac_order: QUDA_DIRAC_ORDER,
        gamma_basis: QUDA_DEGRAND_ROSSI_GAMMA_BASIS,
        tune: QUDA_TUNE_YES,
        ..newQudaInvertParam()
    }
}

fn with_clover(mut param: QudaInvertParam, coefficient: f64) -> QudaInvertParam {
    param.clover_coeff = coefficient;
    param.clover_order = QUDA_PACKED_CLOVER_ORDER;
    param.clover_cpu_prec = QUDA_DOUBLE_PRECISION;
    param.clover_cuda_prec = QUDA_DOUBLE_PRECISION;
    (param.compute_clover, param.compute_clover_inverse) = (1, 1);
    param
}

#[test]
fn pyquda_tells_the_two_main_structs_apart_by_their_order_in_the_header() {
    let place = |end| include_str!("../include/quda.h").find(end).unwrap();
    assert!(place("} QudaGaugeParam;") < place("} QudaInvertParam;"));
}

#[test]
fn pyquda_keeps_an_anisotropy_in_clover_csw() {
    let _session = Session::start();
    let mut param = with_clover(pyquda_invert_param(QUDA_CLOVER_WILSON_DSLASH), 0.12);
    param.clover_csw = 2.5;
    load_directions(&links(1), gauge_param());
    compute_clover(param);
    load_directions(&links(1), pyquda_gauge_param());
    let x = solve_for(&spinor(), &mut param);

    // The same operator, with kappa csw = 0.1 * 1.2 spelt the plain way.
    load_directions(&links(1), gauge_param());
    compute_clover(clover());
    assert_close(&mat_on(&x, clover()), &scaled(&spinor(), 0.2), 1e-10);
}

/// The links with the spatial ones divided by `anisotropy`.
fn shrunk(links: &[Complex64], anisotropy: f64) -> Vec<Complex64> {
    let (spatial, temporal) = links.split_at(3 * VOLUME * 9);
    [&scaled(spatial, 1.0 / anisotropy), temporal].concat()
}

#[test]
fn pyquda_weights_the_clover_planes_by_rescaling_links() {
    let _session = Session::start();
    let (u, b) = (unitary_links(1), spinor());
    let load_hop =
        |anisotropy| load_directions(&shrunk(&u, anisotropy), QudaGaugeParam { anisotropy, ..gauge_param() });
    // (A - 1) b = (S / xi^4 + T / xi^2) b, from the spatial and the temporal planes.
    let planes = |xi: f64, anisotropy: f64, saved: bool| {
        load_directions(&shrunk(&u, xi), gauge_param());
        let term = fetch_clover(clover());
        if saved {
            supply_clover(&term, clover());
        }
        load_hop(anisotropy);
        combine(1.0, &mat_on(&b, clover()), -1.0, &mat_on(&b, wilson()))
    };
    let (one, two) = (planes(1.0, 1.0, false), planes(2.0, 3.0, false));
    let spatial = combine(4.0 / 3.0, &one, -16.0 / 3.0, &two);
    let temporal = combine(1.0, &one, -1.0, &spatial);
    let four = combine(1.0 / 256.0, &spatial, 1.0 / 16.0, &temporal);
    for (anisotropy, saved) in [(3.0, false), (3.0, true), (1.0, false)] {
        assert_close(&planes(4.0, anisotropy, saved), &four, 1e-12);
    }
    load_directions(&links(2), gauge_param());
    fails("links that have been replaced", || mat(clover()));
}

#[test]
fn pyquda_divides_by_the_time_of_any_solve() {
    let _session = Session::with_links();
    let mut param = pyquda_invert_param(QUDA_WILSON_DSLASH);
    let zero = scaled(&spinor(), 0.0);
    assert_eq!(solve_for(&zero, &mut param), zero);
    assert!(param.secs > 0.0);
}

#[test]
fn pyquda_loads_staggered_links_without_make_resident_gauge() {
    let _session = Session::start();
    for (kind, phase, field) in [
        (QUDA_ASQTAD_FAT_LINKS, QUDA_STAGGERED_PHASE_MILC, links(1)),
        (QUDA_ASQTAD_LONG_LINKS, QUDA_STAGGERED_PHASE_NO, scaled(&links(2), -1.0 / 24.0)),
    ] {
        let param = QudaGaugeParam {
            r#type: kind,
            staggered_phase_type: phase,
            staggered_phase_applied: 1,
            make_resident_gauge: 0,
            ..pyquda_gauge_param()
        };
        load_directions(&field, param);
    }
    let mut param = pyquda_invert_param(QUDA_ASQTAD_DSLASH);
    (param.inv_type, param.kappa) = (QUDA_CG_INVERTER, 0.5);
    let b = &spinor()[..3 * VOLUME];
    assert_close(&mat_on(&solve_for(b, &mut param), param), b, 1e-10);
}

#[test]
fn tmlqcd_would_demand_nvcc_if_cmake_named_a_cuda_target() {
    let folder = tempfile::tempdir().unwrap();
    let config = include_str!("../packaging/QUDAConfig.cmake.in").replace("@MPI@", "OFF");
    std::fs::write(folder.path().join("QUDAConfig.cmake"), config).unwrap();
    let project = "cmake_minimum_required(VERSION 3.16)
        project(client NONE)
        find_package(QUDA REQUIRED PATHS ${CMAKE_SOURCE_DIR} NO_DEFAULT_PATH)
        if(QUDA_TARGET_CUDA OR QUDA_TARGET_HIP)
          message(FATAL_ERROR \"a toolkit is demanded\")
        endif()";
    std::fs::write(folder.path().join("CMakeLists.txt"), project).unwrap();
    match Command::new("cmake").arg(".").current_dir(&folder).output() {
        Ok(done) => assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr)),
        Err(error) => eprintln!("skipped, because cmake did not start: {error}"),
    }
}

/// Names a preconditioner's settings and a heavy-quark tolerance, but asks for neither.
fn tmlqcd_invert_param(dslash_type: QudaDslashType) -> QudaInvertParam {
    QudaInvertParam {
        kappa: 0.135,
        mu: -0.04,
        inv_type: QUDA_CG_INVERTER,
        solve_type: QUDA_NORMOP_PC_SOLVE,
        Ls: 1,
        mass: newQudaInvertParam().mass,
        gamma_basis: QUDA_CHIRAL_GAMMA_BASIS,
        residual_type: QUDA_L2_ABSOLUTE_RESIDUAL,
        tol: 1e-9,
        tol_hq: 0.1,
        inv_type_precondition: QUDA_INVALID_INVERTER,
        schwarz_type: QUDA_ADDITIVE_SCHWARZ,
        precondition_cycle: 1,
        tol_precondition: 0.1,
        maxiter_precondition: 10,
        omega: 1.0,
        cuda_prec_sloppy: QUDA_SINGLE_PRECISION,
        chrono_precision: QUDA_SINGLE_PRECISION,
        clover_location: QUDA_CUDA_FIELD_LOCATION,
        clover_csw: 0.0,
        ..invert_param(dslash_type)
    }
}

#[test]
fn tmlqcd_puts_a_phase_on_every_link_and_checks_the_full_residual() {
    let _session = Session::start();
    let mut phased = unitary_links(1);
    for link in &mut phased[3 * VOLUME * 9..] {
        *link *= Complex64::cis(std::f64::consts::FRAC_PI_4);
    }
    load_directions(&phased, gauge_param());
    let twisted_clover = with_clover(tmlqcd_invert_param(QUDA_TWISTED_CLOVER_DSLASH), 0.12);
    compute_clover(twisted_clover);
    let twisted_mass = QudaInvertParam {
        dslash_type: QUDA_TWISTED_MASS_DSLASH,
        matpc_type: QUDA_MATPC_EVEN_EVEN_ASYMMETRIC,
        clover_coeff: 0.0,
        ..twisted_clover
    };
    let b = spinor();
    for mut param in [twisted_clover, twisted_mass] {
        // StrictResidualCheck allows 1.5 times the squared tolerance.
        let limit = 1.5f64.sqrt() * param.tol / norm(&b);
        assert_close(&mat_on(&solve_for(&b, &mut param), param), &b, limit);
    }
}

#[test]
fn tmlqcd_means_its_absolute_tolerance_for_the_system_itself_even_with_cg() {
    let _session = Session::with_links();
    let mut param = tmlqcd_invert_param(QUDA_TWISTED_MASS_DSLASH);
    (param.kappa, param.matpc_type) = (0.1, QUDA_MATPC_EVEN_EVEN_ASYMMETRIC);
    // With nothing on the odd sites, the Schur system has the same source and the same residual.
    let mut b = spinor();
    b[6 * VOLUME..].fill(Complex64::ZERO);
    let residual = distance(&mat_on(&solve_for(&b, &mut param), param), &b);
    assert!(residual * norm(&b) <= param.tol);
    assert!((param.true_res[0] / residual - 1.0).abs() < 1e-3, "{:e} is not {residual:e}", param.true_res[0]);
}

#[test]
fn allocated_memory_holds_a_field_and_outlives_the_session() {
    let _session = Session::with_links();
    let (b, mut param) = (spinor(), wilson());
    let x = deviceMallocQuda(size_of_val(&b[..]));
    unsafe { invertQuda(x, raw(&b), &mut param) };
    endQuda();

    initQuda(0);
    load(&links(1), gauge_param());
    let product = written(&b, |out| unsafe { MatQuda(out, x, &mut param) });
    assert_close(&product, &b, 1e-10);
    endQuda();
    deviceFreeQuda(x);
    fails("freed before", || deviceFreeQuda(x));
}

#[test]
fn allocation_at_its_limits() {
    let _session = Session::unstarted();
    fails("initQuda", || deviceMallocQuda(8));
    initQuda(0);
    assert!(deviceMallocQuda(0).is_null());
    deviceFreeQuda(null_mut());
    for bytes in [1 << 60, usize::MAX] {
        fails("memory", || assert!(deviceMallocQuda(bytes).is_null()));
    }
}
