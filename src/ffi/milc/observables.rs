//! The terms of the Hamiltonian that MILC's RHMC always asks the library for.

use std::ffi::c_int;

use super::arguments::{array, load_links, precision};
use super::start::lattice;
use crate::error::require;
use crate::ffi::abi::QudaMILCSiteArg_t;
use crate::ffi::{guard, pointer, state};
use crate::{LinkLayout, Precision};

/// A momentum's reals: three complex entries above the diagonal, the diagonal, and one unused.
const MOMENTUM_REALS: usize = 10;

/// Writes the mean, spatial and temporal plaquettes, which are 1 for unit links.
///
/// `phase_in` says that the links contain the staggered signs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaPlaquettePhased(
    precision: c_int,
    plaq: *mut f64,
    arg: *mut QudaMILCSiteArg_t,
    phase_in: c_int,
) {
    guard::call("qudaPlaquettePhased", || {
        let precision = self::precision("precision", precision)?;
        // SAFETY: the caller's contract.
        let (plaq, layout) = unsafe {
            let arg = pointer::read("arg", arg)?;
            let layout = if arg.site.is_null() {
                LinkLayout::Milc(array("arg->link", arg.link, 0, precision)?)
            } else {
                LinkLayout::MilcSite {
                    records: array("arg->site", arg.site, 0, precision)?,
                    offset: arg.link_offset,
                    size: arg.size,
                }
            };
            (pointer::write("plaq", plaq.cast::<[f64; 3]>())?, layout)
        };
        // The staggered signs around any plaquette multiply to -1.
        let sign = if phase_in == 0 { 1.0 } else { -1.0 };
        let plaquettes = load_links(&layout, 18, 1)?.plaquette()?;
        *plaq = plaquettes.map(|plaquette| sign * plaquette);
        Ok(())
    })
}

/// Returns the sum over all links of |P|^2 / 2 - 4, for momenta P on the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qudaMomAction(precision: c_int, arg: *mut QudaMILCSiteArg_t) -> f64 {
    guard::call("qudaMomAction", || {
        let precision = self::precision("precision", precision)?;
        let site_bytes = 4 * MOMENTUM_REALS * precision.bytes();
        // SAFETY: the caller's contract.
        let arg = unsafe { pointer::read("arg", arg) }?;
        let (start, offset, size) = if arg.site.is_null() {
            pointer::check("arg->mom", arg.mom)?;
            (arg.mom, 0, site_bytes)
        } else {
            (arg.site, arg.mom_offset, arg.size)
        };
        require!(
            offset.saturating_add(site_bytes) <= size,
            "four momenta at mom_offset = {offset} do not fit a record of size = {size}"
        );
        // Reading the momenta once in place is cheaper than sending them to the device.
        let mut action = [0.0];
        for site in 0..lattice()?.volume() {
            let first = start.wrapping_byte_add(site * size + offset);
            // SAFETY: the caller's contract; the momenta lie inside the record.
            let real = |i: usize| unsafe {
                match precision {
                    Precision::Double => first.cast::<f64>().add(i).read_unaligned(),
                    _ => first.cast::<f32>().add(i).read_unaligned().into(),
                }
            };
            for link in 0..4 {
                let square = |i| real(MOMENTUM_REALS * link + i).powi(2);
                let off_diagonal: f64 = (0..6).map(square).sum();
                let diagonal: f64 = (6..9).map(square).sum();
                action[0] += off_diagonal + diagonal / 2.0 - 4.0;
            }
        }
        state::context()?.grid().sum(&mut action)?;
        Ok(action[0])
    })
}
