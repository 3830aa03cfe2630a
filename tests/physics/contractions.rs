//! Site-by-site contractions.

use crate::harness::*;
use crate::reference::dense::Square;
use crate::reference::field::Field;
use crate::reference::gamma::insertions;
use crate::reference::{C, ONE, ZERO};
use quda::*;

/// The 16 complex numbers of each site, even sites first.
fn contracted(x: &Field, y: &Field, parity: Option<usize>, matrices: &[Square<4>]) -> Vec<f64> {
    let products: Vec<Field> = matrices.iter().map(|matrix| y.times_spin(*matrix)).collect();
    let mut sites: Vec<usize> = (0..x.space.points()).collect();
    sites.retain(|site| parity.is_none_or(|kept| kept == x.space.parity(*site)));
    sites.sort_by_key(|site| x.space.parity(*site));
    let dot = |site, y: &Field| x.at(site).iter().zip(y.at(site)).map(|(a, b)| a.conj() * b).sum::<C>();
    let values = sites.iter().flat_map(|site| products.iter().map(|y| dot(*site, y)));
    values.flat_map(|z| [z.re, z.im]).collect()
}

#[test]
fn contractions_with_open_spins_and_with_gammas() {
    let entry = |n| Square::from_fn(|i, j| if 4 * i + j == n { ONE } else { ZERO });
    let kinds = [(Contraction::OpenSpin, (0..16).map(entry).collect()), (Contraction::Gammas, insertions())];
    for precision in PRECISIONS {
        let fields = Fields::four_spins(&context(), precision);
        let (x, y) = (fields.random(1, 2), fields.random(3, 2));
        for ((kind, matrices), parity) in kinds.iter().flat_map(|kind| [(kind, None), (kind, Some(1))]) {
            let expected = [0, 1].map(|i| contracted(&x[i], &y[i], parity, matrices)).concat();
            let mut got = vec![f64::NAN; expected.len()];
            let (x, y) = (fields.upload(&x, parity), fields.upload(&y, parity));
            contract(&x, &y, *kind, Array::of_mut(&mut got)).unwrap();
            let largest_value = 8.0;
            let error = largest_difference(&got, &expected) / largest_value;
            assert_below(error, tolerance(precision), (precision, kind, parity));
        }
    }
}
