//! The `quda` command, run as a user runs it.

use num_complex::Complex64;
use serde_json::Value;
use std::f64::consts::PI;
use std::process::Command;

/// Standard output after success, standard error after failure.
fn quda(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_quda"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data"))
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn run(line: &str) -> Result<String, String> {
    quda(&line.split(' ').collect::<Vec<_>>())
}

fn pion(options: &str) -> Value {
    serde_json::from_str(&run(&format!("pion --format json {options}")).unwrap()).unwrap()
}

fn assert_correlator(result: &Value, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = serde_json::from_value(result["correlator"].clone()).unwrap();
    assert_eq!(found.len(), expected.len());
    // The free antiperiodic staggered correlator vanishes at T/2.
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance * b + 1e-20);
    assert!(close, "{result:#}\nexpected {expected:?}");
}

#[test]
fn info_names_the_back_end() {
    let text = run("info").unwrap();
    assert!(text.contains("back end") && text.contains(env!("CARGO_PKG_VERSION")), "{text}");
}

#[test]
fn gauge_describes_a_file() {
    let text = run("gauge lat.sample.l8888").unwrap();
    // MILC gives these checksums, and three times these plaquettes.
    for part in ["MILC", "8x8x8x8", "4f9d000e 8d72f72e, verified", "spatial 0.593000718", "temporal 0.594119762"] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

#[test]
fn gauge_converts_and_replaces_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a copy; $x.nersc");
    let path = path.to_str().unwrap();
    quda(&["gauge", "lat.sample.l4444", "-o", path, "--precision", "double"]).unwrap();
    assert!(quda(&["gauge", path, "-o", path]).unwrap_err().contains("--force"));
    let text = quda(&["gauge", path, "-o", path, "--force", "--to", "ildg", "--precision", "32"]).unwrap();
    assert!(text.contains("NERSC") && text.contains("64-bit") && text.contains("stated"), "{text}");
    assert_eq!(quda(&["gauge", path]), run("gauge lat.sample.l4444.ildg"));
}

/// The pion correlator on unit links, for a quark matrix that in momentum space is
/// `parts(p)[0]` + i times the other parts, each with one of a set of anticommuting matrices.
///
/// The propagator has the same parts, divided by the sum of their squares. Different parts do not
/// mix in the sum over a time slice, so each adds the squared modulus of its transform in time.
fn free_pion(components: f64, antiperiodic: bool, parts: impl Fn([f64; 4]) -> Vec<f64>) -> Vec<f64> {
    let [nx, ny, nz, nt] = [4, 4, 6, 8];
    let angle = |n: usize, extent: usize| 2.0 * PI * (n % extent) as f64 / extent as f64;
    let shift = if antiperiodic { PI / nt as f64 } else { 0.0 };
    let at = |t: usize, n: usize| {
        let mut sums = [Complex64::ZERO; 6];
        for energy in (0..nt).map(|n| angle(n, nt) + shift) {
            let parts = parts([angle(n, nx), angle(n / nx, ny), angle(n / nx / ny, nz), energy]);
            let scale = nt as f64 * parts.iter().map(|a| a * a).sum::<f64>();
            for (sum, part) in sums.iter_mut().zip(parts) {
                *sum += Complex64::cis(energy * t as f64) * part / scale;
            }
        }
        sums.iter().map(Complex64::norm_sqr).sum::<f64>()
    };
    let sites = nx * ny * nz;
    (0..nt).map(|t| components * (0..sites).map(|n| at(t, n)).sum::<f64>() / sites as f64).collect()
}

/// The lattice and links of `free_pion`.
const UNIT_LINKS: &str = "--size 4x4x6x8 --roughness 0";

#[test]
fn wilson_pions_on_unit_links_follow_the_free_formula() {
    for (options, mu, antiperiodic) in [
        ("--action wilson --mass 0.5", 0.0, true),
        ("--action clover --kappa 0.1111111111111111 --csw 2 --periodic", 0.0, false),
        ("--action twisted-mass --mass 0.5 --mu 0.3", 0.3, true),
        ("--action twisted-clover --mass 0.5 --mu -0.2", -0.2, true),
    ] {
        let expected = free_pion(12.0, antiperiodic, |p| {
            let wilson: f64 = p.iter().map(|p| 1.0 - p.cos()).sum();
            [&[0.5 + wilson, mu][..], &p.map(f64::sin)].concat()
        });
        assert_correlator(&pion(&format!("{UNIT_LINKS} {options}")), &expected, 1e-7);
    }
}

#[test]
fn staggered_pion_on_unit_links_follows_the_free_formula() {
    let expected = free_pion(3.0, true, |p| [&[0.3][..], &p.map(f64::sin)].concat());
    let result = pion(&format!("{UNIT_LINKS} --action staggered --mass 0.3"));
    assert_correlator(&result, &expected, 1e-7);
}

/// From `su3_clov` of MILC 7.8.1, built for the CPU in double precision: lat.sample.l8888 without
/// gauge fixing, u0 1, kappa 0.13, clov_c 1.5, antiperiodic time, a point source at the origin,
/// residual 1e-12, correlator G5 G5 at zero momentum. MILC's operator is 2 kappa times ours.
#[test]
fn clover_pion_matches_milc() {
    let milc = [1.702414e1, 1.458431, 2.838648e-1, 7.957878e-2, 4.009269e-2, 6.981522e-2, 2.598215e-1, 1.393115];
    let result = pion("lat.sample.l8888 --kappa 0.13 --csw 1.5");
    assert_correlator(&result, &milc.map(|c| c * 0.26 * 0.26), 5e-7);
    let mass = ((milc[3] + milc[5]) / (2.0 * milc[4])).acosh();
    assert!((result["effective_mass"][4].as_f64().unwrap() - mass).abs() < 1e-6);
}

#[test]
fn a_seed_fixes_the_random_field() {
    let [first, again, other] =
        [7, 7, 8].map(|seed| pion(&format!("--size 4x4x4x4 --action staggered --mass 1 --seed {seed}")));
    assert_eq!(first["correlator"], again["correlator"]);
    assert_ne!(first["plaquette"], other["plaquette"]);
}

#[test]
fn table_and_plot_show_the_pion_mass() {
    let options = "lat.sample.l4448 --action staggered --mass 0.2";
    let mass = format!("pion mass   {:.6}", pion(options)["pion_mass"].as_f64().unwrap());
    for (format, mark) in [("table", "e-1"), ("plot", "██")] {
        let text = run(&format!("pion {options} --format {format}")).unwrap();
        assert!(text.contains(&mass) && text.contains(mark) && text.contains("reunitarised"), "{text}");
    }
}

#[test]
fn pion_says_when_a_file_holds_links_with_signs() {
    let (folder, lattice) = (tempfile::tempdir().unwrap(), quda::Lattice::new([2; 4]).unwrap());
    let (path, context) = (folder.path().join("links"), quda::Context::new(None, quda::Grid::single()).unwrap());
    for sign in [1.0, -1.0] {
        let links: Vec<f64> = (0..72 * lattice.volume()).map(|i| sign * f64::from(i % 18 % 8 == 0)).collect();
        let format = quda::gauge_file::Format::Ildg;
        quda::gauge_file::write(&context, &path, format, quda::Precision::Double, lattice, &links).unwrap();
        let text = quda(&["pion", "--action", "staggered", path.to_str().unwrap()]).unwrap();
        assert_eq!(text.contains("not SU(3)"), sign < 0.0, "{text}");
    }
}

#[test]
fn bench_times_the_rows_that_it_lists() {
    let selection = "--size 4x4x4x4 ^[hlc].*/single|^setup|wilson/half|staggered-(host|shifts)";
    let (names, text) =
        (run(&format!("bench --list {selection}")).unwrap(), run(&format!("bench {selection}")).unwrap());
    let rows: Vec<Vec<_>> =
        text.lines().filter(|line| line.contains("/4x4x4x4")).map(|l| l.split_whitespace().collect()).collect();
    assert!(rows.iter().map(|row| row[0]).eq(names.lines()), "{text}");
    for name in ["hop/wilson/half", "hop/domain-wall/single", "local/gamma5/single", "solve/wilson/half"] {
        assert!(names.contains(name), "{name} is not in\n{names}");
    }
    assert!(!names.contains("hop/clover/half"));
    for row in rows {
        assert!(row[1].parse::<f64>().unwrap() > 0.0 && row[3].ends_with('%'), "{row:?}");
        assert_eq!(row[0].starts_with("solve/"), row.get(5) == Some(&"x"), "{row:?}");
    }
}

#[test]
fn bad_input_is_named() {
    for (line, cause) in [
        ("gauge missing.ildg", "missing.ildg"),
        ("gauge README.md", "not an uncompressed ILDG"),
        ("gauge lat.sample.l4444 --to nersc", "--output"),
        ("pion --size 4x4x4", "four extents"),
        ("pion --size 4x4x4x5", "--size"),
        ("pion lat.sample.l4444 --size 4x4x4x4", "cannot be used with"),
        ("pion --mass nan", "finite"),
        ("pion --mass -4", "--mass is -4"),
        ("pion --mass 0.1 --kappa 0.1", "cannot be used with"),
        ("pion --action wilson --csw 1", "--csw has no meaning for the wilson action"),
        ("pion --action staggered --kappa 0.1", "--kappa has no meaning"),
        ("pion lat.sample.l4444 --max-iterations 2", "--max-iterations"),
        ("bench (", "[PATTERN]"),
        ("bench overlap", "no row matches \"overlap\""),
    ] {
        let message = run(line).expect_err(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}
