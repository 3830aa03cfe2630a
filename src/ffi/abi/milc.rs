//! The structs of `quda_milc_interface.h`.

use super::*;

c_structs! {
    /// Where links and momenta lie: in MILC's site records, or in arrays of their own.
    pub struct QudaMILCSiteArg_t {
        pub site: *mut c_void,
        pub link: *mut c_void,
        pub link_offset: usize,
        pub mom: *mut c_void,
        pub mom_offset: usize,
        pub size: usize,
    }

    /// Settings of a MILC solve.
    pub struct QudaInvertArgs_t {
        pub max_iter: c_int,
        pub evenodd: QudaParity,
        pub mixed_precision: c_int,
        pub boundary_phase: [f64; 4],
        pub make_resident_solution: c_int,
        pub use_resident_solution: c_int,
        pub solver_type: QudaInverterType,
        pub tadpole: f64,
        pub naik_epsilon: f64,
    }

    /// Settings of eigCG.
    pub struct QudaEigArgs_t {
        pub prec_ritz: QudaPrecision,
        pub nev: c_int,
        pub max_search_dim: c_int,
        pub deflation_grid: c_int,
        pub tol_restart: f64,
        pub eigcg_max_restarts: c_int,
        pub max_restart_num: c_int,
        pub inc_tol: f64,
        pub eigenval_tol: f64,
        pub solver_ext_lib: QudaExtLibType,
        pub deflation_ext_lib: QudaExtLibType,
        pub location_ritz: QudaFieldLocation,
        pub mem_type_ritz: QudaMemoryType,
        pub vec_infile: *mut c_char,
        pub vec_outfile: *mut c_char,
    }

    /// The global lattice, the process grid and the device.
    pub struct QudaLayout_t {
        pub latsize: *const c_int,
        pub machsize: *const c_int,
        pub device: c_int,
    }

    /// The arguments of `qudaInit`.
    pub struct QudaInitArgs_t {
        pub verbosity: QudaVerbosity,
        pub layout: QudaLayout_t,
    }

    /// Settings of the projection of HISQ links onto U(3).
    pub struct QudaHisqParams_t {
        pub reunit_allow_svd: c_int,
        pub reunit_svd_only: c_int,
        pub reunit_svd_abs_error: f64,
        pub reunit_svd_rel_error: f64,
        pub force_filter: f64,
    }

    /// Hints for link fattening.
    pub struct QudaFatLinkArgs_t {
        pub su3_source: c_int,
        pub use_pinned_memory: c_int,
    }

    /// Momenta and origin of a Fourier-transformed contraction.
    pub struct QudaContractArgs_t {
        pub n_mom: c_int,
        pub mom_modes: *mut c_int,
        pub fft_type: *mut QudaFFTSymmType,
        pub source_position: *mut c_int,
        pub flops: f64,
        pub dtime: f64,
    }

    /// Settings of two-link quark smearing.
    pub struct QudaTwoLinkQuarkSmearArgs_t {
        pub n_steps: c_int,
        pub width: f64,
        pub compute_2link: c_int,
        pub delete_2link: c_int,
        pub t0: c_int,
        pub laplaceDim: c_int,
    }
}
