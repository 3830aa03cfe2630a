//! Mistakes in calls of `quda.h` give errors that name the cause.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::process::Command;
use std::ptr::{null, null_mut};

use c_session::*;
use num_complex::Complex64;
use quda::ffi::abi::*;
use quda::ffi::quda::*;

type Case<P> = (&'static str, fn(&mut P));

#[test]
fn calls_in_the_wrong_order() {
    let _session = Session::unstarted();
    fails("loadGaugeQuda: the library is not initialised", || load(&links(1), gauge_param()));
    fails("invertQuda: the library is not initialised", || solve(wilson()));
    initQuda(0);
    fails("MatQuda: no gauge field is loaded", || mat(wilson()));
    fails("no gauge field is loaded", || compute_clover(clover()));
    fails("no gauge field is loaded", || unsafe { plaqQuda([0.0; 3].as_mut_ptr()) });
    load(&links(1), gauge_param());
    fails("no clover term is loaded", || mat(clover()));
    fails("no fat links are loaded", || mat(invert_param(QUDA_ASQTAD_DSLASH)));
    load(&links(2), with(gauge_param(), |p| p.r#type = QUDA_ASQTAD_FAT_LINKS));
    fails("no long links are loaded", || mat(invert_param(QUDA_ASQTAD_DSLASH)));
    freeUniqueGaugeQuda(QUDA_WILSON_LINKS);
    fails("no gauge field is loaded", || save(gauge_param()));
    fails("device = 1, but device 0 is in use", || initQuda(1));
    fails("set the grid before initQuda", || unsafe { initCommsGridQuda(4, [1, 1, 1, 2].as_ptr(), None, null_mut()) });
    endQuda();
    fails("freeGaugeQuda: the library is not initialised", || freeGaugeQuda());
}

#[test]
fn null_and_misaligned_pointers() {
    let _session = Session::with_links();
    let (mut field, mut param) = (source(), wilson());
    let data = field.as_mut_ptr().cast();
    unsafe {
        fails("loadGaugeQuda: param is a null pointer", || loadGaugeQuda(data, null_mut()));
        fails("h_gauge is a null pointer", || loadGaugeQuda(null_mut(), &mut gauge_param()));
        let mut qdp = with(gauge_param(), |p| p.gauge_order = QUDA_QDP_GAUGE_ORDER);
        fails("h_gauge[2] is a null pointer", || loadGaugeQuda(raw(&[data, data, null_mut(), data]), &mut qdp));
        fails("h_out is a null pointer", || MatQuda(null_mut(), data, &mut param));
        fails("h_b is a null pointer", || invertQuda(data, null_mut(), &mut param));
        fails("is not aligned to 8 bytes", || MatQuda(data, data.byte_add(4), &mut param));
        fails("plaq is a null pointer", || plaqQuda(null_mut()));
        fails("X is a null pointer", || contractQuda(data, data, data, QUDA_CONTRACT_TYPE_OPEN, &mut param, null()));
        param.num_src = 2;
        fails("h_x is a null pointer", || invertMultiSrcQuda(null_mut(), [data; 2].as_mut_ptr(), &mut param));
        fails("h_b[1] is a null pointer", || {
            invertMultiSrcQuda([data; 2].as_mut_ptr(), [data, null_mut()].as_mut_ptr(), &mut param)
        });
    }
    fails("h_clovinv is a null pointer", || compute_clover(with(clover(), |p| p.return_clover_inverse = 1)));
}

#[test]
fn arrays_of_a_batch_that_would_overwrite_each_other() {
    let _session = Session::with_links();
    let mut fields = [source(), source(), source()];
    let [a, b, c] = fields.each_mut().map(|field| field.as_mut_ptr().cast());
    let mut param = with(wilson(), |p| p.num_src = 2);
    unsafe {
        fails("h_x[0] and h_x[1] are the same array", || {
            invertMultiSrcQuda([a, a].as_mut_ptr(), [b, c].as_mut_ptr(), &mut param)
        });
        fails("h_x[0] and h_b[1] are the same array", || {
            invertMultiSrcQuda([a, b].as_mut_ptr(), [c, a].as_mut_ptr(), &mut param)
        });
    }
}

#[test]
fn bad_gauge_parameters() {
    let _session = Session::with_links();
    let cases: &[Case<QudaGaugeParam>] = &[
        ("X = [4, 3, 4, 4]", |p| p.X[1] = 3),
        ("X = [4, 4, 0, 4]", |p| p.X[2] = 0),
        ("X = [-4, 4, 4, 4]", |p| p.X[0] = -4),
        ("X = [1073741824,", |p| p.X = [1 << 30; 4]),
        ("X is not set", |p| p.X = newQudaGaugeParam().X),
        ("cuda_prec = 7 is not a QudaPrecision", |p| p.cuda_prec = QudaPrecision(7)),
        ("cpu_prec = QUDA_HALF_PRECISION is not supported", |p| p.cpu_prec = QUDA_HALF_PRECISION),
        ("gauge_order is not set", |p| p.gauge_order = QUDA_INVALID_GAUGE_ORDER),
        ("t_boundary = 0 is not a QudaTboundary", |p| p.t_boundary = QudaTboundary(0)),
        ("anisotropy = NaN", |p| p.anisotropy = f64::NAN),
        ("struct_size = 200", |p| p.struct_size = 200),
    ];
    for (cause, change) in cases {
        fails(cause, || load(&links(2), with(gauge_param(), change)));
    }
    fails("the loaded links have the extents [4, 4, 4, 4]", || save(with(gauge_param(), |p| p.X[3] = 2)));
    fails("nDim = 3 must be 4", || unsafe { initCommsGridQuda(3, [1; 4].as_ptr(), None, null_mut()) });
}

#[test]
fn bad_operator_parameters() {
    let _session = Session::with_links();
    let cases: &[Case<QudaInvertParam>] = &[
        ("dslash_type = 40 is not a QudaDslashType", |p| p.dslash_type = QudaDslashType(40)),
        ("kappa is not set", |p| p.kappa = newQudaInvertParam().kappa),
        ("kappa = inf is not finite", |p| p.kappa = f64::INFINITY),
        ("dagger = 2 is not a QudaDagType", |p| p.dagger = QudaDagType(2)),
        ("gamma_basis is not set", |p| p.gamma_basis = QUDA_INVALID_GAMMA_BASIS),
        ("Ls = 3 must be even", |p| (p.dslash_type, p.Ls) = (QUDA_DOMAIN_WALL_DSLASH, 3)),
        ("Ls = 0 must be at least 2", |p| (p.dslash_type, p.Ls) = (QUDA_DOMAIN_WALL_DSLASH, 0)),
        ("twist_flavor = QUDA_TWIST_NO", |p| {
            (p.dslash_type, p.twist_flavor) = (QUDA_TWISTED_MASS_DSLASH, QUDA_TWIST_NO)
        }),
        ("twist_flavor = QUDA_TWIST_NONDEG_DOUBLET is not supported", |p| {
            (p.dslash_type, p.twist_flavor) = (QUDA_TWISTED_CLOVER_DSLASH, QUDA_TWIST_NONDEG_DOUBLET)
        }),
        ("laplace3D = 5", |p| (p.dslash_type, p.laplace3D) = (QUDA_LAPLACE_DSLASH, 5)),
        ("tm_rho = 0.1 is not supported", |p| (p.dslash_type, p.tm_rho) = (QUDA_TWISTED_CLOVER_DSLASH, 0.1)),
        ("distance_pc_alpha0 = 0.4 is not supported", |p| (p.distance_pc_alpha0, p.distance_pc_t0) = (0.4, 0)),
    ];
    for (cause, change) in cases {
        fails(cause, || mat(with(wilson(), change)));
    }
    fails("parity = 2 is not a QudaParity", || hop(wilson(), QudaParity(2)));
    let mut doublet = invert_param(QUDA_TWISTED_MASS_DSLASH);
    (doublet.twist_flavor, doublet.kappa, doublet.mu, doublet.epsilon) = (QUDA_TWIST_NONDEG_DOUBLET, 0.125, 0.0, 4.0);
    fails("singular", || hop(doublet, QUDA_EVEN_PARITY));
    let (x, mut result) = (source(), noise(0, VOLUME * 16));
    fails("has one spin", || unsafe {
        let param = &mut invert_param(QUDA_STAGGERED_DSLASH);
        contractQuda(raw(&x), raw(&x), result.as_mut_ptr().cast(), QUDA_CONTRACT_TYPE_DR, param, EXTENTS.as_ptr())
    });
    load(&links(1), with(gauge_param(), |p| p.cuda_prec = QUDA_SINGLE_PRECISION));
    fails("cuda_prec = QUDA_DOUBLE_PRECISION, but", || mat(wilson()));
}

#[test]
fn bad_solver_parameters() {
    let _session = Session::with_links();
    let cases: &[Case<QudaInvertParam>] = &[
        ("tol is not set", |p| p.tol = newQudaInvertParam().tol),
        ("tol = NaN is not finite", |p| p.tol = f64::NAN),
        ("tol = -1e-8 is negative", |p| p.tol = -1e-8),
        ("maxiter = -1", |p| p.maxiter = -1),
        ("residual_type = 8", |p| p.residual_type = QudaResidualType(8)),
        ("gcrNkrylov = 0", |p| (p.inv_type, p.gcrNkrylov) = (QUDA_GCR_INVERTER, 0)),
        ("cuda_prec_sloppy = 3", |p| p.cuda_prec_sloppy = QudaPrecision(3)),
        ("inv_type_precondition = QUDA_MG_INVERTER is not supported", |p| p.inv_type_precondition = QUDA_MG_INVERTER),
        ("compute_action = 1 is not supported", |p| p.compute_action = 1),
        ("make_resident_solution = 1 is not supported", |p| p.make_resident_solution = 1),
        ("use_resident_solution = 1 is not supported", |p| p.use_resident_solution = 1),
        ("eig_param = 0x", |p| p.eig_param = std::ptr::dangling_mut()),
    ];
    for (cause, change) in cases {
        fails(cause, || solve(with(wilson(), change)));
    }
    let mut pointers = [null_mut(); 1];
    let list = pointers.as_mut_ptr();
    unsafe {
        fails("num_src = 129 must be at most 128", || {
            invertMultiSrcQuda(list, list, &mut with(wilson(), |p| p.num_src = 129))
        });
        fails("tol_offset[0] = 0", || {
            invertMultiShiftQuda(list, null_mut(), &mut with(wilson(), |p| p.num_offset = 1))
        });
        fails("tol_hq_offset[0] = 0", || {
            let mut param = with(wilson(), |p| (p.num_offset, p.residual_type) = (1, QUDA_HEAVY_QUARK_RESIDUAL));
            invertMultiShiftQuda(list, null_mut(), &mut param)
        });
        fails("num_offset = 0 must be at least 1", || invertMultiShiftQuda(list, null_mut(), &mut wilson()));
    }
}

#[test]
fn bad_clover_terms() {
    let _session = Session::with_links();
    fails("QUDA_WILSON_DSLASH has no clover term", || compute_clover(wilson()));
    fails("neither clover_coeff nor", || compute_clover(with(clover(), |p| p.clover_csw = 0.0)));
    compute_clover(clover());
    let shifted = with(clover(), |p| p.clover_rho = 0.1);
    fails("clover_rho = 0.1 is not supported", || solve(shifted));
    fails("clover_rho = 0.1 is not supported", || mat(with(shifted, |p| p.solution_type = QUDA_MATPC_SOLUTION)));
    let twisted = with(shifted, |p| {
        (p.dslash_type, p.matpc_type) = (QUDA_TWISTED_CLOVER_DSLASH, QUDA_MATPC_EVEN_EVEN_ASYMMETRIC)
    });
    fails("clover_rho = 0.1 is not supported", || hop(twisted, QUDA_EVEN_PARITY));
    fails("clover_rho = 0.1 is not supported", || mat(with(twisted, |p| p.solution_type = QUDA_MATPC_SOLUTION)));
    fails("singular", || {
        supply_clover(&vec![Complex64::ZERO; VOLUME * 36], clover());
        hop(clover(), QUDA_EVEN_PARITY)
    });
    load(&links(1), with(gauge_param(), |p| p.anisotropy = 2.0));
    fails("anisotropy = 2 is not supported", || compute_clover(clover()));
}

#[test]
fn numbers_that_are_not_finite() {
    let _session = Session::with_links();
    for bad in [f64::NAN, f64::INFINITY] {
        let spoil = |field| with(field, |field: &mut Vec<Complex64>| field[1000].im = bad);
        fails("NaN", || load(&spoil(links(1)), gauge_param()));
        let term = spoil(fetch_clover(clover()));
        fails("NaN", || supply_clover(&term, clover()));
        fails("NaN", || solve_for(&spoil(source()), &mut wilson()));
    }
}

#[test]
fn a_lattice_too_short_for_long_links() {
    let _session = Session::start();
    fails("three", || {
        for kind in [QUDA_ASQTAD_FAT_LINKS, QUDA_ASQTAD_LONG_LINKS] {
            load(&links(1), with(gauge_param(), |p| (p.r#type, p.X[0]) = (kind, 2)));
        }
        mat(invert_param(QUDA_ASQTAD_DSLASH))
    });
}

/// Runs `calls` in a process of its own, without an error handler. `test` is the calling test.
fn in_own_process(test: &str, calls: fn()) -> (Option<i32>, String) {
    if std::env::var_os("QUDA_TEST_CHILD").is_some() {
        calls();
        std::process::exit(0);
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    let done = command.args(["--exact", test, "--nocapture"]).env("QUDA_TEST_CHILD", "1").output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn without_a_handler_an_error_ends_the_process() {
    let (status, said) = in_own_process("without_a_handler_an_error_ends_the_process", || {
        initQuda(0);
        load(&links(1), with(gauge_param(), |p| p.reconstruct = QudaReconstructType(11)));
    });
    assert_eq!(status, Some(1));
    assert!(said.contains("loadGaugeQuda: reconstruct = 11 is not"), "{said}");
}

#[test]
fn a_full_standard_error_spoils_neither_a_call_nor_the_exit() {
    let (status, _) = in_own_process("a_full_standard_error_spoils_neither_a_call_nor_the_exit", || {
        assert_eq!(unsafe { libc::dup2(libc::open(c"/dev/full".as_ptr(), libc::O_WRONLY), 2) }, 2);
        let session = Session::with_links();
        solve(with(wilson(), |p| p.maxiter = 1));
        drop(session);
        unsafe { quda::ffi::guard::setErrorHandlerQuda(None, null_mut()) };
        freeGaugeQuda();
    });
    assert_eq!(status, Some(1));
}

#[test]
fn exit_without_end_is_clean() {
    let (status, said) = in_own_process("exit_without_end_is_clean", || {
        initQuda(0);
        load(&links(1), gauge_param());
        solve(wilson());
    });
    assert_eq!(status, Some(0), "{said}");
}
