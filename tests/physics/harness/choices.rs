//! The values that tests loop over, and short ways to name one.

use quda::*;

pub const PRECISIONS: [Precision; 3] = [Precision::Double, Precision::Single, Precision::Half];
pub const PARITIES: [Parity; 2] = [Parity::Even, Parity::Odd];
pub const EVEN_SYMMETRIC: Option<EvenOdd> = Some(EvenOdd { parity: Parity::Even, symmetric: true });

/// No even-odd preconditioning, and its four kinds.
pub fn even_odd_types() -> Vec<Option<EvenOdd>> {
    let both = |parity| [true, false].map(|symmetric| Some(EvenOdd { parity, symmetric }));
    [None].into_iter().chain(PARITIES.into_iter().flat_map(both)).collect()
}

pub fn plain_hop(parity: Parity) -> Hop<'static> {
    Hop { parity, dagger: false, inverse: LocalInverse::None, xpay: None }
}

pub fn relative(tolerance: f64) -> Target {
    Target { relative: Some(tolerance), absolute: None, heavy_quark: None }
}

pub const METHODS: [Method; 7] = [
    Method::Cg,
    Method::CgNr,
    Method::CgNe,
    Method::BiCgStab,
    Method::BiCgStabL(2),
    Method::Mr { omega: 1.0 },
    Method::Gcr(8),
];

/// `method` on the equations that suit it.
pub fn solver(method: Method) -> Solver {
    let equations = if matches!(method, Method::Cg) { Equations::NormalOperator } else { Equations::Direct };
    Solver { method, equations, ..Solver::default() }
}
