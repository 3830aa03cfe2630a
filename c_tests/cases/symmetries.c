// Properties that hold whatever the reference loops say.
#include <math.h>
#include <string.h>

#include "cases.h"

static Field times_matrix(Model m, Layer layer, Field in, bool dagger, bool normal) {
  return apply_matrix(load_problem(m, QUDA_DOUBLE_PRECISION), layer, in, BOTH, dagger, normal);
}

// The G of G M(mu) G = M(-mu)^dag: gamma5 with the slices reversed, or a site's sign for staggered
// fermions. Reversing a doublet's flavours changes the sign of mu by itself.
static Field reflect(Kind kind, Field f) {
  if (kind == LAPLACE) return f;
  if (is_staggered(kind)) return combine(1, only(EVEN, f), -1, only(ODD, f));
  Field out = zero_field(f.shape);
  for (int slice = 0; slice < f.shape.slices; slice++)
    memcpy(at(out, slice, 0), at(f, f.shape.slices - 1 - slice, 0), 12 * lattice.volume * sizeof(Complex));
  return times_gamma(4, out);
}

static void check_covariance_and_hermiticity(Kind kind, Layer layer) {
  const Model m = rough_model(kind);
  const Field psi = random_field(m.shape), chi = random_field(m.shape);
  const Field m_psi = times_matrix(m, layer, psi, false, false);

  Link *g = allocate(lattice.volume * sizeof *g);
  for (int site = 0; site < lattice.volume; site++) g[site] = random_su3(10);
  Field in_other_gauge = times_matrix(transformed_model(m, g), layer, transformed_field(psi, g), false, false);
  CHECK_BELOW(distance(in_other_gauge, transformed_field(m_psi, g)), 1e-13);

  CHECK_BELOW(cabs(dot(times_matrix(m, layer, chi, true, false), psi) / dot(chi, m_psi) - 1), 1e-11);

  Model opposite = m;
  if (kind != DOUBLET) opposite.mu = -m.mu;
  CHECK_BELOW(distance(reflect(kind, times_matrix(opposite, layer, reflect(kind, psi), true, false)), m_psi), 1e-13);
}

// The eigenvalue of M^dag M on a plane wave. A domain wall of mass 1 is a fifth, antiperiodic direction.
static double free_eigenvalue(const Model *m, const double momentum[5]) {
  double cosines = 0, squared_sines = 0;
  for (int mu = 0; mu < (m->kind == DOMAIN_WALL ? 5 : 4); mu++) {
    double p = momentum[mu];
    cosines += cos(p);
    squared_sines += pow(m->kind == HISQ ? FAT_WEIGHT * sin(p) + NAIK_WEIGHT * sin(3 * p) : sin(p), 2);
  }
  if (is_staggered(m->kind)) return 4 * (m->mass * m->mass + squared_sines);
  if (m->kind == LAPLACE) squared_sines = 0;
  return pow(1 - 2 * m->kappa * cosines, 2) +
         4 * m->kappa * m->kappa * (squared_sines + m->mu * m->mu + m->epsilon * m->epsilon);
}

static void check_free_spectrum(Kind kind, Layer layer) {
  Model m = free_model(kind);
  m.mass = kind == DOMAIN_WALL ? 1 : m.mass;
  Problem *p = load_problem(m, QUDA_DOUBLE_PRECISION);
  const double modes[][5] = {{0, 0, 0, 0.5, 0.5}, {1, 2, 3, 1.5, 1.5}, {2, 1, 0, -2.5, -0.5}};
  // A doublet's M^dag M mixes the flavours, and has the eigenvalue as its diagonal element.
  const int slices = kind == DOUBLET ? 1 : m.shape.slices;
  for (int mode = 0; mode < COUNT(modes); mode++) {
    double momentum[5];
    for (int mu = 0; mu < 5; mu++) momentum[mu] = 2 * PI * modes[mode][mu] / (mu < 4 ? lattice.extent[mu] : slices);
    const Field wave = zero_field(m.shape), polarisation = random_field(m.shape);
    for (int slice = 0; slice < slices; slice++)
      for (int site = 0; site < lattice.volume; site++) {
        double phase = momentum[4] * slice;
        for (int mu = 0; mu < 4; mu++) phase += momentum[mu] * coordinate(site, mu);
        for (int i = 0; i < 3 * m.shape.spins; i++) at(wave, slice, site)[i] = cexp(I * phase) * polarisation.data[i];
      }
    Field got = apply_matrix(p, layer, wave, BOTH, false, true);
    if (kind == DOUBLET) memset(at(got, 1, 0), 0, 12 * lattice.volume * sizeof(Complex));
    CHECK_BELOW(distance(got, scaled(free_eigenvalue(&m, momentum), wave)), 1e-12);
  }
}

void test_symmetries(Kind kind) {
  for (Layer layer = 0; layer < LAYERS; layer++) {
    check_covariance_and_hermiticity(kind, layer);
    check_free_spectrum(kind, layer);
  }
}
