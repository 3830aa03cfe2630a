/* The calls that MILC makes.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <quda.h>

/**
 * Settings of a MILC solve.
 */
typedef struct {
  int max_iter;
  QudaParity evenodd;
  int mixed_precision;
  double boundary_phase[4];
  int make_resident_solution;
  int use_resident_solution;
  QudaInverterType solver_type;
  double tadpole;
  double naik_epsilon;
} QudaInvertArgs_t;

/**
 * Hints for link fattening.
 */
typedef struct {
  int su3_source;
  int use_pinned_memory;
} QudaFatLinkArgs_t;

/**
 * Where links and momenta lie: in MILC's site records, or in arrays of their own.
 */
typedef struct {
  void *site;
  void *link;
  size_t link_offset;
  void *mom;
  size_t mom_offset;
  size_t size;
} QudaMILCSiteArg_t;

/**
 * The global lattice, the process grid and the device.
 */
typedef struct {
  const int *latsize;
  const int *machsize;
  int device;
} QudaLayout_t;

/**
 * The arguments of `qudaInit`.
 */
typedef struct {
  QudaVerbosity verbosity;
  QudaLayout_t layout;
} QudaInitArgs_t;

/**
 * Settings of the projection of HISQ links onto U(3).
 */
typedef struct {
  int reunit_allow_svd;
  int reunit_svd_only;
  double reunit_svd_abs_error;
  double reunit_svd_rel_error;
  double force_filter;
} QudaHisqParams_t;

/**
 * Settings of eigCG.
 */
typedef struct {
  QudaPrecision prec_ritz;
  int nev;
  int max_search_dim;
  int deflation_grid;
  double tol_restart;
  int eigcg_max_restarts;
  int max_restart_num;
  double inc_tol;
  double eigenval_tol;
  QudaExtLibType solver_ext_lib;
  QudaExtLibType deflation_ext_lib;
  QudaFieldLocation location_ritz;
  QudaMemoryType mem_type_ritz;
  char *vec_infile;
  char *vec_outfile;
} QudaEigArgs_t;

/**
 * Momenta and origin of a Fourier-transformed contraction.
 */
typedef struct {
  int n_mom;
  int *mom_modes;
  QudaFFTSymmType *fft_type;
  int *source_position;
  double flops;
  double dtime;
} QudaContractArgs_t;

/**
 * Settings of two-link quark smearing.
 */
typedef struct {
  int n_steps;
  double width;
  int compute_2link;
  int delete_2link;
  int t0;
  int laplaceDim;
} QudaTwoLinkQuarkSmearArgs_t;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Solves (A - kappa H) x = source on the whole lattice, from zero.
 *
 * `milc_clover` is A with its coefficient inside, and the library inverts it, so `clover_coeff`
 * and `milc_clover_inv` go unused. The links contain the boundary phases. The method is BiCGStab,
 * or CG if `inv_args.solver_type` says so, on the odd sites' symmetric Schur complement, to which
 * the residuals refer. Of `inv_args` it also reads `max_iter` and `mixed_precision`.
 */
void qudaCloverInvert(int external_precision,
                      int quda_precision,
                      double kappa,
                      double clover_coeff,
                      QudaInvertArgs_t inv_args,
                      double target_residual,
                      double target_fermilab_residual,
                      const void *milc_link,
                      void *milc_clover,
                      void *milc_clover_inv,
                      void *source,
                      void *solution,
                      double *final_residual,
                      double *final_fermilab_residual,
                      int *num_iters);

/**
 * Writes the fat and the long links, unless null, as `computeKSLinkQuda` does.
 *
 * After a fattening call, staggered calls keep their links until told of a change.
 */
void qudaLoadKSLink(int precision,
                    QudaFatLinkArgs_t fatlink_args,
                    const double *act_path_coeff,
                    void *inlink,
                    void *fatlink,
                    void *longlink);

/**
 * Writes the fat links V and their projection V (V^dag V)^(-1/2) onto U(3), unless null.
 */
void qudaLoadUnitarizedLink(int precision,
                            QudaFatLinkArgs_t fatlink_args,
                            const double *path_coeff,
                            void *inlink,
                            void *fatlink,
                            void *ulink);

/**
 * Allocates host memory, not zeroed, that the device reads and writes at full speed.
 */
void *qudaAllocatePinned(size_t bytes);

/**
 * Frees what `qudaAllocatePinned` returned. Null is allowed.
 */
void qudaFreePinned(void *ptr);

/**
 * Allocates as `qudaAllocatePinned` does: the memory stays on the host.
 */
void *qudaAllocateManaged(size_t bytes);

/**
 * Frees what `qudaAllocateManaged` returned. Null is allowed.
 */
void qudaFreeManaged(void *ptr);

/**
 * Writes the mean, spatial and temporal plaquettes, which are 1 for unit links.
 *
 * `phase_in` says that the links contain the staggered signs.
 */
void qudaPlaquettePhased(int precision, double *plaq, QudaMILCSiteArg_t *arg, int phase_in);

/**
 * Returns the sum over all links of |P|^2 / 2 - 4, for momenta P on the host.
 */
double qudaMomAction(int precision, QudaMILCSiteArg_t *arg);

/**
 * Writes D source onto the parity `inv_args.evenodd` of `solution`.
 *
 * In all staggered calls, vectors span the whole lattice and the other parity of a solution is
 * left alone. A null long link selects the one-hop operator. `*num_iters == -1` on entry says
 * that the links have changed.
 */
void qudaDslash(int external_precision,
                int quda_precision,
                QudaInvertArgs_t inv_args,
                const void *milc_fatlink,
                const void *milc_longlink,
                void *source,
                void *solution,
                int *num_iters);

/**
 * Solves (4 mass^2 - D^2) x = source on one parity. `solution` holds the first guess.
 *
 * Of `inv_args`, the staggered solves read `evenodd`, `max_iter` and `mixed_precision`. A target
 * of zero is switched off.
 */
void qudaInvert(int external_precision,
                int quda_precision,
                double mass,
                QudaInvertArgs_t inv_args,
                double target_residual,
                double target_fermilab_residual,
                const void *milc_fatlink,
                const void *milc_longlink,
                void *source,
                void *solution,
                double *final_resid,
                double *final_rel_resid,
                int *num_iters);

/**
 * `qudaInvert` for `num_src` sources together. The residuals are those of the last.
 */
void qudaInvertMsrc(int external_precision,
                    int quda_precision,
                    double mass,
                    QudaInvertArgs_t inv_args,
                    double target_residual,
                    double target_fermilab_residual,
                    const void *fatlink,
                    const void *longlink,
                    void **sourceArray,
                    void **solutionArray,
                    double *final_residual,
                    double *final_fermilab_residual,
                    int *num_iters,
                    int num_src);

/**
 * Solves (offset\[i\] - D^2) x\[i\] = source on one parity, from zero.
 *
 * Targets and residuals have one entry per offset. The first offset needs a target; another that
 * has none gets as far as the first one's iterations take it, or in mixed precision, to its target.
 */
void qudaMultishiftInvert(int external_precision,
                          int precision,
                          int num_offsets,
                          double *offset,
                          QudaInvertArgs_t inv_args,
                          const double *target_residual,
                          const double *target_fermilab_residual,
                          const void *milc_fatlink,
                          const void *milc_longlink,
                          void *source,
                          void **solutionArray,
                          double *final_residual,
                          double *final_fermilab_residual,
                          int *num_iters);

/**
 * Before `qudaInit`: the address of the `MPI_Comm` to work in, or null for `MPI_COMM_WORLD`.
 */
void qudaSetMPICommHandle(void *mycomm);

/**
 * Starts the library. `latsize` is the global lattice. Further calls do nothing.
 */
void qudaInit(QudaInitArgs_t input);

/**
 * Starts the library on the global lattice `latsize`. Ranks count with x fastest.
 */
void qudaSetLayout(QudaLayout_t layout);

/**
 * Frees everything on the device. Memory from `qudaAllocatePinned` stays valid.
 */
void qudaFinalize(void);

/**
 * Not implemented: fails by name.
 */
extern void qudaHisqParamsInit(QudaHisqParams_t hisq_params);

/**
 * Not implemented: fails by name.
 */
extern void qudaShift(int external_precision,
                      int quda_precision,
                      const void *links,
                      void *source,
                      void *solution,
                      int dir,
                      int sym,
                      int reloadGaugeField);

/**
 * Not implemented: fails by name.
 */
extern void qudaSpinTaste(int external_precision,
                          int quda_precision,
                          const void *links,
                          void *src,
                          void *dst,
                          int spin,
                          int taste,
                          int reloadGaugeField);

/**
 * Not implemented: fails by name.
 */
extern void qudaDDInvert(int external_precision,
                         int quda_precision,
                         double mass,
                         QudaInvertArgs_t inv_args,
                         double target_residual,
                         double target_fermilab_residual,
                         const int *domain_overlap,
                         const void *fatlink,
                         const void *longlink,
                         void *source,
                         void *solution,
                         double *final_residual,
                         double *final_fermilab_residual,
                         int *num_iters);

/**
 * Not implemented: fails by name.
 */
extern void *qudaMultigridCreate(int external_precision,
                                 int quda_precision,
                                 double mass,
                                 QudaInvertArgs_t inv_args,
                                 const void *milc_fatlink,
                                 const void *milc_longlink,
                                 const char *mg_param_file);

/**
 * Not implemented: fails by name.
 */
extern void qudaInvertMG(int external_precision,
                         int quda_precision,
                         double mass,
                         QudaInvertArgs_t inv_args,
                         double target_residual,
                         double target_fermilab_residual,
                         const void *milc_fatlink,
                         const void *milc_longlink,
                         void *mg_pack_ptr,
                         int mg_rebuild_type,
                         void *source,
                         void *solution,
                         double *final_residual,
                         double *final_fermilab_residual,
                         int *num_iters);

/**
 * Not implemented: fails by name.
 */
extern void qudaMultigridDestroy(void *mg_pack_ptr);

/**
 * Not implemented: fails by name.
 */
extern void qudaEigCGInvert(int external_precision,
                            int quda_precision,
                            double mass,
                            QudaInvertArgs_t inv_args,
                            double target_residual,
                            double target_fermilab_residual,
                            const void *fatlink,
                            const void *longlink,
                            void *source,
                            void *solution,
                            QudaEigArgs_t eig_args,
                            int rhs_idx,
                            int last_rhs_flag,
                            double *final_residual,
                            double *final_fermilab_residual,
                            int *num_iters);

/**
 * Not implemented: fails by name.
 */
extern void qudaEigCGCloverInvert(int external_precision,
                                  int quda_precision,
                                  double kappa,
                                  double clover_coeff,
                                  QudaInvertArgs_t inv_args,
                                  double target_residual,
                                  double target_fermilab_residual,
                                  const void *milc_link,
                                  void *milc_clover,
                                  void *milc_clover_inv,
                                  void *source,
                                  void *solution,
                                  QudaEigArgs_t eig_args,
                                  int rhs_idx,
                                  int last_rhs_flag,
                                  double *final_residual,
                                  double *final_fermilab_residual,
                                  int *num_iters);

/**
 * Not implemented: fails by name.
 */
extern void qudaLoadGaugeField(int external_precision,
                               int quda_precision,
                               QudaInvertArgs_t inv_args,
                               const void *milc_link);

/**
 * Not implemented: fails by name.
 */
extern void qudaFreeGaugeField(void);

/**
 * Not implemented: fails by name.
 */
extern void qudaFreeTwoLink(void);

/**
 * Not implemented: fails by name.
 */
extern void qudaLoadCloverField(int external_precision,
                                int quda_precision,
                                QudaInvertArgs_t inv_args,
                                void *milc_clover,
                                void *milc_clover_inv,
                                QudaSolutionType solution_type,
                                QudaSolveType solve_type,
                                double clover_coeff,
                                int compute_trlog,
                                double *trlog);

/**
 * Not implemented: fails by name.
 */
extern void qudaFreeCloverField(void);

/**
 * Not implemented: fails by name.
 */
extern void qudaCloverMultishiftInvert(int external_precision,
                                       int quda_precision,
                                       int num_offsets,
                                       double *offset,
                                       double kappa,
                                       double clover_coeff,
                                       QudaInvertArgs_t inv_args,
                                       const double *target_residual,
                                       void *source,
                                       void **solutionArray,
                                       double *final_residual,
                                       int *num_iters);

/**
 * Not implemented: fails by name.
 */
extern void qudaHisqForce(int precision,
                          int num_terms,
                          int num_naik_terms,
                          double dt,
                          double **coeff,
                          void **quark_field,
                          const double *level2_coeff,
                          const double *fat7_coeff,
                          const void *w_link,
                          const void *v_link,
                          const void *u_link,
                          void *milc_momentum);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeForce(int precision,
                           int num_loop_types,
                           double *milc_loop_coeff,
                           double eb3,
                           QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeForcePhased(int precision,
                                 int num_loop_types,
                                 double *milc_loop_coeff,
                                 double eb3,
                                 QudaMILCSiteArg_t *arg,
                                 int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeLoopTracePhased(int precision,
                                     double *traces,
                                     int **input_path_buf,
                                     int *path_length,
                                     double *loop_coeff,
                                     int num_paths,
                                     int max_length,
                                     double factor,
                                     QudaMILCSiteArg_t *arg,
                                     int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaPolyakovLoopPhased(int precision,
                                   double *ploop,
                                   int dir,
                                   QudaMILCSiteArg_t *arg,
                                   int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeMeasurementsPhased(int precision,
                                        double *plaq,
                                        double *ploop,
                                        int dir,
                                        double *traces,
                                        int **input_path_buf,
                                        int *path_length,
                                        double *loop_coeff,
                                        int num_paths,
                                        int max_length,
                                        double factor,
                                        QudaMILCSiteArg_t *arg,
                                        int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaUpdateU(int precision, double eps, QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaUpdateUPhased(int precision, double eps, QudaMILCSiteArg_t *arg, int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaUpdateUPhasedPipeline(int precision,
                                      double eps,
                                      QudaMILCSiteArg_t *arg,
                                      int phase_in,
                                      int want_gaugepipe);

/**
 * Not implemented: fails by name.
 */
extern void qudaMomLoad(int precision, QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaMomSave(int precision, QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaRephase(int prec, void *gauge, int flag, double i_mu);

/**
 * Not implemented: fails by name.
 */
extern void qudaUnitarizeSU3(int prec, double tol, QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaUnitarizeSU3Phased(int prec, double tol, QudaMILCSiteArg_t *arg, int phase_in);

/**
 * Not implemented: fails by name.
 */
extern void qudaCloverForce(void *mom,
                            double dt,
                            void **x,
                            void **p,
                            double *coeff,
                            double kappa,
                            double ck,
                            int nvec,
                            double multiplicity,
                            void *gauge,
                            int precision,
                            QudaInvertArgs_t inv_args);

/**
 * Not implemented: fails by name.
 */
extern void qudaCloverTrace(void *out, void *dummy, int mu, int nu);

/**
 * Not implemented: fails by name.
 */
extern void qudaCloverDerivative(void *out,
                                 void *gauge,
                                 void *oprod,
                                 int mu,
                                 int nu,
                                 double coeff,
                                 int precision,
                                 int parity,
                                 int conjugate);

/**
 * Not implemented: fails by name.
 */
extern void *qudaCreateExtendedGaugeField(void *gauge, int geometry, int precision);

/**
 * Not implemented: fails by name.
 */
extern void *qudaResidentExtendedGaugeField(void *gauge, int geometry, int precision);

/**
 * Not implemented: fails by name.
 */
extern void *qudaCreateGaugeField(void *gauge, int geometry, int precision);

/**
 * Not implemented: fails by name.
 */
extern void qudaSaveGaugeField(void *gauge, void *inGauge);

/**
 * Not implemented: fails by name.
 */
extern void qudaDestroyGaugeField(void *gauge);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeFixingOVR(int precision,
                               unsigned int gauge_dir,
                               int Nsteps,
                               int verbose_interval,
                               double relax_boost,
                               double tolerance,
                               unsigned int reunit_interval,
                               unsigned int stopWtheta,
                               QudaMILCSiteArg_t *arg);

/**
 * Not implemented: fails by name.
 */
extern void qudaGaugeFixingFFT(int precision,
                               unsigned int gauge_dir,
                               int Nsteps,
                               int verbose_interval,
                               double alpha,
                               unsigned int autotune,
                               double tolerance,
                               unsigned int stopWtheta,
                               void *milc_sitelink);

/**
 * Not implemented: fails by name.
 */
extern void qudaContractFT(int external_precision,
                           QudaContractArgs_t *cont_args,
                           void *quark1,
                           void *quark2,
                           double *corr);

/**
 * Not implemented: fails by name.
 */
extern void qudaTwoLinkGaussianSmear(int external_precision,
                                     int quda_precision,
                                     void *h_gauge,
                                     void *source,
                                     QudaTwoLinkQuarkSmearArgs_t qsmear_args);

/**
 * Not implemented: fails by name.
 */
extern void qudaAsqtadForce(int precision,
                            const double *act_path_coeff,
                            const void *const *one_link_src,
                            const void *const *naik_src,
                            const void *link,
                            void *milc_momentum);

/**
 * Not implemented: fails by name.
 */
extern void qudaComputeOprod(int precision,
                             int num_terms,
                             int num_naik_terms,
                             double **coeff,
                             double scale,
                             void **quark_field,
                             void **oprod);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
