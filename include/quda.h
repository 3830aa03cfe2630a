/* QUDA's C interface. An error prints its cause and exits; see setErrorHandlerQuda.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stddef.h>
#include <stdio.h>
#include <enum_quda.h>
#include <quda_constants.h>
#include <quda_define.h>

/**
 * Describes the caller's links and how to keep them. Start from `newQudaGaugeParam`.
 */
typedef struct QudaGaugeParam_s {
  size_t struct_size;
  QudaFieldLocation location;
  int X[4];
  double anisotropy;
  double tadpole_coeff;
  double scale;
  QudaLinkType type;
  QudaGaugeFieldOrder gauge_order;
  QudaTboundary t_boundary;
  QudaPrecision cpu_prec;
  QudaPrecision cuda_prec;
  QudaReconstructType reconstruct;
  QudaPrecision cuda_prec_sloppy;
  QudaReconstructType reconstruct_sloppy;
  QudaPrecision cuda_prec_refinement_sloppy;
  QudaReconstructType reconstruct_refinement_sloppy;
  QudaPrecision cuda_prec_precondition;
  QudaReconstructType reconstruct_precondition;
  QudaPrecision cuda_prec_eigensolver;
  QudaReconstructType reconstruct_eigensolver;
  QudaGaugeFixed gauge_fix;
  int ga_pad;
  int site_ga_pad;
  int staple_pad;
  int llfat_ga_pad;
  int mom_ga_pad;
  QudaStaggeredPhase staggered_phase_type;
  int staggered_phase_applied;
  double i_mu;
  int overlap;
  int overwrite_gauge;
  int overwrite_mom;
  int use_resident_gauge;
  int use_resident_mom;
  int make_resident_gauge;
  int make_resident_mom;
  int return_result_gauge;
  int return_result_mom;
  size_t gauge_offset;
  size_t mom_offset;
  size_t site_size;
} QudaGaugeParam;

/**
 * Describes the operator, the caller's spinors and clover term, and the solver. Start from `newQudaInvertParam`.
 */
typedef struct QudaInvertParam_s {
  size_t struct_size;
  QudaFieldLocation input_location;
  QudaFieldLocation output_location;
  QudaDslashType dslash_type;
  QudaInverterType inv_type;
  double mass;
  double kappa;
  double m5;
  int Ls;
  double _Complex b_5[QUDA_MAX_DWF_LS];
  double _Complex c_5[QUDA_MAX_DWF_LS];
  double eofa_shift;
  int eofa_pm;
  double mq1;
  double mq2;
  double mq3;
  double mu;
  double tm_rho;
  double epsilon;
  double evmax;
  QudaTwistFlavorType twist_flavor;
  int laplace3D;
  int covdev_mu;
  double tol;
  double tol_restart;
  double tol_hq;
  int compute_true_res;
  double true_res[QUDA_MAX_MULTI_SRC];
  double true_res_hq[QUDA_MAX_MULTI_SRC];
  int maxiter;
  double reliable_delta;
  double reliable_delta_refinement;
  int use_alternative_reliable;
  int use_sloppy_partial_accumulator;
  int solution_accumulator_pipeline;
  int max_res_increase;
  int max_res_increase_total;
  int max_hq_res_increase;
  int max_hq_res_restart_total;
  int heavy_quark_check;
  int pipeline;
  int num_offset;
  int num_src;
  int num_src_per_sub_partition;
  int split_grid[QUDA_MAX_DIM];
  int overlap;
  double offset[QUDA_MAX_MULTI_SHIFT];
  double tol_offset[QUDA_MAX_MULTI_SHIFT];
  double tol_hq_offset[QUDA_MAX_MULTI_SHIFT];
  double true_res_offset[QUDA_MAX_MULTI_SHIFT];
  double iter_res_offset[QUDA_MAX_MULTI_SHIFT];
  double true_res_hq_offset[QUDA_MAX_MULTI_SHIFT];
  double residue[QUDA_MAX_MULTI_SHIFT];
  int compute_action;
  double action[2];
  QudaSolutionType solution_type;
  QudaSolveType solve_type;
  QudaMatPCType matpc_type;
  QudaDagType dagger;
  QudaMassNormalization mass_normalization;
  QudaSolverNormalization solver_normalization;
  QudaPreserveSource preserve_source;
  QudaPrecision cpu_prec;
  QudaPrecision cuda_prec;
  QudaPrecision cuda_prec_sloppy;
  QudaPrecision cuda_prec_refinement_sloppy;
  QudaPrecision cuda_prec_precondition;
  QudaPrecision cuda_prec_eigensolver;
  QudaDiracFieldOrder dirac_order;
  QudaGammaBasis gamma_basis;
  QudaFieldLocation clover_location;
  QudaPrecision clover_cpu_prec;
  QudaPrecision clover_cuda_prec;
  QudaPrecision clover_cuda_prec_sloppy;
  QudaPrecision clover_cuda_prec_refinement_sloppy;
  QudaPrecision clover_cuda_prec_precondition;
  QudaPrecision clover_cuda_prec_eigensolver;
  QudaCloverFieldOrder clover_order;
  QudaUseInitGuess use_init_guess;
  double clover_csw;
  double clover_coeff;
  double clover_rho;
  int compute_clover_trlog;
  double trlogA[2];
  int compute_clover;
  int compute_clover_inverse;
  int return_clover;
  int return_clover_inverse;
  QudaVerbosity verbosity;
  int iter;
  double gflops;
  double secs;
  double energy;
  double power;
  double temp;
  double clock;
  QudaTune tune;
  int Nsteps;
  int gcrNkrylov;
  QudaInverterType inv_type_precondition;
  void *preconditioner;
  void *deflation_op;
  void *eig_param;
  QudaBoolean deflate;
  QudaDslashType dslash_type_precondition;
  QudaVerbosity verbosity_precondition;
  double tol_precondition;
  int maxiter_precondition;
  double omega;
  QudaCABasis ca_basis;
  double ca_lambda_min;
  double ca_lambda_max;
  QudaCABasis ca_basis_precondition;
  double ca_lambda_min_precondition;
  double ca_lambda_max_precondition;
  int precondition_cycle;
  QudaSchwarzType schwarz_type;
  QudaAcceleratorType accelerator_type_precondition;
  double madwf_diagonal_suppressor;
  int madwf_ls;
  int madwf_null_miniter;
  double madwf_null_tol;
  int madwf_train_maxiter;
  QudaBoolean madwf_param_load;
  QudaBoolean madwf_param_save;
  char madwf_param_infile[256];
  char madwf_param_outfile[256];
  QudaResidualType residual_type;
  QudaPrecision cuda_prec_ritz;
  int n_ev;
  int max_search_dim;
  int rhs_idx;
  int deflation_grid;
  double eigenval_tol;
  int eigcg_max_restarts;
  int max_restart_num;
  double inc_tol;
  int make_resident_solution;
  int use_resident_solution;
  int chrono_make_resident;
  int chrono_replace_last;
  int chrono_use_resident;
  int chrono_max_dim;
  int chrono_index;
  QudaPrecision chrono_precision;
  QudaExtLibType extlib_type;
  QudaBoolean native_blas_lapack;
  QudaBoolean use_mobius_fused_kernel;
  double distance_pc_alpha0;
  int distance_pc_t0;
} QudaInvertParam;

/**
 * Settings of the eigensolvers.
 */
typedef struct QudaEigParam_s {
  size_t struct_size;
  QudaInvertParam *invert_param;
  QudaEigType eig_type;
  QudaBoolean use_poly_acc;
  int poly_deg;
  double a_min;
  double a_max;
  QudaBoolean preserve_deflation;
  void *preserve_deflation_space;
  QudaBoolean preserve_evals;
  QudaBoolean use_dagger;
  QudaBoolean use_norm_op;
  QudaBoolean use_pc;
  QudaBoolean use_eigen_qr;
  QudaBoolean compute_svd;
  QudaBoolean compute_gamma5;
  QudaBoolean require_convergence;
  QudaEigSpectrumType spectrum;
  int n_ev;
  int n_kr;
  int nLockedMax;
  int n_conv;
  int n_ev_deflate;
  double tol;
  double qr_tol;
  int check_interval;
  int max_restarts;
  int batched_rotate;
  int block_size;
  int compute_evals_batch_size;
  int max_ortho_attempts;
  int ortho_block_size;
  QudaBoolean arpack_check;
  char arpack_logfile[512];
  char QUDA_logfile[512];
  int nk;
  int np;
  QudaBoolean import_vectors;
  QudaPrecision cuda_prec_ritz;
  QudaMemoryType mem_type_ritz;
  QudaFieldLocation location;
  QudaBoolean run_verify;
  char vec_infile[256];
  char vec_outfile[256];
  QudaPrecision save_prec;
  QudaBoolean io_parity_inflate;
  QudaBoolean partfile;
  QudaExtLibType extlib_type;
} QudaEigParam;

/**
 * Settings of multigrid, by level.
 */
typedef struct QudaMultigridParam_s {
  size_t struct_size;
  QudaInvertParam *invert_param;
  QudaEigParam *eig_param[QUDA_MAX_MG_LEVEL];
  int n_level;
  int geo_block_size[QUDA_MAX_MG_LEVEL][QUDA_MAX_DIM];
  int spin_block_size[QUDA_MAX_MG_LEVEL];
  int n_vec[QUDA_MAX_MG_LEVEL];
  QudaPrecision precision_null[QUDA_MAX_MG_LEVEL];
  int n_block_ortho[QUDA_MAX_MG_LEVEL];
  QudaBoolean block_ortho_two_pass[QUDA_MAX_MG_LEVEL];
  QudaVerbosity verbosity[QUDA_MAX_MG_LEVEL];
  QudaBoolean setup_use_mma[QUDA_MAX_MG_LEVEL];
  QudaBoolean dslash_use_mma[QUDA_MAX_MG_LEVEL];
  QudaInverterType setup_inv_type[QUDA_MAX_MG_LEVEL];
  int n_vec_batch[QUDA_MAX_MG_LEVEL];
  int num_setup_iter[QUDA_MAX_MG_LEVEL];
  double setup_tol[QUDA_MAX_MG_LEVEL];
  int setup_maxiter[QUDA_MAX_MG_LEVEL];
  int setup_maxiter_refresh[QUDA_MAX_MG_LEVEL];
  QudaCABasis setup_ca_basis[QUDA_MAX_MG_LEVEL];
  int setup_ca_basis_size[QUDA_MAX_MG_LEVEL];
  double setup_ca_lambda_min[QUDA_MAX_MG_LEVEL];
  double setup_ca_lambda_max[QUDA_MAX_MG_LEVEL];
  QudaSetupType setup_type;
  QudaBoolean pre_orthonormalize;
  QudaBoolean post_orthonormalize;
  QudaInverterType coarse_solver[QUDA_MAX_MG_LEVEL];
  double coarse_solver_tol[QUDA_MAX_MG_LEVEL];
  int coarse_solver_maxiter[QUDA_MAX_MG_LEVEL];
  QudaCABasis coarse_solver_ca_basis[QUDA_MAX_MG_LEVEL];
  int coarse_solver_ca_basis_size[QUDA_MAX_MG_LEVEL];
  double coarse_solver_ca_lambda_min[QUDA_MAX_MG_LEVEL];
  double coarse_solver_ca_lambda_max[QUDA_MAX_MG_LEVEL];
  QudaInverterType smoother[QUDA_MAX_MG_LEVEL];
  double smoother_tol[QUDA_MAX_MG_LEVEL];
  int nu_pre[QUDA_MAX_MG_LEVEL];
  int nu_post[QUDA_MAX_MG_LEVEL];
  QudaCABasis smoother_solver_ca_basis[QUDA_MAX_MG_LEVEL];
  double smoother_solver_ca_lambda_min[QUDA_MAX_MG_LEVEL];
  double smoother_solver_ca_lambda_max[QUDA_MAX_MG_LEVEL];
  double omega[QUDA_MAX_MG_LEVEL];
  QudaPrecision smoother_halo_precision[QUDA_MAX_MG_LEVEL];
  QudaSchwarzType smoother_schwarz_type[QUDA_MAX_MG_LEVEL];
  int smoother_schwarz_cycle[QUDA_MAX_MG_LEVEL];
  QudaSolutionType coarse_grid_solution_type[QUDA_MAX_MG_LEVEL];
  QudaSolveType smoother_solve_type[QUDA_MAX_MG_LEVEL];
  QudaMultigridCycleType cycle_type[QUDA_MAX_MG_LEVEL];
  QudaBoolean global_reduction[QUDA_MAX_MG_LEVEL];
  QudaFieldLocation location[QUDA_MAX_MG_LEVEL];
  QudaFieldLocation setup_location[QUDA_MAX_MG_LEVEL];
  QudaBoolean use_eig_solver[QUDA_MAX_MG_LEVEL];
  QudaBoolean setup_minimize_memory;
  QudaComputeNullVector compute_null_vector;
  QudaBoolean generate_all_levels;
  QudaBoolean run_verify;
  QudaBoolean run_low_mode_check;
  QudaBoolean run_oblique_proj_check;
  QudaBoolean vec_load[QUDA_MAX_MG_LEVEL];
  char vec_infile[QUDA_MAX_MG_LEVEL][256];
  QudaBoolean vec_store[QUDA_MAX_MG_LEVEL];
  char vec_outfile[QUDA_MAX_MG_LEVEL][256];
  QudaBoolean mg_vec_partfile[QUDA_MAX_MG_LEVEL];
  QudaBoolean coarse_guess;
  QudaBoolean preserve_deflation;
  double mu_factor[QUDA_MAX_MG_LEVEL];
  QudaTransferType transfer_type[QUDA_MAX_MG_LEVEL];
  QudaBoolean allow_truncation;
  QudaBoolean staggered_kd_dagger_approximation;
  QudaBoolean thin_update_only;
} QudaMultigridParam;

/**
 * Which gauge observables to measure, and their values.
 */
typedef struct QudaGaugeObservableParam_s {
  size_t struct_size;
  QudaBoolean su_project;
  QudaBoolean compute_plaquette;
  double plaquette[3];
  QudaBoolean compute_polyakov_loop;
  double ploop[2];
  QudaBoolean compute_gauge_loop_trace;
  double _Complex *traces;
  int **input_path_buff;
  int *path_length;
  double *loop_coeff;
  int num_paths;
  int max_length;
  double factor;
  QudaBoolean compute_qcharge;
  double qcharge;
  double energy[3];
  QudaBoolean compute_qcharge_density;
  void *qcharge_density;
  QudaBoolean remove_staggered_phase;
} QudaGaugeObservableParam;

/**
 * Settings of link smearing and gradient flow.
 */
typedef struct QudaGaugeSmearParam_s {
  size_t struct_size;
  unsigned int n_steps;
  double epsilon;
  double alpha;
  double rho;
  double alpha1;
  double alpha2;
  double alpha3;
  unsigned int meas_interval;
  QudaGaugeSmearType smear_type;
  QudaBoolean restart;
  double t0;
  int dir_ignore;
} QudaGaugeSmearParam;

/**
 * Shapes of a dense matrix product or inversion.
 */
typedef struct QudaBLASParam_s {
  size_t struct_size;
  QudaBLASType blas_type;
  QudaBLASOperation trans_a;
  QudaBLASOperation trans_b;
  int m;
  int n;
  int k;
  int lda;
  int ldb;
  int ldc;
  int a_offset;
  int b_offset;
  int c_offset;
  int a_stride;
  int b_stride;
  int c_stride;
  double _Complex alpha;
  double _Complex beta;
  int inv_mat_size;
  int batch_count;
  QudaBLASDataType data_type;
  QudaBLASDataOrder data_order;
} QudaBLASParam;

/**
 * Gives the rank of the process at `coords` (x, y, z, t) in the process grid.
 */
typedef int (*QudaCommsMap)(const int *coords, void *fdata);

/**
 * Receives "function: cause" and the `data` that it was installed with.
 */
typedef void (*QudaErrorHandler)(const char *message, void *data);

/**
 * Settings of two-link quark smearing.
 */
typedef struct QudaQuarkSmearParam_s {
  QudaInvertParam *inv_param;
  int n_steps;
  double width;
  int compute_2link;
  int delete_2link;
  int t0;
  double secs;
  double gflops;
  double energy;
  double power;
  double temp;
  double clock;
} QudaQuarkSmearParam;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Copies the clover term at `h_clover` to the device. A failure leaves the old one.
 *
 * If `h_clover` is null or `compute_clover` is set, computes the term from the loaded links.
 * `return_clover` and `return_clover_inverse` write to `h_clover` and `h_clovinv`.
 */
void loadCloverQuda(void *h_clover, void *h_clovinv, QudaInvertParam *inv_param);

/**
 * Computes the clover term from the loaded links, in place of any other.
 */
void createCloverQuda(QudaInvertParam *param);

/**
 * Frees the clover term, if there is one.
 */
void freeCloverQuda(void);

/**
 * Writes 16 complex numbers for each site of the lattice `X`, even sites first, in `cpu_prec`.
 *
 * `QUDA_CONTRACT_TYPE_OPEN` gives conj(x_s) y_t for each pair of spins, and `QUDA_CONTRACT_TYPE_DR`
 * gives x^dag Gamma y for the 16 gamma matrices. Both are in the DeGrand-Rossi basis.
 */
void contractQuda(const void *x,
                  const void *y,
                  void *result,
                  QudaContractType cType,
                  QudaInvertParam *param,
                  const int *X);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaGaugeParam newQudaGaugeParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaInvertParam newQudaInvertParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaMultigridParam newQudaMultigridParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaEigParam newQudaEigParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaGaugeObservableParam newQudaGaugeObservableParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaGaugeSmearParam newQudaGaugeSmearParam(void);

/**
 * The defaults. Members that have none are marked as not set.
 */
QudaBLASParam newQudaBLASParam(void);

/**
 * Prints every member.
 */
void printQudaGaugeParam(QudaGaugeParam *param);

/**
 * Prints every member.
 */
void printQudaInvertParam(QudaInvertParam *param);

/**
 * Prints every member.
 */
void printQudaMultigridParam(QudaMultigridParam *param);

/**
 * Prints every member.
 */
void printQudaEigParam(QudaEigParam *param);

/**
 * Prints every member.
 */
void printQudaGaugeObservableParam(QudaGaugeObservableParam *param);

/**
 * Prints every member.
 */
void printQudaBLASParam(QudaBLASParam *param);

/**
 * Copies links to the device, in place of any of the same `type`. A failure leaves the old ones.
 *
 * The links must already hold their boundary signs, staggered phases and anisotropy.
 */
void loadGaugeQuda(void *h_gauge, QudaGaugeParam *param);

/**
 * Copies the loaded links of this `type` to the caller.
 */
void saveGaugeQuda(void *h_gauge, QudaGaugeParam *param);

/**
 * Frees the links of every type.
 */
void freeGaugeQuda(void);

/**
 * Frees the links of one type.
 */
void freeUniqueGaugeQuda(QudaLinkType link_type);

/**
 * Frees the `QUDA_SMEARED_LINKS`.
 */
void freeGaugeSmearedQuda(void);

/**
 * Frees the `QUDA_TWOLINK_LINKS`.
 */
void freeGaugeTwoLinkQuda(void);

/**
 * Multiplies links by the staggered phases and the time boundary's sign. A second call undoes it.
 *
 * The links are the resident ones if `use_resident_gauge` is set, and else those at `gauge_h`.
 * `return_result_gauge` writes the result to `gauge_h`, and `make_resident_gauge` loads it.
 */
void staggeredPhaseQuda(void *gauge_h, QudaGaugeParam *param);

/**
 * Writes the mean, the spatial and the temporal plaquette of the loaded links. Unit links give 1.
 */
void plaqQuda(double *plaq);

/**
 * Fills in `plaquette` if `compute_plaquette` is set. The other observables are refused by name.
 *
 * As in QUDA, this measures the `QUDA_SMEARED_LINKS` if there are any.
 */
void gaugeObservablesQuda(QudaGaugeObservableParam *param);

/**
 * Applies the hop of the even-odd operator, A^-1 D, onto the sites of `parity`.
 */
void dslashQuda(void *h_out, void *h_in, QudaInvertParam *inv_param, QudaParity parity);

/**
 * `dslashQuda` from each of the `num_src` spinors in `h_in` to the one in `h_out`, as one batch.
 */
void dslashMultiSrcQuda(void **h_out, void **h_in, QudaInvertParam *param, QudaParity parity);

/**
 * Applies the clover term, or its inverse, on the sites of `parity`.
 */
void cloverQuda(void *h_out,
                void *h_in,
                QudaInvertParam *inv_param,
                QudaParity parity,
                int inverse);

/**
 * Applies M, or its even-odd Schur complement if `solution_type` is one of the `MATPC` kinds.
 */
void MatQuda(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * Applies the matrix of `MatQuda` and then its adjoint.
 */
void MatDagMatQuda(void *h_out, void *h_in, QudaInvertParam *inv_param);

/**
 * Sets the verbosity of calls that name none, the text before each line, and the stream.
 *
 * A null `prefix` means none, and a null `outfile` means standard error, which is the default.
 */
void setVerbosityQuda(QudaVerbosity verbosity, const char *prefix, FILE *outfile);

/**
 * Solves the system that `solution_type` names for `h_x`, and leaves `h_b` as it is.
 *
 * Fills in `iter`, `secs`, `gflops`, `true_res[0]` and `true_res_hq[0]`. A solve that reaches
 * `maxiter` says so and returns what it has.
 */
void invertQuda(void *h_x, void *h_b, QudaInvertParam *param);

/**
 * `invertQuda` for `num_src` sources, as one batch.
 */
void invertMultiSrcQuda(void **h_x, void **h_b, QudaInvertParam *param);

/**
 * Solves (matrix + `offset[i]`) `hp_x[i]` = `hp_b` by CG for `num_offset` shifts in any order.
 *
 * For staggered fermions an offset takes the place of 4 `mass`^2.
 */
void invertMultiShiftQuda(void **hp_x, void *hp_b, QudaInvertParam *param);

/**
 * Has nothing to do: solves keep no history of solutions to forecast from.
 */
void flushChronoQuda(int index);

/**
 * Makes the next `initCommsGridQuda` use the `MPI_Comm` at `mycomm` in place of `MPI_COMM_WORLD`.
 */
void setMPICommHandleQuda(void *mycomm);

/**
 * The same as `setMPICommHandleQuda`.
 */
void qudaSetCommHandle(void *mycomm);

/**
 * Sets the four extents of the process grid, before `initQuda`.
 *
 * `func` gives the rank at each position. If it is null, ranks count up with t fastest.
 */
void initCommsGridQuda(int nDim, const int *dims, QudaCommsMap func, void *fdata);

/**
 * Starts the library on this GPU, or on one chosen by the rank on the node if `device` is negative.
 * That GPU becomes the calling thread's current device.
 */
void initQuda(int device);

/**
 * The first half of `initQuda`: chooses the GPU. The process grid may still be set afterwards.
 */
void initQudaDevice(int device);

/**
 * The second half of `initQuda`: starts on the chosen GPU.
 */
void initQudaMemory(void);

/**
 * Frees every field and forgets the process grid. `initQuda` may follow.
 */
void endQuda(void);

/**
 * Has nothing to do: halo depths follow the process grid by themselves.
 */
void updateR(void);

/**
 * Writes the fat links, the long links and the fat links' projection onto U(3), unless null.
 *
 * `path_coeff` weighs the link, the Naik term, the staples of 3, 5 and 7 links and the Lepage
 * term. Paths are multiplied as `inlink` gives them, signs included. With Chroma's staggered
 * phases the projection is onto SU(3). The arithmetic is double, and no resident field is touched.
 */
void computeKSLinkQuda(void *fatlink,
                       void *longlink,
                       void *ulink,
                       void *inlink,
                       double *path_coeff,
                       QudaGaugeParam *param);

/**
 * Calls `handler` on an error, in place of printing the message and exiting with status 1.
 *
 * When the handler returns, so does the failed call, and the library remains usable. The message
 * lasts until the thread's next error. A null handler restores the exit. With several ranks, the
 * handler has to end or inform the others.
 */
void setErrorHandlerQuda(QudaErrorHandler handler, void *data);

/**
 * Not implemented: fails by name.
 */
extern void lanczosQuda(int k0,
                        int m,
                        void *hp_Apsi,
                        void *hp_r,
                        void *hp_V,
                        void *hp_alpha,
                        void *hp_beta,
                        QudaEigParam *eig_param);

/**
 * Not implemented: fails by name.
 */
extern void eigensolveQuda(void **h_evecs, double _Complex *h_evals, QudaEigParam *param);

/**
 * Not implemented: fails by name.
 */
extern void *newMultigridQuda(QudaMultigridParam *param);

/**
 * Not implemented: fails by name.
 */
extern void destroyMultigridQuda(void *mg_instance);

/**
 * Not implemented: fails by name.
 */
extern void updateMultigridQuda(void *mg_instance, QudaMultigridParam *param);

/**
 * Not implemented: fails by name.
 */
extern void dumpMultigridQuda(void *mg_instance, QudaMultigridParam *param);

/**
 * Not implemented: fails by name.
 */
extern void covDevQuda(void *h_out, void *h_in, int dir, QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void shiftQuda(void *h_out, void *h_in, int dir, int sym, QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void spinTasteQuda(void *h_out, void *h_in, int spin, int taste, QudaInvertParam *param);

/**
 * Not implemented: fails by name.
 */
extern void set_dim(int *dims);

/**
 * Not implemented: fails by name.
 */
extern void pack_ghost(void **cpuLink, void **cpuGhost, int nFace, QudaPrecision precision);

/**
 * Not implemented: fails by name.
 */
extern void computeTwoLinkQuda(void *twolink, void *inlink, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void momResidentQuda(void *mom, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern int computeGaugeForceQuda(void *mom,
                                 void *sitelink,
                                 int ***input_path_buf,
                                 int *path_length,
                                 double *loop_coeff,
                                 int num_paths,
                                 int max_length,
                                 double dt,
                                 QudaGaugeParam *qudaGaugeParam);

/**
 * Not implemented: fails by name.
 */
extern int computeGaugePathQuda(void *out,
                                void *sitelink,
                                int ***input_path_buf,
                                int *path_length,
                                double *loop_coeff,
                                int num_paths,
                                int max_length,
                                double dt,
                                QudaGaugeParam *qudaGaugeParam);

/**
 * Not implemented: fails by name.
 */
extern void computeGaugeLoopTraceQuda(double _Complex *traces,
                                      int **input_path_buf,
                                      int *path_length,
                                      double *loop_coeff,
                                      int num_paths,
                                      int max_length,
                                      double factor);

/**
 * Not implemented: fails by name.
 */
extern void updateGaugeFieldQuda(void *gauge,
                                 void *momentum,
                                 double dt,
                                 int conj_mom,
                                 int exact,
                                 QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void projectSU3Quda(void *gauge_h, double tol, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern double momActionQuda(void *momentum, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void *createGaugeFieldQuda(void *gauge, int geometry, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void saveGaugeFieldQuda(void *outGauge, void *inGauge, QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void destroyGaugeFieldQuda(void *gauge);

/**
 * Not implemented: fails by name.
 */
extern void computeCloverForceQuda(void *mom,
                                   double dt,
                                   void **x,
                                   void **p,
                                   double *coeff,
                                   double kappa2,
                                   double ck,
                                   int nvector,
                                   double multiplicity,
                                   void *gauge,
                                   QudaGaugeParam *gauge_param,
                                   QudaInvertParam *inv_param);

/**
 * Not implemented: fails by name.
 */
extern void computeTMCloverForceQuda(void *h_mom,
                                     void **h_x,
                                     void **h_x0,
                                     double *coeff,
                                     int nvector,
                                     QudaGaugeParam *gauge_param,
                                     QudaInvertParam *inv_param,
                                     int detratio);

/**
 * Not implemented: fails by name.
 */
extern void computeStaggeredForceQuda(void *mom,
                                      double dt,
                                      double delta,
                                      void *gauge,
                                      void **x,
                                      QudaGaugeParam *gauge_param,
                                      QudaInvertParam *invert_param);

/**
 * Not implemented: fails by name.
 */
extern void computeHISQForceQuda(void *momentum,
                                 double dt,
                                 const double *level2_coeff,
                                 const double *fat7_coeff,
                                 const void *w_link,
                                 const void *v_link,
                                 const void *u_link,
                                 void **quark,
                                 int num,
                                 int num_naik,
                                 double **coeff,
                                 QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void gaussGaugeQuda(unsigned long long seed, double sigma);

/**
 * Not implemented: fails by name.
 */
extern void gaussMomQuda(unsigned long long seed, double sigma);

/**
 * Not implemented: fails by name.
 */
extern void polyakovLoopQuda(double *ploop, int dir);

/**
 * Not implemented: fails by name.
 */
extern void copyExtendedResidentGaugeQuda(void *resident_gauge);

/**
 * Not implemented: fails by name.
 */
extern void performFermionSmearQuda(void *h_out,
                                    void *h_in,
                                    QudaInvertParam *param,
                                    int n_steps,
                                    double coeff,
                                    QudaFermionSmearType smear_type);

/**
 * Not implemented: fails by name.
 */
extern void performWuppertalnStep(void *h_out,
                                  void *h_in,
                                  QudaInvertParam *param,
                                  unsigned int n_steps,
                                  double alpha);

/**
 * Not implemented: fails by name.
 */
extern void performGaussianSmearNStep(void *h_out,
                                      void *h_in,
                                      QudaInvertParam *param,
                                      int n_steps,
                                      double omega);

/**
 * Not implemented: fails by name.
 */
extern void performGaugeSmearQuda(QudaGaugeSmearParam *smear_param,
                                  QudaGaugeObservableParam *obs_param);

/**
 * Not implemented: fails by name.
 */
extern void performWFlowQuda(QudaGaugeSmearParam *smear_param, QudaGaugeObservableParam *obs_param);

/**
 * Not implemented: fails by name.
 */
extern void performGFlowQuda(void *h_out,
                             void *h_in,
                             QudaInvertParam *inv_param,
                             QudaGaugeSmearParam *smear_param,
                             QudaGaugeObservableParam *obs_param);

/**
 * Not implemented: fails by name.
 */
extern void contractFTQuda(void **x,
                           void **y,
                           void **result,
                           QudaContractType cType,
                           void *cs_param_ptr,
                           int src_colors,
                           const int *X,
                           const int *source_position,
                           int n_mom,
                           const int *mom_modes,
                           const QudaFFTSymmType *fft_type);

/**
 * Not implemented: fails by name.
 */
extern int computeGaugeFixingOVRQuda(void *gauge,
                                     unsigned int gauge_dir,
                                     unsigned int Nsteps,
                                     unsigned int verbose_interval,
                                     double relax_boost,
                                     double tolerance,
                                     unsigned int reunit_interval,
                                     unsigned int stopWtheta,
                                     QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern int computeGaugeFixingFFTQuda(void *gauge,
                                     unsigned int gauge_dir,
                                     unsigned int Nsteps,
                                     unsigned int verbose_interval,
                                     double alpha,
                                     unsigned int autotune,
                                     double tolerance,
                                     unsigned int stopWtheta,
                                     QudaGaugeParam *param);

/**
 * Not implemented: fails by name.
 */
extern void blasGEMMQuda(void *arrayA,
                         void *arrayB,
                         void *arrayC,
                         QudaBoolean native,
                         QudaBLASParam *param);

/**
 * Not implemented: fails by name.
 */
extern void blasLUInvQuda(void *Ainv, void *A, QudaBoolean use_native, QudaBLASParam *param);

/**
 * Not implemented: fails by name.
 */
extern void *newDeflationQuda(QudaEigParam *param);

/**
 * Not implemented: fails by name.
 */
extern void destroyDeflationQuda(void *df_instance);

/**
 * Not implemented: fails by name.
 */
extern void performTwoLinkGaussianSmearNStep(void *h_in, QudaQuarkSmearParam *smear_param);

/**
 * Not implemented: fails by name.
 */
extern void laphSinkProject(double _Complex *host_sinks,
                            void **host_quark,
                            int n_quark,
                            int tile_quark,
                            void **host_evec,
                            int nevec,
                            int tile_evec,
                            QudaInvertParam *inv_param,
                            const int *X);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
