#include "problem.h"

#include <string.h>

QudaGaugeParam gauge_param(Kind kind, bool long_links, QudaPrecision precision) {
  QudaGaugeParam param = newQudaGaugeParam();
  memcpy(param.X, lattice.local, sizeof param.X);
  param.type = kind != HISQ ? QUDA_WILSON_LINKS : long_links ? QUDA_ASQTAD_LONG_LINKS : QUDA_ASQTAD_FAT_LINKS;
  param.gauge_order = QUDA_MILC_GAUGE_ORDER;
  param.t_boundary = QUDA_ANTI_PERIODIC_T;
  param.anisotropy = param.tadpole_coeff = 1;
  param.scale = kind == HISQ ? NAIK_WEIGHT : 1;
  param.cpu_prec = QUDA_DOUBLE_PRECISION;
  param.cuda_prec = precision;
  param.reconstruct = !is_staggered(kind) ? QUDA_RECONSTRUCT_12 : long_links ? QUDA_RECONSTRUCT_13 : QUDA_RECONSTRUCT_NO;
  param.staggered_phase_applied = is_staggered(kind) && !long_links;
  param.staggered_phase_type = param.staggered_phase_applied ? QUDA_STAGGERED_PHASE_MILC : QUDA_STAGGERED_PHASE_NO;
  param.gauge_fix = QUDA_GAUGE_FIXED_NO;
  param.ga_pad = 0;
  return param;
}

static QudaTwistFlavorType flavor(Kind kind) {
  if (kind == DOUBLET) return QUDA_TWIST_NONDEG_DOUBLET;
  return kind == TWISTED || kind == TWISTED_CLOVER ? QUDA_TWIST_SINGLET : QUDA_TWIST_NO;
}

static QudaInvertParam invert_param(const Model *m, QudaPrecision precision) {
  static const QudaDslashType types[KINDS] = {
      QUDA_WILSON_DSLASH,       QUDA_CLOVER_WILSON_DSLASH,  QUDA_TWISTED_MASS_DSLASH,
      QUDA_TWISTED_MASS_DSLASH, QUDA_TWISTED_CLOVER_DSLASH, QUDA_DOMAIN_WALL_DSLASH,
      QUDA_STAGGERED_DSLASH,    QUDA_ASQTAD_DSLASH,         QUDA_LAPLACE_DSLASH};
  QudaInvertParam param = newQudaInvertParam();
  param.dslash_type = types[m->kind];
  param.twist_flavor = flavor(m->kind);
  param.kappa = m->kappa;
  param.mass = m->mass;
  param.mu = m->mu;
  param.epsilon = m->epsilon;
  param.m5 = m->m5;
  param.Ls = m->shape.slices;
  param.laplace3D = m->omitted;
  param.dagger = QUDA_DAG_NO;
  param.matpc_type = QUDA_MATPC_EVEN_EVEN;
  param.solution_type = QUDA_MAT_SOLUTION;
  param.mass_normalization = is_staggered(m->kind) ? QUDA_MASS_NORMALIZATION : QUDA_KAPPA_NORMALIZATION;
  param.cpu_prec = param.clover_cpu_prec = QUDA_DOUBLE_PRECISION;
  param.cuda_prec = param.cuda_prec_sloppy = param.clover_cuda_prec = precision;
  param.gamma_basis = QUDA_DEGRAND_ROSSI_GAMMA_BASIS;
  param.dirac_order = QUDA_DIRAC_ORDER;
  param.clover_order = QUDA_PACKED_CLOVER_ORDER;
  param.clover_coeff = m->kappa * CSW;
  param.compute_clover = param.compute_clover_inverse = 1;
  param.inv_type = QUDA_CG_INVERTER;
  param.solve_type = is_staggered(m->kind) ? QUDA_DIRECT_PC_SOLVE : QUDA_NORMOP_PC_SOLVE;
  param.tol = 1e-10;
  param.maxiter = 1000;
  param.reliable_delta = 0.1;
  param.gcrNkrylov = 4;
  param.verbosity = QUDA_SILENT;
  return param;
}

static QudaGaugeField *load_links(const Link *links, QudaGaugeParam param) {
  QudaGaugeField *gauge;
  Link *array = links_array(links);
  loadGaugeQuda(array, &param);
  OK(createGaugeCuda(&gauge, array, &param));
  return gauge;
}

Problem *load_problem(Model model, QudaPrecision precision) {
  Problem *p = allocate(sizeof *p);
  p->model = model;
  p->precision = precision;
  p->tolerance = precision == QUDA_DOUBLE_PRECISION ? 1e-13 : precision == QUDA_SINGLE_PRECISION ? 2e-6 : 5e-4;
  p->param = invert_param(&model, precision);
  context("%d-byte precision", precision);
  p->gauge = load_links(model.links, gauge_param(model.kind, false, precision));
  if (model.long_links) p->long_gauge = load_links(model.long_links, gauge_param(model.kind, true, precision));
  if (model.clover) {
    loadCloverQuda(NULL, NULL, &p->param);
    OK(computeCloverCuda(&p->clover, p->gauge, p->param.clover_coeff, precision));
  }
  p->dirac = (QudaDirac){p->gauge, p->long_gauge, p->clover, &p->param};
  return p;
}

void select_system(Problem *p, int parity, bool symmetric) {
  p->param.solution_type = parity == BOTH ? QUDA_MAT_SOLUTION : QUDA_MATPC_SOLUTION;
  if (parity == ODD) p->param.matpc_type = symmetric ? QUDA_MATPC_ODD_ODD : QUDA_MATPC_ODD_ODD_ASYMMETRIC;
  else p->param.matpc_type = symmetric ? QUDA_MATPC_EVEN_EVEN : QUDA_MATPC_EVEN_EVEN_ASYMMETRIC;
}

QudaSpinorParam spinor_param(const Problem *p, int parity, int batch) {
  QudaSpinorParam param = {
      .nSpin = p->model.shape.spins,
      .Ls = p->model.shape.five_d ? p->model.shape.slices : 1,
      .twist_flavor = flavor(p->model.kind),
      .site_subset = parity == BOTH ? QUDA_FULL_SITE_SUBSET : QUDA_PARITY_SITE_SUBSET,
      .batch = batch,
      .precision = p->precision,
  };
  memcpy(param.X, lattice.local, sizeof param.X);
  return param;
}

QudaSpinorField *create_spinor(QudaSpinorParam param) {
  QudaSpinorField *field;
  OK(createSpinorCuda(&field, &param));
  return field;
}

QudaSpinorField *new_spinor(const Problem *p, int parity) { return create_spinor(spinor_param(p, parity, 1)); }

QudaSpinorField *upload(const Problem *p, Field f, int parity) {
  QudaSpinorField *field = new_spinor(p, parity);
  OK(uploadSpinorCuda(field, 0, to_array(f, parity), NULL));
  return field;
}

Field download(const Problem *p, const QudaSpinorField *field, int member, int parity) {
  Complex *array = unset_array(p->model.shape, parity);
  OK(downloadSpinorCuda(array, field, member, NULL));
  return from_array(p->model.shape, array, parity);
}

Field apply_matrix(Problem *p, Layer layer, Field in, int parity, bool dagger, bool normal) {
  p->param.dagger = dagger ? QUDA_DAG_YES : QUDA_DAG_NO;
  if (layer == RESIDENT) {
    QudaSpinorField *out = new_spinor(p, parity);
    OK((normal ? MatDagMatCuda : MatCuda)(out, &p->dirac, upload(p, in, parity)));
    return download(p, out, 0, parity);
  }
  Complex *out = unset_array(in.shape, parity);
  (normal ? MatDagMatQuda : MatQuda)(out, to_array(in, parity), &p->param);
  return from_array(in.shape, out, parity);
}

void solve(Problem *p, Layer layer, int count, Field x[], const Field b[], int parity) {
  void *solutions[count], *sources[count];
  for (int i = 0; i < count; i++) {
    solutions[i] = unset_array(b[i].shape, parity);
    sources[i] = to_array(b[i], parity);
  }
  if (layer == RESIDENT) {
    QudaSpinorParam param = spinor_param(p, parity, count);
    QudaSpinorField *solution = create_spinor(param), *source = create_spinor(param);
    for (int i = 0; i < count; i++) OK(uploadSpinorCuda(source, i, sources[i], NULL));
    OK(invertCuda(solution, &p->dirac, source));
    for (int i = 0; i < count; i++) OK(downloadSpinorCuda(solutions[i], solution, i, NULL));
  } else {
    p->param.num_src = p->param.num_src_per_sub_partition = count;
    if (count == 1) invertQuda(solutions[0], sources[0], &p->param);
    else invertMultiSrcQuda(solutions, sources, &p->param);
  }
  for (int i = 0; i < count; i++) x[i] = from_array(b[i].shape, solutions[i], parity);
}
