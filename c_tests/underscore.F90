! The calls of quda_fortran.h, made as BQCD makes them, on free fields with known answers.
#include "enum_quda_fortran.h"

program underscore
  use quda_fortran
  implicit none
  integer, parameter :: extents(4) = [6, 4, 4, 8], half = product(extents) / 2
  ! BQCD leaves room for a halo after each parity's sites.
  integer, parameter :: padded = (extents(1) / 2 + 2) * product(extents(2:) + 2)
  real(8), parameter :: kappa = 0.1d0, diagonal = 1.5d0
  complex(8) :: links(3, 3, padded, 2, 4), one(3, 4, half, 2), x(3, 4, half, 2)
  real(8) :: clover(36, 2, half, 2), plaquette(3), schur
  type(quda_gauge_param) :: gauge
  type(quda_invert_param) :: param
  QudaParity :: parity = QUDA_ODD_PARITY
  integer :: i

  call comm_set_gridsize([1, 1, 1, 1])
  call init_quda_device(-1)
  call init_quda_memory()
  call register_pinned_quda(links, sizeof(links))

  links = 0
  do i = 1, 3
    links(i, i, :half, :, :) = 1
  end do
  call new_quda_gauge_param(gauge)
  gauge%x = extents
  gauge%link_type = QUDA_WILSON_LINKS
  gauge%gauge_order = QUDA_BQCD_GAUGE_ORDER
  gauge%t_boundary = QUDA_PERIODIC_T
  gauge%anisotropy = 1
  gauge%cpu_prec = QUDA_DOUBLE_PRECISION
  gauge%cuda_prec = QUDA_DOUBLE_PRECISION
  gauge%reconstruct = QUDA_RECONSTRUCT_12
  gauge%staggered_phase_type = QUDA_STAGGERED_PHASE_MILC
  call load_gauge_quda(links, gauge)
  call unregister_pinned_quda(links)
  call free_sloppy_gauge_quda()
  ! The staggered phases round any plaquette multiply to -1.
  call apply_staggered_phase_quda()
  call plaq_quda(plaquette)
  if (.not. all(abs(plaquette + 1) < 1d-14)) error stop 'apply_staggered_phase_quda'
  call remove_staggered_phase_quda()
  call plaq_quda(plaquette)
  if (.not. all(abs(plaquette - 1) < 1d-14)) error stop 'plaq_quda'

  call new_quda_invert_param(param)
  param%dslash_type = QUDA_CLOVER_WILSON_DSLASH
  param%kappa = kappa
  param%dagger = QUDA_DAG_NO
  param%matpc_type = QUDA_MATPC_EVEN_EVEN
  param%mass_normalization = QUDA_KAPPA_NORMALIZATION
  param%solution_type = QUDA_MAT_SOLUTION
  param%solve_type = QUDA_NORMOP_PC_SOLVE
  param%inv_type = QUDA_CG_INVERTER
  param%tol = 1d-12
  param%maxiter = 100
  param%cpu_prec = QUDA_DOUBLE_PRECISION
  param%cuda_prec = QUDA_DOUBLE_PRECISION
  param%dirac_order = QUDA_DIRAC_ORDER
  param%gamma_basis = QUDA_UKQCD_GAMMA_BASIS
  param%clover_order = QUDA_BQCD_CLOVER_ORDER
  param%clover_cpu_prec = QUDA_DOUBLE_PRECISION
  param%clover_cuda_prec = QUDA_DOUBLE_PRECISION
  param%compute_clover_inverse = 1
  param%verbosity = QUDA_SILENT
  ! BQCD holds half the term, with the diagonal in these places.
  clover = 0
  clover([1, 2, 21, 22, 33, 34], :, :, :) = diagonal / 2
  call load_clover_quda(clover, %val(0_8), param)

  ! On a constant field the hop is 8.
  one = 1
  call clover_quda(x, one, param, parity, 1)
  call expect(x(:, :, :, 1:1), 1 / diagonal, 'clover_quda')
  call dslash_quda(x, one, param, parity)
  call expect(x(:, :, :, 1:1), 8 / diagonal, 'dslash_quda')
  call mat_quda(x, one, param)
  call expect(x, diagonal - 8 * kappa, 'mat_quda')
  call mat_dag_mat_quda(x, one, param)
  call expect(x, (diagonal - 8 * kappa)**2, 'mat_dag_mat_quda')
  call invert_quda(x, one, param)
  call expect(x, 1 / (diagonal - 8 * kappa), 'invert_quda')

  param%solution_type = QUDA_MATPCDAG_MATPC_SOLUTION
  param%num_offset = 2
  param%offset(:2) = [0.1d0, 0.7d0]
  param%tol_offset(:2) = param%tol
  call invert_multishift_quda(x, one, param)
  schur = 1 - (8 * kappa / diagonal)**2
  do i = 1, 2
    call expect(x(:, :, :, i:i), 1 / (schur**2 + param%offset(i)), 'invert_multishift_quda')
  end do

  call flush_chrono_quda(0)
  call free_clover_quda()
  call free_gauge_quda()
  call end_quda()
  print '(a)', 'the underscore calls give the free-field answers'

contains

  subroutine expect(field, value, name)
    complex(8), intent(in) :: field(:, :, :, :)
    real(8), intent(in) :: value
    character(*), intent(in) :: name
    if (.not. all(abs(field - value) < 1d-10)) error stop name
  end subroutine
end program
