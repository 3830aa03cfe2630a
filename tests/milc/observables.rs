//! The plaquette and the momentum action, which MILC's RHMC calls whatever is offloaded.

use std::ffi::c_void;
use std::ptr::null_mut;

use quda::ffi::abi::QudaMILCSiteArg_t;
use quda::ffi::milc::*;

use crate::c_session::{fails, raw};
use crate::caller::*;
use crate::reference::dense::Square;
use crate::reference::host_order::{self, LinkOrder, RECORD_OFFSET, RECORD_SIZE};
use crate::reference::links::Links;

pub fn arrays(link: *mut c_void, mom: *mut c_void) -> QudaMILCSiteArg_t {
    QudaMILCSiteArg_t { site: null_mut(), link, link_offset: 0, mom, mom_offset: 0, size: 0 }
}

fn records<T>(reals: &[T]) -> QudaMILCSiteArg_t {
    QudaMILCSiteArg_t {
        site: raw(reals),
        link_offset: RECORD_OFFSET * size_of::<T>(),
        mom_offset: RECORD_OFFSET * size_of::<T>(),
        size: RECORD_SIZE * size_of::<T>(),
        ..arrays(null_mut(), null_mut())
    }
}

#[test]
fn the_plaquette_is_that_of_the_links_without_signs() {
    let _session = start();
    let plain = Links::random(EXTENTS, 1);
    let phased = host_order::links(&phased_links(1), LinkOrder::MilcSite);
    let unphased = link_array(&plain);
    for (mut arg, phase_in) in [(records(&phased), 1), (arrays(raw(&unphased), null_mut()), 0)] {
        let mut got = [0.0; 3];
        unsafe { qudaPlaquettePhased(DOUBLE, got.as_mut_ptr(), &mut arg, phase_in) };
        assert_reals_close(&got, &plain.plaquette(), 1e-13);
    }
}

#[test]
fn the_momentum_action_is_half_the_trace_of_the_square_less_four() {
    let _session = start();
    let (mut want, mut packed, mut in_records) = (0.0, Vec::new(), Vec::new());
    for site in 0..EXTENTS.iter().product::<usize>() {
        let mut record = vec![f64::NAN; RECORD_OFFSET];
        for mu in 0..4 {
            let any = Square::<3>::random((4 * site + mu) as u64);
            let p = any - any.dagger();
            want += -(p * p).trace().re / 2.0 - 4.0;
            let above = [p[(0, 1)], p[(0, 2)], p[(1, 2)]];
            record.extend(above.iter().flat_map(|z| [z.re, z.im]));
            record.extend([p[(0, 0)].im, p[(1, 1)].im, p[(2, 2)].im, f64::NAN]);
        }
        packed.extend_from_slice(&record[RECORD_OFFSET..]);
        record.resize(RECORD_SIZE, f64::NAN);
        in_records.extend(record);
    }
    let action = |precision, mut arg| unsafe { qudaMomAction(precision, &mut arg) };
    let doubles = [action(DOUBLE, records(&in_records)), action(DOUBLE, arrays(null_mut(), raw(&packed)))];
    assert_reals_close(&doubles, &[want; 2], 1e-9);
    let single = action(FLOAT, records(&floats(&in_records)));
    assert_reals_close(&[single], &[want], 1e-3);

    let mut short = records(&in_records);
    short.size = 320;
    fails("mom_offset = 48", || action(DOUBLE, short));
}
