// What only several ranks can show. The argument names the scenario; see mpi.sh.
#include <math.h>
#include <mpi.h>
#include <quda_gauge_file.h>
#include <quda_fortran.h>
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

static void check_wilson_matrix(void) {
  Problem *p = load_problem(rough_model(WILSON), QUDA_DOUBLE_PRECISION);
  const Field psi = random_field(p->model.shape);
  CHECK_BELOW(distance(apply_matrix(p, ARRAYS, psi, BOTH, false, false), matrix(&p->model, psi, false)), p->tolerance);
}

// Fortran's ranks count up with x fastest, as those of ranks/mpi.c do.
static void use_fortran_map(void) {
  int grid[4], any_device = -1;
  for (int mu = 0; mu < 4; mu++) grid[mu] = lattice.extent[mu] / lattice.local[mu];
  comm_set_gridsize_(grid);
  init_quda_(&any_device);
  check_wilson_matrix();
  end_quda_();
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
  check_wilson_matrix();
  // No endQuda: MPI_Finalize may come first.
}

// Each rank gets its block of a MILC file, whose little-endian links follow 96 bytes of header.
static void read_gauge_file(void) {
  const char *path = "tests/data/lat.sample.l8888";
  int X[4], origin[4];
  for (int mu = 0; mu < 4; mu++) {
    X[mu] = 8 * lattice.local[mu] / lattice.extent[mu];
    origin[mu] = lattice.origin[mu] / lattice.local[mu] * X[mu];
  }
  const int volume = X[0] * X[1] * X[2] * X[3];
  float(*links)[72] = allocate(volume * sizeof *links), stored[72];
  double plaquette[3];
  start_library();
  OK(readGaugeFileQuda(path, links, X, QUDA_SINGLE_PRECISION, plaquette));
  CHECK_BELOW(fabs(3 * plaquette[1] - 1.779002) + fabs(3 * plaquette[2] - 1.782359), 1e-6);

  FILE *file = fopen(path, "rb");
  for (int site = 0; site < volume; site++) {
    int position = 0, sum = 0;
    for (int mu = 0, rest = site, stride = 1; mu < 4; rest /= X[mu++], stride *= 8) {
      position += (origin[mu] + rest % X[mu]) * stride;
      sum += rest % X[mu];
    }
    CHECK(fseek(file, 96 + position * sizeof stored, SEEK_SET) == 0 && fread(stored, sizeof stored, 1, file) == 1);
    CHECK(memcmp(stored, links[(sum % 2 * volume + site) / 2], sizeof stored) == 0);
  }
  fclose(file);
  endQuda();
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
    {"fortran-map", use_fortran_map},
    {"refuse", refuse_together},
    {"gauge-file", read_gauge_file},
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
