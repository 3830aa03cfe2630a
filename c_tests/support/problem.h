// A model loaded into both C layers of the library.
#pragma once

#include <dslash_quda.h>

#include "check.h"
#include "layout.h"
#include "model.h"
#include "ranks.h"

typedef enum { ARRAYS /* quda.h */, RESIDENT /* dslash_quda.h */, LAYERS } Layer;

typedef struct {
  Model model;
  QudaPrecision precision;
  double tolerance; // of one application in that precision
  QudaInvertParam param;
  QudaGaugeField *gauge, *long_gauge;
  QudaCloverField *clover;
  QudaDirac dirac;
} Problem;

#define FOR_EACH_PRECISION(precision) \
  for (QudaPrecision precision = QUDA_DOUBLE_PRECISION; precision >= QUDA_HALF_PRECISION; precision /= 2)

// For links in MILC order and double precision.
QudaGaugeParam gauge_param(Kind kind, bool long_links, QudaPrecision precision);
// The resident fields last until endQuda, those of quda.h until the next problem is loaded.
Problem *load_problem(Model model, QudaPrecision precision);
// Selects the Schur complement on one parity, or the whole matrix if `parity` is BOTH.
void select_system(Problem *p, int parity, bool symmetric);

QudaSpinorParam spinor_param(const Problem *p, int parity, int batch);
QudaSpinorField *create_spinor(QudaSpinorParam param);
QudaSpinorField *new_spinor(const Problem *p, int parity);
QudaSpinorField *upload(const Problem *p, Field f, int parity);
Field download(const Problem *p, const QudaSpinorField *field, int member, int parity);
// MatQuda or MatCuda, or with `normal` MatDagMatQuda or MatDagMatCuda.
Field apply_matrix(Problem *p, Layer layer, Field in, int parity, bool dagger, bool normal);
// Sets x[i] from b[i] by invertQuda, invertMultiSrcQuda or invertCuda.
void solve(Problem *p, Layer layer, int count, Field x[], const Field b[], int parity);

// The resident field equals `want` on the sites of `parity`.
#define CHECK_FIELD(p, field, parity, want) \
  CHECK_BELOW(distance(download(p, field, 0, parity), only(parity, want)), (p)->tolerance)
