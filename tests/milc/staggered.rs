//! The staggered hop and solves, and when they read the links.

use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};

use quda::ffi::abi::*;
use quda::ffi::milc::*;

use crate::c_session::{fails, raw};
use crate::caller::*;
use crate::reference::field::{Field, Space};
use crate::reference::host_order::read_spinor;
use crate::reference::operator::{Local, Operator, Stencil};

const MASS: f64 = 0.1;
const LINKS_CHANGED: c_int = -1;

fn space() -> Space {
    Space { spins: 1, ..Space::four_spins(EXTENTS) }
}

fn on(parity: usize, mixed_precision: c_int) -> QudaInvertArgs_t {
    QudaInvertArgs_t { evenodd: [QUDA_EVEN_PARITY, QUDA_ODD_PARITY][parity], ..invert_args(mixed_precision) }
}

fn read(array: &[f64]) -> Field {
    read_spinor(space(), None, array)
}

fn addresses(arrays: &mut [Vec<f64>]) -> Vec<*mut c_void> {
    let address = |array: &mut Vec<f64>| array.as_mut_ptr().cast();
    arrays.iter_mut().map(address).collect()
}

struct Quarks {
    model: Operator,
    fat: Vec<f64>,
    long: Option<Vec<f64>>,
}

impl Quarks {
    fn new(seed: u64, improved: bool) -> Self {
        let thin = phased_links(seed);
        let long = improved.then(|| thin.long());
        Self {
            fat: link_array(&thin.fat()),
            long: long.as_ref().map(link_array),
            model: Operator {
                space: space(),
                links: thin.fat(),
                stencil: Stencil::Staggered { long },
                local: Local::Scalar(1.0),
                local_inverse: Local::Scalar(1.0),
                kappa: 0.5,
                cut: [false; 4],
            },
        }
    }

    fn long(&self) -> *const c_void {
        self.long.as_ref().map_or(null(), |long| raw(long))
    }

    /// |b - (shift - D^2) x| / |b| on one parity.
    fn residual(&self, shift: f64, x: &[f64], b: &Field, parity: usize) -> f64 {
        let x = read(x).only(Some(parity));
        let twice = self.model.hop(&self.model.hop(&x, false), false);
        let product = x.scaled(shift).plus(-1.0, &twice);
        product.distance(&b.only(Some(parity)))
    }

    /// How far `qudaDslash` on both parities is from the reference.
    fn hop_error(&self, mut num_iters: c_int) -> f64 {
        let (source, sent) = (space().random(7), num_iters);
        let input = vector_array(&source);
        let mut out = vec![f64::NAN; input.len()];
        for parity in 0..2 {
            let (fat, to) = (raw(&self.fat), out.as_mut_ptr().cast());
            let (args, from) = (on(parity, -77), raw(&input));
            unsafe { qudaDslash(2, 2, args, fat, self.long(), from, to, &mut num_iters) };
        }
        assert_eq!(num_iters, sent);
        read(&out).distance(&self.model.hop(&source, false))
    }

    /// Returns the residual and the iterations.
    fn invert(&self, args: QudaInvertArgs_t, b: &Field, x: &mut [f64]) -> (f64, c_int) {
        let (mut residual, mut fermilab, mut iterations) = (0.0, 0.0, 0);
        unsafe {
            qudaInvert(
                DOUBLE,
                DOUBLE,
                MASS,
                args,
                1e-10,
                0.0,
                raw(&self.fat),
                self.long(),
                raw(&vector_array(b)),
                x.as_mut_ptr().cast(),
                &mut residual,
                &mut fermilab,
                &mut iterations,
            );
        }
        (residual, iterations)
    }

    /// Returns the solutions and their residuals.
    fn multishift(
        &self,
        mixed_precision: c_int,
        b: &Field,
        mut shifts: [f64; 3],
        targets: [f64; 3],
    ) -> (Vec<Vec<f64>>, [f64; 3]) {
        let source = vector_array(b);
        let mut solutions = vec![vec![5.0; source.len()]; 3];
        let (mut residuals, mut fermilab) = ([0.0; 3], [0.0; 3]);
        unsafe {
            qudaMultishiftInvert(
                DOUBLE,
                DOUBLE,
                3,
                shifts.as_mut_ptr(),
                on(1, mixed_precision),
                targets.as_ptr(),
                [0.0; 3].as_ptr(),
                raw(&self.fat),
                self.long(),
                raw(&source),
                addresses(&mut solutions).as_mut_ptr(),
                residuals.as_mut_ptr(),
                fermilab.as_mut_ptr(),
                &mut 0,
            );
        }
        (solutions, residuals)
    }

    /// Takes other links without moving the arrays.
    fn change_in_place(&mut self, seed: u64) {
        let other = Self::new(seed, true);
        self.fat.copy_from_slice(&other.fat);
        let long = self.long.as_mut().unwrap();
        long.copy_from_slice(&other.long.unwrap());
        self.model = other.model;
    }

    fn fatten(&self) {
        let (one_link, none) = ([1.0, 0.0, 0.0, 0.0, 0.0, 0.0], null_mut());
        unsafe { qudaLoadKSLink(2, NO_HINTS, one_link.as_ptr(), raw(&self.fat), none, none) };
    }
}

#[test]
fn the_hop_has_long_links_unless_they_are_null() {
    let _session = start();
    for improved in [true, false] {
        assert!(Quarks::new(1, improved).hop_error(0) < 1e-14);
    }
}

#[test]
fn float_arrays_have_their_odd_half_found() {
    let _session = start();
    let (quarks, source) = (Quarks::new(1, false), space().random(2));
    let (fat, input) = (floats(&quarks.fat), floats(&vector_array(&source)));
    let mut out = vec![0.0f32; input.len()];
    let (from, to) = (raw(&input), out.as_mut_ptr().cast());
    unsafe { qudaDslash(FLOAT, FLOAT, on(1, 0), raw(&fat), null(), from, to, &mut 0) };
    let want = quarks.model.hop(&source, false).only(Some(1));
    assert!(read(&doubles(&out)).distance(&want) < 1e-6);
}

#[test]
fn links_are_kept_only_after_fattening_and_until_a_change() {
    let _session = start();
    let mut quarks = Quarks::new(1, true);
    for seed in [2, 3] {
        quarks.change_in_place(seed);
        assert!(quarks.hop_error(0) < 1e-14, "nothing is kept yet");
    }
    quarks.fatten();
    assert!(quarks.hop_error(0) < 1e-14);
    quarks.change_in_place(4);
    assert!(quarks.hop_error(0) > 0.1, "the change was not announced");
    assert!(quarks.hop_error(LINKS_CHANGED) < 1e-14);
    quarks.change_in_place(5);
    quarks.fatten();
    assert!(quarks.hop_error(0) < 1e-14, "fattening is a change");
    assert!(Quarks::new(6, true).hop_error(0) < 1e-14, "other arrays");
}

#[test]
fn a_solve_starts_from_the_guess_and_keeps_the_other_parity() {
    let _session = start();
    let (quarks, b, guess) = (Quarks::new(1, true), space().random(2), space().random(3));
    for (parity, mixed_precision) in [(0, 0), (1, 1), (1, 2)] {
        let mut x = vector_array(&guess);
        let (reported, iterations) = quarks.invert(on(parity, mixed_precision), &b, &mut x);
        let residual = quarks.residual(4.0 * MASS * MASS, &x, &b, parity);
        assert!(reported < 1e-10 && (residual - reported).abs() < 1e-13);
        let other = Some(1 - parity);
        assert_eq!(read(&x).only(other).data, guess.only(other).data);
        assert!(iterations > 10);
        assert_eq!(quarks.invert(on(parity, 0), &b, &mut x).1, 0);
    }
}

#[test]
fn running_out_of_iterations_returns_the_residual_reached() {
    let _session = start();
    let (quarks, b) = (Quarks::new(1, true), space().random(2));
    let (mut x, mut args) = (vector_array(&space().zero()), on(0, 0));
    args.max_iter = 5;
    let (reported, iterations) = quarks.invert(args, &b, &mut x);
    assert_eq!(iterations, 5);
    let residual = quarks.residual(4.0 * MASS * MASS, &x, &b, 0);
    assert!(reported > 1e-3 && (residual - reported).abs() < 1e-13);
    fails("evenodd", || quarks.invert(invert_args(0), &b, &mut x));
}

/// MILC looks only at the first source before it calls, so a later one may be zero.
#[test]
fn several_sources_report_the_last_residual() {
    let _session = start();
    let quarks = Quarks::new(1, true);
    let fields = [space().random(2), space().zero(), space().random(3)];
    let mut sources = fields.each_ref().map(vector_array);
    let mut solutions = vec![sources[1].clone(); 3];
    let (mut reported, mut fermilab) = (0.0, 0.0);
    unsafe {
        qudaInvertMsrc(
            DOUBLE,
            DOUBLE,
            MASS,
            on(1, 1),
            1e-9,
            0.0,
            raw(&quarks.fat),
            quarks.long(),
            addresses(&mut sources).as_mut_ptr(),
            addresses(&mut solutions).as_mut_ptr(),
            &mut reported,
            &mut fermilab,
            &mut 0,
            3,
        );
    }
    let residual = |i: usize| quarks.residual(4.0 * MASS * MASS, &solutions[i], &fields[i], 1);
    assert!(residual(0) < 1e-9 && residual(2) < 1e-9);
    assert!((residual(2) - reported).abs() < 1e-13);
    assert_eq!(solutions[1], sources[1]);
}

#[test]
fn shifts_come_in_any_order_and_need_only_the_first_target() {
    let _session = start();
    let (quarks, b) = (Quarks::new(1, true), space().random(2));
    for (mixed_precision, shifts, targets) in [
        (0, [0.04, 0.3, 5.0], [1e-9, 0.0, 0.0]),
        (1, [0.04, 0.3, 5.0], [1e-9, 0.0, 0.0]),
        (2, [0.3, 5.0, 0.04], [1e-9; 3]),
    ] {
        let (solutions, reported) = quarks.multishift(mixed_precision, &b, shifts, targets);
        for (i, x) in solutions.iter().enumerate() {
            let residual = quarks.residual(shifts[i], x, &b, 1);
            assert!(residual < 1e-9 && (residual - reported[i]).abs() < 1e-13);
            assert!(x[..x.len() / 2].iter().all(|&real| real == 5.0));
        }
    }
    let unset = [0.0, 1e-9, 1e-9];
    fails("both zero", || quarks.multishift(0, &b, [1.0; 3], unset));
}
