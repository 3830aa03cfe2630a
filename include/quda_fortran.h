/* The calls of quda.h for Fortran, with arguments by reference.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stdbool.h>
#include <quda.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * initQuda.
 */
void init_quda_(int *device);

/**
 * initQudaDevice.
 */
void init_quda_device_(int *device);

/**
 * initQudaMemory.
 */
void init_quda_memory_(void);

/**
 * endQuda.
 */
void end_quda_(void);

/**
 * initCommsGridQuda for four dimensions, with ranks that run fastest in x.
 */
void comm_set_gridsize_(int *grid);

/**
 * newQudaGaugeParam.
 */
void new_quda_gauge_param_(QudaGaugeParam *param);

/**
 * newQudaInvertParam.
 */
void new_quda_invert_param_(QudaInvertParam *param);

/**
 * loadGaugeQuda.
 */
void load_gauge_quda_(void *h_gauge, QudaGaugeParam *param);

/**
 * freeGaugeQuda.
 */
void free_gauge_quda_(void);

/**
 * A hint that may go unused: copies of the links in lower precisions are freed with the links.
 */
void free_sloppy_gauge_quda_(void);

/**
 * loadCloverQuda.
 */
void load_clover_quda_(void *h_clover, void *h_clovinv, QudaInvertParam *inv_param);

/**
 * freeCloverQuda.
 */
void free_clover_quda_(void);

/**
 * dslashQuda.
 */
void dslash_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param, QudaParity *parity);

/**
 * cloverQuda.
 */
void clover_quda_(void *h_out,
                  void *h_in,
                  QudaInvertParam *inv_param,
                  QudaParity *parity,
                  int *inverse);

/**
 * MatQuda.
 */
void mat_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * MatDagMatQuda.
 */
void mat_dag_mat_quda_(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * invertQuda.
 */
void invert_quda_(void *h_x, void *h_b, QudaInvertParam *param);

/**
 * invertMultiShiftQuda, with the solutions one after another in one array.
 */
void invert_multishift_quda_(void *hp_x, void *hp_b, QudaInvertParam *param);

/**
 * Multiplies the staggered phases into the loaded links.
 */
void apply_staggered_phase_quda_(void);

/**
 * Takes the staggered phases out of the loaded links.
 */
void remove_staggered_phase_quda_(void);

/**
 * plaqQuda.
 */
void plaq_quda_(double *plaq);

/**
 * flushChronoQuda.
 */
void flush_chrono_quda_(int *index);

/**
 * Page-locks the caller's memory, which speeds up transfers.
 */
void register_pinned_quda_(void *ptr, size_t *bytes);

/**
 * Undoes register_pinned_quda_.
 */
void unregister_pinned_quda_(void *ptr);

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
extern void kinetic_quda_(double *kin, void *momentum, QudaGaugeParam *param);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
