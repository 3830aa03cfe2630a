! Solves M x = b for Wilson fermions on unit links through quda.h, and checks the solution on
! resident fields through dslash_quda.h.
program solve
  use quda
  implicit none
  integer, parameter :: extents(4) = [8, 8, 8, 8], sites = product(extents)
  ! Fortran's first index runs fastest: (column, row, direction, site) and (colour, spin, site).
  complex(c_double_complex), save :: links(3, 3, 4, sites) = 0, b(3, 4, sites) = 0, x(3, 4, sites)
  type(QudaGaugeParam) :: g
  type(QudaInvertParam), target :: p
  type(c_ptr) :: gauge, field
  integer :: i

  do i = 1, 3
    links(i, i, :, :) = 1
  end do
  b(1, 1, 1) = 1

  g = newQudaGaugeParam()
  g%X = extents
  g%type = QUDA_WILSON_LINKS
  g%gauge_order = QUDA_MILC_GAUGE_ORDER
  g%t_boundary = QUDA_PERIODIC_T
  g%anisotropy = 1
  g%cpu_prec = QUDA_DOUBLE_PRECISION
  g%cuda_prec = QUDA_DOUBLE_PRECISION
  g%reconstruct = QUDA_RECONSTRUCT_12

  p = newQudaInvertParam()
  p%dslash_type = QUDA_WILSON_DSLASH
  p%kappa = 0.11d0
  p%dagger = QUDA_DAG_NO
  p%mass_normalization = QUDA_KAPPA_NORMALIZATION
  p%cpu_prec = QUDA_DOUBLE_PRECISION
  p%cuda_prec = QUDA_DOUBLE_PRECISION
  p%cuda_prec_sloppy = QUDA_HALF_PRECISION
  p%dirac_order = QUDA_DIRAC_ORDER
  p%gamma_basis = QUDA_DEGRAND_ROSSI_GAMMA_BASIS
  p%solution_type = QUDA_MAT_SOLUTION
  p%solve_type = QUDA_NORMOP_PC_SOLVE
  p%matpc_type = QUDA_MATPC_EVEN_EVEN
  p%inv_type = QUDA_CG_INVERTER
  p%tol = 1d-10
  p%maxiter = 1000

  call initQuda(-1)
  call loadGaugeQuda(links, g)
  call invertQuda(x, b, p)

  call check(createGaugeCuda(gauge, links, g))
  call check(createSpinorCuda(field, QudaSpinorParam(X=extents, nSpin=4, Ls=1, twist_flavor=QUDA_TWIST_NO, &
                              site_subset=QUDA_FULL_SITE_SUBSET, batch=1, precision=QUDA_DOUBLE_PRECISION)))
  call check(uploadSpinorCuda(field, 0, x))
  call check(MatCuda(field, QudaDirac(gauge, c_null_ptr, c_null_ptr, c_loc(p)), field))
  call check(downloadSpinorCuda(x, field, 0))
  call endQuda()

  print '(i0, a, es8.1)', p%iter, ' iterations, |M x - b| =', norm2(abs(x - b))
  if (.not. norm2(abs(x - b)) < 1d-8) error stop 'the solution is wrong'

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= QUDA_SUCCESS) error stop quda_last_error()
  end subroutine
end program
