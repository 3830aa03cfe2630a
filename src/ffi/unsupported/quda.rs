//! The calls of `quda.h` that are not implemented.

use super::*;

not_implemented! {
    fn lanczosQuda(k0: c_int, m: c_int, hp_Apsi: *mut c_void, hp_r: *mut c_void, hp_V: *mut c_void,
        hp_alpha: *mut c_void, hp_beta: *mut c_void, eig_param: *mut QudaEigParam);
    fn eigensolveQuda(h_evecs: *mut *mut c_void, h_evals: *mut Complex64, param: *mut QudaEigParam);
    fn newMultigridQuda(param: *mut QudaMultigridParam) -> *mut c_void;
    fn destroyMultigridQuda(mg_instance: *mut c_void);
    fn updateMultigridQuda(mg_instance: *mut c_void, param: *mut QudaMultigridParam);
    fn dumpMultigridQuda(mg_instance: *mut c_void, param: *mut QudaMultigridParam);
    fn covDevQuda(h_out: *mut c_void, h_in: *mut c_void, dir: c_int, param: *mut QudaInvertParam);
    fn shiftQuda(h_out: *mut c_void, h_in: *mut c_void, dir: c_int, sym: c_int,
        param: *mut QudaInvertParam);
    fn spinTasteQuda(h_out: *mut c_void, h_in: *mut c_void, spin: c_int, taste: c_int,
        param: *mut QudaInvertParam);
    fn set_dim(dims: *mut c_int);
    fn pack_ghost(cpuLink: *mut *mut c_void, cpuGhost: *mut *mut c_void, nFace: c_int,
        precision: QudaPrecision);
    fn computeTwoLinkQuda(twolink: *mut c_void, inlink: *mut c_void, param: *mut QudaGaugeParam);
    fn momResidentQuda(mom: *mut c_void, param: *mut QudaGaugeParam);
    fn computeGaugeForceQuda(mom: *mut c_void, sitelink: *mut c_void,
        input_path_buf: *mut *mut *mut c_int, path_length: *mut c_int, loop_coeff: *mut f64,
        num_paths: c_int, max_length: c_int, dt: f64, qudaGaugeParam: *mut QudaGaugeParam) -> c_int;
    fn computeGaugePathQuda(out: *mut c_void, sitelink: *mut c_void,
        input_path_buf: *mut *mut *mut c_int, path_length: *mut c_int, loop_coeff: *mut f64,
        num_paths: c_int, max_length: c_int, dt: f64, qudaGaugeParam: *mut QudaGaugeParam) -> c_int;
    fn computeGaugeLoopTraceQuda(traces: *mut Complex64, input_path_buf: *mut *mut c_int,
        path_length: *mut c_int, loop_coeff: *mut f64, num_paths: c_int, max_length: c_int,
        factor: f64);
    fn updateGaugeFieldQuda(gauge: *mut c_void, momentum: *mut c_void, dt: f64, conj_mom: c_int,
        exact: c_int, param: *mut QudaGaugeParam);
    fn projectSU3Quda(gauge_h: *mut c_void, tol: f64, param: *mut QudaGaugeParam);
    fn momActionQuda(momentum: *mut c_void, param: *mut QudaGaugeParam) -> f64;
    fn createGaugeFieldQuda(gauge: *mut c_void, geometry: c_int,
        param: *mut QudaGaugeParam) -> *mut c_void;
    fn saveGaugeFieldQuda(outGauge: *mut c_void, inGauge: *mut c_void, param: *mut QudaGaugeParam);
    fn destroyGaugeFieldQuda(gauge: *mut c_void);
    fn computeCloverForceQuda(mom: *mut c_void, dt: f64, x: *mut *mut c_void, p: *mut *mut c_void,
        coeff: *mut f64, kappa2: f64, ck: f64, nvector: c_int, multiplicity: f64,
        gauge: *mut c_void, gauge_param: *mut QudaGaugeParam, inv_param: *mut QudaInvertParam);
    fn computeTMCloverForceQuda(h_mom: *mut c_void, h_x: *mut *mut c_void, h_x0: *mut *mut c_void,
        coeff: *mut f64, nvector: c_int, gauge_param: *mut QudaGaugeParam,
        inv_param: *mut QudaInvertParam, detratio: c_int);
    fn computeStaggeredForceQuda(mom: *mut c_void, dt: f64, delta: f64, gauge: *mut c_void,
        x: *mut *mut c_void, gauge_param: *mut QudaGaugeParam, invert_param: *mut QudaInvertParam);
    fn computeHISQForceQuda(momentum: *mut c_void, dt: f64, level2_coeff: *const f64,
        fat7_coeff: *const f64, w_link: *const c_void, v_link: *const c_void, u_link: *const c_void,
        quark: *mut *mut c_void, num: c_int, num_naik: c_int, coeff: *mut *mut f64,
        param: *mut QudaGaugeParam);
    fn gaussGaugeQuda(seed: c_ulonglong, sigma: f64);
    fn gaussMomQuda(seed: c_ulonglong, sigma: f64);
    fn polyakovLoopQuda(ploop: *mut f64, dir: c_int);
    fn copyExtendedResidentGaugeQuda(resident_gauge: *mut c_void);
    fn performFermionSmearQuda(h_out: *mut c_void, h_in: *mut c_void, param: *mut QudaInvertParam,
        n_steps: c_int, coeff: f64, smear_type: QudaFermionSmearType);
    fn performWuppertalnStep(h_out: *mut c_void, h_in: *mut c_void, param: *mut QudaInvertParam,
        n_steps: c_uint, alpha: f64);
    fn performGaussianSmearNStep(h_out: *mut c_void, h_in: *mut c_void, param: *mut QudaInvertParam,
        n_steps: c_int, omega: f64);
    fn performGaugeSmearQuda(smear_param: *mut QudaGaugeSmearParam,
        obs_param: *mut QudaGaugeObservableParam);
    fn performWFlowQuda(smear_param: *mut QudaGaugeSmearParam,
        obs_param: *mut QudaGaugeObservableParam);
    fn performGFlowQuda(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam,
        smear_param: *mut QudaGaugeSmearParam, obs_param: *mut QudaGaugeObservableParam);
    fn contractFTQuda(x: *mut *mut c_void, y: *mut *mut c_void, result: *mut *mut c_void,
        cType: QudaContractType, cs_param_ptr: *mut c_void, src_colors: c_int, X: *const c_int,
        source_position: *const c_int, n_mom: c_int, mom_modes: *const c_int,
        fft_type: *const QudaFFTSymmType);
    fn computeGaugeFixingOVRQuda(gauge: *mut c_void, gauge_dir: c_uint, Nsteps: c_uint,
        verbose_interval: c_uint, relax_boost: f64, tolerance: f64, reunit_interval: c_uint,
        stopWtheta: c_uint, param: *mut QudaGaugeParam) -> c_int;
    fn computeGaugeFixingFFTQuda(gauge: *mut c_void, gauge_dir: c_uint, Nsteps: c_uint,
        verbose_interval: c_uint, alpha: f64, autotune: c_uint, tolerance: f64, stopWtheta: c_uint,
        param: *mut QudaGaugeParam) -> c_int;
    fn blasGEMMQuda(arrayA: *mut c_void, arrayB: *mut c_void, arrayC: *mut c_void,
        native: QudaBoolean, param: *mut QudaBLASParam);
    fn blasLUInvQuda(Ainv: *mut c_void, A: *mut c_void, use_native: QudaBoolean,
        param: *mut QudaBLASParam);
    fn newDeflationQuda(param: *mut QudaEigParam) -> *mut c_void;
    fn destroyDeflationQuda(df_instance: *mut c_void);
    fn performTwoLinkGaussianSmearNStep(h_in: *mut c_void, smear_param: *mut QudaQuarkSmearParam);
    fn laphSinkProject(host_sinks: *mut Complex64, host_quark: *mut *mut c_void, n_quark: c_int,
        tile_quark: c_int, host_evec: *mut *mut c_void, nevec: c_int, tile_evec: c_int,
        inv_param: *mut QudaInvertParam, X: *const c_int);
}
