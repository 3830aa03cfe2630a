//! Gamma matrices and changes of basis.

use super::dense::Square;
use super::{C, I, ONE, ZERO};
use quda::GammaBasis;

/// gamma_x, gamma_y, gamma_z, gamma_t, and for `d` = 4 their product gamma5.
pub fn gamma(d: usize) -> Square<4> {
    // Each row has one entry: its column and its value.
    let rows = match d {
        0 => [(3, I), (2, I), (1, -I), (0, -I)],
        1 => [(3, -ONE), (2, ONE), (1, ONE), (0, -ONE)],
        2 => [(2, I), (3, -I), (0, -I), (1, I)],
        3 => [(2, ONE), (3, ONE), (0, ONE), (1, ONE)],
        _ => [(0, ONE), (1, ONE), (2, -ONE), (3, -ONE)],
    };
    Square::from_fn(|i, j| if rows[i].0 == j { rows[i].1 } else { ZERO })
}

/// The six pairs mu < nu.
pub fn planes() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|mu| (mu + 1..4).map(move |nu| (mu, nu)))
}

/// 1, gamma_mu, gamma5, gamma5 gamma_mu, i gamma_mu gamma_nu.
pub fn insertions() -> Vec<Square<4>> {
    let mut all = vec![Square::identity()];
    all.extend((0..5).map(gamma));
    all.extend((0..4).map(|mu| gamma(4) * gamma(mu)));
    all.extend(planes().map(|(mu, nu)| gamma(mu) * gamma(nu) * I));
    all
}

/// Takes a spinor from the DeGrand-Rossi basis to `basis`.
pub fn rotation_to(basis: GammaBasis) -> Square<4> {
    let real = |rows: [[i8; 4]; 4]| Square::from_fn(|i, j| C::from(f64::from(rows[i][j])));
    let ukqcd = real([[0, 1, 0, 1], [-1, 0, -1, 0], [0, 1, 0, -1], [-1, 0, 1, 0]]) * 0.5f64.sqrt();
    match basis {
        GammaBasis::DeGrandRossi => Square::identity(),
        GammaBasis::Ukqcd => ukqcd,
        GammaBasis::Chiral => real([[0, 0, 0, -1], [0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, 0]]),
        GammaBasis::DiracPauli => Square::diagonal([-ONE, -ONE, ONE, ONE]) * ukqcd,
    }
}
