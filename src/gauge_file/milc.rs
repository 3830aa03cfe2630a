//! MILC's version 5 header: magic number, extents, a 64-byte date and the site order; then a list
//! of sites if that order is not lexicographic; then two checksums. All in the writer's byte order.

use super::checksum::{Method, words};
use super::header::lattice_of;
use super::{Checksum, Format, Header, Outcome, ensure};
use crate::Precision;
use std::fs::File;
use std::os::unix::fs::FileExt;

const MAGIC: u32 = 20103;
const FIXED_BYTES: usize = 88;
const CHECKSUM_BYTES: usize = 8;

/// Whether the file that begins with `start` is big-endian, if it is a MILC file.
pub(super) fn byte_order(start: &[u8]) -> Option<bool> {
    [false, true].into_iter().find(|&big_endian| words(start, big_endian).next() == Some(MAGIC))
}

pub(super) fn read_header(file: &File, size: u64, big_endian: bool) -> Outcome<Header> {
    let read_words = |offset: usize, bytes: usize| -> Outcome<Vec<u32>> {
        ensure!((offset + bytes) as u64 <= size, "the file is truncated inside its MILC header");
        let mut buffer = vec![0; bytes];
        file.read_exact_at(&mut buffer, offset as u64)?;
        Ok(words(&buffer, big_endian).collect())
    };
    let fixed = read_words(0, FIXED_BYTES)?;
    let lattice = lattice_of(std::array::from_fn(|mu| fixed[1 + mu] as usize))?;
    let order = fixed[FIXED_BYTES / 4 - 1];
    ensure!(order <= 1, "the MILC header's site order is {order}; expected 0 or 1");
    let list_bytes = 4 * lattice.volume() * order as usize;
    let mut header = Header {
        big_endian,
        offset: (FIXED_BYTES + list_bytes + CHECKSUM_BYTES) as u64,
        ..Header::plain(Format::Milc, lattice, Precision::Single)
    };
    header.fits(size.saturating_sub(header.offset))?;

    let sums = read_words(FIXED_BYTES + list_bytes, CHECKSUM_BYTES)?;
    header.checksum = Some(Checksum { method: Method::Milc, sums: [sums[0], sums[1]] });
    if order == 1 {
        let list = read_words(FIXED_BYTES, list_bytes)?;
        let mut sorted = list.clone();
        sorted.sort_unstable();
        ensure!(
            sorted.iter().enumerate().all(|(i, &site)| i == site as usize),
            "the file is corrupt: its site list does not name each site once"
        );
        header.site_list = Some(list);
    }
    Ok(header)
}
