//! The three checksums in use, each accumulated site by site over the bytes of the file.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The CRC-32 of each site, rotated left by its position modulo 29 and 31, and XORed.
    Scidac,
    /// Each 32-bit word, rotated left by its position modulo 29 and 31, and XORed.
    Milc,
    /// One sum, of all 32-bit words.
    Nersc,
}

/// A checksum over a file's links. It prints in hexadecimal, as the formats give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum {
    pub(super) method: Method,
    pub(super) sums: [u32; 2],
}

impl Checksum {
    pub(super) fn empty(method: Method) -> Self {
        Self { method, sums: [0; 2] }
    }

    /// Takes in the site at `position` in the file.
    pub(super) fn add(&mut self, position: usize, site: &[u8], big_endian: bool) {
        let words = words(site, big_endian);
        let sums = &mut self.sums;
        match self.method {
            Method::Scidac => rotate_in(sums, position, crc32fast::hash(site)),
            Method::Milc => {
                for (word, position) in words.zip(position * site.len() / 4..) {
                    rotate_in(sums, position, word);
                }
            }
            Method::Nersc => sums[0] = words.fold(sums[0], u32::wrapping_add),
        }
    }
}

fn rotate_in(sums: &mut [u32; 2], position: usize, word: u32) {
    sums[0] ^= word.rotate_left((position % 29) as u32);
    sums[1] ^= word.rotate_left((position % 31) as u32);
}

/// The 32-bit words of `bytes`.
pub(super) fn words(bytes: &[u8], big_endian: bool) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(
        move |&word| {
            if big_endian { u32::from_be_bytes(word) } else { u32::from_le_bytes(word) }
        },
    )
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.sums;
        match self.method {
            Method::Scidac | Method::Milc => write!(f, "{a:08x} {b:08x}"),
            Method::Nersc => write!(f, "{a:08x}"),
        }
    }
}
