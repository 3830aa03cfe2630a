//! The calls of `quda_milc_interface.h` that are not implemented.

use super::*;

not_implemented! {
    fn qudaHisqParamsInit(hisq_params: QudaHisqParams_t);
    fn qudaShift(external_precision: c_int, quda_precision: c_int, links: *const c_void,
        source: *mut c_void, solution: *mut c_void, dir: c_int, sym: c_int,
        reloadGaugeField: c_int);
    fn qudaSpinTaste(external_precision: c_int, quda_precision: c_int, links: *const c_void,
        src: *mut c_void, dst: *mut c_void, spin: c_int, taste: c_int, reloadGaugeField: c_int);
    fn qudaDDInvert(external_precision: c_int, quda_precision: c_int, mass: f64,
        inv_args: QudaInvertArgs_t, target_residual: f64, target_fermilab_residual: f64,
        domain_overlap: *const c_int, fatlink: *const c_void, longlink: *const c_void,
        source: *mut c_void, solution: *mut c_void, final_residual: *mut f64,
        final_fermilab_residual: *mut f64, num_iters: *mut c_int);
    fn qudaMultigridCreate(external_precision: c_int, quda_precision: c_int, mass: f64,
        inv_args: QudaInvertArgs_t, milc_fatlink: *const c_void, milc_longlink: *const c_void,
        mg_param_file: *const c_char) -> *mut c_void;
    fn qudaInvertMG(external_precision: c_int, quda_precision: c_int, mass: f64,
        inv_args: QudaInvertArgs_t, target_residual: f64, target_fermilab_residual: f64,
        milc_fatlink: *const c_void, milc_longlink: *const c_void, mg_pack_ptr: *mut c_void,
        mg_rebuild_type: c_int, source: *mut c_void, solution: *mut c_void,
        final_residual: *mut f64, final_fermilab_residual: *mut f64, num_iters: *mut c_int);
    fn qudaMultigridDestroy(mg_pack_ptr: *mut c_void);
    fn qudaEigCGInvert(external_precision: c_int, quda_precision: c_int, mass: f64,
        inv_args: QudaInvertArgs_t, target_residual: f64, target_fermilab_residual: f64,
        fatlink: *const c_void, longlink: *const c_void, source: *mut c_void, solution: *mut c_void,
        eig_args: QudaEigArgs_t, rhs_idx: c_int, last_rhs_flag: c_int, final_residual: *mut f64,
        final_fermilab_residual: *mut f64, num_iters: *mut c_int);
    fn qudaEigCGCloverInvert(external_precision: c_int, quda_precision: c_int, kappa: f64,
        clover_coeff: f64, inv_args: QudaInvertArgs_t, target_residual: f64,
        target_fermilab_residual: f64, milc_link: *const c_void, milc_clover: *mut c_void,
        milc_clover_inv: *mut c_void, source: *mut c_void, solution: *mut c_void,
        eig_args: QudaEigArgs_t, rhs_idx: c_int, last_rhs_flag: c_int, final_residual: *mut f64,
        final_fermilab_residual: *mut f64, num_iters: *mut c_int);
    fn qudaLoadGaugeField(external_precision: c_int, quda_precision: c_int,
        inv_args: QudaInvertArgs_t, milc_link: *const c_void);
    fn qudaFreeGaugeField();
    fn qudaFreeTwoLink();
    fn qudaLoadCloverField(external_precision: c_int, quda_precision: c_int,
        inv_args: QudaInvertArgs_t, milc_clover: *mut c_void, milc_clover_inv: *mut c_void,
        solution_type: QudaSolutionType, solve_type: QudaSolveType, clover_coeff: f64,
        compute_trlog: c_int, trlog: *mut f64);
    fn qudaFreeCloverField();
    fn qudaCloverMultishiftInvert(external_precision: c_int, quda_precision: c_int,
        num_offsets: c_int, offset: *mut f64, kappa: f64, clover_coeff: f64,
        inv_args: QudaInvertArgs_t, target_residual: *const f64, source: *mut c_void,
        solutionArray: *mut *mut c_void, final_residual: *mut f64, num_iters: *mut c_int);
    fn qudaHisqForce(precision: c_int, num_terms: c_int, num_naik_terms: c_int, dt: f64,
        coeff: *mut *mut f64, quark_field: *mut *mut c_void, level2_coeff: *const f64,
        fat7_coeff: *const f64, w_link: *const c_void, v_link: *const c_void, u_link: *const c_void,
        milc_momentum: *mut c_void);
    fn qudaGaugeForce(precision: c_int, num_loop_types: c_int, milc_loop_coeff: *mut f64, eb3: f64,
        arg: *mut QudaMILCSiteArg_t);
    fn qudaGaugeForcePhased(precision: c_int, num_loop_types: c_int, milc_loop_coeff: *mut f64,
        eb3: f64, arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaGaugeLoopTracePhased(precision: c_int, traces: *mut f64, input_path_buf: *mut *mut c_int,
        path_length: *mut c_int, loop_coeff: *mut f64, num_paths: c_int, max_length: c_int,
        factor: f64, arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaPolyakovLoopPhased(precision: c_int, ploop: *mut f64, dir: c_int,
        arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaGaugeMeasurementsPhased(precision: c_int, plaq: *mut f64, ploop: *mut f64, dir: c_int,
        traces: *mut f64, input_path_buf: *mut *mut c_int, path_length: *mut c_int,
        loop_coeff: *mut f64, num_paths: c_int, max_length: c_int, factor: f64,
        arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaUpdateU(precision: c_int, eps: f64, arg: *mut QudaMILCSiteArg_t);
    fn qudaUpdateUPhased(precision: c_int, eps: f64, arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaUpdateUPhasedPipeline(precision: c_int, eps: f64, arg: *mut QudaMILCSiteArg_t,
        phase_in: c_int, want_gaugepipe: c_int);
    fn qudaMomLoad(precision: c_int, arg: *mut QudaMILCSiteArg_t);
    fn qudaMomSave(precision: c_int, arg: *mut QudaMILCSiteArg_t);
    fn qudaRephase(prec: c_int, gauge: *mut c_void, flag: c_int, i_mu: f64);
    fn qudaUnitarizeSU3(prec: c_int, tol: f64, arg: *mut QudaMILCSiteArg_t);
    fn qudaUnitarizeSU3Phased(prec: c_int, tol: f64, arg: *mut QudaMILCSiteArg_t, phase_in: c_int);
    fn qudaCloverForce(mom: *mut c_void, dt: f64, x: *mut *mut c_void, p: *mut *mut c_void,
        coeff: *mut f64, kappa: f64, ck: f64, nvec: c_int, multiplicity: f64, gauge: *mut c_void,
        precision: c_int, inv_args: QudaInvertArgs_t);
    fn qudaCloverTrace(out: *mut c_void, dummy: *mut c_void, mu: c_int, nu: c_int);
    fn qudaCloverDerivative(out: *mut c_void, gauge: *mut c_void, oprod: *mut c_void, mu: c_int,
        nu: c_int, coeff: f64, precision: c_int, parity: c_int, conjugate: c_int);
    fn qudaCreateExtendedGaugeField(gauge: *mut c_void, geometry: c_int,
        precision: c_int) -> *mut c_void;
    fn qudaResidentExtendedGaugeField(gauge: *mut c_void, geometry: c_int,
        precision: c_int) -> *mut c_void;
    fn qudaCreateGaugeField(gauge: *mut c_void, geometry: c_int, precision: c_int) -> *mut c_void;
    fn qudaSaveGaugeField(gauge: *mut c_void, inGauge: *mut c_void);
    fn qudaDestroyGaugeField(gauge: *mut c_void);
    fn qudaGaugeFixingOVR(precision: c_int, gauge_dir: c_uint, Nsteps: c_int,
        verbose_interval: c_int, relax_boost: f64, tolerance: f64, reunit_interval: c_uint,
        stopWtheta: c_uint, arg: *mut QudaMILCSiteArg_t);
    fn qudaGaugeFixingFFT(precision: c_int, gauge_dir: c_uint, Nsteps: c_int,
        verbose_interval: c_int, alpha: f64, autotune: c_uint, tolerance: f64, stopWtheta: c_uint,
        milc_sitelink: *mut c_void);
    fn qudaContractFT(external_precision: c_int, cont_args: *mut QudaContractArgs_t,
        quark1: *mut c_void, quark2: *mut c_void, corr: *mut f64);
    fn qudaTwoLinkGaussianSmear(external_precision: c_int, quda_precision: c_int,
        h_gauge: *mut c_void, source: *mut c_void, qsmear_args: QudaTwoLinkQuarkSmearArgs_t);
    fn qudaAsqtadForce(precision: c_int, act_path_coeff: *const f64,
        one_link_src: *const *const c_void, naik_src: *const *const c_void, link: *const c_void,
        milc_momentum: *mut c_void);
    fn qudaComputeOprod(precision: c_int, num_terms: c_int, num_naik_terms: c_int,
        coeff: *mut *mut f64, scale: f64, quark_field: *mut *mut c_void, oprod: *mut *mut c_void);
}
