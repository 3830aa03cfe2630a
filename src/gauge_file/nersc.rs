//! The NERSC archive header: `NAME = value` lines from `BEGIN_HEADER` to `END_HEADER`.

use super::checksum::Method;
use super::header::lattice_of;
use super::links::decode;
use super::text::{self, Fields};
use super::{Checksum, Format, Header, Outcome, ensure, fault};
use crate::Precision;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

const BEGIN: &str = "BEGIN_HEADER";
const END: &str = "END_HEADER";
const DIMENSIONS: [&str; 4] = ["DIMENSION_1", "DIMENSION_2", "DIMENSION_3", "DIMENSION_4"];

fn starts_with(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn recognises(start: &[u8]) -> bool {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    starts_with(text.trim_ascii_start(), BEGIN)
}

/// The length of the header, with the line end after `END_HEADER` if it has one.
fn header_length(start: &[u8]) -> Option<usize> {
    let indent = |text: &[u8]| text.iter().take_while(|byte| b" \t".contains(byte)).count();
    let mut lines = (1..start.len()).filter(|&i| b"\r\n".contains(&start[i - 1]));
    let end = lines.find_map(|line| {
        let word = line + indent(&start[line..]);
        starts_with(&start[word..], END).then_some(word + END.len())
    })?;
    let line_end = end + indent(&start[end..]);
    Some(match start[line_end..] {
        [b'\r', b'\n', ..] => line_end + 2,
        [b'\r' | b'\n', ..] => line_end + 1,
        _ => end,
    })
}

/// The precision, and whether the numbers are big-endian if the name says.
fn floating_point(name: &str) -> Option<(Precision, Option<bool>)> {
    let (bits, order) = name.strip_prefix("IEEE")?.split_at_checked(2)?;
    let precision = match bits {
        "32" => Precision::Single,
        "64" => Precision::Double,
        _ => return None,
    };
    match order {
        "" => Some((precision, None)),
        "BIG" => Some((precision, Some(true))),
        "LITTLE" | "SMALL" => Some((precision, Some(false))),
        _ => None,
    }
}

/// Writers disagree on the byte order of plain `IEEE32` and `IEEE64`. It is the one in which the
/// first row of the first link has length 1.
fn detect_big_endian(file: &File, header: &Header) -> Outcome<bool> {
    let mut bytes = vec![0; 6 * header.precision.bytes()];
    file.read_exact_at(&mut bytes, header.offset)?;
    let is_unit = |big_endian| {
        let mut row = [0.0; 6];
        decode(&bytes, big_endian, &mut row);
        (row.iter().map(|x| x * x).sum::<f64>() - 1.0).abs() < 1e-3
    };
    let big_endian = is_unit(true);
    ensure!(
        big_endian != is_unit(false),
        "the byte order cannot be told from the links: set FLOATING_POINT in the NERSC header to \
         IEEE{0}BIG or IEEE{0}LITTLE",
        header.bits()
    );
    Ok(big_endian)
}

/// `start` is the beginning of the file, up to the limit for text.
pub(super) fn read_header(file: &File, size: u64, start: &[u8]) -> Outcome<Header> {
    let length = header_length(start).ok_or_else(|| {
        fault!("the file is truncated or corrupt: no {END} line in its first {} bytes", size.min(text::LIMIT))
    })?;
    let fields = Fields::parse("the NERSC header", &start[..length]);
    let rows = fields.required("DATATYPE", |fields, name| {
        fields.read(name, "4D_SU3_GAUGE or 4D_SU3_GAUGE_3x3", |text| match text {
            "4D_SU3_GAUGE" => Some(2),
            "4D_SU3_GAUGE_3X3" => Some(3),
            _ => None,
        })
    })?;
    let (precision, big_endian) = fields
        .read("FLOATING_POINT", "IEEE32 or IEEE64, with or without BIG or LITTLE", floating_point)?
        .unwrap_or((Precision::Single, Some(true)));
    let mut header = Header {
        rows,
        checksum: fields.hexadecimal("CHECKSUM")?.map(|sum| Checksum { method: Method::Nersc, sums: [sum, 0] }),
        plaquette: fields.measurement("PLAQUETTE")?,
        link_trace: fields.measurement("LINK_TRACE")?,
        offset: length as u64,
        ..Header::plain(Format::Nersc, lattice_of(fields.extents(DIMENSIONS)?)?, precision)
    };
    header.fits(size - header.offset)?;

    // Blank lines after the header are told from data by the file's size.
    let surplus = size - header.offset - header.data_bytes();
    let blank = start[length..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    if surplus <= blank as u64 {
        header.offset += surplus;
    }
    header.big_endian = match big_endian {
        Some(stated) => stated,
        None => detect_big_endian(file, &header)?,
    };
    Ok(header)
}

pub(super) fn write_header(
    out: &mut dyn Write,
    header: &Header,
    checksum: Checksum,
    plaquette: f64,
    link_trace: f64,
) -> io::Result<()> {
    writeln!(out, "{BEGIN}\nHDR_VERSION = 1.0\nDATATYPE = 4D_SU3_GAUGE_3x3\nSTORAGE_FORMAT = 1.0")?;
    for (name, extent) in DIMENSIONS.iter().zip(header.lattice.extents()) {
        writeln!(out, "{name} = {extent}")?;
    }
    for direction in 1..=4 {
        writeln!(out, "BOUNDARY_{direction} = PERIODIC")?;
    }
    writeln!(out, "LINK_TRACE = {link_trace:.12}\nPLAQUETTE = {plaquette:.12}")?;
    writeln!(out, "CHECKSUM = {checksum}\nFLOATING_POINT = IEEE{}BIG", header.bits())?;
    // Some readers fail without a sequence number.
    writeln!(out, "SEQUENCE_NUMBER = 0\nCREATOR = quda-rs\n{END}")
}
