//! The sample files, and gauge files put together by hand from their links.

#![allow(dead_code)]

use quda::gauge_file::GaugeFile;
use quda::{Context, Grid};
use std::path::{Path, PathBuf};

pub fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(sample_path(name)).unwrap()
}

pub fn context() -> Context {
    Context::new(None, Grid::single()).unwrap()
}

/// The links and plaquette of a file with this content, or the error message.
pub fn read(context: &Context, content: &[u8]) -> Result<(Vec<f64>, [f64; 3]), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    GaugeFile::open(&file).and_then(|file| file.read(context)).map_err(|error| error.to_string())
}

/// `content` with the first `old` in it replaced.
pub fn edited(content: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = content.windows(old.len()).position(|part| part == old.as_bytes()).expect(old);
    [&content[..at], new.as_bytes(), &content[at + old.len()..]].concat()
}

/// The numbers of lat.sample.l4444 in the order of the file.
pub fn l4444_numbers() -> Vec<f32> {
    sample("lat.sample.l4444")[96..].as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect()
}

/// The links of lat.sample.l4444 as bytes, and the sum of their 32-bit words.
pub fn l4444_data(rows: usize, bits: usize, big_endian: bool) -> (Vec<u8>, u32) {
    let (mut data, mut sum) = (Vec::new(), 0_u32);
    for &x in l4444_numbers().chunks(18).flat_map(|link| &link[..6 * rows]) {
        let pattern = if bits == 64 { f64::from(x).to_bits() } else { x.to_bits().into() };
        sum = sum.wrapping_add(pattern as u32).wrapping_add((pattern >> 32) as u32);
        let mut bytes = pattern.to_le_bytes()[..bits / 8].to_vec();
        if big_endian {
            bytes.reverse();
        }
        data.extend(bytes);
    }
    (data, sum)
}

/// The header and data of lat.sample.l4444.nersc.
pub fn nersc_parts() -> (String, Vec<u8>) {
    let mut header = sample("lat.sample.l4444.nersc");
    let data = header.split_off(header.len() - 256 * 48 * 4);
    (String::from_utf8(header).unwrap(), data)
}

pub type Record = (String, Vec<u8>);

pub fn record(name: &str, content: impl AsRef<[u8]>) -> Record {
    (name.into(), content.as_ref().into())
}

pub fn lime_records(mut file: &[u8]) -> Vec<Record> {
    let mut records = Vec::new();
    while !file.is_empty() {
        let length = u64::from_be_bytes(file[8..16].try_into().unwrap()) as usize;
        let name = str::from_utf8(&file[16..144]).unwrap().trim_end_matches('\0');
        records.push(record(name, &file[144..144 + length]));
        file = &file[144 + length.next_multiple_of(8)..];
    }
    records
}

/// A LIME file in which each record is a message.
pub fn lime_file(records: &[Record]) -> Vec<u8> {
    let mut file = Vec::new();
    for (name, content) in records {
        file.extend([0x45, 0x67, 0x89, 0xab, 0, 1, 0xc0, 0]);
        file.extend((content.len() as u64).to_be_bytes());
        file.extend(format!("{name:\0<128}").bytes());
        file.extend(content);
        file.resize(file.len().next_multiple_of(8), 0);
    }
    file
}

/// lat.sample.l4444.ildg after a change to its records.
pub fn ildg_with(change: impl FnOnce(&mut Vec<Record>)) -> Vec<u8> {
    let mut records = lime_records(&sample("lat.sample.l4444.ildg"));
    change(&mut records);
    lime_file(&records)
}

/// lat.sample.l4444.ildg with `old` replaced in one record.
pub fn ildg_edited(name: &str, old: &str, new: &str) -> Vec<u8> {
    ildg_with(|records| {
        let (_, content) = records.iter_mut().find(|record| record.0 == name).unwrap();
        *content = edited(content, old, new);
    })
}

/// lat.sample.l4444.scidac with another name for what it holds.
pub fn scidac_with_datatype(name: &str) -> Vec<u8> {
    let mut records = lime_records(&sample("lat.sample.l4444.scidac"));
    records[2].1 = edited(&records[2].1, "QDP_F3_ColorMatrix", name);
    lime_file(&records)
}

/// lat.sample.l4444 as MILC checkpoints it: the sites in the order of a list.
pub fn milc_with_site_list(list: &[u32]) -> Vec<u8> {
    let numbers = l4444_numbers();
    let data: Vec<u32> =
        list.iter().flat_map(|&site| &numbers[72 * site as usize..][..72]).map(|x| x.to_bits()).collect();
    let sum = |period: u32| (data.iter().zip(0_u32..)).fold(0, |sum, (word, i)| sum ^ word.rotate_left(i % period));
    let words = [&[1], list, &[sum(29), sum(31)], &data].concat();
    let mut file = sample("lat.sample.l4444")[..84].to_vec();
    file.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    file
}
