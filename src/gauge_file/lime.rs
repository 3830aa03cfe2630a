//! The LIME container: a sequence of named records, grouped into messages.

use super::text::{self, Fields};
use super::{Outcome, ensure};
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

pub(super) const MAGIC: [u8; 4] = 0x4567_89ab_u32.to_be_bytes();
/// Flags the first record of a message.
pub(super) const BEGIN: u8 = 0x80;
/// Flags the last record of a message.
pub(super) const END: u8 = 0x40;

/// Magic (4 bytes), version (2), flags (2), length (8) and name (128).
const HEADER_BYTES: usize = 144;
const MAX_RECORDS: usize = 1 << 16;

pub(super) struct Record {
    /// In lower case.
    pub name: String,
    pub offset: u64,
    pub length: u64,
    pub ends_message: bool,
}

impl Record {
    /// The values in a text record.
    pub fn fields(&self, file: &File) -> Outcome<Fields> {
        let origin = format!("the {} record", self.name);
        let mut bytes = vec![0; self.length.min(text::LIMIT) as usize];
        file.read_exact_at(&mut bytes, self.offset)?;
        Ok(Fields::parse(&origin, &bytes))
    }
}

/// Lists the records of a file of `size` bytes, without reading their contents.
pub(super) fn records(file: &File, size: u64) -> Outcome<Vec<Record>> {
    let mut records = Vec::new();
    let mut position = 0;
    while position < size {
        let mut header = [0; HEADER_BYTES];
        let present = (size - position).min(HEADER_BYTES as u64) as usize;
        file.read_exact_at(&mut header[..present], position)?;
        // Block devices and text tools pad the end of a file.
        if header.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
            break;
        }
        ensure!(present == HEADER_BYTES, "the file is truncated: it ends inside the LIME header at byte {position}");
        ensure!(header.starts_with(&MAGIC), "the file is corrupt: no LIME header at byte {position}");
        ensure!(records.len() < MAX_RECORDS, "the file has more than {MAX_RECORDS} LIME records");
        let name = header[16..].split(|&byte| byte == 0).next().unwrap_or_default();
        let record = Record {
            name: name.trim_ascii().to_ascii_lowercase().escape_ascii().to_string(),
            offset: position + HEADER_BYTES as u64,
            length: u64::from_be_bytes(header.as_chunks().0[1]),
            ends_message: header[6] & END != 0,
        };
        ensure!(
            record.length <= size - record.offset,
            "the file is truncated: its {} record claims {} bytes, and {} are left",
            record.name,
            record.length,
            size - record.offset
        );
        position = record.offset + record.length.next_multiple_of(8);
        records.push(record);
    }
    Ok(records)
}

/// Starts a record. Its `length` bytes follow, padded to a multiple of 8.
pub(super) fn write_header(out: &mut dyn Write, name: &str, flags: u8, length: u64) -> io::Result<()> {
    let mut header = [&MAGIC[..], &[0, 1, flags, 0], &length.to_be_bytes(), name.as_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    out.write_all(&header)
}

/// Writes a record that holds an XML document.
pub(super) fn write_xml(out: &mut dyn Write, name: &str, flags: u8, root: &str) -> io::Result<()> {
    let mut bytes = format!(r#"<?xml version="1.0" encoding="UTF-8"?>{root}"#).into_bytes();
    write_header(out, name, flags, bytes.len() as u64)?;
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    out.write_all(&bytes)
}
