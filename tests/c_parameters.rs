//! Members that the calls of `quda.h` act on themselves do what `docs/parameters.md` says.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::ptr::null_mut;

use c_session::*;
use num_complex::Complex64;
use quda::ffi::abi::*;
use quda::ffi::quda::*;

const SPINOR: usize = VOLUME * 12;

fn staggered(normalization: QudaMassNormalization) -> QudaInvertParam {
    with(invert_param(QUDA_STAGGERED_DSLASH), |p| {
        (p.mass_normalization, p.solve_type) = (normalization, QUDA_DIRECT_PC_SOLVE)
    })
}

#[test]
fn staggered_normalisations() {
    let _session = Session::with_links();
    let (by_kappa, by_mass) = (staggered(QUDA_KAPPA_NORMALIZATION), staggered(QUDA_MASS_NORMALIZATION));
    let (two_m, two_kappa) = (2.0 * by_mass.mass, 2.0 * by_mass.kappa);
    assert_close(&mat_on(&solve(by_mass), by_kappa), &source()[..VOLUME * 3], 1e-9);
    assert_close(&solve(by_kappa), &scaled(&solve(by_mass), two_m), 1e-9);
    assert_close(&hop(by_mass, QUDA_ODD_PARITY), &scaled(&hop(by_kappa, QUDA_ODD_PARITY), two_m), 1e-14);
    assert_close(&mat(by_kappa), &scaled(&mat(by_mass), two_kappa), 1e-14);
    assert_close(&mat(by_kappa), &mat(with(by_mass, |p| p.kappa = newQudaInvertParam().kappa)), 0.0);
}

#[test]
fn cps_order_swaps_the_parity_and_scales_the_hop() {
    let _session = Session::start();
    load(&links(1), with(gauge_param(), |p| p.anisotropy = 2.0));
    let cps = with(wilson(), |p| p.dirac_order = QUDA_CPS_WILSON_DIRAC_ORDER);
    assert_close(&hop(cps, QUDA_EVEN_PARITY), &scaled(&hop(wilson(), QUDA_ODD_PARITY), 2.0), 1e-14);
    let swapped = |field: &[Complex64]| [&field[SPINOR / 2..SPINOR], &field[..SPINOR / 2]].concat();
    let want = mat_on(&swapped(&source()), with(wilson(), |p| p.kappa *= 2.0));
    assert_close(&mat(cps), &swapped(&want), 1e-14);
}

fn clover_term(mut param: QudaInvertParam, input: &[Complex64], inverse: bool) -> Vec<Complex64> {
    written(&input[..SPINOR / 2], |out| unsafe {
        cloverQuda(out, raw(input), &mut param, QUDA_ODD_PARITY, inverse.into())
    })
}

#[test]
fn rho_shifts_the_term_but_not_its_inverse() {
    let _session = Session::with_links();
    let (b, shifted) = (source(), with(clover(), |p| p.clover_rho = 0.3));
    compute_clover(shifted);
    let plain = clover_term(clover(), &b, false);
    let want: Vec<_> = plain.iter().zip(&b).map(|(a_b, b)| a_b + 0.3 * b).collect();
    assert_close(&clover_term(shifted, &b, false), &want, 1e-14);
    assert_close(&clover_term(shifted, &plain, true), &b, 1e-13);
}

#[test]
fn rho_adds_to_m_and_to_the_asymmetric_schur_complement() {
    let _session = Session::with_links();
    compute_clover(clover());
    let full = with(clover(), |p| p.solve_type = QUDA_NORMOP_SOLVE);
    let schur =
        with(clover(), |p| (p.solution_type, p.matpc_type) = (QUDA_MATPC_SOLUTION, QUDA_MATPC_ODD_ODD_ASYMMETRIC));
    let twisted = with(full, |p| p.dslash_type = QUDA_TWISTED_CLOVER_DSLASH);
    for (param, length) in [(full, SPINOR), (twisted, SPINOR), (schur, SPINOR / 2)] {
        let x = solve(with(param, |p| p.clover_rho = 0.3));
        let m_x = mat_on(&x, param);
        let got: Vec<_> = m_x.iter().zip(&x).map(|(m_x, x)| m_x + 0.3 * x).collect();
        assert_close(&got, &source()[..length], 1e-9);
    }
}

#[test]
fn hints_leave_the_solution_as_it_is() {
    let _session = Session::with_links();
    let want = solve(wilson());
    let hints: [fn(&mut QudaInvertParam); 6] = [
        |p| p.cuda_prec_sloppy = QUDA_QUARTER_PRECISION,
        |p| p.cuda_prec_sloppy = QUDA_SINGLE_PRECISION,
        |p| p.cuda_prec_sloppy = QUDA_HALF_PRECISION,
        |p| p.inv_type_precondition = QUDA_MR_INVERTER,
        |p| p.chrono_use_resident = 1,
        |p| p.input_location = QUDA_CUDA_FIELD_LOCATION,
    ];
    load(&links(1), with(gauge_param(), |p| p.reconstruct = QUDA_RECONSTRUCT_8));
    for hint in hints {
        assert_close(&solve(with(wilson(), hint)), &want, 1e-9);
    }
}

#[test]
fn shifts_come_in_any_order_and_one_may_overwrite_the_source() {
    let _session = Session::with_links();
    let mut param = with(wilson(), |p| {
        (p.solution_type, p.mass_normalization) = (QUDA_MATPCDAG_MATPC_SOLUTION, QUDA_MASS_NORMALIZATION);
        (p.num_offset, p.cuda_prec_sloppy) = (3, QUDA_SINGLE_PRECISION);
        // The last shift takes the first one's tolerance.
        p.tol_offset[..2].fill(1e-10);
        p.offset[..3].copy_from_slice(&[50.0, 1.0, 7.0]);
    });
    let mut x = [source(), source(), source()];
    let mut pointers = x.each_mut().map(|field| field.as_mut_ptr().cast());
    unsafe { invertMultiShiftQuda(pointers.as_mut_ptr(), pointers[0], &mut param) };
    for (i, x) in x.iter().enumerate() {
        let normal = written(x, |out| unsafe { MatDagMatQuda(out, raw(x), &mut param) });
        let got: Vec<_> = normal.iter().zip(x).map(|(n_x, x)| n_x + param.offset[i] * x).collect();
        let residual = distance(&got, &source()[..SPINOR / 2]);
        assert!(residual <= 1e-10, "{residual:e}");
        assert!((param.true_res_offset[i] - residual).abs() < 1e-14);
    }
}

#[test]
fn a_returned_term_and_its_inverse_can_each_be_supplied() {
    let _session = Session::with_links();
    let mut param = with(clover(), |p| (p.return_clover_inverse, p.clover_cuda_prec) = (1, QUDA_HALF_PRECISION));
    let inverse = written(&links(0), |out| unsafe { loadCloverQuda(null_mut(), out, &mut param) });
    let term = fetch_clover(with(param, |p| p.return_clover_inverse = 0));
    unsafe { createCloverQuda(&mut clover()) };
    let want = solve(clover());
    supply_clover(&term, clover());
    assert_close(&solve(clover()), &want, 1e-10);
    unsafe { loadCloverQuda(null_mut(), raw(&inverse), &mut with(clover(), |p| p.clover_csw = 0.0)) };
    assert_close(&solve(clover()), &want, 1e-10);
}

#[test]
fn staggered_phases_reach_the_caller_or_the_resident_links() {
    let _session = Session::start();
    let mut param = with(gauge_param(), |p| {
        (p.staggered_phase_type, p.t_boundary) = (QUDA_STAGGERED_PHASE_MILC, QUDA_ANTI_PERIODIC_T);
        (p.reconstruct, p.make_resident_gauge) = (QUDA_RECONSTRUCT_12, 1);
    });
    let mut phased = links(1);
    unsafe { staggeredPhaseQuda(phased.as_mut_ptr().cast(), &mut param) };
    let sign = |i: usize| {
        let (mu, parity, half) = (i / 9 % 4, i / 36 / 128, i / 36 % 128);
        let (y, z, t) = (half / 2 % 4, half / 8 % 4, half / 32);
        let x = y + z + t + parity;
        (-1f64).powi([t, t + x, t + x + y, usize::from(t == 3)][mu] as i32)
    };
    let want: Vec<_> = links(1).iter().enumerate().map(|(i, z)| z * sign(i)).collect();
    assert_close(&phased, &want, 0.0);
    assert_close(&save(param), &want, 0.0);

    let mut observables = with(newQudaGaugeObservableParam(), |p| {
        (p.compute_plaquette, p.remove_staggered_phase) = (QUDA_BOOLEAN_TRUE, QUDA_BOOLEAN_TRUE)
    });
    let mut plaquette = [0.0; 3];
    (param.use_resident_gauge, param.return_result_gauge) = (1, 0);
    unsafe {
        gaugeObservablesQuda(&mut observables);
        staggeredPhaseQuda(null_mut(), &mut param);
        plaqQuda(plaquette.as_mut_ptr());
    }
    assert_close(&save(param), &links(1), 0.0);
    assert_eq!(observables.plaquette, plaquette);
    fails("i_mu = 0.1 is not supported", || unsafe {
        staggeredPhaseQuda(raw(&want), &mut with(gauge_param(), |p| p.i_mu = 0.1))
    });
}

#[test]
fn observables_are_those_of_the_smeared_links_while_there_are_any() {
    let _session = Session::with_links();
    let wanted = with(newQudaGaugeObservableParam(), |p| p.compute_plaquette = QUDA_BOOLEAN_TRUE);
    let measure = || with(wanted, |p| unsafe { gaugeObservablesQuda(p) }).plaquette;
    let thin = measure();
    load(&scaled(&links(1), 2.0), with(gauge_param(), |p| p.r#type = QUDA_SMEARED_LINKS));
    assert_eq!(measure(), thin.map(|plaquette| 16.0 * plaquette));
    freeGaugeSmearedQuda();
    assert_eq!(measure(), thin);
}

#[test]
fn resident_links_load_as_another_type_and_precision() {
    let _session = Session::with_links();
    let mut param = with(gauge_param(), |p| {
        (p.r#type, p.cuda_prec, p.use_resident_gauge) = (QUDA_SMEARED_LINKS, QUDA_SINGLE_PRECISION, 1)
    });
    unsafe { loadGaugeQuda(null_mut(), &mut param) };
    let gap = distance(&save(param), &links(1));
    assert!((1e-9..1e-7).contains(&gap), "{gap:e}");
    freeGaugeSmearedQuda();
    fails("no smeared links are loaded", || save(param));
}

#[test]
fn each_stopping_rule_and_the_results() {
    let _session = Session::with_links();
    let b = scaled(&source()[..SPINOR], 1e3);
    let run = |change: fn(&mut QudaInvertParam)| {
        let mut param =
            with(wilson(), |p| (p.inv_type, p.solve_type, p.tol) = (QUDA_BICGSTAB_INVERTER, QUDA_DIRECT_SOLVE, 1e-4));
        change(&mut param);
        let residual = distance(&mat_on(&solve_for(&b, &mut param), param), &b);
        assert!((param.true_res[0] / residual - 1.0).abs() < 1e-3, "{:e} is not {residual:e}", param.true_res[0]);
        assert!(param.iter > 0 && param.secs > 0.0 && param.gflops > 0.0);
        param
    };
    let relative = run(|_| ());
    assert!((1e-7..1e-4).contains(&relative.true_res[0]));
    let norm = b.iter().map(Complex64::norm_sqr).sum::<f64>().sqrt();
    assert!(run(|p| p.residual_type = QUDA_L2_ABSOLUTE_RESIDUAL).true_res[0] * norm <= 1e-4);
    let normalised =
        run(|p| (p.residual_type, p.solver_normalization) = (QUDA_L2_ABSOLUTE_RESIDUAL, QUDA_SOURCE_NORMALIZATION));
    assert_eq!(normalised.iter, relative.iter);
    assert!(run(|p| (p.residual_type, p.tol_hq) = (QudaResidualType(5), 1e-8)).true_res_hq[0] <= 1e-8);
    assert_eq!(run(|p| p.maxiter = 2).iter, 2);
}

#[test]
fn a_guess_is_used_unless_a_forecast_is_asked_for() {
    let _session = Session::with_links();
    let (b, mut x) = (source(), solve(wilson()));
    let mut param = with(wilson(), |p| (p.use_init_guess, p.tol) = (QUDA_USE_INIT_GUESS_YES, 1e-9));
    unsafe { invertQuda(x.as_mut_ptr().cast(), raw(&b), &mut param) };
    assert_eq!(param.iter, 0);
    x.fill(Complex64::new(f64::NAN, 0.0));
    param.chrono_use_resident = 1;
    unsafe { invertQuda(x.as_mut_ptr().cast(), raw(&b), &mut param) };
    assert_close(&mat_on(&x, param), &b[..SPINOR], 1e-7);
}

#[test]
fn a_batch_of_hops_equals_single_ones() {
    let _session = Session::with_links();
    let (b, mut out) = ([source(), scaled(&source(), 2.0)], [source(), source()]);
    let mut param = with(wilson(), |p| p.num_src = 2);
    let mut outputs = out.each_mut().map(|field| field.as_mut_ptr().cast());
    unsafe {
        dslashMultiSrcQuda(
            outputs.as_mut_ptr(),
            b.each_ref().map(|field| raw(field)).as_mut_ptr(),
            &mut param,
            QUDA_ODD_PARITY,
        )
    };
    let want = &hop(param, QUDA_ODD_PARITY)[..SPINOR / 2];
    assert_close(&out[0], want, 1e-15);
    assert_close(&out[1], &scaled(want, 2.0), 1e-15);
}

#[test]
fn lines_go_to_the_chosen_stream_after_the_prefix() {
    let _session = Session::with_links();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = std::ffi::CString::new(file.path().to_str().unwrap()).unwrap();
    let said = || std::fs::read_to_string(file.path()).unwrap();
    unsafe {
        let stream = libc::fopen(path.as_ptr(), c"w".as_ptr());
        setVerbosityQuda(QUDA_SILENT, c"%s> ".as_ptr(), stream);
        solve(wilson());
        assert_eq!(said(), "");
        solve(with(wilson(), |p| p.maxiter = 1));
        assert_ne!(said(), "");
        printQudaGaugeParam(&mut gauge_param());
        setVerbosityQuda(QUDA_SILENT, std::ptr::null(), null_mut());
        libc::fclose(stream);
    }
    assert!(said().lines().all(|line| line.starts_with("%s> ")));
    assert!(said().contains("  type = QUDA_SU3_LINKS\n"));
}
