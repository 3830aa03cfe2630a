/* The calls of quda.h for Fortran, with arguments by reference.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stdbool.h>
#include <quda.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Not implemented: fails by name.
 */
extern void init_quda_device_(int *device);

/**
 * Not implemented: fails by name.
 */
extern void init_quda_memory_(void);

/**
 * Not implemented: fails by name.
 */
extern void init_quda_(int *device);

/**
 * Not implemented: fails by name.
 */
extern void end_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void comm_set_gridsize_(int *grid);

/**
 * Not implemented: fails by name.
 */
extern void new_quda_gauge_param_(QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void new_quda_invert_param_(QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void load_gauge_quda_(void *h_gauge, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void free_gauge_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void free_sloppy_gauge_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void load_clover_quda_(void *h_clover, void *h_clovinv, QudaInvertParam *inv_param);

/**
 * Not implemented: fails by name.
 */
extern void free_clover_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void dslash_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param, QudaParity *parity);

/**
 * Not implemented: fails by name.
 */
extern void clover_quda_(void *h_out,
                         void *h_in,
                         QudaInvertParam *inv_param,
                         QudaParity *parity,
                         int *inverse);

/**
 * Not implemented: fails by name.
 */
extern void mat_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * Not implemented: fails by name.
 */
extern void mat_dag_mat_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * Not implemented: fails by name.
 */
extern void invert_quda_(void *h_x, void *h_b, QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void invert_multishift_quda_(void *hp_x, void *hp_b, QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void update_gauge_field_quda_(void *gauge,
                                     void *momentum,
                                     double *dt,
                                     bool *conj_mom,
                                     bool *exact,
                                     QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void compute_staggered_force_quda_(void *mom,
                                          double *dt,
                                          double *delta,
                                          void *gauge,
                                          void *x,
                                          QudaGaugeParam *gauge_param,
                                          QudaInvertParam *invert_param);

/**
 * Not implemented: fails by name.
 */
extern void compute_gauge_force_quda_(void *mom,
                                      void *gauge,
                                      int *num_loop_types,
                                      double *coeff,
                                      double *dt,
                                      QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void apply_staggered_phase_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void remove_staggered_phase_quda_(void);

/**
 * Not implemented: fails by name.
 */
extern void kinetic_quda_(double *kin, void *momentum, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void plaq_quda_(double *plaq);

/**
 * Not implemented: fails by name.
 */
extern void flush_chrono_quda_(int *index);

/**
 * Not implemented: fails by name.
 */
extern void register_pinned_quda_(void *ptr, size_t *bytes);

/**
 * Not implemented: fails by name.
 */
extern void unregister_pinned_quda_(void *ptr);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
