//! `qudaCloverInvert`.

use std::ptr::null_mut;

use quda::ffi::abi::*;
use quda::ffi::milc::qudaCloverInvert;

use crate::c_session::{fails, raw};
use crate::caller::*;
use crate::reference::C;
use crate::reference::field::{Field, Space};
use crate::reference::host_order::{self, CloverOrder};
use crate::reference::links::Links;
use crate::reference::operator::{Local, Operator, Stencil};

const KAPPA: f64 = 0.12;

/// Solves on `links`. Returns |b - M x| / |b| by the reference, and the two reported residuals.
fn solve(links: &Links, b: &Field, args: QudaInvertArgs_t, targets: [f64; 2]) -> (f64, [f64; 2]) {
    let term = links.clover(1.3 * KAPPA);
    let packed = host_order::clover(links.geometry, &term, CloverOrder::Packed);
    let source = vector_array(b);
    // MILC passes the solution as malloc left it.
    let mut solution = vec![f64::NAN; source.len()];
    let (mut plain, mut fermilab, mut iterations) = (0.0, 0.0, -77);
    unsafe {
        qudaCloverInvert(
            DOUBLE,
            DOUBLE,
            KAPPA,
            f64::NAN,
            args,
            targets[0],
            targets[1],
            raw(&link_array(links)),
            raw(&packed),
            null_mut(),
            raw(&source),
            solution.as_mut_ptr().cast(),
            &mut plain,
            &mut fermilab,
            &mut iterations,
        );
    }
    let local = Local::Sites(term);
    let model = Operator {
        space: b.space,
        links: links.clone(),
        stencil: Stencil::Wilson,
        local_inverse: local.inverse(),
        local,
        kappa: KAPPA,
        cut: [false; 4],
    };
    let x = host_order::read_spinor(b.space, None, &solution);
    (model.full(&x, false).distance(b), [plain, fermilab])
}

#[test]
fn each_method_and_precision_solves_with_twisted_boundaries() {
    let _session = start();
    let b = Space::four_spins(EXTENTS).random(2);
    let links = Links::random(EXTENTS, 1).antiperiodic();
    let twisted = links.times(|x, mu| C::cis(if mu == 0 && x[0] == 3 { 0.7 } else { 0.0 }));
    let cg = QudaInvertArgs_t { solver_type: QUDA_CG_INVERTER, ..invert_args(1) };
    for (links, args) in [(&links, invert_args(0)), (&links, cg), (&twisted, invert_args(2))] {
        let (residual, [reported, _]) = solve(links, &b, args, [1e-10, 0.0]);
        assert!(residual < 1e-9 && reported <= 1e-10, "{residual} {reported}");
    }
}

/// The source is a point, as in a propagator, which makes BiCGStab's shadow residual degenerate.
#[test]
fn the_fermilab_target_serves_alone() {
    let _session = start();
    let links = Links::random(EXTENTS, 1);
    for point in [0, 1] {
        let b = Space::four_spins(EXTENTS).point_source(point);
        let (residual, [_, fermilab]) = solve(&links, &b, invert_args(0), [0.0, 1e-7]);
        assert!(residual < 1e-7 && fermilab <= 1e-7, "{residual} {fermilab}");
        fails("both zero", || solve(&links, &b, invert_args(0), [0.0; 2]));
    }
}
