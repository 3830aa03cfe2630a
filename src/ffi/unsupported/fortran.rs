//! The calls of `quda_fortran.h` that are not implemented.

use super::*;

not_implemented! {
    fn init_quda_device_(device: *mut c_int);
    fn init_quda_memory_();
    fn init_quda_(device: *mut c_int);
    fn end_quda_();
    fn comm_set_gridsize_(grid: *mut c_int);
    fn new_quda_gauge_param_(param: *mut QudaGaugeParam);
    fn new_quda_invert_param_(param: *mut QudaInvertParam);
    fn load_gauge_quda_(h_gauge: *mut c_void, param: *mut QudaGaugeParam);
    fn free_gauge_quda_();
    fn free_sloppy_gauge_quda_();
    fn load_clover_quda_(h_clover: *mut c_void, h_clovinv: *mut c_void,
        inv_param: *mut QudaInvertParam);
    fn free_clover_quda_();
    fn dslash_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam,
        parity: *mut QudaParity);
    fn clover_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam,
        parity: *mut QudaParity, inverse: *mut c_int);
    fn mat_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam);
    fn mat_dag_mat_quda_(h_out: *mut c_void, h_in: *mut c_void, inv_param: *mut QudaInvertParam);
    fn invert_quda_(h_x: *mut c_void, h_b: *mut c_void, param: *mut QudaInvertParam);
    fn invert_multishift_quda_(hp_x: *mut c_void, hp_b: *mut c_void, param: *mut QudaInvertParam);
    fn update_gauge_field_quda_(gauge: *mut c_void, momentum: *mut c_void, dt: *mut f64,
        conj_mom: *mut bool, exact: *mut bool, param: *mut QudaGaugeParam);
    fn compute_staggered_force_quda_(mom: *mut c_void, dt: *mut f64, delta: *mut f64,
        gauge: *mut c_void, x: *mut c_void, gauge_param: *mut QudaGaugeParam,
        invert_param: *mut QudaInvertParam);
    fn compute_gauge_force_quda_(mom: *mut c_void, gauge: *mut c_void, num_loop_types: *mut c_int,
        coeff: *mut f64, dt: *mut f64, param: *mut QudaGaugeParam);
    fn apply_staggered_phase_quda_();
    fn remove_staggered_phase_quda_();
    fn kinetic_quda_(kin: *mut f64, momentum: *mut c_void, param: *mut QudaGaugeParam);
    fn plaq_quda_(plaq: *mut f64);
    fn flush_chrono_quda_(index: *mut c_int);
    fn register_pinned_quda_(ptr: *mut c_void, bytes: *mut usize);
    fn unregister_pinned_quda_(ptr: *mut c_void);
}
