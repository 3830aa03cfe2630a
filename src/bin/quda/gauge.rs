//! `quda gauge`: verifies, describes and converts a gauge file.

use crate::Outcome;
use clap::{Args, ValueEnum};
use quda::Precision;
use quda::gauge_file::{self, Format, GaugeFile, LinkReal};
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// An ILDG, SciDAC, NERSC or MILC file
    file: PathBuf,
    /// Write the links to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: nersc if the output ends in .nersc, else ildg]
    #[arg(long, requires = "output", ignore_case = true)]
    to: Option<OutputFormat>,
    /// The precision to write [default: that of the input]
    #[arg(long, requires = "output", ignore_case = true)]
    precision: Option<OutputPrecision>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Ildg,
    Nersc,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputPrecision {
    #[value(alias = "32")]
    Single,
    #[value(alias = "64")]
    Double,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Outcome {
    if let Some(output) = options.output.as_ref().filter(|path| !options.force && path.exists()) {
        return Err(format!("{} exists; pass --force to replace it", output.display()).into());
    }
    let file = GaugeFile::open(&options.file)?;
    // Links are held as narrow as they are stored, unless their third row has to be computed.
    if file.header().precision == Precision::Single && file.header().rows == 3 {
        process::<f32>(file, options, out)
    } else {
        process::<f64>(file, options, out)
    }
}

fn process<T: LinkReal>(file: GaugeFile, options: &Options, out: &mut dyn Write) -> Outcome {
    let context = crate::context()?;
    let header = file.header().clone();
    let (links, [mean, spatial, temporal]) = file.read::<T>(&context)?;

    let order = if header.big_endian { "big" } else { "little" };
    writeln!(out, "format      {}", header.format)?;
    writeln!(out, "lattice     {}", header.lattice)?;
    writeln!(out, "storage     {} rows of {}-bit {order}-endian numbers", header.rows, header.bits())?;
    match header.checksum {
        Some(checksum) => writeln!(out, "checksum    {checksum}, verified")?,
        None => writeln!(out, "checksum    none in the file")?,
    }
    writeln!(out, "plaquette   {mean:.10} (spatial {spatial:.10}, temporal {temporal:.10})")?;
    if let Some(stated) = header.stated_plaquette() {
        writeln!(out, "stated      {stated:.10}, verified")?;
    }

    if let Some(output) = &options.output {
        let named_nersc = output.extension().is_some_and(|end| end.eq_ignore_ascii_case("nersc"));
        let format = match (options.to, named_nersc) {
            (Some(OutputFormat::Nersc), _) | (None, true) => Format::Nersc,
            _ => Format::Ildg,
        };
        let precision = match options.precision {
            Some(OutputPrecision::Single) => Precision::Single,
            Some(OutputPrecision::Double) => Precision::Double,
            None => header.precision,
        };
        gauge_file::write(&context, output, format, precision, header.lattice, &links)?;
        writeln!(out, "wrote       {} as {format}", output.display())?;
    }
    Ok(())
}
