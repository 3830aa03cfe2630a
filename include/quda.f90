! Generated from the C headers by tests/fortran_module; do not edit.

! The calls of quda.h and dslash_quda.h, under their C names.
module quda
  use, intrinsic :: iso_c_binding
  implicit none

  integer(c_int), parameter :: QUDA_VERSION_MAJOR = 1
  integer(c_int), parameter :: QUDA_VERSION_MINOR = 1
  integer(c_int), parameter :: QUDA_VERSION_SUBMINOR = 0
  integer(c_int), parameter :: QUDA_MAX_DIM = 6
  integer(c_int), parameter :: QUDA_MAX_GEOMETRY = 8
  integer(c_int), parameter :: QUDA_MAX_MULTI_SHIFT = 32
  integer(c_int), parameter :: QUDA_MAX_MULTI_SRC = 128
  integer(c_int), parameter :: QUDA_MAX_DWF_LS = 32
  integer(c_int), parameter :: QUDA_MAX_MG_LEVEL = 5
  integer(c_int), parameter :: QUDA_INVALID_ENUM = (-2147483647 - 1)
  integer(c_int), parameter :: QUDA_SUCCESS = 0
  integer(c_int), parameter :: QUDA_ERROR = 1
  integer(c_int), parameter :: QUDA_ERROR_UNINITIALIZED = 2
  integer(c_int), parameter :: QUDA_MEMORY_DEVICE = 0
  integer(c_int), parameter :: QUDA_MEMORY_DEVICE_PINNED = 1
  integer(c_int), parameter :: QUDA_MEMORY_HOST = 2
  integer(c_int), parameter :: QUDA_MEMORY_HOST_PINNED = 3
  integer(c_int), parameter :: QUDA_MEMORY_MAPPED = 4
  integer(c_int), parameter :: QUDA_MEMORY_MANAGED = 5
  integer(c_int), parameter :: QUDA_MEMORY_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_SU3_LINKS = 0
  integer(c_int), parameter :: QUDA_GENERAL_LINKS = 1
  integer(c_int), parameter :: QUDA_THREE_LINKS = 2
  integer(c_int), parameter :: QUDA_MOMENTUM_LINKS = 3
  integer(c_int), parameter :: QUDA_COARSE_LINKS = 4
  integer(c_int), parameter :: QUDA_SMEARED_LINKS = 5
  integer(c_int), parameter :: QUDA_TWOLINK_LINKS = 6
  integer(c_int), parameter :: QUDA_WILSON_LINKS = 0
  integer(c_int), parameter :: QUDA_ASQTAD_FAT_LINKS = 1
  integer(c_int), parameter :: QUDA_ASQTAD_LONG_LINKS = 2
  integer(c_int), parameter :: QUDA_ASQTAD_MOM_LINKS = 3
  integer(c_int), parameter :: QUDA_ASQTAD_GENERAL_LINKS = 1
  integer(c_int), parameter :: QUDA_INVALID_LINKS = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_FLOAT_GAUGE_ORDER = 1
  integer(c_int), parameter :: QUDA_FLOAT2_GAUGE_ORDER = 2
  integer(c_int), parameter :: QUDA_FLOAT4_GAUGE_ORDER = 4
  integer(c_int), parameter :: QUDA_FLOAT8_GAUGE_ORDER = 8
  integer(c_int), parameter :: QUDA_NATIVE_GAUGE_ORDER = 9
  integer(c_int), parameter :: QUDA_QDP_GAUGE_ORDER = 10
  integer(c_int), parameter :: QUDA_QDPJIT_GAUGE_ORDER = 11
  integer(c_int), parameter :: QUDA_CPS_WILSON_GAUGE_ORDER = 12
  integer(c_int), parameter :: QUDA_MILC_GAUGE_ORDER = 13
  integer(c_int), parameter :: QUDA_MILC_SITE_GAUGE_ORDER = 14
  integer(c_int), parameter :: QUDA_BQCD_GAUGE_ORDER = 15
  integer(c_int), parameter :: QUDA_TIFR_GAUGE_ORDER = 16
  integer(c_int), parameter :: QUDA_TIFR_PADDED_GAUGE_ORDER = 17
  integer(c_int), parameter :: QUDA_INVALID_GAUGE_ORDER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_ANTI_PERIODIC_T = -1
  integer(c_int), parameter :: QUDA_PERIODIC_T = 1
  integer(c_int), parameter :: QUDA_INVALID_T_BOUNDARY = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_QUARTER_PRECISION = 1
  integer(c_int), parameter :: QUDA_HALF_PRECISION = 2
  integer(c_int), parameter :: QUDA_SINGLE_PRECISION = 4
  integer(c_int), parameter :: QUDA_DOUBLE_PRECISION = 8
  integer(c_int), parameter :: QUDA_INVALID_PRECISION = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_RECONSTRUCT_NO = 18
  integer(c_int), parameter :: QUDA_RECONSTRUCT_12 = 12
  integer(c_int), parameter :: QUDA_RECONSTRUCT_8 = 8
  integer(c_int), parameter :: QUDA_RECONSTRUCT_9 = 9
  integer(c_int), parameter :: QUDA_RECONSTRUCT_13 = 13
  integer(c_int), parameter :: QUDA_RECONSTRUCT_10 = 10
  integer(c_int), parameter :: QUDA_RECONSTRUCT_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_GAUGE_FIXED_NO = 0
  integer(c_int), parameter :: QUDA_GAUGE_FIXED_YES = 1
  integer(c_int), parameter :: QUDA_GAUGE_FIXED_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_WILSON_DSLASH = 0
  integer(c_int), parameter :: QUDA_CLOVER_WILSON_DSLASH = 1
  integer(c_int), parameter :: QUDA_CLOVER_HASENBUSCH_TWIST_DSLASH = 2
  integer(c_int), parameter :: QUDA_DOMAIN_WALL_DSLASH = 3
  integer(c_int), parameter :: QUDA_DOMAIN_WALL_4D_DSLASH = 4
  integer(c_int), parameter :: QUDA_MOBIUS_DWF_DSLASH = 5
  integer(c_int), parameter :: QUDA_MOBIUS_DWF_EOFA_DSLASH = 6
  integer(c_int), parameter :: QUDA_STAGGERED_DSLASH = 7
  integer(c_int), parameter :: QUDA_ASQTAD_DSLASH = 8
  integer(c_int), parameter :: QUDA_TWISTED_MASS_DSLASH = 9
  integer(c_int), parameter :: QUDA_TWISTED_CLOVER_DSLASH = 10
  integer(c_int), parameter :: QUDA_LAPLACE_DSLASH = 11
  integer(c_int), parameter :: QUDA_COVDEV_DSLASH = 12
  integer(c_int), parameter :: QUDA_INVALID_DSLASH = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_CG_INVERTER = 0
  integer(c_int), parameter :: QUDA_BICGSTAB_INVERTER = 1
  integer(c_int), parameter :: QUDA_GCR_INVERTER = 2
  integer(c_int), parameter :: QUDA_MR_INVERTER = 3
  integer(c_int), parameter :: QUDA_SD_INVERTER = 4
  integer(c_int), parameter :: QUDA_PCG_INVERTER = 5
  integer(c_int), parameter :: QUDA_EIGCG_INVERTER = 6
  integer(c_int), parameter :: QUDA_INC_EIGCG_INVERTER = 7
  integer(c_int), parameter :: QUDA_GMRESDR_INVERTER = 8
  integer(c_int), parameter :: QUDA_GMRESDR_PROJ_INVERTER = 9
  integer(c_int), parameter :: QUDA_GMRESDR_SH_INVERTER = 10
  integer(c_int), parameter :: QUDA_FGMRESDR_INVERTER = 11
  integer(c_int), parameter :: QUDA_MG_INVERTER = 12
  integer(c_int), parameter :: QUDA_BICGSTABL_INVERTER = 13
  integer(c_int), parameter :: QUDA_CGNE_INVERTER = 14
  integer(c_int), parameter :: QUDA_CGNR_INVERTER = 15
  integer(c_int), parameter :: QUDA_CG3_INVERTER = 16
  integer(c_int), parameter :: QUDA_CG3NE_INVERTER = 17
  integer(c_int), parameter :: QUDA_CG3NR_INVERTER = 18
  integer(c_int), parameter :: QUDA_CA_CG_INVERTER = 19
  integer(c_int), parameter :: QUDA_CA_CGNE_INVERTER = 20
  integer(c_int), parameter :: QUDA_CA_CGNR_INVERTER = 21
  integer(c_int), parameter :: QUDA_CA_GCR_INVERTER = 22
  integer(c_int), parameter :: QUDA_INVALID_INVERTER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_EIG_TR_LANCZOS = 0
  integer(c_int), parameter :: QUDA_EIG_BLK_TR_LANCZOS = 1
  integer(c_int), parameter :: QUDA_EIG_IR_ARNOLDI = 2
  integer(c_int), parameter :: QUDA_EIG_BLK_IR_ARNOLDI = 3
  integer(c_int), parameter :: QUDA_EIG_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_SPECTRUM_LM_EIG = 0
  integer(c_int), parameter :: QUDA_SPECTRUM_SM_EIG = 1
  integer(c_int), parameter :: QUDA_SPECTRUM_LR_EIG = 2
  integer(c_int), parameter :: QUDA_SPECTRUM_SR_EIG = 3
  integer(c_int), parameter :: QUDA_SPECTRUM_LI_EIG = 4
  integer(c_int), parameter :: QUDA_SPECTRUM_SI_EIG = 5
  integer(c_int), parameter :: QUDA_SPECTRUM_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_MAT_SOLUTION = 0
  integer(c_int), parameter :: QUDA_MATDAG_MAT_SOLUTION = 1
  integer(c_int), parameter :: QUDA_MATPC_SOLUTION = 2
  integer(c_int), parameter :: QUDA_MATPC_DAG_SOLUTION = 3
  integer(c_int), parameter :: QUDA_MATPCDAG_MATPC_SOLUTION = 4
  integer(c_int), parameter :: QUDA_MATPCDAG_MATPC_SHIFT_SOLUTION = 5
  integer(c_int), parameter :: QUDA_INVALID_SOLUTION = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DIRECT_SOLVE = 0
  integer(c_int), parameter :: QUDA_NORMOP_SOLVE = 1
  integer(c_int), parameter :: QUDA_DIRECT_PC_SOLVE = 2
  integer(c_int), parameter :: QUDA_NORMOP_PC_SOLVE = 3
  integer(c_int), parameter :: QUDA_NORMERR_SOLVE = 4
  integer(c_int), parameter :: QUDA_NORMERR_PC_SOLVE = 5
  integer(c_int), parameter :: QUDA_NORMEQ_SOLVE = 1
  integer(c_int), parameter :: QUDA_NORMEQ_PC_SOLVE = 3
  integer(c_int), parameter :: QUDA_INVALID_SOLVE = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_MG_CYCLE_VCYCLE = 0
  integer(c_int), parameter :: QUDA_MG_CYCLE_FCYCLE = 1
  integer(c_int), parameter :: QUDA_MG_CYCLE_WCYCLE = 2
  integer(c_int), parameter :: QUDA_MG_CYCLE_RECURSIVE = 3
  integer(c_int), parameter :: QUDA_MG_CYCLE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_ADDITIVE_SCHWARZ = 0
  integer(c_int), parameter :: QUDA_MULTIPLICATIVE_SCHWARZ = 1
  integer(c_int), parameter :: QUDA_INVALID_SCHWARZ = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_MADWF_ACCELERATOR = 0
  integer(c_int), parameter :: QUDA_INVALID_ACCELERATOR = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_L2_RELATIVE_RESIDUAL = 1
  integer(c_int), parameter :: QUDA_L2_ABSOLUTE_RESIDUAL = 2
  integer(c_int), parameter :: QUDA_HEAVY_QUARK_RESIDUAL = 4
  integer(c_int), parameter :: QUDA_INVALID_RESIDUAL = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_POWER_BASIS = 0
  integer(c_int), parameter :: QUDA_CHEBYSHEV_BASIS = 1
  integer(c_int), parameter :: QUDA_INVALID_BASIS = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_MATPC_EVEN_EVEN = 0
  integer(c_int), parameter :: QUDA_MATPC_ODD_ODD = 1
  integer(c_int), parameter :: QUDA_MATPC_EVEN_EVEN_ASYMMETRIC = 2
  integer(c_int), parameter :: QUDA_MATPC_ODD_ODD_ASYMMETRIC = 3
  integer(c_int), parameter :: QUDA_MATPC_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DAG_NO = 0
  integer(c_int), parameter :: QUDA_DAG_YES = 1
  integer(c_int), parameter :: QUDA_DAG_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_KAPPA_NORMALIZATION = 0
  integer(c_int), parameter :: QUDA_MASS_NORMALIZATION = 1
  integer(c_int), parameter :: QUDA_ASYMMETRIC_MASS_NORMALIZATION = 2
  integer(c_int), parameter :: QUDA_INVALID_NORMALIZATION = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DEFAULT_NORMALIZATION = 0
  integer(c_int), parameter :: QUDA_SOURCE_NORMALIZATION = 1
  integer(c_int), parameter :: QUDA_PRESERVE_SOURCE_NO = 0
  integer(c_int), parameter :: QUDA_PRESERVE_SOURCE_YES = 1
  integer(c_int), parameter :: QUDA_PRESERVE_SOURCE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_INTERNAL_DIRAC_ORDER = 0
  integer(c_int), parameter :: QUDA_DIRAC_ORDER = 1
  integer(c_int), parameter :: QUDA_QDP_DIRAC_ORDER = 2
  integer(c_int), parameter :: QUDA_QDPJIT_DIRAC_ORDER = 3
  integer(c_int), parameter :: QUDA_CPS_WILSON_DIRAC_ORDER = 4
  integer(c_int), parameter :: QUDA_LEX_DIRAC_ORDER = 5
  integer(c_int), parameter :: QUDA_TIFR_PADDED_DIRAC_ORDER = 6
  integer(c_int), parameter :: QUDA_INVALID_DIRAC_ORDER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_FLOAT_CLOVER_ORDER = 1
  integer(c_int), parameter :: QUDA_FLOAT2_CLOVER_ORDER = 2
  integer(c_int), parameter :: QUDA_FLOAT4_CLOVER_ORDER = 4
  integer(c_int), parameter :: QUDA_FLOAT8_CLOVER_ORDER = 8
  integer(c_int), parameter :: QUDA_PACKED_CLOVER_ORDER = 9
  integer(c_int), parameter :: QUDA_QDPJIT_CLOVER_ORDER = 10
  integer(c_int), parameter :: QUDA_BQCD_CLOVER_ORDER = 11
  integer(c_int), parameter :: QUDA_INVALID_CLOVER_ORDER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_SILENT = 0
  integer(c_int), parameter :: QUDA_SUMMARIZE = 1
  integer(c_int), parameter :: QUDA_VERBOSE = 2
  integer(c_int), parameter :: QUDA_DEBUG_VERBOSE = 3
  integer(c_int), parameter :: QUDA_INVALID_VERBOSITY = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_TUNE_NO = 0
  integer(c_int), parameter :: QUDA_TUNE_YES = 1
  integer(c_int), parameter :: QUDA_TUNE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_PRESERVE_DIRAC_NO = 0
  integer(c_int), parameter :: QUDA_PRESERVE_DIRAC_YES = 1
  integer(c_int), parameter :: QUDA_PRESERVE_DIRAC_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_EVEN_PARITY = 0
  integer(c_int), parameter :: QUDA_ODD_PARITY = 1
  integer(c_int), parameter :: QUDA_INVALID_PARITY = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_WILSON_DIRAC = 0
  integer(c_int), parameter :: QUDA_WILSONPC_DIRAC = 1
  integer(c_int), parameter :: QUDA_CLOVER_DIRAC = 2
  integer(c_int), parameter :: QUDA_CLOVERPC_DIRAC = 3
  integer(c_int), parameter :: QUDA_CLOVER_HASENBUSCH_TWIST_DIRAC = 4
  integer(c_int), parameter :: QUDA_CLOVER_HASENBUSCH_TWISTPC_DIRAC = 5
  integer(c_int), parameter :: QUDA_DOMAIN_WALL_DIRAC = 6
  integer(c_int), parameter :: QUDA_DOMAIN_WALLPC_DIRAC = 7
  integer(c_int), parameter :: QUDA_DOMAIN_WALL_4D_DIRAC = 8
  integer(c_int), parameter :: QUDA_DOMAIN_WALL_4DPC_DIRAC = 9
  integer(c_int), parameter :: QUDA_MOBIUS_DOMAIN_WALL_DIRAC = 10
  integer(c_int), parameter :: QUDA_MOBIUS_DOMAIN_WALLPC_DIRAC = 11
  integer(c_int), parameter :: QUDA_MOBIUS_DOMAIN_WALL_EOFA_DIRAC = 12
  integer(c_int), parameter :: QUDA_MOBIUS_DOMAIN_WALLPC_EOFA_DIRAC = 13
  integer(c_int), parameter :: QUDA_STAGGERED_DIRAC = 14
  integer(c_int), parameter :: QUDA_STAGGEREDPC_DIRAC = 15
  integer(c_int), parameter :: QUDA_STAGGEREDKD_DIRAC = 16
  integer(c_int), parameter :: QUDA_ASQTAD_DIRAC = 17
  integer(c_int), parameter :: QUDA_ASQTADPC_DIRAC = 18
  integer(c_int), parameter :: QUDA_ASQTADKD_DIRAC = 19
  integer(c_int), parameter :: QUDA_TWISTED_MASS_DIRAC = 20
  integer(c_int), parameter :: QUDA_TWISTED_MASSPC_DIRAC = 21
  integer(c_int), parameter :: QUDA_TWISTED_CLOVER_DIRAC = 22
  integer(c_int), parameter :: QUDA_TWISTED_CLOVERPC_DIRAC = 23
  integer(c_int), parameter :: QUDA_COARSE_DIRAC = 24
  integer(c_int), parameter :: QUDA_COARSEPC_DIRAC = 25
  integer(c_int), parameter :: QUDA_GAUGE_LAPLACE_DIRAC = 26
  integer(c_int), parameter :: QUDA_GAUGE_LAPLACEPC_DIRAC = 27
  integer(c_int), parameter :: QUDA_GAUGE_COVDEV_DIRAC = 28
  integer(c_int), parameter :: QUDA_INVALID_DIRAC = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_CPU_FIELD_LOCATION = 1
  integer(c_int), parameter :: QUDA_CUDA_FIELD_LOCATION = 2
  integer(c_int), parameter :: QUDA_INVALID_FIELD_LOCATION = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_PARITY_SITE_SUBSET = 1
  integer(c_int), parameter :: QUDA_FULL_SITE_SUBSET = 2
  integer(c_int), parameter :: QUDA_INVALID_SITE_SUBSET = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_LEXICOGRAPHIC_SITE_ORDER = 0
  integer(c_int), parameter :: QUDA_EVEN_ODD_SITE_ORDER = 1
  integer(c_int), parameter :: QUDA_ODD_EVEN_SITE_ORDER = 2
  integer(c_int), parameter :: QUDA_INVALID_SITE_ORDER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_FLOAT_FIELD_ORDER = 1
  integer(c_int), parameter :: QUDA_FLOAT2_FIELD_ORDER = 2
  integer(c_int), parameter :: QUDA_FLOAT4_FIELD_ORDER = 4
  integer(c_int), parameter :: QUDA_FLOAT8_FIELD_ORDER = 8
  integer(c_int), parameter :: QUDA_SPACE_SPIN_COLOR_FIELD_ORDER = 9
  integer(c_int), parameter :: QUDA_SPACE_COLOR_SPIN_FIELD_ORDER = 10
  integer(c_int), parameter :: QUDA_QDPJIT_FIELD_ORDER = 11
  integer(c_int), parameter :: QUDA_QOP_DOMAIN_WALL_FIELD_ORDER = 12
  integer(c_int), parameter :: QUDA_PADDED_SPACE_SPIN_COLOR_FIELD_ORDER = 13
  integer(c_int), parameter :: QUDA_INVALID_FIELD_ORDER = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_NULL_FIELD_CREATE = 0
  integer(c_int), parameter :: QUDA_ZERO_FIELD_CREATE = 1
  integer(c_int), parameter :: QUDA_COPY_FIELD_CREATE = 2
  integer(c_int), parameter :: QUDA_REFERENCE_FIELD_CREATE = 3
  integer(c_int), parameter :: QUDA_GHOST_FIELD_CREATE = 4
  integer(c_int), parameter :: QUDA_INVALID_FIELD_CREATE = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DEGRAND_ROSSI_GAMMA_BASIS = 0
  integer(c_int), parameter :: QUDA_UKQCD_GAMMA_BASIS = 1
  integer(c_int), parameter :: QUDA_CHIRAL_GAMMA_BASIS = 2
  integer(c_int), parameter :: QUDA_DIRAC_PAULI_GAMMA_BASIS = 3
  integer(c_int), parameter :: QUDA_INVALID_GAMMA_BASIS = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_POINT_SOURCE = 0
  integer(c_int), parameter :: QUDA_RANDOM_SOURCE = 1
  integer(c_int), parameter :: QUDA_CONSTANT_SOURCE = 2
  integer(c_int), parameter :: QUDA_SINUSOIDAL_SOURCE = 3
  integer(c_int), parameter :: QUDA_CORNER_SOURCE = 4
  integer(c_int), parameter :: QUDA_INVALID_SOURCE = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_NOISE_GAUSS = 0
  integer(c_int), parameter :: QUDA_NOISE_UNIFORM = 1
  integer(c_int), parameter :: QUDA_NOISE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DILUTION_SPIN = 0
  integer(c_int), parameter :: QUDA_DILUTION_COLOR = 1
  integer(c_int), parameter :: QUDA_DILUTION_SPIN_COLOR = 2
  integer(c_int), parameter :: QUDA_DILUTION_SPIN_COLOR_EVEN_ODD = 3
  integer(c_int), parameter :: QUDA_DILUTION_BLOCK = 4
  integer(c_int), parameter :: QUDA_DILUTION_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_MINRES_PROJECTION = 0
  integer(c_int), parameter :: QUDA_GALERKIN_PROJECTION = 1
  integer(c_int), parameter :: QUDA_INVALID_PROJECTION = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_4D_PC = 4
  integer(c_int), parameter :: QUDA_5D_PC = 5
  integer(c_int), parameter :: QUDA_PC_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_TWIST_SINGLET = 1
  integer(c_int), parameter :: QUDA_TWIST_NONDEG_DOUBLET = 2
  integer(c_int), parameter :: QUDA_TWIST_NO = 0
  integer(c_int), parameter :: QUDA_TWIST_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DEG_TWIST_INV_DSLASH = 0
  integer(c_int), parameter :: QUDA_DEG_DSLASH_TWIST_INV = 1
  integer(c_int), parameter :: QUDA_DEG_DSLASH_TWIST_XPAY = 2
  integer(c_int), parameter :: QUDA_NONDEG_DSLASH = 3
  integer(c_int), parameter :: QUDA_DSLASH_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DEG_CLOVER_TWIST_INV_DSLASH = 0
  integer(c_int), parameter :: QUDA_DEG_DSLASH_CLOVER_TWIST_INV = 1
  integer(c_int), parameter :: QUDA_DEG_DSLASH_CLOVER_TWIST_XPAY = 2
  integer(c_int), parameter :: QUDA_TC_DSLASH_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_TWIST_GAMMA5_DIRECT = 0
  integer(c_int), parameter :: QUDA_TWIST_GAMMA5_INVERSE = 1
  integer(c_int), parameter :: QUDA_TWIST_GAMMA5_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_USE_INIT_GUESS_NO = 0
  integer(c_int), parameter :: QUDA_USE_INIT_GUESS_YES = 1
  integer(c_int), parameter :: QUDA_USE_INIT_GUESS_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_DEFLATED_GUESS_NO = 0
  integer(c_int), parameter :: QUDA_DEFLATED_GUESS_YES = 1
  integer(c_int), parameter :: QUDA_DEFLATED_GUESS_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_COMPUTE_NULL_VECTOR_NO = 0
  integer(c_int), parameter :: QUDA_COMPUTE_NULL_VECTOR_YES = 1
  integer(c_int), parameter :: QUDA_COMPUTE_NULL_VECTOR_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_NULL_VECTOR_SETUP = 0
  integer(c_int), parameter :: QUDA_TEST_VECTOR_SETUP = 1
  integer(c_int), parameter :: QUDA_INVALID_SETUP_TYPE = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_TRANSFER_AGGREGATE = 0
  integer(c_int), parameter :: QUDA_TRANSFER_COARSE_KD = 1
  integer(c_int), parameter :: QUDA_TRANSFER_OPTIMIZED_KD = 2
  integer(c_int), parameter :: QUDA_TRANSFER_OPTIMIZED_KD_DROP_LONG = 3
  integer(c_int), parameter :: QUDA_TRANSFER_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BOOLEAN_FALSE = 0
  integer(c_int), parameter :: QUDA_BOOLEAN_TRUE = 1
  integer(c_int), parameter :: QUDA_BOOLEAN_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BLAS_GEMM = 0
  integer(c_int), parameter :: QUDA_BLAS_LU_INV = 1
  integer(c_int), parameter :: QUDA_BLAS_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BLAS_OP_N = 0
  integer(c_int), parameter :: QUDA_BLAS_OP_T = 1
  integer(c_int), parameter :: QUDA_BLAS_OP_C = 2
  integer(c_int), parameter :: QUDA_BLAS_OP_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BLAS_DATATYPE_S = 0
  integer(c_int), parameter :: QUDA_BLAS_DATATYPE_D = 1
  integer(c_int), parameter :: QUDA_BLAS_DATATYPE_C = 2
  integer(c_int), parameter :: QUDA_BLAS_DATATYPE_Z = 3
  integer(c_int), parameter :: QUDA_BLAS_DATATYPE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BLAS_DATAORDER_ROW = 0
  integer(c_int), parameter :: QUDA_BLAS_DATAORDER_COL = 1
  integer(c_int), parameter :: QUDA_BLAS_DATAORDER_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_BACKWARDS = -1
  integer(c_int), parameter :: QUDA_IN_PLACE = 0
  integer(c_int), parameter :: QUDA_FORWARDS = 1
  integer(c_int), parameter :: QUDA_BOTH_DIRS = 2
  integer(c_int), parameter :: QUDA_LINK_BACKWARDS = 0
  integer(c_int), parameter :: QUDA_LINK_FORWARDS = 1
  integer(c_int), parameter :: QUDA_LINK_BIDIRECTIONAL = 2
  integer(c_int), parameter :: QUDA_SCALAR_GEOMETRY = 1
  integer(c_int), parameter :: QUDA_VECTOR_GEOMETRY = 4
  integer(c_int), parameter :: QUDA_TENSOR_GEOMETRY = 6
  integer(c_int), parameter :: QUDA_COARSE_GEOMETRY = 8
  integer(c_int), parameter :: QUDA_KDINVERSE_GEOMETRY = 16
  integer(c_int), parameter :: QUDA_INVALID_GEOMETRY = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_GHOST_EXCHANGE_NO = 0
  integer(c_int), parameter :: QUDA_GHOST_EXCHANGE_PAD = 1
  integer(c_int), parameter :: QUDA_GHOST_EXCHANGE_EXTENDED = 2
  integer(c_int), parameter :: QUDA_GHOST_EXCHANGE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_STAGGERED_PHASE_NO = 0
  integer(c_int), parameter :: QUDA_STAGGERED_PHASE_MILC = 1
  integer(c_int), parameter :: QUDA_STAGGERED_PHASE_CHROMA = 2
  integer(c_int), parameter :: QUDA_STAGGERED_PHASE_TIFR = 3
  integer(c_int), parameter :: QUDA_STAGGERED_PHASE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G1 = 0
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GX = 1
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GY = 2
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GZ = 4
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GT = 8
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G5 = 15
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GYGZ = 6
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GZGX = 5
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GXGY = 3
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GXGT = 9
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GYGT = 10
  integer(c_int), parameter :: QUDA_SPIN_TASTE_GZGT = 12
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G5GX = 14
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G5GY = 13
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G5GZ = 11
  integer(c_int), parameter :: QUDA_SPIN_TASTE_G5GT = 7
  integer(c_int), parameter :: QUDA_SPIN_TASTE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_STAGGERED_FT_T = 0
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_DR_FT_T = 1
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_DR_FT_Z = 2
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_STAGGERED = 3
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_DR = 4
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_OPEN = 5
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_OPEN_SUM_T = 6
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_OPEN_SUM_Z = 7
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_OPEN_FT_T = 8
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_OPEN_FT_Z = 9
  integer(c_int), parameter :: QUDA_CONTRACT_TYPE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_FFT_SYMM_ODD = 1
  integer(c_int), parameter :: QUDA_FFT_SYMM_EVEN = 2
  integer(c_int), parameter :: QUDA_FFT_SYMM_EO = 3
  integer(c_int), parameter :: QUDA_FFT_SYMM_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_I = 0
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G1 = 1
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G2 = 2
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G3 = 3
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G4 = 4
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G5 = 5
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G1G5 = 6
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G2G5 = 7
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G3G5 = 8
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_G4G5 = 9
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S12 = 10
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S13 = 11
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S14 = 12
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S21 = 13
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S23 = 14
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_S34 = 15
  integer(c_int), parameter :: QUDA_CONTRACT_GAMMA_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_APE = 0
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_STOUT = 1
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_OVRIMP_STOUT = 2
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_HYP = 3
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_WILSON_FLOW = 4
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_SYMANZIK_FLOW = 5
  integer(c_int), parameter :: QUDA_GAUGE_SMEAR_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_WFLOW_TYPE_WILSON = 0
  integer(c_int), parameter :: QUDA_WFLOW_TYPE_SYMANZIK = 1
  integer(c_int), parameter :: QUDA_WFLOW_TYPE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_FERMION_SMEAR_TYPE_GAUSSIAN = 0
  integer(c_int), parameter :: QUDA_FERMION_SMEAR_TYPE_WUPPERTAL = 1
  integer(c_int), parameter :: QUDA_FERMION_SMEAR_TYPE_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: QUDA_CUSOLVE_EXTLIB = 0
  integer(c_int), parameter :: QUDA_EIGEN_EXTLIB = 1
  integer(c_int), parameter :: QUDA_EXTLIB_INVALID = QUDA_INVALID_ENUM
  integer(c_int), parameter :: WFLOW_STEP_W1 = 0
  integer(c_int), parameter :: WFLOW_STEP_W2 = 1
  integer(c_int), parameter :: WFLOW_STEP_VT = 2
  integer(c_int), parameter :: QUDA_BOOLEAN_NO = QUDA_BOOLEAN_FALSE
  integer(c_int), parameter :: QUDA_BOOLEAN_YES = QUDA_BOOLEAN_TRUE

  type, bind(c) :: QudaGaugeParam
    integer(c_size_t) :: struct_size
    integer(c_int) :: location
    integer(c_int) :: X(4)
    real(c_double) :: anisotropy
    real(c_double) :: tadpole_coeff
    real(c_double) :: scale
    integer(c_int) :: type
    integer(c_int) :: gauge_order
    integer(c_int) :: t_boundary
    integer(c_int) :: cpu_prec
    integer(c_int) :: cuda_prec
    integer(c_int) :: reconstruct
    integer(c_int) :: cuda_prec_sloppy
    integer(c_int) :: reconstruct_sloppy
    integer(c_int) :: cuda_prec_refinement_sloppy
    integer(c_int) :: reconstruct_refinement_sloppy
    integer(c_int) :: cuda_prec_precondition
    integer(c_int) :: reconstruct_precondition
    integer(c_int) :: cuda_prec_eigensolver
    integer(c_int) :: reconstruct_eigensolver
    integer(c_int) :: gauge_fix
    integer(c_int) :: ga_pad
    integer(c_int) :: site_ga_pad
    integer(c_int) :: staple_pad
    integer(c_int) :: llfat_ga_pad
    integer(c_int) :: mom_ga_pad
    integer(c_int) :: staggered_phase_type
    integer(c_int) :: staggered_phase_applied
    real(c_double) :: i_mu
    integer(c_int) :: overlap
    integer(c_int) :: overwrite_gauge
    integer(c_int) :: overwrite_mom
    integer(c_int) :: use_resident_gauge
    integer(c_int) :: use_resident_mom
    integer(c_int) :: make_resident_gauge
    integer(c_int) :: make_resident_mom
    integer(c_int) :: return_result_gauge
    integer(c_int) :: return_result_mom
    integer(c_size_t) :: gauge_offset
    integer(c_size_t) :: mom_offset
    integer(c_size_t) :: site_size
  end type

  type, bind(c) :: QudaInvertParam
    integer(c_size_t) :: struct_size
    integer(c_int) :: input_location
    integer(c_int) :: output_location
    integer(c_int) :: dslash_type
    integer(c_int) :: inv_type
    real(c_double) :: mass
    real(c_double) :: kappa
    real(c_double) :: m5
    integer(c_int) :: Ls
    complex(c_double_complex) :: b_5(QUDA_MAX_DWF_LS)
    complex(c_double_complex) :: c_5(QUDA_MAX_DWF_LS)
    real(c_double) :: eofa_shift
    integer(c_int) :: eofa_pm
    real(c_double) :: mq1
    real(c_double) :: mq2
    real(c_double) :: mq3
    real(c_double) :: mu
    real(c_double) :: tm_rho
    real(c_double) :: epsilon
    real(c_double) :: evmax
    integer(c_int) :: twist_flavor
    integer(c_int) :: laplace3D
    integer(c_int) :: covdev_mu
    real(c_double) :: tol
    real(c_double) :: tol_restart
    real(c_double) :: tol_hq
    integer(c_int) :: compute_true_res
    real(c_double) :: true_res(QUDA_MAX_MULTI_SRC)
    real(c_double) :: true_res_hq(QUDA_MAX_MULTI_SRC)
    integer(c_int) :: maxiter
    real(c_double) :: reliable_delta
    real(c_double) :: reliable_delta_refinement
    integer(c_int) :: use_alternative_reliable
    integer(c_int) :: use_sloppy_partial_accumulator
    integer(c_int) :: solution_accumulator_pipeline
    integer(c_int) :: max_res_increase
    integer(c_int) :: max_res_increase_total
    integer(c_int) :: max_hq_res_increase
    integer(c_int) :: max_hq_res_restart_total
    integer(c_int) :: heavy_quark_check
    integer(c_int) :: pipeline
    integer(c_int) :: num_offset
    integer(c_int) :: num_src
    integer(c_int) :: num_src_per_sub_partition
    integer(c_int) :: split_grid(QUDA_MAX_DIM)
    integer(c_int) :: overlap
    real(c_double) :: offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: tol_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: tol_hq_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: true_res_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: iter_res_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: true_res_hq_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: residue(QUDA_MAX_MULTI_SHIFT)
    integer(c_int) :: compute_action
    real(c_double) :: action(2)
    integer(c_int) :: solution_type
    integer(c_int) :: solve_type
    integer(c_int) :: matpc_type
    integer(c_int) :: dagger
    integer(c_int) :: mass_normalization
    integer(c_int) :: solver_normalization
    integer(c_int) :: preserve_source
    integer(c_int) :: cpu_prec
    integer(c_int) :: cuda_prec
    integer(c_int) :: cuda_prec_sloppy
    integer(c_int) :: cuda_prec_refinement_sloppy
    integer(c_int) :: cuda_prec_precondition
    integer(c_int) :: cuda_prec_eigensolver
    integer(c_int) :: dirac_order
    integer(c_int) :: gamma_basis
    integer(c_int) :: clover_location
    integer(c_int) :: clover_cpu_prec
    integer(c_int) :: clover_cuda_prec
    integer(c_int) :: clover_cuda_prec_sloppy
    integer(c_int) :: clover_cuda_prec_refinement_sloppy
    integer(c_int) :: clover_cuda_prec_precondition
    integer(c_int) :: clover_cuda_prec_eigensolver
    integer(c_int) :: clover_order
    integer(c_int) :: use_init_guess
    real(c_double) :: clover_csw
    real(c_double) :: clover_coeff
    real(c_double) :: clover_rho
    integer(c_int) :: compute_clover_trlog
    real(c_double) :: trlogA(2)
    integer(c_int) :: compute_clover
    integer(c_int) :: compute_clover_inverse
    integer(c_int) :: return_clover
    integer(c_int) :: return_clover_inverse
    integer(c_int) :: verbosity
    integer(c_int) :: iter
    real(c_double) :: gflops
    real(c_double) :: secs
    real(c_double) :: energy
    real(c_double) :: power
    real(c_double) :: temp
    real(c_double) :: clock
    integer(c_int) :: tune
    integer(c_int) :: Nsteps
    integer(c_int) :: gcrNkrylov
    integer(c_int) :: inv_type_precondition
    type(c_ptr) :: preconditioner
    type(c_ptr) :: deflation_op
    type(c_ptr) :: eig_param
    integer(c_int) :: deflate
    integer(c_int) :: dslash_type_precondition
    integer(c_int) :: verbosity_precondition
    real(c_double) :: tol_precondition
    integer(c_int) :: maxiter_precondition
    real(c_double) :: omega
    integer(c_int) :: ca_basis
    real(c_double) :: ca_lambda_min
    real(c_double) :: ca_lambda_max
    integer(c_int) :: ca_basis_precondition
    real(c_double) :: ca_lambda_min_precondition
    real(c_double) :: ca_lambda_max_precondition
    integer(c_int) :: precondition_cycle
    integer(c_int) :: schwarz_type
    integer(c_int) :: accelerator_type_precondition
    real(c_double) :: madwf_diagonal_suppressor
    integer(c_int) :: madwf_ls
    integer(c_int) :: madwf_null_miniter
    real(c_double) :: madwf_null_tol
    integer(c_int) :: madwf_train_maxiter
    integer(c_int) :: madwf_param_load
    integer(c_int) :: madwf_param_save
    character(kind=c_char) :: madwf_param_infile(256)
    character(kind=c_char) :: madwf_param_outfile(256)
    integer(c_int) :: residual_type
    integer(c_int) :: cuda_prec_ritz
    integer(c_int) :: n_ev
    integer(c_int) :: max_search_dim
    integer(c_int) :: rhs_idx
    integer(c_int) :: deflation_grid
    real(c_double) :: eigenval_tol
    integer(c_int) :: eigcg_max_restarts
    integer(c_int) :: max_restart_num
    real(c_double) :: inc_tol
    integer(c_int) :: make_resident_solution
    integer(c_int) :: use_resident_solution
    integer(c_int) :: chrono_make_resident
    integer(c_int) :: chrono_replace_last
    integer(c_int) :: chrono_use_resident
    integer(c_int) :: chrono_max_dim
    integer(c_int) :: chrono_index
    integer(c_int) :: chrono_precision
    integer(c_int) :: extlib_type
    integer(c_int) :: native_blas_lapack
    integer(c_int) :: use_mobius_fused_kernel
    real(c_double) :: distance_pc_alpha0
    integer(c_int) :: distance_pc_t0
  end type

  type, bind(c) :: QudaEigParam
    integer(c_size_t) :: struct_size
    type(c_ptr) :: invert_param
    integer(c_int) :: eig_type
    integer(c_int) :: use_poly_acc
    integer(c_int) :: poly_deg
    real(c_double) :: a_min
    real(c_double) :: a_max
    integer(c_int) :: preserve_deflation
    type(c_ptr) :: preserve_deflation_space
    integer(c_int) :: preserve_evals
    integer(c_int) :: use_dagger
    integer(c_int) :: use_norm_op
    integer(c_int) :: use_pc
    integer(c_int) :: use_eigen_qr
    integer(c_int) :: compute_svd
    integer(c_int) :: compute_gamma5
    integer(c_int) :: require_convergence
    integer(c_int) :: spectrum
    integer(c_int) :: n_ev
    integer(c_int) :: n_kr
    integer(c_int) :: nLockedMax
    integer(c_int) :: n_conv
    integer(c_int) :: n_ev_deflate
    real(c_double) :: tol
    real(c_double) :: qr_tol
    integer(c_int) :: check_interval
    integer(c_int) :: max_restarts
    integer(c_int) :: batched_rotate
    integer(c_int) :: block_size
    integer(c_int) :: compute_evals_batch_size
    integer(c_int) :: max_ortho_attempts
    integer(c_int) :: ortho_block_size
    integer(c_int) :: arpack_check
    character(kind=c_char) :: arpack_logfile(512)
    character(kind=c_char) :: QUDA_logfile(512)
    integer(c_int) :: nk
    integer(c_int) :: np
    integer(c_int) :: import_vectors
    integer(c_int) :: cuda_prec_ritz
    integer(c_int) :: mem_type_ritz
    integer(c_int) :: location
    integer(c_int) :: run_verify
    character(kind=c_char) :: vec_infile(256)
    character(kind=c_char) :: vec_outfile(256)
    integer(c_int) :: save_prec
    integer(c_int) :: io_parity_inflate
    integer(c_int) :: partfile
    integer(c_int) :: extlib_type
  end type

  type, bind(c) :: QudaMultigridParam
    integer(c_size_t) :: struct_size
    type(c_ptr) :: invert_param
    type(c_ptr) :: eig_param(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: n_level
    integer(c_int) :: geo_block_size(QUDA_MAX_DIM, QUDA_MAX_MG_LEVEL)
    integer(c_int) :: spin_block_size(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: n_vec(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: precision_null(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: n_block_ortho(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: block_ortho_two_pass(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: verbosity(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_use_mma(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: dslash_use_mma(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_inv_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: n_vec_batch(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: num_setup_iter(QUDA_MAX_MG_LEVEL)
    real(c_double) :: setup_tol(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_maxiter(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_maxiter_refresh(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_ca_basis(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_ca_basis_size(QUDA_MAX_MG_LEVEL)
    real(c_double) :: setup_ca_lambda_min(QUDA_MAX_MG_LEVEL)
    real(c_double) :: setup_ca_lambda_max(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_type
    integer(c_int) :: pre_orthonormalize
    integer(c_int) :: post_orthonormalize
    integer(c_int) :: coarse_solver(QUDA_MAX_MG_LEVEL)
    real(c_double) :: coarse_solver_tol(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: coarse_solver_maxiter(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: coarse_solver_ca_basis(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: coarse_solver_ca_basis_size(QUDA_MAX_MG_LEVEL)
    real(c_double) :: coarse_solver_ca_lambda_min(QUDA_MAX_MG_LEVEL)
    real(c_double) :: coarse_solver_ca_lambda_max(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother(QUDA_MAX_MG_LEVEL)
    real(c_double) :: smoother_tol(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: nu_pre(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: nu_post(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother_solver_ca_basis(QUDA_MAX_MG_LEVEL)
    real(c_double) :: smoother_solver_ca_lambda_min(QUDA_MAX_MG_LEVEL)
    real(c_double) :: smoother_solver_ca_lambda_max(QUDA_MAX_MG_LEVEL)
    real(c_double) :: omega(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother_halo_precision(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother_schwarz_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother_schwarz_cycle(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: coarse_grid_solution_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: smoother_solve_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: cycle_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: global_reduction(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: location(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_location(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: use_eig_solver(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: setup_minimize_memory
    integer(c_int) :: compute_null_vector
    integer(c_int) :: generate_all_levels
    integer(c_int) :: run_verify
    integer(c_int) :: run_low_mode_check
    integer(c_int) :: run_oblique_proj_check
    integer(c_int) :: vec_load(QUDA_MAX_MG_LEVEL)
    character(kind=c_char) :: vec_infile(256, QUDA_MAX_MG_LEVEL)
    integer(c_int) :: vec_store(QUDA_MAX_MG_LEVEL)
    character(kind=c_char) :: vec_outfile(256, QUDA_MAX_MG_LEVEL)
    integer(c_int) :: mg_vec_partfile(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: coarse_guess
    integer(c_int) :: preserve_deflation
    real(c_double) :: mu_factor(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: transfer_type(QUDA_MAX_MG_LEVEL)
    integer(c_int) :: allow_truncation
    integer(c_int) :: staggered_kd_dagger_approximation
    integer(c_int) :: thin_update_only
  end type

  type, bind(c) :: QudaGaugeObservableParam
    integer(c_size_t) :: struct_size
    integer(c_int) :: su_project
    integer(c_int) :: compute_plaquette
    real(c_double) :: plaquette(3)
    integer(c_int) :: compute_polyakov_loop
    real(c_double) :: ploop(2)
    integer(c_int) :: compute_gauge_loop_trace
    type(c_ptr) :: traces
    type(c_ptr) :: input_path_buff
    type(c_ptr) :: path_length
    type(c_ptr) :: loop_coeff
    integer(c_int) :: num_paths
    integer(c_int) :: max_length
    real(c_double) :: factor
    integer(c_int) :: compute_qcharge
    real(c_double) :: qcharge
    real(c_double) :: energy(3)
    integer(c_int) :: compute_qcharge_density
    type(c_ptr) :: qcharge_density
    integer(c_int) :: remove_staggered_phase
  end type

  type, bind(c) :: QudaGaugeSmearParam
    integer(c_size_t) :: struct_size
    integer(c_int) :: n_steps
    real(c_double) :: epsilon
    real(c_double) :: alpha
    real(c_double) :: rho
    real(c_double) :: alpha1
    real(c_double) :: alpha2
    real(c_double) :: alpha3
    integer(c_int) :: meas_interval
    integer(c_int) :: smear_type
    integer(c_int) :: restart
    real(c_double) :: t0
    integer(c_int) :: dir_ignore
  end type

  type, bind(c) :: QudaBLASParam
    integer(c_size_t) :: struct_size
    integer(c_int) :: blas_type
    integer(c_int) :: trans_a
    integer(c_int) :: trans_b
    integer(c_int) :: m
    integer(c_int) :: n
    integer(c_int) :: k
    integer(c_int) :: lda
    integer(c_int) :: ldb
    integer(c_int) :: ldc
    integer(c_int) :: a_offset
    integer(c_int) :: b_offset
    integer(c_int) :: c_offset
    integer(c_int) :: a_stride
    integer(c_int) :: b_stride
    integer(c_int) :: c_stride
    complex(c_double_complex) :: alpha
    complex(c_double_complex) :: beta
    integer(c_int) :: inv_mat_size
    integer(c_int) :: batch_count
    integer(c_int) :: data_type
    integer(c_int) :: data_order
  end type

  type, bind(c) :: QudaQuarkSmearParam
    type(c_ptr) :: inv_param
    integer(c_int) :: n_steps
    real(c_double) :: width
    integer(c_int) :: compute_2link
    integer(c_int) :: delete_2link
    integer(c_int) :: t0
    real(c_double) :: secs
    real(c_double) :: gflops
    real(c_double) :: energy
    real(c_double) :: power
    real(c_double) :: temp
    real(c_double) :: clock
  end type

  type, bind(c) :: QudaCloverLayout
    integer(c_int) :: precision
    integer(c_int) :: order
  end type

  type, bind(c) :: QudaDirac
    type(c_ptr) :: gauge
    type(c_ptr) :: long_gauge
    type(c_ptr) :: clover
    type(c_ptr) :: param
  end type

  type, bind(c) :: QudaSpinorParam
    integer(c_int) :: X(4)
    integer(c_int) :: nSpin
    integer(c_int) :: Ls
    integer(c_int) :: twist_flavor
    integer(c_int) :: site_subset
    integer(c_int) :: batch
    integer(c_int) :: precision
  end type

  type, bind(c) :: QudaSpinorLayout
    integer(c_int) :: precision
    integer(c_int) :: order
    integer(c_int) :: basis
  end type

  interface
    subroutine loadCloverQuda(h_clover, h_clovinv, inv_param) &
        bind(c, name='loadCloverQuda')
      import
      type(*), dimension(*), optional :: h_clover
      type(*), dimension(*), optional :: h_clovinv
      type(QudaInvertParam), optional :: inv_param
    end subroutine
    subroutine createCloverQuda(param) &
        bind(c, name='createCloverQuda')
      import
      type(QudaInvertParam), optional :: param
    end subroutine
    subroutine freeCloverQuda() &
        bind(c, name='freeCloverQuda')
      import
    end subroutine
    subroutine contractQuda(x, y, result, cType, param, X_) &
        bind(c, name='contractQuda')
      import
      type(*), dimension(*), optional :: x
      type(*), dimension(*), optional :: y
      type(*), dimension(*), optional :: result
      integer(c_int), value :: cType
      type(QudaInvertParam), optional :: param
      integer(c_int), dimension(*), optional :: X_
    end subroutine
    function newQudaGaugeParam() &
        bind(c, name='newQudaGaugeParam')
      import
      type(QudaGaugeParam) :: newQudaGaugeParam
    end function
    function newQudaInvertParam() &
        bind(c, name='newQudaInvertParam')
      import
      type(QudaInvertParam) :: newQudaInvertParam
    end function
    function newQudaMultigridParam() &
        bind(c, name='newQudaMultigridParam')
      import
      type(QudaMultigridParam) :: newQudaMultigridParam
    end function
    function newQudaEigParam() &
        bind(c, name='newQudaEigParam')
      import
      type(QudaEigParam) :: newQudaEigParam
    end function
    function newQudaGaugeObservableParam() &
        bind(c, name='newQudaGaugeObservableParam')
      import
      type(QudaGaugeObservableParam) :: newQudaGaugeObservableParam
    end function
    function newQudaGaugeSmearParam() &
        bind(c, name='newQudaGaugeSmearParam')
      import
      type(QudaGaugeSmearParam) :: newQudaGaugeSmearParam
    end function
    function newQudaBLASParam() &
        bind(c, name='newQudaBLASParam')
      import
      type(QudaBLASParam) :: newQudaBLASParam
    end function
    subroutine printQudaGaugeParam(param) &
        bind(c, name='printQudaGaugeParam')
      import
      type(QudaGaugeParam), optional :: param
    end subroutine
    subroutine printQudaInvertParam(param) &
        bind(c, name='printQudaInvertParam')
      import
      type(QudaInvertParam), optional :: param
    end subroutine
    subroutine printQudaMultigridParam(param) &
        bind(c, name='printQudaMultigridParam')
      import
      type(QudaMultigridParam), optional :: param
    end subroutine
    subroutine printQudaEigParam(param) &
        bind(c, name='printQudaEigParam')
      import
      type(QudaEigParam), optional :: param
    end subroutine
    subroutine printQudaGaugeObservableParam(param) &
        bind(c, name='printQudaGaugeObservableParam')
      import
      type(QudaGaugeObservableParam), optional :: param
    end subroutine
    subroutine printQudaBLASParam(param) &
        bind(c, name='printQudaBLASParam')
      import
      type(QudaBLASParam), optional :: param
    end subroutine
    subroutine loadGaugeQuda(h_gauge, param) &
        bind(c, name='loadGaugeQuda')
      import
      type(*), dimension(*), optional :: h_gauge
      type(QudaGaugeParam), optional :: param
    end subroutine
    subroutine saveGaugeQuda(h_gauge, param) &
        bind(c, name='saveGaugeQuda')
      import
      type(*), dimension(*), optional :: h_gauge
      type(QudaGaugeParam), optional :: param
    end subroutine
    subroutine freeGaugeQuda() &
        bind(c, name='freeGaugeQuda')
      import
    end subroutine
    subroutine freeUniqueGaugeQuda(link_type) &
        bind(c, name='freeUniqueGaugeQuda')
      import
      integer(c_int), value :: link_type
    end subroutine
    subroutine freeGaugeSmearedQuda() &
        bind(c, name='freeGaugeSmearedQuda')
      import
    end subroutine
    subroutine freeGaugeTwoLinkQuda() &
        bind(c, name='freeGaugeTwoLinkQuda')
      import
    end subroutine
    subroutine staggeredPhaseQuda(gauge_h, param) &
        bind(c, name='staggeredPhaseQuda')
      import
      type(*), dimension(*), optional :: gauge_h
      type(QudaGaugeParam), optional :: param
    end subroutine
    subroutine plaqQuda(plaq) &
        bind(c, name='plaqQuda')
      import
      real(c_double), dimension(*), optional :: plaq
    end subroutine
    subroutine gaugeObservablesQuda(param) &
        bind(c, name='gaugeObservablesQuda')
      import
      type(QudaGaugeObservableParam), optional :: param
    end subroutine
    subroutine dslashQuda(h_out, h_in, inv_param, parity) &
        bind(c, name='dslashQuda')
      import
      type(*), dimension(*), optional :: h_out
      type(*), dimension(*), optional :: h_in
      type(QudaInvertParam), optional :: inv_param
      integer(c_int), value :: parity
    end subroutine
    subroutine dslashMultiSrcQuda(h_out, h_in, param, parity) &
        bind(c, name='dslashMultiSrcQuda')
      import
      type(c_ptr), dimension(*) :: h_out
      type(c_ptr), dimension(*) :: h_in
      type(QudaInvertParam), optional :: param
      integer(c_int), value :: parity
    end subroutine
    subroutine cloverQuda(h_out, h_in, inv_param, parity, inverse) &
        bind(c, name='cloverQuda')
      import
      type(*), dimension(*), optional :: h_out
      type(*), dimension(*), optional :: h_in
      type(QudaInvertParam), optional :: inv_param
      integer(c_int), value :: parity
      integer(c_int), value :: inverse
    end subroutine
    subroutine MatQuda(h_out, h_in, inv_param) &
        bind(c, name='MatQuda')
      import
      type(*), dimension(*), optional :: h_out
      type(*), dimension(*), optional :: h_in
      type(QudaInvertParam), optional :: inv_param
    end subroutine
    subroutine MatDagMatQuda(h_out, h_in, inv_param) &
        bind(c, name='MatDagMatQuda')
      import
      type(*), dimension(*), optional :: h_out
      type(*), dimension(*), optional :: h_in
      type(QudaInvertParam), optional :: inv_param
    end subroutine
    subroutine setVerbosityQuda(verbosity, prefix, outfile) &
        bind(c, name='setVerbosityQuda')
      import
      integer(c_int), value :: verbosity
      character(kind=c_char), dimension(*), optional :: prefix
      type(c_ptr), value :: outfile
    end subroutine
    subroutine invertQuda(h_x, h_b, param) &
        bind(c, name='invertQuda')
      import
      type(*), dimension(*), optional :: h_x
      type(*), dimension(*), optional :: h_b
      type(QudaInvertParam), optional :: param
    end subroutine
    subroutine invertMultiSrcQuda(h_x, h_b, param) &
        bind(c, name='invertMultiSrcQuda')
      import
      type(c_ptr), dimension(*) :: h_x
      type(c_ptr), dimension(*) :: h_b
      type(QudaInvertParam), optional :: param
    end subroutine
    subroutine invertMultiShiftQuda(hp_x, hp_b, param) &
        bind(c, name='invertMultiShiftQuda')
      import
      type(c_ptr), dimension(*) :: hp_x
      type(*), dimension(*), optional :: hp_b
      type(QudaInvertParam), optional :: param
    end subroutine
    subroutine flushChronoQuda(index) &
        bind(c, name='flushChronoQuda')
      import
      integer(c_int), value :: index
    end subroutine
    subroutine setMPICommHandleQuda(mycomm) &
        bind(c, name='setMPICommHandleQuda')
      import
      type(c_ptr), value :: mycomm
    end subroutine
    subroutine qudaSetCommHandle(mycomm) &
        bind(c, name='qudaSetCommHandle')
      import
      type(c_ptr), value :: mycomm
    end subroutine
    subroutine initCommsGridQuda(nDim, dims, func, fdata) &
        bind(c, name='initCommsGridQuda')
      import
      integer(c_int), value :: nDim
      integer(c_int), dimension(*), optional :: dims
      type(c_funptr), value :: func
      type(c_ptr), value :: fdata
    end subroutine
    subroutine initQuda(device) &
        bind(c, name='initQuda')
      import
      integer(c_int), value :: device
    end subroutine
    subroutine initQudaDevice(device) &
        bind(c, name='initQudaDevice')
      import
      integer(c_int), value :: device
    end subroutine
    subroutine initQudaMemory() &
        bind(c, name='initQudaMemory')
      import
    end subroutine
    subroutine endQuda() &
        bind(c, name='endQuda')
      import
    end subroutine
    subroutine updateR() &
        bind(c, name='updateR')
      import
    end subroutine
    subroutine computeKSLinkQuda(fatlink, longlink, ulink, inlink, path_coeff, param) &
        bind(c, name='computeKSLinkQuda')
      import
      type(*), dimension(*), optional :: fatlink
      type(*), dimension(*), optional :: longlink
      type(*), dimension(*), optional :: ulink
      type(*), dimension(*), optional :: inlink
      real(c_double), dimension(*), optional :: path_coeff
      type(QudaGaugeParam), optional :: param
    end subroutine
    subroutine setErrorHandlerQuda(handler, data) &
        bind(c, name='setErrorHandlerQuda')
      import
      type(c_funptr), value :: handler
      type(c_ptr), value :: data
    end subroutine
    function computeCloverCuda(clover, gauge, coefficient, precision) &
        bind(c, name='computeCloverCuda')
      import
      integer(c_int) :: computeCloverCuda
      type(c_ptr) :: clover
      type(c_ptr), value :: gauge
      real(c_double), value :: coefficient
      integer(c_int), value :: precision
    end function
    function createCloverCuda(clover, X, data, layout, precision) &
        bind(c, name='createCloverCuda')
      import
      integer(c_int) :: createCloverCuda
      type(c_ptr) :: clover
      integer(c_int), dimension(*), optional :: X
      type(*), dimension(*), optional :: data
      type(QudaCloverLayout), optional :: layout
      integer(c_int), value :: precision
    end function
    function destroyCloverCuda(clover) &
        bind(c, name='destroyCloverCuda')
      import
      integer(c_int) :: destroyCloverCuda
      type(c_ptr), value :: clover
    end function
    function uploadCloverCuda(clover, data, layout) &
        bind(c, name='uploadCloverCuda')
      import
      integer(c_int) :: uploadCloverCuda
      type(c_ptr), value :: clover
      type(*), dimension(*), optional :: data
      type(QudaCloverLayout), optional :: layout
    end function
    function downloadCloverCuda(data, clover, inverse, layout) &
        bind(c, name='downloadCloverCuda')
      import
      integer(c_int) :: downloadCloverCuda
      type(*), dimension(*), optional :: data
      type(c_ptr), value :: clover
      integer(c_int), value :: inverse
      type(QudaCloverLayout), optional :: layout
    end function
    function traceLogCloverCuda(trace_log, clover) &
        bind(c, name='traceLogCloverCuda')
      import
      integer(c_int) :: traceLogCloverCuda
      real(c_double), dimension(*), optional :: trace_log
      type(c_ptr), value :: clover
    end function
    function lastErrorCuda() &
        bind(c, name='lastErrorCuda')
      import
      type(c_ptr) :: lastErrorCuda
    end function
    function synchronizeCuda() &
        bind(c, name='synchronizeCuda')
      import
      integer(c_int) :: synchronizeCuda
    end function
    function setKernelPackT(pack) &
        bind(c, name='setKernelPackT')
      import
      integer(c_int) :: setKernelPackT
      integer(c_int), value :: pack
    end function
    function getKernelPackT(pack) &
        bind(c, name='getKernelPackT')
      import
      integer(c_int) :: getKernelPackT
      integer(c_int), optional :: pack
    end function
    function createDslashEvents() &
        bind(c, name='createDslashEvents')
      import
      integer(c_int) :: createDslashEvents
    end function
    function destroyDslashEvents() &
        bind(c, name='destroyDslashEvents')
      import
      integer(c_int) :: destroyDslashEvents
    end function
    function setAuxWorkerCuda(worker, data) &
        bind(c, name='setAuxWorkerCuda')
      import
      integer(c_int) :: setAuxWorkerCuda
      type(c_funptr), value :: worker
      type(c_ptr), value :: data
    end function
    function MatCuda(out, dirac, in) &
        bind(c, name='MatCuda')
      import
      integer(c_int) :: MatCuda
      type(c_ptr), value :: out
      type(QudaDirac), optional :: dirac
      type(c_ptr), value :: in
    end function
    function MatDagMatCuda(out, dirac, in) &
        bind(c, name='MatDagMatCuda')
      import
      integer(c_int) :: MatDagMatCuda
      type(c_ptr), value :: out
      type(QudaDirac), optional :: dirac
      type(c_ptr), value :: in
    end function
    function invertCuda(x, dirac, b) &
        bind(c, name='invertCuda')
      import
      integer(c_int) :: invertCuda
      type(c_ptr), value :: x
      type(QudaDirac), optional :: dirac
      type(c_ptr), value :: b
    end function
    function invertMultiShiftCuda(x, dirac, b) &
        bind(c, name='invertMultiShiftCuda')
      import
      integer(c_int) :: invertMultiShiftCuda
      type(c_ptr), value :: x
      type(QudaDirac), optional :: dirac
      type(c_ptr), value :: b
    end function
    function createGaugeCuda(gauge, h_gauge, param) &
        bind(c, name='createGaugeCuda')
      import
      integer(c_int) :: createGaugeCuda
      type(c_ptr) :: gauge
      type(*), dimension(*), optional :: h_gauge
      type(QudaGaugeParam), optional :: param
    end function
    function destroyGaugeCuda(gauge) &
        bind(c, name='destroyGaugeCuda')
      import
      integer(c_int) :: destroyGaugeCuda
      type(c_ptr), value :: gauge
    end function
    function uploadGaugeCuda(gauge, h_gauge, param) &
        bind(c, name='uploadGaugeCuda')
      import
      integer(c_int) :: uploadGaugeCuda
      type(c_ptr), value :: gauge
      type(*), dimension(*), optional :: h_gauge
      type(QudaGaugeParam), optional :: param
    end function
    function downloadGaugeCuda(h_gauge, gauge, param) &
        bind(c, name='downloadGaugeCuda')
      import
      integer(c_int) :: downloadGaugeCuda
      type(*), dimension(*), optional :: h_gauge
      type(c_ptr), value :: gauge
      type(QudaGaugeParam), optional :: param
    end function
    function plaquetteCuda(plaquette, gauge) &
        bind(c, name='plaquetteCuda')
      import
      integer(c_int) :: plaquetteCuda
      real(c_double), dimension(*), optional :: plaquette
      type(c_ptr), value :: gauge
    end function
    function wilsonDslashCuda(out, gauge, in, parity, dagger, x, k, commDim) &
        bind(c, name='wilsonDslashCuda')
      import
      integer(c_int) :: wilsonDslashCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: gauge
      type(c_ptr), value :: in
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      type(c_ptr), value :: x
      real(c_double), value :: k
      integer(c_int), dimension(*), optional :: commDim
    end function
    function cloverDslashCuda(out, gauge, clover, in, parity, dagger, x, k, commDim) &
        bind(c, name='cloverDslashCuda')
      import
      integer(c_int) :: cloverDslashCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: gauge
      type(c_ptr), value :: clover
      type(c_ptr), value :: in
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      type(c_ptr), value :: x
      real(c_double), value :: k
      integer(c_int), dimension(*), optional :: commDim
    end function
    function staggeredDslashCuda(out, gauge, long_gauge, in, parity, dagger, x, k, commDim) &
        bind(c, name='staggeredDslashCuda')
      import
      integer(c_int) :: staggeredDslashCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: gauge
      type(c_ptr), value :: long_gauge
      type(c_ptr), value :: in
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      type(c_ptr), value :: x
      real(c_double), value :: k
      integer(c_int), dimension(*), optional :: commDim
    end function
    function domainWallDslashCuda(out, gauge, in, parity, dagger, x, mass, k, commDim) &
        bind(c, name='domainWallDslashCuda')
      import
      integer(c_int) :: domainWallDslashCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: gauge
      type(c_ptr), value :: in
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      type(c_ptr), value :: x
      real(c_double), value :: mass
      real(c_double), value :: k
      integer(c_int), dimension(*), optional :: commDim
    end function
    function ApplyLaplace(out, in, gauge, dir, k, x, parity, dagger, commDim) &
        bind(c, name='ApplyLaplace')
      import
      integer(c_int) :: ApplyLaplace
      type(c_ptr), value :: out
      type(c_ptr), value :: in
      type(c_ptr), value :: gauge
      integer(c_int), value :: dir
      real(c_double), value :: k
      type(c_ptr), value :: x
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      integer(c_int), dimension(*), optional :: commDim
    end function
    function dslashCuda(out, dirac, in, parity, dagger, x, k, commDim) &
        bind(c, name='dslashCuda')
      import
      integer(c_int) :: dslashCuda
      type(c_ptr), value :: out
      type(QudaDirac), optional :: dirac
      type(c_ptr), value :: in
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      type(c_ptr), value :: x
      real(c_double), value :: k
      integer(c_int), dimension(*), optional :: commDim
    end function
    function ApplyGamma(out, in, d) &
        bind(c, name='ApplyGamma')
      import
      integer(c_int) :: ApplyGamma
      type(c_ptr), value :: out
      type(c_ptr), value :: in
      integer(c_int), value :: d
    end function
    function ApplyClover(out, in, clover, inverse, parity) &
        bind(c, name='ApplyClover')
      import
      integer(c_int) :: ApplyClover
      type(c_ptr), value :: out
      type(c_ptr), value :: in
      type(c_ptr), value :: clover
      integer(c_int), value :: inverse
      integer(c_int), value :: parity
    end function
    function cloverCuda(out, gauge, clover, in, parity) &
        bind(c, name='cloverCuda')
      import
      integer(c_int) :: cloverCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: gauge
      type(c_ptr), value :: clover
      type(c_ptr), value :: in
      integer(c_int), value :: parity
    end function
    function ApplyTwistGamma(out, in, d, kappa, mu, epsilon, dagger, twist) &
        bind(c, name='ApplyTwistGamma')
      import
      integer(c_int) :: ApplyTwistGamma
      type(c_ptr), value :: out
      type(c_ptr), value :: in
      integer(c_int), value :: d
      real(c_double), value :: kappa
      real(c_double), value :: mu
      real(c_double), value :: epsilon
      integer(c_int), value :: dagger
      integer(c_int), value :: twist
    end function
    function ApplyTwistClover(out, in, clover, kappa, mu, epsilon, parity, dagger, twist) &
        bind(c, name='ApplyTwistClover')
      import
      integer(c_int) :: ApplyTwistClover
      type(c_ptr), value :: out
      type(c_ptr), value :: in
      type(c_ptr), value :: clover
      real(c_double), value :: kappa
      real(c_double), value :: mu
      real(c_double), value :: epsilon
      integer(c_int), value :: parity
      integer(c_int), value :: dagger
      integer(c_int), value :: twist
    end function
    function contractCuda(x, y, result, contraction, result_precision) &
        bind(c, name='contractCuda')
      import
      integer(c_int) :: contractCuda
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(*), dimension(*), optional :: result
      integer(c_int), value :: contraction
      integer(c_int), value :: result_precision
    end function
    function createSpinorCuda(field, param) &
        bind(c, name='createSpinorCuda')
      import
      integer(c_int) :: createSpinorCuda
      type(c_ptr) :: field
      type(QudaSpinorParam), optional :: param
    end function
    function destroySpinorCuda(field) &
        bind(c, name='destroySpinorCuda')
      import
      integer(c_int) :: destroySpinorCuda
      type(c_ptr), value :: field
    end function
    function uploadSpinorCuda(field, member, data, layout) &
        bind(c, name='uploadSpinorCuda')
      import
      integer(c_int) :: uploadSpinorCuda
      type(c_ptr), value :: field
      integer(c_int), value :: member
      type(*), dimension(*), optional :: data
      type(QudaSpinorLayout), optional :: layout
    end function
    function downloadSpinorCuda(data, field, member, layout) &
        bind(c, name='downloadSpinorCuda')
      import
      integer(c_int) :: downloadSpinorCuda
      type(*), dimension(*), optional :: data
      type(c_ptr), value :: field
      integer(c_int), value :: member
      type(QudaSpinorLayout), optional :: layout
    end function
    function copySpinorCuda(out, in) &
        bind(c, name='copySpinorCuda')
      import
      integer(c_int) :: copySpinorCuda
      type(c_ptr), value :: out
      type(c_ptr), value :: in
    end function
    function norm2SpinorCuda(norms, field) &
        bind(c, name='norm2SpinorCuda')
      import
      integer(c_int) :: norm2SpinorCuda
      real(c_double), dimension(*), optional :: norms
      type(c_ptr), value :: field
    end function
    function viewMemberCuda(view, field, member) &
        bind(c, name='viewMemberCuda')
      import
      integer(c_int) :: viewMemberCuda
      type(c_ptr) :: view
      type(c_ptr), value :: field
      integer(c_int), value :: member
    end function
    function viewParityCuda(view, field, parity) &
        bind(c, name='viewParityCuda')
      import
      integer(c_int) :: viewParityCuda
      type(c_ptr) :: view
      type(c_ptr), value :: field
      integer(c_int), value :: parity
    end function
  end interface

contains

  ! The message of lastErrorCuda.
  function quda_last_error() result(message)
    character(:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(lastErrorCuda(), letters, [huge(0)])
    message = ''
    do while (letters(len(message) + 1) /= c_null_char)
      message = message // letters(len(message) + 1)
    end do
  end function
end module

! The types that the calls of quda_fortran.h take.
module quda_fortran
  use quda
  implicit none
  private
  public :: quda_gauge_param, quda_invert_param

  type, bind(c) :: quda_gauge_param
    integer(c_size_t) :: struct_size
    integer(c_int) :: location
    integer(c_int) :: X(4)
    real(c_double) :: anisotropy
    real(c_double) :: tadpole_coeff
    real(c_double) :: scale
    integer(c_int) :: link_type
    integer(c_int) :: gauge_order
    integer(c_int) :: t_boundary
    integer(c_int) :: cpu_prec
    integer(c_int) :: cuda_prec
    integer(c_int) :: reconstruct
    integer(c_int) :: cuda_prec_sloppy
    integer(c_int) :: reconstruct_sloppy
    integer(c_int) :: cuda_prec_refinement_sloppy
    integer(c_int) :: reconstruct_refinement_sloppy
    integer(c_int) :: cuda_prec_precondition
    integer(c_int) :: reconstruct_precondition
    integer(c_int) :: cuda_prec_eigensolver
    integer(c_int) :: reconstruct_eigensolver
    integer(c_int) :: gauge_fix
    integer(c_int) :: ga_pad
    integer(c_int) :: site_ga_pad
    integer(c_int) :: staple_pad
    integer(c_int) :: llfat_ga_pad
    integer(c_int) :: mom_ga_pad
    integer(c_int) :: staggered_phase_type
    integer(c_int) :: staggered_phase_applied
    real(c_double) :: i_mu
    integer(c_int) :: overlap
    integer(c_int) :: overwrite_gauge
    integer(c_int) :: overwrite_mom
    integer(c_int) :: use_resident_gauge
    integer(c_int) :: use_resident_mom
    integer(c_int) :: make_resident_gauge
    integer(c_int) :: make_resident_mom
    integer(c_int) :: return_result_gauge
    integer(c_int) :: return_result_mom
    integer(c_size_t) :: gauge_offset
    integer(c_size_t) :: mom_offset
    integer(c_size_t) :: site_size
  end type

  type, bind(c) :: quda_invert_param
    integer(c_size_t) :: struct_size
    integer(c_int) :: input_location
    integer(c_int) :: output_location
    integer(c_int) :: dslash_type
    integer(c_int) :: inv_type
    real(c_double) :: mass
    real(c_double) :: kappa
    real(c_double) :: m5
    integer(c_int) :: Ls
    complex(c_double_complex) :: b_5(QUDA_MAX_DWF_LS)
    complex(c_double_complex) :: c_5(QUDA_MAX_DWF_LS)
    real(c_double) :: eofa_shift
    integer(c_int) :: eofa_pm
    real(c_double) :: mq1
    real(c_double) :: mq2
    real(c_double) :: mq3
    real(c_double) :: mu
    real(c_double) :: tm_rho
    real(c_double) :: epsilon
    real(c_double) :: evmax
    integer(c_int) :: twist_flavor
    integer(c_int) :: laplace3D
    integer(c_int) :: covdev_mu
    real(c_double) :: tol
    real(c_double) :: tol_restart
    real(c_double) :: tol_hq
    integer(c_int) :: compute_true_res
    real(c_double) :: true_res(QUDA_MAX_MULTI_SRC)
    real(c_double) :: true_res_hq(QUDA_MAX_MULTI_SRC)
    integer(c_int) :: maxiter
    real(c_double) :: reliable_delta
    real(c_double) :: reliable_delta_refinement
    integer(c_int) :: use_alternative_reliable
    integer(c_int) :: use_sloppy_partial_accumulator
    integer(c_int) :: solution_accumulator_pipeline
    integer(c_int) :: max_res_increase
    integer(c_int) :: max_res_increase_total
    integer(c_int) :: max_hq_res_increase
    integer(c_int) :: max_hq_res_increase_total
    integer(c_int) :: heavy_quark_check
    integer(c_int) :: pipeline
    integer(c_int) :: num_offset
    integer(c_int) :: num_src
    integer(c_int) :: num_src_per_sub_partition
    integer(c_int) :: split_grid(QUDA_MAX_DIM)
    integer(c_int) :: overlap
    real(c_double) :: offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: tol_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: tol_hq_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: true_res_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: iter_res_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: true_res_hq_offset(QUDA_MAX_MULTI_SHIFT)
    real(c_double) :: residue(QUDA_MAX_MULTI_SHIFT)
    integer(c_int) :: compute_action
    real(c_double) :: action(2)
    integer(c_int) :: solution_type
    integer(c_int) :: solve_type
    integer(c_int) :: matpc_type
    integer(c_int) :: dagger
    integer(c_int) :: mass_normalization
    integer(c_int) :: solver_normalization
    integer(c_int) :: preserve_source
    integer(c_int) :: cpu_prec
    integer(c_int) :: cuda_prec
    integer(c_int) :: cuda_prec_sloppy
    integer(c_int) :: cuda_prec_refinement_sloppy
    integer(c_int) :: cuda_prec_precondition
    integer(c_int) :: cuda_prec_eigensolver
    integer(c_int) :: dirac_order
    integer(c_int) :: gamma_basis
    integer(c_int) :: clover_location
    integer(c_int) :: clover_cpu_prec
    integer(c_int) :: clover_cuda_prec
    integer(c_int) :: clover_cuda_prec_sloppy
    integer(c_int) :: clover_cuda_prec_refinement_sloppy
    integer(c_int) :: clover_cuda_prec_precondition
    integer(c_int) :: clover_cuda_prec_eigensolver
    integer(c_int) :: clover_order
    integer(c_int) :: use_init_guess
    real(c_double) :: clover_csw
    real(c_double) :: clover_coeff
    real(c_double) :: clover_rho
    integer(c_int) :: compute_clover_trlog
    real(c_double) :: trlogA(2)
    integer(c_int) :: compute_clover
    integer(c_int) :: compute_clover_inverse
    integer(c_int) :: return_clover
    integer(c_int) :: return_clover_inverse
    integer(c_int) :: verbosity
    integer(c_int) :: iter
    real(c_double) :: gflops
    real(c_double) :: secs
    real(c_double) :: energy
    real(c_double) :: power
    real(c_double) :: temp
    real(c_double) :: clock
    integer(c_int) :: tune
    integer(c_int) :: Nsteps
    integer(c_int) :: gcr_nkrylov
    integer(c_int) :: inv_type_precondition
    type(c_ptr) :: preconditioner
    type(c_ptr) :: deflation_op
    type(c_ptr) :: eig_param
    integer(c_int) :: deflate
    integer(c_int) :: dslash_type_precondition
    integer(c_int) :: verbosity_precondition
    real(c_double) :: tol_precondition
    integer(c_int) :: maxiter_precondition
    real(c_double) :: omega
    integer(c_int) :: ca_basis
    real(c_double) :: ca_lambda_min
    real(c_double) :: ca_lambda_max
    integer(c_int) :: ca_basis_precondition
    real(c_double) :: ca_lambda_min_precondition
    real(c_double) :: ca_lambda_max_precondition
    integer(c_int) :: precondition_cycle
    integer(c_int) :: schwarz_type
    integer(c_int) :: accelerator_type_precondition
    real(c_double) :: madwf_diagonal_suppressor
    integer(c_int) :: madwf_ls
    integer(c_int) :: madwf_null_miniter
    real(c_double) :: madwf_null_tol
    integer(c_int) :: madwf_train_maxiter
    integer(c_int) :: madwf_param_load
    integer(c_int) :: madwf_param_save
    character(kind=c_char) :: madwf_param_infile(256)
    character(kind=c_char) :: madwf_param_outfile(256)
    integer(c_int) :: residual_type
    integer(c_int) :: cuda_prec_ritz
    integer(c_int) :: nev
    integer(c_int) :: max_search_dim
    integer(c_int) :: rhs_idx
    integer(c_int) :: deflation_grid
    real(c_double) :: eigenval_tol
    integer(c_int) :: eigcg_max_restarts
    integer(c_int) :: max_restart_num
    real(c_double) :: inc_tol
    integer(c_int) :: make_resident_solution
    integer(c_int) :: use_resident_solution
    integer(c_int) :: chrono_make_resident
    integer(c_int) :: chrono_replace_last
    integer(c_int) :: chrono_use_resident
    integer(c_int) :: chrono_max_dim
    integer(c_int) :: chrono_index
    integer(c_int) :: chrono_precision
    integer(c_int) :: extlib_type
    integer(c_int) :: native_blas_lapack
    integer(c_int) :: use_mobius_fused_kernel
    real(c_double) :: distance_pc_alpha0
    integer(c_int) :: distance_pc_t0
  end type
end module
