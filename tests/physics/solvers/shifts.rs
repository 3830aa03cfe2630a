//! Multi-shift solves.

use crate::harness::*;
use crate::reference::operator::parity_of;
use quda::*;

for_each_action!(shifts_in_any_order: clover Clover, twisted_mass Twisted, domain_wall DomainWall(4),
    improved_staggered Improved);
fn shifts_in_any_order(kind: Kind) {
    let Case { dirac, model, fields, .. } = Case::new(kind);
    let wanted = [(0.5, 1e-11), (0.02, 1e-8), (300.0, 1e-12), (0.5, 1e-4), (0.1, 1e-11)];
    let shifts = wanted.map(|(offset, target)| Shift { offset, target: relative(target) });
    let replaced = if kind.is_staggered() { 4.0 * MASS * MASS } else { 0.0 };
    let odd = Some(EvenOdd { parity: Parity::Odd, symmetric: false });
    let runs = [
        (EVEN_SYMMETRIC, Normalization::Kappa, Precision::Double, 1.0),
        (odd, Normalization::Mass, Precision::Single, 1e40),
        (EVEN_SYMMETRIC, Normalization::AsymmetricMass, Precision::Half, 1e-40),
    ];
    for (even_odd, normalization, inner, size) in runs {
        let matrix = Matrix { even_odd, normal: !kind.is_staggered(), normalization, dagger: false };
        let parity = parity_of(&matrix);
        let b = [model.space.random(1).only(parity).scaled(size)];
        let x = fields.upload(&fields.random(50, shifts.len()), parity);
        let solver = Solver { even_odd, inner, ..Solver::default() };
        let report = dirac.solve_shifted(&x, &fields.upload(&b, parity), &matrix, &shifts, &solver).unwrap();
        for (i, x) in fields.download(&x, parity).iter().enumerate() {
            let (offset, target) = wanted[i];
            let residual = model.apply(x, &matrix).plus(offset - replaced, x).distance(&b[0]);
            assert!(report.outcomes[i].converged, "{report:?}");
            assert_below(residual, target, (matrix, offset));
            assert_below((report.outcomes[i].residual - residual).abs(), 1e-13, (matrix, offset));
        }
        dirac.solve_shifted(&x, &fields.zeros(parity, 1), &matrix, &shifts, &solver).unwrap();
        assert_eq!(x.norm2().unwrap(), [0.0; 5]);
    }
}

#[test]
fn the_many_shifts_of_a_rational_approximation_cost_little_more_than_the_lightest() {
    let Case { dirac, model, fields, .. } = Case::new(Kind::Improved);
    let matrix = Matrix { even_odd: EVEN_SYMMETRIC, ..Matrix::default() };
    let shift = |i| Shift { offset: 0.01 * 1.7f64.powi(i), target: relative(1e-6) };
    let (shifts, b) = ((0..32).map(shift).collect::<Vec<_>>(), [model.space.random(1).only(Some(0))]);
    let [lightest, all] = [&shifts[..1], &shifts].map(|shifts| {
        let x = fields.zeros(Some(0), shifts.len());
        let report = dirac.solve_shifted(&x, &fields.upload(&b, Some(0)), &matrix, shifts, &Solver::default()).unwrap();
        for (x, Shift { offset, .. }) in fields.download(&x, Some(0)).iter().zip(shifts) {
            assert_below(model.apply(x, &matrix).plus(offset - 4.0 * MASS * MASS, x).distance(&b[0]), 1e-6, offset);
        }
        report.iterations
    });
    assert!(all <= lightest + lightest / 4, "{lightest} iterations became {all}");
}
