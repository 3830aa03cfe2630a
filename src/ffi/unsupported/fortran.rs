//! The calls of `quda_fortran.h` that are not implemented.

use super::*;

not_implemented! {
    fn update_gauge_field_quda_(gauge: *mut c_void, momentum: *mut c_void, dt: *mut f64,
        conj_mom: *mut bool, exact: *mut bool, param: *mut QudaGaugeParam);
    fn compute_staggered_force_quda_(mom: *mut c_void, dt: *mut f64, delta: *mut f64,
        gauge: *mut c_void, x: *mut c_void, gauge_param: *mut QudaGaugeParam,
        invert_param: *mut QudaInvertParam);
    fn compute_gauge_force_quda_(mom: *mut c_void, gauge: *mut c_void, num_loop_types: *mut c_int,
        coeff: *mut f64, dt: *mut f64, param: *mut QudaGaugeParam);
    fn kinetic_quda_(kin: *mut f64, momentum: *mut c_void, param: *mut QudaGaugeParam);
}
