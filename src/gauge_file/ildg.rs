//! The records of ILDG and SciDAC gauge files.

use super::checksum::Method;
use super::header::lattice_of;
use super::lime::{self, BEGIN, END, Record};
use super::text::Fields;
use super::{Checksum, Format, Header, Outcome, Stated, ensure, fault};
use crate::{Lattice, Precision};
use std::fs::File;
use std::io::{self, Write};
use std::time::SystemTime;

const ILDG_DATA: &str = "ildg-binary-data";
const ILDG_FORMAT: &str = "ildg-format";
const SCIDAC_DATA: &str = "scidac-binary-data";
const SCIDAC_FILE: &str = "scidac-private-file-xml";
const SCIDAC_RECORD: &str = "scidac-private-record-xml";
const SCIDAC_CHECKSUM: &str = "scidac-checksum";
const USER_RECORD: &str = "scidac-record-xml";

fn is_data(record: &Record) -> bool {
    [ILDG_DATA, SCIDAC_DATA].contains(&record.name.as_str())
}

/// One binary record among the others of its file.
#[derive(Clone, Copy)]
struct Data<'a> {
    file: &'a File,
    records: &'a [Record],
    index: usize,
}

impl Data<'_> {
    fn record(&self) -> &Record {
        &self.records[self.index]
    }

    /// The record called `name` that belongs to this data. Beside a file's only data it may stand
    /// anywhere; otherwise a checksum follows its data and a description precedes it.
    fn find(&self, name: &str) -> Outcome<Option<Fields>> {
        let (before, after) = (&self.records[..self.index], &self.records[self.index + 1..]);
        let alone = !before.iter().chain(after).any(is_data);
        let before = before.iter().rfind(|record| record.name == name);
        let after = after.iter().take_while(|r| !is_data(r)).find(|record| record.name == name);
        let found = match (name == SCIDAC_CHECKSUM, alone) {
            (true, true) => after.or(before),
            (true, false) => after,
            (false, true) => before.or(after),
            (false, false) => before,
        };
        found.map(|record| record.fields(self.file)).transpose()
    }

    /// Like `find`, with no values if there is no such record.
    fn fields(&self, name: &str) -> Outcome<Fields> {
        Ok(self.find(name)?.unwrap_or_default())
    }

    /// What the data is, in the file's words, unless it is SU(3) links.
    fn other_content(&self) -> Outcome<Option<String>> {
        let ildg = self.record().name == ILDG_DATA;
        let fields = self.fields(if ildg { ILDG_FORMAT } else { SCIDAC_RECORD })?;
        let content = fields.get(if ildg { "field" } else { "datatype" })?;
        let is_links = match content.map(str::to_lowercase).as_deref() {
            None | Some("su3gauge") => true,
            // QDP++ has this one name for all types without a name of their own.
            Some("lattice") => {
                fields.count("datacount")? == Some(4) && matches!(fields.count("typesize")?, Some(72 | 144))
            }
            Some(name) => name.contains("colormatrix") || name.contains("colourmatrix"),
        };
        Ok(content.filter(|_| !is_links).map(str::to_owned))
    }

    fn lattice(&self) -> Outcome<Lattice> {
        let scidac = self.fields(SCIDAC_FILE)?;
        ensure!(
            scidac.count("volfmt")?.unwrap_or(0) == 0,
            "this is one part of a multi-file or partitioned SciDAC set; only single files are read"
        );
        let scidac = scidac.read("dims", "four extents", |text| {
            let extents: Option<Vec<usize>> = text.split_whitespace().map(|n| n.parse().ok()).collect();
            <[usize; 4]>::try_from(extents?).ok()
        })?;
        let ildg = self.find(ILDG_FORMAT)?.map(|f| f.extents(["lx", "ly", "lz", "lt"])).transpose()?;
        if let (Some(ildg), Some(scidac)) = (ildg, scidac) {
            ensure!(
                ildg == scidac,
                "the lattice is {ildg:?} in the {ILDG_FORMAT} record and {scidac:?} in {SCIDAC_FILE}"
            );
        }
        lattice_of(
            ildg.or(scidac).ok_or_else(|| fault!("no {ILDG_FORMAT} or {SCIDAC_FILE} record gives the lattice size"))?,
        )
    }

    fn precision(&self) -> Outcome<Precision> {
        for record in [ILDG_FORMAT, SCIDAC_RECORD] {
            let stated = self.fields(record)?.read("precision", "32, 64, F or D", |text| match text {
                "32" | "F" => Some(Precision::Single),
                "64" | "D" => Some(Precision::Double),
                _ => None,
            })?;
            if let Some(precision) = stated {
                return Ok(precision);
            }
        }
        Err(fault!("no {ILDG_FORMAT} or {SCIDAC_RECORD} record gives the precision"))
    }

    fn checksum(&self) -> Outcome<Option<Checksum>> {
        let Some(fields) = self.find(SCIDAC_CHECKSUM)? else {
            let open = self.records.last().is_some_and(|last| !last.ends_message);
            ensure!(
                !(open && self.find(SCIDAC_RECORD)?.is_some()),
                "the file is truncated: it ends before its {SCIDAC_CHECKSUM} record"
            );
            return Ok(None);
        };
        let [a, b] = ["suma", "sumb"].map(|name| fields.required(name, Fields::hexadecimal));
        Ok(Some(Checksum { method: Method::Scidac, sums: [a?, b?] }))
    }

    /// The plaquette as tmLQCD, Grid or MILC records it. Their text is free-form, so what does not
    /// read as one number is no statement.
    fn plaquette(&self) -> Outcome<Option<Stated>> {
        let number = |fields: &Fields, name| fields.measurement(name).ok().flatten();
        for (record, name) in [("xlf-info", "plaquette"), ("grid-format", "plaquette"), (USER_RECORD, "plaq")] {
            if let Some(stated) = number(&self.fields(record)?, name) {
                return Ok(Some(stated));
            }
        }
        // MILC may also state the spatial and temporal means of the trace, which is 3 on unit links.
        let user = self.fields(USER_RECORD)?;
        let parts = number(&user, "gauge.ssplaq").zip(number(&user, "gauge.stplaq"));
        Ok(parts.filter(|_| self.record().name == ILDG_DATA).map(|(space, time)| Stated {
            value: (space.value + time.value) / 6.0,
            resolution: (space.resolution + time.resolution) / 6.0,
        }))
    }
}

/// The one gauge field in a file.
fn find_links<'a>(file: &'a File, records: &'a [Record]) -> Outcome<Data<'a>> {
    let (mut links, mut other) = (None, None);
    for index in (0..records.len()).filter(|&index| is_data(&records[index])) {
        let data = Data { file, records, index };
        match data.other_content()? {
            Some(content) => other = Some(content),
            None => ensure!(
                links.replace(data).is_none(),
                "the file holds several gauge fields; extract one into a file of its own"
            ),
        }
    }
    links.ok_or_else(|| match other {
        Some(content) => fault!("the file holds {content:?}, and no SU(3) gauge field"),
        None => fault!("the file is truncated or holds no links: it has no {ILDG_DATA} or {SCIDAC_DATA} record"),
    })
}

pub(super) fn read_header(file: &File, size: u64) -> Outcome<Header> {
    let records = lime::records(file, size)?;
    let data = find_links(file, &records)?;
    let format = if data.record().name == ILDG_DATA { Format::Ildg } else { Format::Scidac };
    let rows = data
        .fields(ILDG_FORMAT)?
        .read("rows", "2 or 3", |text| text.parse().ok().filter(|rows| (2..=3).contains(rows)))?;
    let header = Header {
        rows: rows.unwrap_or(3),
        checksum: data.checksum()?,
        plaquette: data.plaquette()?,
        offset: data.record().offset,
        ..Header::plain(format, data.lattice()?, data.precision()?)
    };
    header.fits(data.record().length)?;
    Ok(header)
}

/// Writes what precedes the links: the ILDG records, and the SciDAC ones that QIO looks for.
pub(super) fn write_header(out: &mut dyn Write, header: &Header) -> io::Result<()> {
    let [x, y, z, t] = header.lattice.extents();
    let bits = header.bits();
    let letter = if bits == 64 { 'D' } else { 'F' };
    let date = humantime::format_rfc3339_seconds(SystemTime::now());
    let file = format!(
        "<scidacFile><version>1.1</version><spacetime>4</spacetime><dims>{x} {y} {z} {t}</dims>\
         <volfmt>0</volfmt></scidacFile>"
    );
    let record = format!(
        "<scidacRecord><version>1.1</version><date>{date}</date><recordtype>0</recordtype>\
         <datatype>QDP_{letter}3_ColorMatrix</datatype><precision>{letter}</precision>\
         <colors>3</colors><spins>1</spins><typesize>{}</typesize><datacount>4</datacount>\
         </scidacRecord>",
        header.site_bytes() / 4
    );
    let format = format!(
        "<ildgFormat xmlns=\"http://www.lqcd.org/ildg\"><version>1.0</version>\
         <field>su3gauge</field><precision>{bits}</precision>\
         <lx>{x}</lx><ly>{y}</ly><lz>{z}</lz><lt>{t}</lt></ildgFormat>"
    );
    lime::write_xml(out, SCIDAC_FILE, BEGIN, &file)?;
    lime::write_xml(out, "scidac-file-xml", END, "<title>Gauge configuration</title>")?;
    lime::write_xml(out, SCIDAC_RECORD, BEGIN, &record)?;
    lime::write_xml(out, USER_RECORD, 0, "<info>Written by quda-rs</info>")?;
    lime::write_xml(out, ILDG_FORMAT, 0, &format)?;
    lime::write_header(out, ILDG_DATA, 0, header.data_bytes())
}

pub(super) fn write_checksum(out: &mut dyn Write, checksum: Checksum) -> io::Result<()> {
    let [a, b] = checksum.sums;
    let root = format!("<scidacChecksum><version>1.0</version><suma>{a:x}</suma><sumb>{b:x}</sumb></scidacChecksum>");
    lime::write_xml(out, SCIDAC_CHECKSUM, END, &root)
}
