/* Operators and solvers on resident fields. Each call returns a status.
 * Generated from src/ffi by tests/headers.rs; do not edit. */

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <quda.h>

/**
 * A clover term on the device. It makes and keeps its own inverse.
 */
typedef struct QudaCloverField QudaCloverField;

/**
 * Links on the device.
 */
typedef struct QudaGaugeField QudaGaugeField;

/**
 * A batch of fermion fields on the device.
 */
typedef struct QudaSpinorField QudaSpinorField;

/**
 * How a caller's array holds a clover term. A null layout means double precision, packed.
 */
typedef struct QudaCloverLayout_s {
  /**
   * Double or single.
   */
  QudaPrecision precision;
  /**
   * Packed, QDP-JIT or BQCD.
   */
  QudaCloverFieldOrder order;
} QudaCloverLayout;

/**
 * Work for the host while halos are in flight. It receives the `data` it was installed with.
 */
typedef void (*QudaAuxWorker)(void *data);

/**
 * An operator: its fields, and its parameters as quda.h reads them.
 */
typedef struct QudaDirac_s {
  /**
   * The links; the fat links of an improved staggered action.
   */
  const QudaGaugeField *gauge;
  /**
   * The long links of an improved staggered action. Others do not read this.
   */
  const QudaGaugeField *long_gauge;
  /**
   * The term of a clover or twisted-clover action. Others do not read this.
   */
  const QudaCloverField *clover;
  /**
   * The action and the solver; solves write their results here. The members that describe
   * callers' arrays or the loading of a clover term have no meaning, but a clover coefficient
   * that is set must be that of a computed term. A staggered matrix is
   * always 2 mass - D, so QUDA_KAPPA_NORMALIZATION is refused for it.
   */
  QudaInvertParam *param;
} QudaDirac;

/**
 * The shape of a resident fermion field.
 */
typedef struct QudaSpinorParam_s {
  /**
   * This rank's extents in x, y, z and t, each even, whether the field has one parity or both.
   */
  int X[4];
  /**
   * 4, or 1 for staggered fermions. Laplace takes either.
   */
  int nSpin;
  /**
   * The fifth dimension of domain-wall fermions, which is even; 1 for all others.
   */
  int Ls;
  /**
   * QUDA_TWIST_NONDEG_DOUBLET gives two flavours; QUDA_TWIST_NO and QUDA_TWIST_SINGLET give one.
   */
  QudaTwistFlavorType twist_flavor;
  /**
   * One parity or both.
   */
  QudaSiteSubset site_subset;
  /**
   * How many fields the handle holds. Operators and solves act on all of them at once.
   */
  int batch;
  /**
   * Double, single or half.
   */
  QudaPrecision precision;
} QudaSpinorParam;

/**
 * How a caller's array holds a fermion field. A null layout means double precision,
 * QUDA_DIRAC_ORDER and the DeGrand-Rossi basis.
 */
typedef struct QudaSpinorLayout_s {
  /**
   * Double or single.
   */
  QudaPrecision precision;
  /**
   * The order of the indices.
   */
  QudaDiracFieldOrder order;
  /**
   * The basis of the spin components.
   */
  QudaGammaBasis basis;
} QudaSpinorLayout;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes the clover term of isotropic links. The coefficient is kappa csw.
 */
qudaError_t computeCloverCuda(QudaCloverField **clover,
                              const QudaGaugeField *gauge,
                              double coefficient,
                              QudaPrecision precision);

/**
 * Makes a clover term from the caller's array. X holds this rank's four extents.
 */
qudaError_t createCloverCuda(QudaCloverField **clover,
                             const int *X,
                             const void *data,
                             const QudaCloverLayout *layout,
                             QudaPrecision precision);

/**
 * Frees a clover term.
 */
qudaError_t destroyCloverCuda(QudaCloverField *clover);

/**
 * Gives a handle a new term of the same extents and precision, or leaves it the old on an error.
 */
qudaError_t uploadCloverCuda(QudaCloverField *clover,
                             const void *data,
                             const QudaCloverLayout *layout);

/**
 * Copies a clover term, or its inverse, to the caller's array.
 */
qudaError_t downloadCloverCuda(void *data,
                               const QudaCloverField *clover,
                               int inverse,
                               const QudaCloverLayout *layout);

/**
 * Writes two numbers: the sums of log |det A| over the even and over the odd sites.
 */
qudaError_t traceLogCloverCuda(double *trace_log, const QudaCloverField *clover);

/**
 * This thread's latest error as "function: cause", valid until its next one. Empty if none.
 */
const char *lastErrorCuda(void);

/**
 * Waits until the device has finished all earlier calls.
 */
qudaError_t synchronizeCuda(void);

/**
 * Chooses how the time faces are packed: by a gather kernel (1, the default) or by plain copies
 * (0). The results are the same, but for one rounding in half precision.
 */
qudaError_t setKernelPackT(int pack);

/**
 * Writes the setting of setKernelPackT.
 */
qudaError_t getKernelPackT(int *pack);

/**
 * Makes the events of the halo exchange now. Otherwise the first exchange makes them.
 */
qudaError_t createDslashEvents(void);

/**
 * Frees the events of the halo exchange. endQuda does so too.
 */
qudaError_t destroyDslashEvents(void);

/**
 * Has `worker` called once in every halo exchange, until endQuda; null removes it. The worker
 * may make site-local calls on fields that the hop does not use.
 */
qudaError_t setAuxWorkerCuda(QudaAuxWorker worker, void *data);

/**
 * MatQuda on resident fields: out = M in.
 */
qudaError_t MatCuda(QudaSpinorField *out, const QudaDirac *dirac, const QudaSpinorField *in);

/**
 * MatDagMatQuda on resident fields: out = M^dag M in.
 */
qudaError_t MatDagMatCuda(QudaSpinorField *out, const QudaDirac *dirac, const QudaSpinorField *in);

/**
 * invertQuda on resident fields, for a whole batch of at most QUDA_MAX_MULTI_SRC at once. The
 * batch stands in place of num_src. Reaching maxiter is not an error: look at true_res.
 */
qudaError_t invertCuda(QudaSpinorField *x, const QudaDirac *dirac, const QudaSpinorField *b);

/**
 * invertMultiShiftQuda on resident fields. b is one field, and x a batch of num_offset.
 */
qudaError_t invertMultiShiftCuda(QudaSpinorField *x,
                                 const QudaDirac *dirac,
                                 const QudaSpinorField *b);

/**
 * Makes links from an array and parameters as loadGaugeQuda takes them.
 */
qudaError_t createGaugeCuda(QudaGaugeField **gauge,
                            const void *h_gauge,
                            const QudaGaugeParam *param);

/**
 * Frees links.
 */
qudaError_t destroyGaugeCuda(QudaGaugeField *gauge);

/**
 * Gives a handle new links, or leaves it the old ones on an error. A clover term that was
 * computed from the old ones does not change, and is refused beside this handle from then on.
 */
qudaError_t uploadGaugeCuda(QudaGaugeField *gauge,
                            const void *h_gauge,
                            const QudaGaugeParam *param);

/**
 * Copies links to an array as saveGaugeQuda does.
 */
qudaError_t downloadGaugeCuda(void *h_gauge,
                              const QudaGaugeField *gauge,
                              const QudaGaugeParam *param);

/**
 * Writes three numbers: the mean, spatial and temporal plaquette, each 1 on unit links.
 */
qudaError_t plaquetteCuda(double *plaquette, const QudaGaugeField *gauge);

/**
 * out = D in, or x + k D in if x is not null.
 *
 * In every hop, out may be in or x. commDim is null or holds four flags; a zero drops the terms
 * that cross between ranks in that direction.
 */
qudaError_t wilsonDslashCuda(QudaSpinorField *out,
                             const QudaGaugeField *gauge,
                             const QudaSpinorField *in,
                             QudaParity parity,
                             int dagger,
                             const QudaSpinorField *x,
                             double k,
                             const int *commDim);

/**
 * out = A^-1 D in, or x + k A^-1 D in, for the clover term A. dagger applies to D alone.
 */
qudaError_t cloverDslashCuda(QudaSpinorField *out,
                             const QudaGaugeField *gauge,
                             const QudaCloverField *clover,
                             const QudaSpinorField *in,
                             QudaParity parity,
                             int dagger,
                             const QudaSpinorField *x,
                             double k,
                             const int *commDim);

/**
 * out = D in, or k x - D in. A null long_gauge gives naive staggered fermions.
 */
qudaError_t staggeredDslashCuda(QudaSpinorField *out,
                                const QudaGaugeField *gauge,
                                const QudaGaugeField *long_gauge,
                                const QudaSpinorField *in,
                                QudaParity parity,
                                int dagger,
                                const QudaSpinorField *x,
                                double k,
                                const int *commDim);

/**
 * out = D in, or x + k D in, in five dimensions. The fifth coordinate counts towards the parity.
 */
qudaError_t domainWallDslashCuda(QudaSpinorField *out,
                                 const QudaGaugeField *gauge,
                                 const QudaSpinorField *in,
                                 QudaParity parity,
                                 int dagger,
                                 const QudaSpinorField *x,
                                 double mass,
                                 double k,
                                 const int *commDim);

/**
 * out = D in, or x + k D in, where D sums the covariant neighbours in all directions but dir.
 * dir = 3 gives the spatial operator, and dir = 4 leaves no direction out.
 */
qudaError_t ApplyLaplace(QudaSpinorField *out,
                         const QudaSpinorField *in,
                         const QudaGaugeField *gauge,
                         int dir,
                         double k,
                         const QudaSpinorField *x,
                         QudaParity parity,
                         int dagger,
                         const int *commDim);

/**
 * The hop H that dslashQuda applies for this action: out = H in, or x + k H in (k x - H in for
 * staggered fermions). The argument dagger stands in place of the member of dirac->param.
 */
qudaError_t dslashCuda(QudaSpinorField *out,
                       const QudaDirac *dirac,
                       const QudaSpinorField *in,
                       QudaParity parity,
                       int dagger,
                       const QudaSpinorField *x,
                       double k,
                       const int *commDim);

/**
 * out = gamma_d in, for d = 0 to 3 (x, y, z, t) and d = 4 (gamma5).
 */
qudaError_t ApplyGamma(QudaSpinorField *out, const QudaSpinorField *in, int d);

/**
 * out = A in, or A^-1 in, for the clover term A on the sites of `parity`.
 */
qudaError_t ApplyClover(QudaSpinorField *out,
                        const QudaSpinorField *in,
                        const QudaCloverField *clover,
                        int inverse,
                        QudaParity parity);

/**
 * out = A in, for the clover term A. The links are only checked against the term and the field.
 */
qudaError_t cloverCuda(QudaSpinorField *out,
                       const QudaGaugeField *gauge,
                       const QudaCloverField *clover,
                       const QudaSpinorField *in,
                       QudaParity parity);

/**
 * out = A in, or its inverse, adjoint or both, for A = 1 + 2i kappa mu gamma5 tau3
 * - 2 kappa epsilon tau1. On one flavour, tau3 is 1 and epsilon must be 0. d must be 4.
 */
qudaError_t ApplyTwistGamma(QudaSpinorField *out,
                            const QudaSpinorField *in,
                            int d,
                            double kappa,
                            double mu,
                            double epsilon,
                            int dagger,
                            QudaTwistGamma5Type twist);

/**
 * out = A in, or its inverse, adjoint or both, for A = clover + 2i kappa mu gamma5 on one
 * flavour. epsilon must be 0.
 */
qudaError_t ApplyTwistClover(QudaSpinorField *out,
                             const QudaSpinorField *in,
                             const QudaCloverField *clover,
                             double kappa,
                             double mu,
                             double epsilon,
                             QudaParity parity,
                             int dagger,
                             QudaTwistGamma5Type twist);

/**
 * Writes 16 complex numbers for each site of each member, to host or device memory, in the
 * DeGrand-Rossi basis. QUDA_CONTRACT_TYPE_OPEN gives sum_c conj(x(s, c)) y(t, c) at 4 s + t, and
 * QUDA_CONTRACT_TYPE_DR gives x^dag G y for the 16 products G of gamma matrices.
 */
qudaError_t contractCuda(const QudaSpinorField *x,
                         const QudaSpinorField *y,
                         void *result,
                         QudaContractType contraction,
                         QudaPrecision result_precision);

/**
 * Makes a field of zeros.
 */
qudaError_t createSpinorCuda(QudaSpinorField **field, const QudaSpinorParam *param);

/**
 * Frees a field or a view. Its memory goes with the last view of it.
 */
qudaError_t destroySpinorCuda(QudaSpinorField *field);

/**
 * Fills one member of a batch from host or device memory.
 */
qudaError_t uploadSpinorCuda(QudaSpinorField *field,
                             int member,
                             const void *data,
                             const QudaSpinorLayout *layout);

/**
 * Copies one member of a batch to host or device memory, and waits for it.
 */
qudaError_t downloadSpinorCuda(void *data,
                               const QudaSpinorField *field,
                               int member,
                               const QudaSpinorLayout *layout);

/**
 * out = in, between fields of one shape and any precisions.
 */
qudaError_t copySpinorCuda(QudaSpinorField *out, const QudaSpinorField *in);

/**
 * Writes the squared norm of each member of a batch, summed over the ranks.
 */
qudaError_t norm2SpinorCuda(double *norms, const QudaSpinorField *field);

/**
 * Makes a handle to one member of a batch. The two share their memory.
 */
qudaError_t viewMemberCuda(QudaSpinorField **view, const QudaSpinorField *field, int member);

/**
 * Makes a handle to one parity of a field that has both. The two share their memory.
 */
qudaError_t viewParityCuda(QudaSpinorField **view, const QudaSpinorField *field, QudaParity parity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
