//! Bad files: each gets a message that names the cause, and none is misread.

mod gauge_file_support;

use gauge_file_support::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quda::gauge_file::GaugeFile;

const SAMPLES: [&str; 4] =
    ["lat.sample.l4444", "lat.sample.l4444.ildg", "lat.sample.l4444.scidac", "lat.sample.l4444.nersc"];

fn assert_refused(files: impl IntoIterator<Item = (Vec<u8>, &'static str)>) {
    let context = context();
    for (content, cause) in files {
        let message = read(&context, &content).err().unwrap_or_else(|| panic!("read despite {cause}"));
        assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    }
}

#[test]
fn other_files_are_refused() {
    assert_refused([
        (vec![], "empty"),
        (b"version https://git-lfs".into(), "begins with \"version https://git-lfs\""),
        (vec![0x1f, 0x8b, 8, 0], "uncompressed"),
    ]);
    for (name, cause) in [("missing", "missing: No such file"), ("", "not a file")] {
        assert!(GaugeFile::open(sample_path(name)).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn truncation_is_named() {
    for content in SAMPLES.map(sample) {
        // 280 bytes are the checksum record of the LIME files.
        let ends = [20, 90, 200, 5000, content.len() - 280, content.len() - 200, content.len() - 1];
        assert_refused(ends.map(|end| (content[..end].into(), "truncated")));
    }
}

#[test]
fn one_flipped_bit_fails_the_checksum() {
    assert_refused(SAMPLES.map(sample).map(|mut content| {
        content[30_000] ^= 1;
        (content, "checksum")
    }));
}

#[test]
fn bad_nersc_headers_are_named() {
    let good = sample("lat.sample.l4444.nersc");
    assert_refused(
        [
            ("DIMENSION_4 = 4", "DIMENSION_4 = 1048576", "truncated"),
            ("DIMENSION_4 = 4", "DIMENSION_4 = 9223372036854775808", "lattice"),
            ("DIMENSION_4 = 4", "DIMENSION_4 = 2", "does not describe the data"),
            ("DIMENSION_4 = 4", "DIMENSION_4 = 0", "lattice"),
            ("DIMENSION_4 = 4", "DIMENSION_4 = -4", "DIMENSION_4 in the NERSC header is \"-4\""),
            ("DIMENSION_4 = 4", "", "has no DIMENSION_4"),
            ("ENSEMBLE_ID =", "DIMENSION_1 = 8", "DIMENSION_1 twice"),
            ("ENSEMBLE_ID =", "FLOATING_POINT = TIDSP32", "TIDSP32"),
            ("4D_SU3_GAUGE", "4D_SU2_GAUGE", "4D_SU2_GAUGE"),
            ("0.5948501539", "0.5949501539", "plaquette of 0.5949501539"),
            ("0.5948501539", "0,5948501539", "PLAQUETTE is \"0,5948501539\""),
            ("0.5948501539", "nan", "not a finite number"),
            ("LINK_TRACE = ", "LINK_TRACE = 0.1234\nOLD = ", "link trace of 0.1234"),
        ]
        .map(|(old, new, cause)| (edited(&good, old, new), cause)),
    );

    let (header, mut data) = nersc_parts();
    let unchecked = header.replace("CHECKSUM = ffc4b94e", "FLOATING_POINT = IEEE32");
    data[192..196].copy_from_slice(&f32::NAN.to_be_bytes());
    assert_refused([
        ([unchecked.as_bytes(), &data].concat(), "site [1, 0, 0, 0] holds NaN"),
        ([unchecked.as_bytes(), &vec![0; data.len()]].concat(), "IEEE32BIG or IEEE32LITTLE"),
    ]);
}

#[test]
fn bad_lime_records_are_named() {
    let mut endless = sample("lat.sample.l4444.ildg");
    endless[8..16].fill(0xff);
    let added = |name, text: &str| ildg_with(|records| records.push(record(name, text)));
    assert_refused([
        (endless, "claims 18446744073709551615 bytes"),
        (ildg_edited("ildg-format", "<lt>4", "<lt>8"), "[4, 4, 4, 8] in the ildg-format"),
        (ildg_edited("ildg-format", "<precision>32", "<precision>64"), "takes 147456 bytes"),
        (ildg_edited("ildg-format", "<precision>32", "<precision>16"), "\"16\""),
        (ildg_edited("ildg-format", "su3gauge", "su2gauge"), "su2gauge"),
        (ildg_edited("scidac-private-file-xml", "<volfmt>0", "<volfmt>2"), "partitioned"),
        (ildg_edited("scidac-checksum", "<suma>3", "<suma>x"), "suma"),
        (
            ildg_edited("scidac-record-xml", "<info>", "<info>gauge.ssplaq = 1.70\ngauge.stplaq = 1.70\n"),
            "plaquette of 0.56",
        ),
        (scidac_with_datatype("USQCD_F3_DiracFermion"), "no SU(3) gauge field"),
        (ildg_edited("scidac-record-xml", "<info>", "<plaq>5.800000e-01</plaq><info>"), "plaquette of 0.58"),
        (added("xlf-info", "plaquette = 0.580"), "plaquette of 0.58"),
        (added("grid-format", "<plaquette>0.580</plaquette>"), "plaquette of 0.58"),
        (ildg_with(|records| records.extend(records.clone())), "several gauge fields"),
        (ildg_with(|records| records.retain(|r| r.0 == "ildg-binary-data")), "lattice size"),
    ]);
}

#[test]
fn bad_milc_headers_are_named() {
    let with_word = |index: usize, word: u32| {
        let mut content = sample("lat.sample.l4444");
        content[4 * index..][..4].copy_from_slice(&word.to_le_bytes());
        content
    };
    assert_refused([
        (with_word(1, 1 << 20), "truncated"),
        (with_word(1, 3), "lattice"),
        (with_word(21, 7), "site order is 7"),
        (milc_with_site_list(&[0; 256]), "each site once"),
    ]);
}

/// Whatever is done to a file's headers, it gives its own links or an error, and never a panic.
#[test]
fn damaged_headers_are_never_misread() {
    let context = context();
    let files = SAMPLES.map(sample);
    let links = files.each_ref().map(|content| read(&context, content).unwrap().0);
    let nersc_header = nersc_parts().0.len();
    let byte = prop_oneof![any::<u8>(), proptest::sample::select(b"0123456789<>=/ \n\0\xff".as_slice())];
    let edit = (any::<Index>(), 0..8_usize, proptest::collection::vec(byte, 1..4));
    let config = Config {
        // PROPTEST_CASES scales this.
        cases: 8 * Config::default().cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let damage =
        (0..files.len(), proptest::collection::vec(edit, 1..4), proptest::option::weighted(0.05, any::<Index>()));
    let outcome = TestRunner::new(config).run(&damage, |(file, edits, cut)| {
        let mut content = files[file].clone();
        // The bytes before and after the links.
        let (head, tail) = [(96, 0), (2328, 280), (1224, 280), (nersc_header, 0)][file];
        for (place, kind, bytes) in edits {
            let at = (place.index(tail + head) + content.len() - tail) % content.len();
            let end = (at + bytes.len()).min(content.len());
            match kind {
                0 => drop(content.splice(at..at, bytes)),
                1 => drop(content.drain(at..end)),
                2 => content[at] ^= 1 << (bytes[0] % 8),
                _ => content[at..end].copy_from_slice(&bytes[..end - at]),
            }
        }
        if let Some(cut) = cut {
            content.truncate(cut.index(content.len()));
        }
        if let Ok((found, _)) = read(&context, &content) {
            prop_assert!(found == links[file]);
        }
        Ok(())
    });
    outcome.unwrap();
}
