//! Whatever a caller combines, `invertQuda` solves the system that `MatQuda` applies, or refuses by name.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use c_session::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use quda::ffi::abi::*;
use quda::ffi::quda::*;

const ACTIONS: &[QudaDslashType] = &[
    QUDA_WILSON_DSLASH,
    QUDA_CLOVER_WILSON_DSLASH,
    QUDA_TWISTED_MASS_DSLASH,
    QUDA_TWISTED_CLOVER_DSLASH,
    QUDA_DOMAIN_WALL_DSLASH,
    QUDA_STAGGERED_DSLASH,
    QUDA_LAPLACE_DSLASH,
];
const METHODS: &[QudaInverterType] = &[
    QUDA_CG_INVERTER,
    QUDA_CGNR_INVERTER,
    QUDA_CGNE_INVERTER,
    QUDA_BICGSTAB_INVERTER,
    QUDA_BICGSTABL_INVERTER,
    QUDA_GCR_INVERTER,
];
const SOLUTIONS: &[QudaSolutionType] =
    &[QUDA_MAT_SOLUTION, QUDA_MATDAG_MAT_SOLUTION, QUDA_MATPC_SOLUTION, QUDA_MATPCDAG_MATPC_SOLUTION];
const PRECISIONS: &[QudaPrecision] = &[QUDA_HALF_PRECISION, QUDA_SINGLE_PRECISION, QUDA_DOUBLE_PRECISION];
const RECONSTRUCTIONS: &[QudaReconstructType] = &[QUDA_RECONSTRUCT_NO, QUDA_RECONSTRUCT_12, QUDA_RECONSTRUCT_8];

prop_compose! {
    fn any_solve()(
        (dslash_type, inv_type, solution_type) in (select(ACTIONS), select(METHODS), select(SOLUTIONS)),
        (solve, matpc, dagger, normalization) in (0..6, 0..4, 0..2, 0..3),
        (basis, cuda_prec_sloppy) in (0..4, select(PRECISIONS)),
    ) -> QudaInvertParam {
        // At kappa = 1/2 and in mass normalisation, staggered solves and `MatQuda` mean one matrix.
        let staggered = dslash_type == QUDA_STAGGERED_DSLASH;
        QudaInvertParam {
            inv_type,
            solution_type,
            cuda_prec_sloppy,
            solve_type: QudaSolveType(solve),
            matpc_type: QudaMatPCType(matpc),
            dagger: QudaDagType(dagger),
            gamma_basis: QudaGammaBasis(basis),
            mass_normalization: if staggered { QUDA_MASS_NORMALIZATION } else { QudaMassNormalization(normalization) },
            kappa: if staggered { 0.5 } else { 0.08 },
            mass: 0.9,
            m5: 1.0,
            ..invert_param(dslash_type)
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_solve_inverts_its_matrix(
        mut param in any_solve(),
        extents in prop::array::uniform4(select(&[2, 4][..])),
        reconstruct in select(RECONSTRUCTIONS),
    ) {
        let _session = Session::start();
        load(&unitary_links(1), with(gauge_param(), |p| (p.X, p.reconstruct) = (extents, reconstruct)));
        compute_clover(QudaInvertParam { dslash_type: QUDA_CLOVER_WILSON_DSLASH, ..param });
        // Only what the lattice covers is written, so this leaves zeros beyond it.
        let b = mat(param);
        let mut x = Vec::new();
        if let Some(refusal) = error_of(|| x = solve_for(&b, &mut param)) {
            let direct = matches!(param.solve_type, QUDA_DIRECT_SOLVE | QUDA_DIRECT_PC_SOLVE);
            assert!(direct && param.inv_type == QUDA_CG_INVERTER && refusal.contains("Hermitian"), "{refusal}");
            return Ok(());
        }
        let normal = matches!(param.solution_type, QUDA_MATDAG_MAT_SOLUTION | QUDA_MATPCDAG_MATPC_SOLUTION);
        let apply = if normal { MatDagMatQuda } else { MatQuda };
        assert!(param.true_res[0] <= param.tol);
        assert_close(&written(&x, |out| unsafe { apply(out, raw(&x), &mut param) }), &b, 100.0 * param.tol);
    }
}
