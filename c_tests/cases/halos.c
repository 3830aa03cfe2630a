// commDim, the packing of time faces, the events and the auxiliary worker. Halos travel between
// ranks, and along the directions in $QUDA_SELF_EXCHANGE.
#include <stdlib.h>
#include <string.h>

#include "cases.h"

static bool is_partitioned(int mu) {
  const char *directions = getenv("QUDA_SELF_EXCHANGE");
  return lattice.local[mu] < lattice.extent[mu] || (directions && strchr(directions, "xyzt"[mu]));
}

static Field odd_hop(Problem *p, const QudaSpinorField *in, const int *comm_dim) {
  QudaSpinorField *out = new_spinor(p, ODD);
  OK(dslashCuda(out, &p->dirac, in, QUDA_ODD_PARITY, 0, NULL, 0, comm_dim));
  return download(p, out, 0, ODD);
}

typedef struct {
  int calls;
  QudaSpinorField *sum, *term;
  const Problem *problem;
} Work;

static void do_work(void *data) {
  Work *work = data;
  work->calls++;
  OK(copySpinorCuda(work->sum, work->term));
  REFUSED(dslashCuda(work->sum, &work->problem->dirac, work->term, QUDA_ODD_PARITY, 0, NULL, 0, NULL), "worker");
  // A load fetches the neighbours' links, through the buffers that are in flight.
  const Model *m = &work->problem->model;
  const QudaGaugeParam param = gauge_param(m->kind, false, work->problem->precision);
  QudaGaugeField *gauge;
  REFUSED(createGaugeCuda(&gauge, links_array(m->links), &param), "worker");
}

static void check_worker(Problem *p, const QudaSpinorField *in, Field want) {
  const Field term = random_field(want.shape);
  Work work = {0, new_spinor(p, EVEN), upload(p, term, EVEN), p};
  OK(setAuxWorkerCuda(do_work, &work));
  CHECK(distance(odd_hop(p, in, NULL), want) == 0);
  OK(setAuxWorkerCuda(NULL, NULL));
  odd_hop(p, in, NULL);
  CHECK(work.calls == (is_partitioned(0) || is_partitioned(1) || is_partitioned(2) || is_partitioned(3)));
  if (work.calls) CHECK_FIELD(p, work.sum, EVEN, term);
}

void test_halos(Kind kind) {
  Problem *p = load_problem(rough_model(kind), kind % 2 ? QUDA_HALF_PRECISION : QUDA_DOUBLE_PRECISION);
  const Field psi = only(EVEN, random_field(p->model.shape));
  const QudaSpinorField *in = upload(p, psi, EVEN);
  const Field whole = odd_hop(p, in, (const int[4]){1, 1, 1, 1});
  CHECK_BELOW(distance(whole, even_odd_hop(&p->model, psi, false, true)), p->tolerance);

  int pack = -1;
  OK(getKernelPackT(&pack));
  CHECK(pack == 1);
  OK(setKernelPackT(0));
  OK(getKernelPackT(&pack));
  CHECK(pack == 0);
  // Half precision rounds a projected face once more than a copied one.
  CHECK_BELOW(distance(odd_hop(p, in, NULL), whole), p->precision == QUDA_HALF_PRECISION ? 0x1p-15 : 0);
  OK(setKernelPackT(1));

  for (int repeat = 0; repeat < 2; repeat++) OK(destroyDslashEvents());
  CHECK(distance(odd_hop(p, in, NULL), whole) == 0);
  for (int repeat = 0; repeat < 2; repeat++) OK(createDslashEvents());
  OK(synchronizeCuda());
  check_worker(p, in, whole);

  for (int mu = 0; mu < 4; mu++) {
    context("commDim[%d] = 0", mu);
    const Model cut = is_partitioned(mu) ? cut_model(p->model, mu) : p->model;
    const Field got = odd_hop(p, in, (const int[4]){mu != 0, mu != 1, mu != 2, mu != 3});
    CHECK_BELOW(distance(got, even_odd_hop(&cut, psi, false, true)), p->tolerance);
  }
}
