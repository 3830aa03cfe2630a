//! What a file says about its links, in terms common to all formats.

use super::{Checksum, Outcome, ensure, fault};
use crate::{Lattice, Precision};
use std::fmt;

/// A gauge file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A LIME file with an `ildg-binary-data` record.
    Ildg,
    /// A LIME file with a `scidac-binary-data` record of colour matrices.
    Scidac,
    /// The NERSC archive format: a text header, then the links.
    Nersc,
    /// MILC's binary format, version 5.
    Milc,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ildg => "ILDG",
            Self::Scidac => "SciDAC",
            Self::Nersc => "NERSC",
            Self::Milc => "MILC",
        })
    }
}

/// The description of a file's links.
#[derive(Clone, Debug)]
pub struct Header {
    /// The format, recognised by content.
    pub format: Format,
    /// The whole lattice.
    pub lattice: Lattice,
    /// Single or double.
    pub precision: Precision,
    /// Rows stored of each matrix: 3, or 2 if the third follows from SU(3).
    pub rows: usize,
    /// The byte order of the numbers.
    pub big_endian: bool,
    /// The checksum that the file states.
    pub checksum: Option<Checksum>,
    pub(super) plaquette: Option<Stated>,
    pub(super) link_trace: Option<Stated>,
    /// Where the links start in the file.
    pub(super) offset: u64,
    /// The lexicographic index of each stored site; none if they are stored in that order.
    pub(super) site_list: Option<Vec<u32>>,
}

impl Header {
    /// Three big-endian rows a link, sites in lexicographic order, nothing else stated.
    pub(super) fn plain(format: Format, lattice: Lattice, precision: Precision) -> Self {
        Self {
            format,
            lattice,
            precision,
            rows: 3,
            big_endian: true,
            checksum: None,
            plaquette: None,
            link_trace: None,
            offset: 0,
            site_list: None,
        }
    }

    /// The mean plaquette that the file states, on a scale where unit links give 1.
    pub fn stated_plaquette(&self) -> Option<f64> {
        self.plaquette.map(|stated| stated.value)
    }

    /// Bits in a stored number: 32 or 64.
    pub fn bits(&self) -> usize {
        8 * self.precision.bytes()
    }

    pub(super) fn site_bytes(&self) -> usize {
        4 * self.rows * 6 * self.precision.bytes()
    }

    pub(super) fn data_bytes(&self) -> u64 {
        (self.lattice.volume() * self.site_bytes()) as u64
    }

    /// Checks that `available` bytes are these links. Less than a site may be left over, as when
    /// a tool has appended a line end.
    pub(super) fn fits(&self, available: u64) -> Outcome<()> {
        let needed = self.data_bytes();
        let problem = if available < needed {
            "the file is truncated or its header is wrong"
        } else {
            "the header does not describe the data"
        };
        ensure!(
            available >= needed && available - needed < self.site_bytes() as u64,
            "{problem}: a {} lattice in {} rows of {}-bit numbers takes {needed} bytes, and \
             there are {available}",
            self.lattice,
            self.rows,
            self.bits()
        );
        Ok(())
    }
}

/// The lattice of a header's extents.
pub(super) fn lattice_of(extents: [usize; 4]) -> Outcome<Lattice> {
    Lattice::new(extents).map_err(|error| fault!("the header's lattice cannot be used: {error}"))
}

/// A measurement printed in a header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stated {
    pub value: f64,
    /// One unit of the last digit printed.
    pub resolution: f64,
}

impl Stated {
    /// Covers writers that measure in single precision, or before rounding the links to it.
    const ARITHMETIC: f64 = 1e-5;

    pub fn parse(name: &str, text: &str) -> Outcome<Self> {
        // Fortran prints the exponent of a double after a D.
        let plain = text.to_ascii_lowercase().replace('d', "e");
        let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, after)| after.len());
        match (plain.parse::<f64>(), exponent.parse::<f64>()) {
            (Ok(value), Ok(exponent)) if value.is_finite() => {
                Ok(Self { value, resolution: 10_f64.powf(exponent - decimals as f64) })
            }
            _ => Err(fault!("{name} is {text:?}, which is not a finite number")),
        }
    }

    pub fn verify(self, name: &str, measured: f64) -> Outcome<()> {
        ensure!(
            (measured - self.value).abs() <= self.resolution + Self::ARITHMETIC,
            "the header states a {name} of {}, but the links give {measured:.10}",
            self.value
        );
        Ok(())
    }
}
