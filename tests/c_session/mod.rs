//! A started library whose errors come back as messages, and small fields to call it with.

// Each test program uses a part of this.
#![allow(dead_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use num_complex::Complex64;
use parking_lot::{Mutex, MutexGuard};
use quda::ffi::abi::*;
use quda::ffi::guard::setErrorHandlerQuda;
use quda::ffi::quda::*;

static TURN: Mutex<()> = Mutex::new(());
static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub const EXTENTS: [c_int; 4] = [4, 4, 4, 4];

/// One test's use of the library, which has a single state. No error may go unexpected.
pub struct Session(MutexGuard<'static, ()>);

unsafe extern "C" fn note(message: *const c_char, _: *mut c_void) {
    ERRORS.lock().push(unsafe { CStr::from_ptr(message) }.to_string_lossy().into());
}

impl Session {
    pub fn unstarted() -> Self {
        let turn = TURN.lock();
        unsafe { setErrorHandlerQuda(Some(note), null_mut()) };
        Self(turn)
    }

    pub fn start() -> Self {
        let session = Self::unstarted();
        initQuda(0);
        session
    }

    /// Started, with the links of `links(1)`.
    pub fn with_links() -> Self {
        let session = Self::start();
        load(&links(1), gauge_param());
        session
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        endQuda();
        let errors = std::mem::take(&mut *ERRORS.lock());
        assert!(errors.is_empty() || std::thread::panicking(), "{errors:?}");
    }
}

/// The first error of `calls`.
#[track_caller]
pub fn error_of<T>(calls: impl FnOnce() -> T) -> Option<String> {
    assert_eq!(*ERRORS.lock(), [""; 0]);
    calls();
    std::mem::take(&mut *ERRORS.lock()).into_iter().next()
}

#[track_caller]
pub fn fails<T>(cause: &str, calls: impl FnOnce() -> T) {
    let message = error_of(calls).unwrap_or_else(|| panic!("no error, expected {cause:?}"));
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// Changes members of a parameter struct.
pub fn with<P>(mut param: P, change: impl FnOnce(&mut P)) -> P {
    change(&mut param);
    param
}

pub fn gauge_param() -> QudaGaugeParam {
    QudaGaugeParam {
        X: EXTENTS,
        anisotropy: 1.0,
        r#type: QUDA_WILSON_LINKS,
        gauge_order: QUDA_MILC_GAUGE_ORDER,
        t_boundary: QUDA_PERIODIC_T,
        cpu_prec: QUDA_DOUBLE_PRECISION,
        cuda_prec: QUDA_DOUBLE_PRECISION,
        reconstruct: QUDA_RECONSTRUCT_NO,
        ..newQudaGaugeParam()
    }
}

pub fn invert_param(dslash_type: QudaDslashType) -> QudaInvertParam {
    QudaInvertParam {
        dslash_type,
        kappa: 0.1,
        mass: 0.4,
        mu: 0.2,
        epsilon: 0.1,
        m5: -1.5,
        Ls: 2,
        laplace3D: -1,
        twist_flavor: QUDA_TWIST_SINGLET,
        dagger: QUDA_DAG_NO,
        solution_type: QUDA_MAT_SOLUTION,
        solve_type: QUDA_NORMOP_PC_SOLVE,
        matpc_type: QUDA_MATPC_EVEN_EVEN,
        mass_normalization: QUDA_KAPPA_NORMALIZATION,
        inv_type: QUDA_CG_INVERTER,
        tol: 1e-11,
        maxiter: 1000,
        gcrNkrylov: 4,
        cpu_prec: QUDA_DOUBLE_PRECISION,
        cuda_prec: QUDA_DOUBLE_PRECISION,
        dirac_order: QUDA_DIRAC_ORDER,
        gamma_basis: QUDA_DEGRAND_ROSSI_GAMMA_BASIS,
        clover_csw: 1.2,
        clover_order: QUDA_PACKED_CLOVER_ORDER,
        clover_cpu_prec: QUDA_DOUBLE_PRECISION,
        clover_cuda_prec: QUDA_DOUBLE_PRECISION,
        ..newQudaInvertParam()
    }
}

pub fn wilson() -> QudaInvertParam {
    invert_param(QUDA_WILSON_DSLASH)
}

pub fn clover() -> QudaInvertParam {
    invert_param(QUDA_CLOVER_WILSON_DSLASH)
}

pub const VOLUME: usize = 256;

/// Numbers without a pattern, with parts in [-1, 1).
pub fn noise(seed: u64, count: usize) -> Vec<Complex64> {
    let real = |i: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&i.to_le_bytes(), seed) as i64 as f64 / 2f64.powi(63);
    (0..count).map(|i| Complex64::new(real(2 * i), real(2 * i + 1))).collect()
}

/// Links near the unit matrix, in MILC order. They are not unitary, which no call here needs.
pub fn links(seed: u64) -> Vec<Complex64> {
    let unit = |i: usize| f64::from(matches!(i % 9, 0 | 4 | 8));
    noise(seed, VOLUME * 36).iter().enumerate().map(|(i, z)| 0.15 * z + 0.9 * unit(i)).collect()
}

/// The links of [`links`], made SU(3) by Gram-Schmidt.
pub fn unitary_links(seed: u64) -> Vec<Complex64> {
    let mut links = links(seed);
    bytemuck::cast_slice_mut(&mut links).iter_mut().for_each(quda::gauge_file::project_to_su3);
    links
}

/// Long enough for every action of [`invert_param`].
pub fn source() -> Vec<Complex64> {
    noise(99, VOLUME * 24)
}

pub fn raw<T>(field: &[T]) -> *mut c_void {
    field.as_ptr().cast_mut().cast()
}

/// A field of the length of `like`, as `call` writes it over zeros.
pub fn written(like: &[Complex64], call: impl FnOnce(*mut c_void)) -> Vec<Complex64> {
    let mut out = vec![Complex64::ZERO; like.len()];
    call(out.as_mut_ptr().cast());
    out
}

pub fn load(links: &[Complex64], mut param: QudaGaugeParam) {
    unsafe { loadGaugeQuda(raw(links), &mut param) }
}

pub fn save(mut param: QudaGaugeParam) -> Vec<Complex64> {
    written(&links(0), |out| unsafe { saveGaugeQuda(out, &mut param) })
}

pub fn compute_clover(mut param: QudaInvertParam) {
    unsafe { loadCloverQuda(null_mut(), null_mut(), &mut param) }
}

/// Computes the clover term, and returns it in packed order.
pub fn fetch_clover(mut param: QudaInvertParam) -> Vec<Complex64> {
    (param.compute_clover, param.return_clover) = (1, 1);
    written(&links(0), |out| unsafe { loadCloverQuda(out, null_mut(), &mut param) })
}

pub fn supply_clover(term: &[Complex64], mut param: QudaInvertParam) {
    unsafe { loadCloverQuda(raw(term), null_mut(), &mut param) }
}

pub fn mat_on(input: &[Complex64], mut param: QudaInvertParam) -> Vec<Complex64> {
    written(input, |out| unsafe { MatQuda(out, raw(input), &mut param) })
}

pub fn mat(param: QudaInvertParam) -> Vec<Complex64> {
    mat_on(&source(), param)
}

pub fn hop(mut param: QudaInvertParam, parity: QudaParity) -> Vec<Complex64> {
    let input = source();
    written(&input, |out| unsafe { dslashQuda(out, raw(&input), &mut param, parity) })
}

pub fn solve_for(b: &[Complex64], param: &mut QudaInvertParam) -> Vec<Complex64> {
    written(b, |x| unsafe { invertQuda(x, raw(b), param) })
}

pub fn solve(mut param: QudaInvertParam) -> Vec<Complex64> {
    solve_for(&source(), &mut param)
}

pub fn scaled(field: &[Complex64], factor: f64) -> Vec<Complex64> {
    field.iter().map(|z| z * factor).collect()
}

/// |got - want| / |want|, over the length of the shorter.
pub fn distance(got: &[Complex64], want: &[Complex64]) -> f64 {
    let pairs = || got.iter().zip(want);
    let gap: f64 = pairs().map(|(a, b)| (a - b).norm_sqr()).sum();
    (gap / pairs().map(|(_, b)| b.norm_sqr()).sum::<f64>()).sqrt()
}

#[track_caller]
pub fn assert_close(got: &[Complex64], want: &[Complex64], limit: f64) {
    assert_eq!(*ERRORS.lock(), [""; 0]);
    let gap = distance(got, want);
    assert!(gap <= limit, "off by {gap:e}");
}
