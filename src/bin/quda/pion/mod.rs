//! `quda pion`: from a gauge field to the pion correlator.

mod correlator;
mod quark;
mod report;

use crate::{Outcome, random, size};
use clap::{Args, ValueEnum};
use quda::gauge_file::{self, GaugeFile};
use quda::{Array, Context, Gauge, Lattice, LinkLayout, LinkStorage, Precision};
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// An ILDG, SciDAC, NERSC or MILC file [default: a random field]
    file: Option<PathBuf>,
    #[command(flatten)]
    quark: quark::Options,
    /// The relative residual of each solve
    #[arg(long, default_value = "1e-10", value_parser = fraction)]
    tolerance: f64,
    /// Give up on a solve after this many iterations
    #[arg(long, default_value_t = 20_000, value_name = "N")]
    max_iterations: usize,
    /// How to print the result
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// The random field's lattice
    #[arg(long, default_value = "8x8x8x16", value_parser = size::parse, conflicts_with = "file")]
    size: Lattice,
    /// How far the random links are from unit links, which are 0
    #[arg(long, default_value_t = 0.3, value_parser = finite, conflicts_with = "file")]
    roughness: f64,
    /// The random field's seed
    #[arg(long, default_value_t = 1, conflicts_with = "file")]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Plot,
    Json,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|x: &f64| x.is_finite()).ok_or("expected a finite number, such as 0.12")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    finite(text).ok().filter(|&x| x > 0.0 && x < 1.0).ok_or("expected a number between 0 and 1")
}

/// The gauge field, and where it came from.
fn load_field(context: &Context, options: &Options) -> Outcome<(Gauge, String)> {
    let (lattice, links, origin) = match &options.file {
        Some(path) => {
            let file = GaugeFile::open(path)?;
            let (lattice, precision) = (file.header().lattice, file.header().precision);
            let (mut links, _) = file.read(context)?;
            let note = match precision {
                Precision::Double if gauge_file::is_su3(&links) => "",
                _ if gauge_file::reunitarize(&mut links) => ", reunitarised",
                _ => ", not SU(3) and used as stored",
            };
            (lattice, links, format!("{}{note}", path.display()))
        }
        None => {
            let Options { size, roughness, seed, .. } = *options;
            let origin = format!("random, roughness {roughness}, seed {seed}");
            (size, random::links(4 * size.volume(), roughness, seed)?, origin)
        }
    };
    let storage = LinkStorage { reals: 12, ..LinkStorage::EXACT };
    let layout = LinkLayout::Milc(Array::of(links.as_slice()));
    Ok((Gauge::load(context, lattice, &layout, storage)?, origin))
}

pub fn run(options: &Options, out: &mut dyn Write) -> Outcome {
    let quark = options.quark.resolve()?;
    let context = crate::context()?;
    let (gauge, origin) = load_field(&context, options)?;
    let (lattice, plaquette) = (gauge.lattice(), gauge.plaquette()?[0]);
    let dirac = quark.operator(gauge)?;
    let solver = quark.solver(options.tolerance, options.max_iterations);
    let correlator = correlator::measure(&context, lattice, &quark, &dirac, &solver)?;
    let report = report::Report { origin, lattice, plaquette, quark, correlator };
    match options.format {
        Format::Table => report.table(out)?,
        Format::Plot => report.plot(out)?,
        Format::Json => writeln!(out, "{:#}", report.json())?,
    }
    Ok(())
}
