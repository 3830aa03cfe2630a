//! No call of `quda.h` acts on what an earlier one left behind.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use c_session::*;
use num_complex::Complex64;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quda::ffi::abi::*;
use quda::ffi::quda::*;

/// What `call` gives in a library that has seen nothing but these links and this clover term.
fn afresh(
    links: &[Complex64],
    gauge: QudaGaugeParam,
    param: QudaInvertParam,
    call: fn(QudaInvertParam) -> Vec<Complex64>,
) -> Vec<Complex64> {
    endQuda();
    initQuda(0);
    load(links, gauge);
    compute_clover(param);
    call(param)
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Links(u64),
    FreeAndLinks(u64),
    TimeExtent(i32),
    Kappa(f64),
    Csw(f64),
    Mu(f64),
    Solve,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        (2..9u64).prop_map(Step::Links),
        (2..9u64).prop_map(Step::FreeAndLinks),
        (1..3).prop_map(|half| Step::TimeExtent(2 * half)),
        (0.05..0.11).prop_map(Step::Kappa),
        (0.5..1.5).prop_map(Step::Csw),
        (-0.5..0.5).prop_map(Step::Mu),
        Just(Step::Solve),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_solve_depends_on_the_latest_inputs_alone(steps in prop::collection::vec(step(), 1..6)) {
        let _session = Session::with_links();
        let (mut seed, mut gauge) = (1, gauge_param());
        let mut param = with(invert_param(QUDA_TWISTED_CLOVER_DSLASH), |p| p.cuda_prec_sloppy = QUDA_HALF_PRECISION);
        compute_clover(param);
        solve(param);
        for step in steps {
            match step {
                Step::Links(new) => seed = new,
                Step::FreeAndLinks(new) => {
                    freeGaugeQuda();
                    seed = new;
                }
                Step::TimeExtent(extent) => gauge.X[3] = extent,
                Step::Kappa(kappa) => param.kappa = kappa,
                Step::Csw(csw) => param.clover_csw = csw,
                Step::Mu(mu) => param.mu = mu,
                Step::Solve => drop(solve(param)),
            }
            if matches!(step, Step::Links(_) | Step::FreeAndLinks(_) | Step::TimeExtent(_)) {
                load(&links(seed), gauge);
            }
        }
        let got = solve(param);
        assert_close(&got, &afresh(&links(seed), gauge, param, solve), 1e-9);
    }
}

#[test]
fn loading_a_clover_term_does_not_fix_the_coefficient() {
    let _session = Session::with_links();
    let mut param = clover();
    unsafe { loadCloverQuda(std::ptr::null_mut(), std::ptr::null_mut(), &mut param) };
    param.kappa = 0.07;
    let got = mat(param);
    assert_close(&got, &afresh(&links(1), gauge_param(), with(clover(), |p| p.kappa = 0.07), mat), 0.0);
}

#[test]
fn a_clover_coeff_that_hides_a_new_kappa_is_warned_of_once() {
    let _session = Session::with_links();
    let (sender, lines) = std::sync::mpsc::channel();
    quda::log::set_sink(Some(Box::new(move |line| drop(sender.send(line.to_owned())))));
    let param = with(clover(), |p| p.clover_coeff = p.kappa * p.clover_csw);
    compute_clover(param);
    for kappa in [param.kappa, 0.05, 0.05] {
        mat(with(param, |p| p.kappa = kappa));
    }
    let lines: Vec<_> = lines.try_iter().collect();
    assert!(matches!(&lines[..], [line] if line.contains("clover_csw = 0.06")), "{lines:?}");
}

#[test]
fn a_supplied_term_belongs_to_the_links_that_it_was_loaded_with() {
    let _session = Session::with_links();
    let term = fetch_clover(clover());
    let want = mat(clover());
    load(&links(2), gauge_param());
    supply_clover(&term, clover());
    load(&links(1), gauge_param());
    fails("links that have been replaced", || mat(clover()));
    supply_clover(&term, clover());
    load(&links(1), gauge_param());
    assert_close(&mat(clover()), &want, 1e-14);
    let phase = Complex64::cis(0.3);
    let twisted: Vec<_> = links(1).iter().map(|z| z * phase).collect();
    load(&twisted, gauge_param());
    assert_eq!(error_of(|| mat(clover())), None);

    fails("which is now 0.084: call loadCloverQuda again", || mat(with(clover(), |p| p.clover_coeff = 0.084)));
    load(&links(2), gauge_param());
    fails("links that have been replaced", || mat(clover()));
    load(&with(links(1), |links| links[VOLUME * 20].re += 1e-8), gauge_param());
    fails("links that have been replaced", || mat(clover()));
    // A change of gauge leaves the plaquette as it is, but not the term.
    let signs = |i: usize| {
        if (i % 9 < 3) != i.is_multiple_of(3) { -1.0 } else { 1.0 }
    };
    let transformed: Vec<_> = links(1).iter().enumerate().map(|(i, z)| z * signs(i)).collect();
    load(&transformed, gauge_param());
    fails("links that have been replaced", || mat(clover()));
    load(&links(1), with(gauge_param(), |p| p.X[3] = 2));
    fails("links that have been replaced", || mat(clover()));
}

#[test]
fn a_supplied_term_survives_a_reload_of_its_links_in_any_precision() {
    let _session = Session::with_links();
    let term = fetch_clover(clover());
    let half = with(clover(), |p| p.cuda_prec = QUDA_HALF_PRECISION);
    // The spatial links of an anisotropic field are smaller.
    for anisotropy in [1.0, 2.0] {
        let of = |seed| -> Vec<_> {
            let shrunk = |(i, z): (usize, Complex64)| if i / 9 % 4 < 3 { z / anisotropy } else { z };
            unitary_links(seed).into_iter().enumerate().map(shrunk).collect()
        };
        let gauge = with(gauge_param(), |p| (p.anisotropy, p.reconstruct) = (anisotropy, QUDA_RECONSTRUCT_8));
        load(&of(1), gauge);
        supply_clover(&term, clover());
        let want = mat(clover());
        for cuda_prec in [QUDA_DOUBLE_PRECISION, QUDA_SINGLE_PRECISION, QUDA_HALF_PRECISION] {
            load(&of(1), with(gauge, |p| p.cuda_prec = cuda_prec));
            assert_close(&mat(half), &want, 1e-3);
        }
        load(&of(2), gauge);
        fails("links that have been replaced", || mat(half));
    }
}

#[test]
fn a_computed_term_serves_the_anisotropic_links_that_follow_it() {
    let _session = Session::with_links();
    let anisotropic = with(gauge_param(), |p| p.anisotropy = 2.0);
    let term = fetch_clover(clover());
    load(&scaled(&links(1), 0.5), anisotropic);
    let got = mat(clover());
    load(&links(2), anisotropic);
    fails("links that have been replaced", || mat(clover()));
    load(&scaled(&links(1), 0.5), anisotropic);
    supply_clover(&term, clover());
    assert_close(&got, &mat(clover()), 1e-14);
}

#[test]
fn a_failed_load_leaves_the_old_fields() {
    let _session = Session::with_links();
    compute_clover(clover());
    let before = mat(clover());
    let bad = vec![Complex64::new(f64::NAN, 0.0); VOLUME * 36];
    fails("loadGaugeQuda", || load(&bad, gauge_param()));
    fails("loadCloverQuda", || supply_clover(&bad, clover()));
    assert_close(&mat(clover()), &before, 0.0);
}

#[test]
fn the_end_forgets_every_field() {
    let _session = Session::with_links();
    compute_clover(clover());
    endQuda();
    endQuda();
    initQudaDevice(0);
    unsafe { initCommsGridQuda(4, [1; 4].as_ptr(), None, std::ptr::null_mut()) };
    initQudaMemory();
    fails("no gauge field is loaded", || mat(wilson()));
    load(&links(1), gauge_param());
    fails("no clover term is loaded", || mat(clover()));
}

#[test]
fn the_output_may_be_the_input() {
    let _session = Session::with_links();
    let mut field = source();
    let data = field.as_mut_ptr().cast();
    unsafe { MatQuda(data, data, &mut wilson()) };
    assert_close(&field, &mat(wilson())[..VOLUME * 12], 0.0);
    let data = field.as_mut_ptr().cast();
    unsafe { invertQuda(data, data, &mut wilson()) };
    assert_close(&field, &source(), 1e-9);
}

#[test]
fn other_threads_may_call_at_once() {
    let _session = Session::with_links();
    let at = |kappa| solve(with(wilson(), |p| p.kappa = kappa));
    let kappas = [0.05, 0.07, 0.09, 0.11];
    let threads = kappas.map(|kappa| std::thread::spawn(move || at(kappa)));
    for (thread, kappa) in threads.into_iter().zip(kappas) {
        assert_close(&thread.join().unwrap(), &at(kappa), 0.0);
    }
}
