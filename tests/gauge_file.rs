//! Good files: the samples, the forms in which other programs write them, and round trips.

mod gauge_file_support;

use gauge_file_support::*;
use quda::gauge_file::{self, Format, GaugeFile};
use quda::{Lattice, Precision};
use std::fs;
use std::os::unix::fs::PermissionsExt;

/// The largest difference; infinite if either array holds a NaN.
fn distance(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs().min(f64::INFINITY)).fold(0.0, f64::max)
}

/// Each file holds the links of lat.sample.l4444; a computed third row differs by its rounding.
fn assert_are_l4444(tolerance: f64, files: impl IntoIterator<Item = (impl std::fmt::Display, Vec<u8>)>) {
    let context = context();
    let (expected, _) = read(&context, &sample("lat.sample.l4444")).unwrap();
    for (name, content) in files {
        let (links, _) = read(&context, &content).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(distance(&links, &expected) <= tolerance, "{name}");
    }
}

#[test]
fn every_sample_loads_with_a_checksum() {
    let context = context();
    for (name, format, extents, precision) in [
        ("lat.sample.l4444", Format::Milc, [4; 4], Precision::Single),
        ("lat.sample.l4444.ildg", Format::Ildg, [4; 4], Precision::Single),
        ("lat.sample.l4444.scidac", Format::Scidac, [4; 4], Precision::Single),
        ("lat.sample.l4444.nersc", Format::Nersc, [4; 4], Precision::Single),
        ("lat.sample.l4448", Format::Milc, [4, 4, 4, 8], Precision::Single),
        ("lat.sample.l8888", Format::Milc, [8; 4], Precision::Single),
        ("weak_field.lime", Format::Ildg, [4, 4, 4, 8], Precision::Double),
    ] {
        let file = GaugeFile::open(sample_path(name)).unwrap();
        let header = file.header();
        assert_eq!((header.format, header.lattice.extents(), header.precision), (format, extents, precision));
        assert!(header.checksum.is_some(), "{name}");
        let (mut links, _) = file.read(&context).unwrap();
        assert!(gauge_file::reunitarize(&mut links), "{name} is not SU(3)");
    }
}

/// The figures are MILC's "CHECK PLAQ" lines, on a scale where unit links give 3.
#[test]
fn plaquettes_are_those_that_milc_prints() {
    let context = context();
    let l4444 = [1.7946751560761738, 1.7744257976067326];
    for (name, [space, time]) in [
        ("lat.sample.l4444", l4444),
        ("lat.sample.l4444.ildg", l4444),
        ("lat.sample.l4444.scidac", l4444),
        ("lat.sample.l8888", [1.779002154458464, 1.7823592881385812]),
    ] {
        let (_, plaquette) = read(&context, &sample(name)).unwrap();
        let expected = [(space + time) / 6.0, space / 3.0, time / 3.0];
        assert!(distance(&plaquette, &expected) < 1e-13, "{name}: {plaquette:?}");
    }
}

#[test]
fn links_come_even_sites_first() {
    let file = GaugeFile::open(sample_path("lat.sample.l4444")).unwrap();
    let (links, _) = file.read::<f32>(&context()).unwrap();
    for (i, site) in l4444_numbers().chunks(72).enumerate() {
        let parity = (i + i / 4 + i / 16 + i / 64) % 2;
        assert_eq!(site, &links[(128 * parity + i / 2) * 72..][..72]);
    }
}

#[test]
fn all_formats_hold_the_same_links() {
    assert_are_l4444(0.0, ["lat.sample.l4444.ildg", "lat.sample.l4444.scidac"].map(|n| (n, sample(n))));
    assert_are_l4444(1e-6, [("NERSC", sample("lat.sample.l4444.nersc"))]);
}

#[test]
fn nersc_reads_in_every_storage() {
    let (header, _) = nersc_parts();
    for (rows, datatype, tolerance) in [(2, "4D_SU3_GAUGE", 1e-6), (3, "4D_SU3_GAUGE_3x3", 0.0)] {
        let orders = [("BIG", true), ("LITTLE", false), ("SMALL", false), ("", true), ("", false)];
        let storages = [32, 64].into_iter().flat_map(|bits| orders.map(|order| (bits, order)));
        assert_are_l4444(
            tolerance,
            storages.map(|(bits, (order, big_endian))| {
                let (data, sum) = l4444_data(rows, bits, big_endian);
                let storage = format!("{datatype}\nFLOATING_POINT = IEEE{bits}{order}");
                let header = header.replace("4D_SU3_GAUGE", &storage).replace("ffc4b94e", &format!("{sum:x}"));
                (storage, [header.into_bytes(), data].concat())
            }),
        );
    }
}

#[test]
fn nersc_headers_read_however_they_are_typed() {
    let (header, data) = nersc_parts();
    let mut lines: Vec<_> = header.lines().collect();
    let last = lines.len() - 1;
    lines[1..last].reverse();
    let headers = [
        ("CRLF", header.replace('\n', "\r\n")),
        ("CR", header.replace('\n', "\r")),
        ("no last line end", header.trim_end().into()),
        ("comments", header.replace("_4 = 4", "_4 = 4  # time\n# DIMENSION_4 = 8")),
        ("lower case", header.to_lowercase()),
        ("upper case", header.to_uppercase()),
        ("no spaces", header.replace(" = ", "=")),
        ("tabs and indents", header.replace(" = ", "\t=\t").replace('\n', "  \n ").trim_end_matches(' ').into()),
        ("blank lines", format!("\n{}", header.replace('\n', "\n\n"))),
        ("byte-order mark", format!("\u{feff}{header}")),
        ("reversed", lines.join("\n") + "\n"),
        ("0x", header.replace("ffc4b94e", "0xFFC4B94E")),
        ("Fortran exponent", header.replace("0.5948501539", "+5.948501539D-01")),
        ("not measured", header.replace("0.5948501539", "0.000000")),
        ("few digits", header.replace("0.5948501539", "0.595")),
        ("repeated line", header.replace("ENSEMBLE_ID", "DIMENSION_1 = 4\nENSEMBLE_ID")),
        ("free text", header.replace("ENSEMBLE_ID = ", "CREATOR = Zoë <zoe@example.org> <!-- END_HEADER")),
        ("no checksum", header.replace("CHECKSUM = ffc4b94e\n", "")),
    ];
    assert_are_l4444(1e-6, headers.map(|(name, header)| (name, [header.as_bytes(), &data].concat())));
    assert_are_l4444(1e-6, [("final line end", [header.as_bytes(), &data, b"\r\n"].concat())]);
}

#[test]
fn lime_records_read_in_any_order_and_company() {
    let texts = |change: fn(&str) -> String| {
        ildg_with(|records| {
            for (_, content) in records.iter_mut().filter(|record| record.1.starts_with(b"<?xml")) {
                *content = change(str::from_utf8(content).unwrap()).into();
            }
        })
    };
    let propagator = [
        record("scidac-private-record-xml", "<datatype>USQCD_D3_DiracFermion</datatype><precision>D</precision>"),
        record("scidac-binary-data", [1; 1001]),
        record("scidac-checksum", "<suma>1</suma><sumb>2</sumb>"),
    ];
    let scidac = lime_records(&sample("lat.sample.l4444.scidac"));
    assert_are_l4444(
        0.0,
        [
            ("reversed", ildg_with(|records| records.reverse())),
            ("ILDG records alone", ildg_with(|records| records.retain(|r| r.0.starts_with("ildg")))),
            ("no ildg-format", ildg_with(|records| records.retain(|r| r.0 != "ildg-format"))),
            (
                "unknown records",
                ildg_with(|records| records.splice(0..0, [record("notes", "abc"), record("", "")]).for_each(drop)),
            ),
            ("upper-case names", ildg_with(|records| records.iter_mut().for_each(|r| r.0 = r.0.to_uppercase()))),
            ("pretty-printed", texts(|text| text.replace('>', ">\r\n  ").replace("</", " </"))),
            ("upper-case text", texts(str::to_uppercase)),
            ("namespace", texts(|text| text.replace("<l", "<ildg:l").replace("</l", "</ildg:l"))),
            ("comment", ildg_edited("ildg-format", "<lx>", "<!-- <lx>8</lx> --><lx>")),
            ("unclosed quote", ildg_edited("ildg-format", ".xsd\"", ".xsd")),
            ("0x", ildg_edited("scidac-checksum", "<suma>", "<suma>0x")),
            (
                "tmLQCD's plaquette",
                ildg_with(|records| records.push(record("xlf-info", " plaquette = 0.594850159\n beta = 7"))),
            ),
            ("padded", [sample("lat.sample.l4444.ildg"), vec![0; 1000]].concat()),
            ("QDP++", scidac_with_datatype("Lattice")),
            ("propagator first", lime_file(&[&scidac[..2], &propagator, &scidac[2..]].concat())),
            ("propagator last", lime_file(&[&scidac[..], &propagator].concat())),
        ],
    );
    let two_rows = [
        record("ildg-format", "<rows>2</rows><precision>64</precision><lx>4</lx><ly>4</ly><lz>4</lz><lt>4</lt>"),
        record("ildg-binary-data", l4444_data(2, 64, true).0),
    ];
    assert_are_l4444(1e-6, [("two rows", lime_file(&two_rows))]);
}

#[test]
fn milc_reads_in_either_byte_order_and_any_site_order() {
    let mut swapped = sample("lat.sample.l4444");
    swapped.chunks_mut(4).for_each(<[u8]>::reverse);
    let list: Vec<u32> = (0..256).map(|i| (37 * i + 5) % 256).collect();
    assert_are_l4444(0.0, [("swapped", swapped), ("site list", milc_with_site_list(&list))]);
}

#[test]
fn written_files_read_back() {
    let context = context();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("links");
    let lattice = Lattice::new([4, 4, 4, 8]).unwrap();
    let (links, plaquette) = read(&context, &sample("weak_field.lime")).unwrap();
    let rounded = links.iter().map(|&x| f64::from(x as f32)).collect();
    for format in [Format::Ildg, Format::Nersc] {
        for (precision, expected) in [(Precision::Double, &links), (Precision::Single, &rounded)] {
            gauge_file::write(&context, &path, format, precision, lattice, &links).unwrap();
            let file = GaugeFile::open(&path).unwrap();
            let header = file.header().clone();
            assert_eq!((header.format, header.precision), (format, precision));
            assert!(header.checksum.is_some());
            assert!(format == Format::Ildg || (header.stated_plaquette().unwrap() - plaquette[0]).abs() < 1e-12);
            assert_eq!(&file.read::<f64>(&context).unwrap().0, expected);
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn written_ildg_has_the_data_and_checksum_that_qio_writes() {
    let context = context();
    let path = tempfile::NamedTempFile::new().unwrap();
    let (links, _) = read(&context, &sample("lat.sample.l4444")).unwrap();
    let lattice = Lattice::new([4; 4]).unwrap();
    gauge_file::write(&context, &path, Format::Ildg, Precision::Single, lattice, &links).unwrap();
    let [mut ours, mut theirs] = [fs::read(&path).unwrap(), sample("lat.sample.l4444.ildg")].map(|f| lime_records(&f));
    ours.last_mut().unwrap().1.push(0);
    for _ in ["checksum", "data"] {
        assert!(ours.pop() == theirs.pop());
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let context = context();
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("private"), folder.path().join("link"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let lattice = Lattice::new([4; 4]).unwrap();
    let (links, _) = read(&context, &sample("lat.sample.l4444")).unwrap();
    let write =
        |path, format, links: &[f64]| gauge_file::write(&context, path, format, Precision::Single, lattice, links);

    let too_large = [&links[1..], &[1e300]].concat();
    for (result, cause) in [
        (write(link.as_path(), Format::Milc, &links), "MILC format is not supported"),
        (write(&link, Format::Ildg, &links[1..]), "the array has 18431"),
        (write(&link, Format::Ildg, &too_large), "too large"),
        (write(folder.path(), Format::Ildg, &links), "not a file"),
    ] {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");

    let reader = fs::File::open(&path).unwrap();
    write(&link, Format::Nersc, &links).unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert_eq!(GaugeFile::open(&path).unwrap().header().format, Format::Nersc);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(link.is_symlink());
}

#[test]
fn reunitarizing_removes_rounding_and_leaves_other_links_alone() {
    let context = context();
    let (mut links, _) = read(&context, &sample("lat.sample.l4444")).unwrap();
    let mut signed = links.clone();
    signed[..18].iter_mut().for_each(|x| *x = -*x);
    let before = signed.clone();
    assert!(!gauge_file::reunitarize(&mut signed));
    assert_eq!(signed, before);

    assert!(gauge_file::reunitarize(&mut links));
    let [_, space, time] = gauge_file::plaquette(&context, Lattice::new([4; 4]).unwrap(), &links).unwrap();
    // MILC's "CHECK PLAQ" after it has reunitarised in double precision.
    assert!(distance(&[3.0 * space, 3.0 * time], &[1.7946751469737137, 1.774425776438565]) < 1e-12);
}
