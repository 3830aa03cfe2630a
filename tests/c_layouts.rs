//! Each value of an order member selects the layout with that index formula.

// Every pointer here is null or a live field of the right size, as the C interface asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod c_session;

use std::ffi::c_void;
use std::ptr::null_mut;

use bytemuck::cast_slice;
use c_session::*;
use num_complex::Complex64;
use quda::ffi::abi::*;
use quda::ffi::quda::*;

const HALF: usize = VOLUME / 2;

/// `length` reals that hold `factor` times real number i of `field` at `place(i)`, and else zero.
fn moved(field: &[Complex64], factor: f64, length: usize, place: impl Fn(usize) -> usize) -> Vec<f64> {
    let mut reals = vec![0.0; length];
    for (i, real) in cast_slice::<_, f64>(field).iter().enumerate() {
        reals[place(i)] = factor * real;
    }
    reals
}

/// The digits of `index`, slowest first.
fn digits<const N: usize>(index: usize, sizes: [usize; N]) -> [usize; N] {
    std::array::from_fn(|d| index / sizes[d + 1..].iter().product::<usize>() % sizes[d])
}

#[test]
fn gauge_orders() {
    const RECORD: usize = 80;
    const PADDED: usize = 4 * 6 * 6 * 6;
    let _session = Session::start();
    // The place of site s, direction m, row r, column c and real or imaginary part z.
    type Place = fn([usize; 5]) -> usize;
    let orders: [(_, f64, usize, Place); 6] = [
        (QUDA_QDP_GAUGE_ORDER, 1.0, 72 * VOLUME, |[s, m, r, c, z]| (m * VOLUME + s) * 18 + 6 * r + 2 * c + z),
        (QUDA_QDPJIT_GAUGE_ORDER, 1.0, 72 * VOLUME, |[s, m, r, c, z]| (18 * m + 9 * z + 3 * r + c) * VOLUME + s),
        (QUDA_MILC_SITE_GAUGE_ORDER, 1.0, RECORD * VOLUME, |[s, m, r, c, z]| {
            RECORD * s + 3 + 18 * m + 6 * r + 2 * c + z
        }),
        (QUDA_CPS_WILSON_GAUGE_ORDER, 2.0, 72 * VOLUME, |[s, m, r, c, z]| 72 * s + 18 * m + 6 * c + 2 * r + z),
        (QUDA_TIFR_GAUGE_ORDER, 4.0, 72 * VOLUME, |[s, m, r, c, z]| (m * VOLUME + s) * 18 + 6 * c + 2 * r + z),
        (QUDA_BQCD_GAUGE_ORDER, 1.0, 144 * PADDED, |[s, m, r, c, z]| {
            ((2 * m + s / HALF) * PADDED + s % HALF) * 18 + 6 * c + 2 * r + z
        }),
    ];
    for (order, factor, length, place) in orders {
        let mut param = with(gauge_param(), |p| {
            (p.gauge_order, p.anisotropy, p.scale) = (order, 2.0, 4.0);
            (p.gauge_offset, p.site_size) = (3 * 8, RECORD * 8);
        });
        let mut pass = |reals: &mut [f64], call: unsafe extern "C" fn(*mut c_void, *mut QudaGaugeParam)| {
            let start = reals.as_mut_ptr();
            let directions = [0, 1, 2, 3].map(|mu| start.wrapping_add(mu * length / 4));
            let apart = matches!(order, QUDA_QDP_GAUGE_ORDER | QUDA_QDPJIT_GAUGE_ORDER);
            unsafe { call(if apart { raw(&directions) } else { start.cast() }, &mut param) }
        };
        let mut theirs = moved(&links(1), factor, length, |i| place(digits(i, [VOLUME, 4, 3, 3, 2])));
        pass(&mut theirs, loadGaugeQuda);
        assert_close(&save(gauge_param()), &links(1), 0.0);
        let mut saved = vec![0.0; length];
        pass(&mut saved, saveGaugeQuda);
        assert!(saved == theirs, "{order:?}");
    }
}

#[test]
fn spinor_orders() {
    let _session = Session::with_links();
    // The place of parity p, site s, spin a, colour c and real or imaginary part z.
    type Place = fn([usize; 5]) -> usize;
    let orders: [(_, Place); 4] = [
        (QUDA_QDP_DIRAC_ORDER, |[p, s, a, c, z]| (p * HALF + s) * 24 + 8 * c + 2 * a + z),
        (QUDA_CPS_WILSON_DIRAC_ORDER, |[p, s, a, c, z]| ((1 - p) * HALF + s) * 24 + 6 * a + 2 * c + z),
        (QUDA_QDPJIT_DIRAC_ORDER, |[p, s, a, c, z]| (12 * z + 4 * c + a) * VOLUME + (1 - p) * HALF + s),
        (QUDA_LEX_DIRAC_ORDER, |[p, s, a, c, z]| {
            let [t, slice, y, _] = digits(s, [4, 4, 4, 2]);
            (2 * s + (t + slice + y + p) % 2) * 24 + 6 * a + 2 * c + z
        }),
    ];
    let input = &source()[..12 * VOLUME];
    let want = mat_on(input, wilson());
    for (order, place) in orders {
        let theirs = |field| -> Vec<Complex64> {
            let reals = moved(field, 1.0, 24 * VOLUME, |i| place(digits(i, [2, HALF, 4, 3, 2])));
            cast_slice(&reals).to_vec()
        };
        let got = mat_on(&theirs(input), with(wilson(), |p| p.dirac_order = order));
        assert_close(&got, &theirs(&want), 0.0);
    }
}

#[test]
fn qdp_jit_clover_order() {
    let _session = Session::with_links();
    let (packed, want) = (fetch_clover(clover()), mat(clover()));
    let by_columns: Vec<_> =
        (0..6).flat_map(|column| (column + 1..6).map(move |row| row * (row - 1) / 2 + column)).collect();
    // The 30 planes of the entries below the diagonal, then the 6 of the diagonal.
    let theirs = moved(&packed, 1.0, 72 * VOLUME, |i| {
        let [site, chirality, real] = digits(i, [VOLUME, 2, 36]);
        let plane = match real {
            0..6 => 30 + real,
            _ => real % 2 * 15 + by_columns[real / 2 - 3],
        };
        (2 * plane + chirality) * VOLUME + site
    });
    let parts = |start: *mut f64| [start, start.wrapping_add(60 * VOLUME)];
    let mut param = with(clover(), |p| p.clover_order = QUDA_QDPJIT_CLOVER_ORDER);
    freeCloverQuda();
    unsafe { loadCloverQuda(raw(&parts(raw(&theirs).cast())), null_mut(), &mut param) };
    assert_close(&mat(clover()), &want, 0.0);

    let mut returned = vec![0.0; theirs.len()];
    (param.compute_clover, param.return_clover) = (1, 1);
    unsafe { loadCloverQuda(raw(&parts(returned.as_mut_ptr())), null_mut(), &mut param) };
    assert!(returned == theirs);
}
