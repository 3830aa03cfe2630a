// What only several ranks can show. The argument names the scenario; see mpi.sh.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

enum { SOURCES = 2 };

typedef struct {
  Field x[SOURCES];
  int iterations;
  double residual;
} Outcome;

static Outcome solve_batch(Model m, const Field b[SOURCES]) {
  Outcome outcome;
  Problem *p = load_problem(m, QUDA_DOUBLE_PRECISION);
  solve(p, RESIDENT, SOURCES, outcome.x, b, BOTH);
  outcome.iterations = p->param.iter;
  outcome.residual = p->param.true_res[0];
  endQuda();
  return outcome;
}

// Each rank solves on the whole lattice by itself, and then all do so together.
static void compare_with_one_rank(Kind kind) {
  const Model m = rough_model(kind);
  const Field b[SOURCES] = {random_field(m.shape), random_field(m.shape)};
  const Lattice shared = lattice;
  const int ones[4] = {1, 1, 1, 1};
  MPI_Comm alone = MPI_COMM_SELF, together = MPI_COMM_WORLD;

  set_lattice(shared.extent, ones, (const int[4]){0});
  setMPICommHandleQuda(&alone);
  initCommsGridQuda(4, ones, NULL, NULL);
  initQuda(-1);
  const Outcome one = solve_batch(m, b);

  lattice = shared;
  setMPICommHandleQuda(&together);
  start_library();
  const Outcome many = solve_batch(m, b);

  for (int i = 0; i < SOURCES; i++) CHECK_BELOW(distance(many.x[i], one.x[i]), 1e-9);
  CHECK_BELOW(abs(many.iterations - one.iterations), 1);
  double on_first_rank = many.residual;
  MPI_Bcast(&on_first_rank, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  CHECK(many.residual == on_first_rank);
}

// The last rank makes a mistake while the others wait for its halo.
static void fail_on_one_rank(void) {
  int ranks;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  start_library();
  Problem *p = load_problem(rough_model(WILSON), QUDA_DOUBLE_PRECISION);
  Complex *array = to_array(random_field(p->model.shape), BOTH);
  MatQuda(array, this_rank() == ranks - 1 ? NULL : array, &p->param);
}

// Bad numbers on one rank are an error on all, so none is left waiting.
static void refuse_together(void) {
  start_library();
  Problem *p = load_problem(rough_model(CLOVER), QUDA_DOUBLE_PRECISION);
  QudaGaugeParam param = gauge_param(CLOVER, false, p->precision);
  Link *links = links_array(p->model.links);
  double *term = clover_array(p->model.clover);
  if (this_rank() == 1) {
    links[0].c[0][0] = strtod("nan", NULL);
    memset(term, 0, 36 * sizeof *term);
  }
  REFUSED(uploadGaugeCuda(p->gauge, links, &param), "NaN");
  Complex *source = to_array(random_field(p->model.shape), BOTH);
  if (this_rank() == 1) source[0] = strtod("nan", NULL);
  QudaSpinorField *b = new_spinor(p, BOTH), *field = new_spinor(p, EVEN);
  OK(uploadSpinorCuda(b, 0, source, NULL));
  REFUSED(invertCuda(new_spinor(p, BOTH), &p->dirac, b), "NaN");
  OK(uploadCloverCuda(p->clover, term, NULL));
  REFUSED(ApplyClover(field, field, p->clover, 1, QUDA_EVEN_PARITY), "singular");
  endQuda();
}

static void load_odd_extent(void) {
  start_library();
  QudaGaugeParam param = gauge_param(WILSON, false, QUDA_DOUBLE_PRECISION);
  param.X[3] = 3;
  loadGaugeQuda(links_array(rough_model(WILSON).links), &param);
}

// The two extents have one product, so every message would have the expected size.
static void load_unequal_blocks(void) {
  start_library();
  QudaGaugeParam param = gauge_param(WILSON, false, QUDA_DOUBLE_PRECISION);
  if (this_rank() == 1) param.X[0] = lattice.local[1], param.X[1] = lattice.local[0];
  loadGaugeQuda(links_array(rough_model(WILSON).links), &param);
}

// Without a map, ranks count up with t fastest. Here they are those of a communicator in reverse.
static void use_default_map(void) {
  int grid[4], position[4], ranks, rank;
  MPI_Comm reversed;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Comm_split(MPI_COMM_WORLD, 0, ranks - this_rank(), &reversed);
  MPI_Comm_rank(reversed, &rank);
  for (int mu = 3; mu >= 0; rank /= grid[mu--]) {
    grid[mu] = lattice.extent[mu] / lattice.local[mu];
    position[mu] = rank % grid[mu];
  }
  set_lattice(LOCAL_EXTENTS, grid, position);
  setMPICommHandleQuda(&reversed);
  initCommsGridQuda(4, grid, NULL, NULL);
  MPI_Comm_free(&reversed);
  initQuda(-1);
  Problem *p = load_problem(rough_model(WILSON), QUDA_DOUBLE_PRECISION);
  const Field psi = random_field(p->model.shape);
  CHECK_BELOW(distance(apply_matrix(p, ARRAYS, psi, BOTH, false, false), matrix(&p->model, psi, false)), p->tolerance);
  // No endQuda: MPI_Finalize may come first.
}

static void skip_grid(void) { initQuda(-1); }

static int always_rank_zero(const int *position, void *data) {
  (void)position, (void)data;
  return 0;
}

static void use_bad_map(void) { initCommsGridQuda(4, (const int[4]){1, 1, 1, 2}, always_rank_zero, NULL); }

static void compare(void) {
  compare_with_one_rank(CLOVER);
  compare_with_one_rank(HISQ);
}

static const struct {
  const char *name;
  void (*run)(void);
} SCENARIOS[] = {
    {"compare", compare},
    {"default-map", use_default_map},
    {"refuse", refuse_together},
    {"fatal", fail_on_one_rank},
    {"odd-extent", load_odd_extent},
    {"unequal-blocks", load_unequal_blocks},
    {"start", start_library},
    {"no-grid", skip_grid},
    {"bad-map", use_bad_map},
};

int main(int argc, char **argv) {
  CHECK(argc == 2);
  int chosen = 0;
  while (strcmp(argv[1], SCENARIOS[chosen].name) != 0) CHECK(++chosen < COUNT(SCENARIOS));
  start_ranks();
  begin_case(argv[1]);
  SCENARIOS[chosen].run();
  end_case();
  if (this_rank() == 0) printf("%s passed\n", argv[1]);
  stop_ranks();
}
