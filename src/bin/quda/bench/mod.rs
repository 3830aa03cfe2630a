//! `quda bench`: each kernel's and solve's time beside the least that its memory traffic allows.

mod fixture;
mod suite;
mod task;

use crate::{Outcome, size};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fixture::{Fixture, Stock};
use quda::{Context, Lattice, Precision};
use regex_lite::Regex;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use suite::Work;
use task::Task;

const BATCHES: usize = 7;
const BATCH_SECONDS: f64 = 2.5e-3;
/// Slow rows get fewer batches.
const ROW_SECONDS: f64 = 0.3;
/// The threads that compile hold fields of about this many sites between them.
const COMPILING_SITES: usize = 3 << 23;

#[derive(Args)]
pub struct Options {
    /// Time only rows whose name matches this regular expression, such as 'hop/.*/half/large'
    #[arg(default_value = "", hide_default_value = true)]
    pattern: Regex,
    /// A lattice to use in place of the standard ones, such as 24x24x24x48; may be repeated
    #[arg(long, value_parser = size::parse)]
    size: Vec<Lattice>,
    /// Reals stored for each link
    #[arg(long, default_value = "12", value_parser = PossibleValuesParser::new(["18", "12", "8"]).try_map(|n| n.parse::<usize>()))]
    reals: usize,
    /// Name the rows, and time nothing
    #[arg(long)]
    list: bool,
}

struct Row {
    name: String,
    work: Work,
    precision: Precision,
    lattice: Lattice,
}

/// The rows that are asked for, smallest lattice first.
fn select(options: &Options, gpu: bool) -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for entry in suite::entries() {
        let sizes = match (&options.size[..], gpu) {
            ([], true) => entry.sizes.to_vec(),
            ([], false) => vec![suite::HOST_SIZE],
            (given, _) => given.iter().map(|size| ("", size.extents())).collect(),
        };
        for (word, extents) in sizes {
            let lattice = Lattice::new(extents)?;
            for &precision in entry.precisions {
                let [name, alias] =
                    [&lattice.to_string(), word].map(|size| format!("{}/{precision}/{size}", entry.name));
                if options.pattern.is_match(&name) || options.pattern.is_match(&alias) {
                    rows.push(Row { name, work: entry.work, precision, lattice });
                }
            }
        }
    }
    if rows.is_empty() {
        return Err(format!("no row matches \"{}\"; `quda bench --list` names them", options.pattern).into());
    }
    rows.sort_by_key(|row| (row.lattice.volume(), row.lattice.extents()));
    Ok(rows)
}

/// Fills the kernel cache by running each row once, many at a time. A row that fails here, perhaps
/// for want of memory, gets its turn alone when it is timed.
fn compile(rows: &[Row], stock: &Stock, reals: usize) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = cores.min(rows.len()).min(COMPILING_SITES / stock.lattice.volume());
    let next = AtomicUsize::new(0);
    let work = || {
        let Ok(fixture) = Fixture::new(stock, reals) else { return };
        // Solves have the most kernels and stand last, so start from the end.
        while let Some(row) = rows.iter().nth_back(next.fetch_add(1, Relaxed)) {
            let _ = task::prepare(&fixture, row.work, row.precision).map(|mut task| task());
        }
    };
    if threads > 1 {
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    }
}

/// Seconds for one run: the median over batches of runs.
fn time(context: &Context, task: &mut Task) -> quda::Result<f64> {
    let mut batch = |count: usize| {
        let seconds = context.time(|| (0..count).try_for_each(|_| task().map(drop)))?;
        Ok(seconds / count as f64)
    };
    let first = batch(1)?;
    if first > ROW_SECONDS {
        return Ok(first);
    }
    let count = ((BATCH_SECONDS / first).ceil() as usize).min(1000);
    let batches = ((ROW_SECONDS / first) as usize).min(BATCHES);
    let mut times = (0..batches).map(|_| batch(count)).collect::<quda::Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[batches / 2])
}

/// The columns after a row's name.
fn measure(row: &Row, fixture: &Fixture, bandwidth: f64) -> Outcome<String> {
    let mut task = task::prepare(fixture, row.work, row.precision)?;
    let done = task()?;
    let seconds = time(&fixture.context, &mut task)?;
    let microseconds = seconds * 1e6;
    let quda = suite::quda_time(&row.name).map(|time| format!("  QUDA {time}"));
    let iterations =
        (done.iterations).map(|(count, inner)| format!("  {count} x {:.1}, {inner}", microseconds / count as f64));
    Ok(format!(
        " {microseconds:>9.1} {:>7.0} {:>4.0}%{}",
        done.cost.flops / seconds / 1e9,
        100.0 * done.cost.bytes / bandwidth / seconds,
        iterations.or(quda).unwrap_or_default()
    ))
}

pub fn run(options: &Options, out: &mut dyn Write) -> Outcome {
    let context = crate::context()?;
    let gpu = context.is_gpu();
    let rows = select(options, gpu)?;
    if options.list {
        return Ok(rows.iter().try_for_each(|row| writeln!(out, "{}", row.name))?);
    }
    let bandwidth = context.copy_bandwidth()?;
    crate::info::describe(&context, out)?;
    drop(context);
    writeln!(out, "{:<14}{:.0} GB/s, read plus written\n", "copy", bandwidth / 1e9)?;
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    writeln!(out, "{:<width$}{:>10}{:>8}{:>6}", "", "us", "GFLOP/s", "floor")?;

    let mut failures = 0;
    for rows in rows.chunk_by(|a, b| a.lattice == b.lattice) {
        let stock = Stock::new(rows[0].lattice);
        if gpu {
            compile(rows, &stock, options.reals);
        }
        let fixture = Fixture::new(&stock, options.reals)?;
        for row in rows {
            let columns = measure(row, &fixture, bandwidth).unwrap_or_else(|error| {
                let too_large = matches!(error.downcast_ref(), Some(quda::Error::OutOfMemory { .. }));
                failures += usize::from(!too_large);
                format!("  {}: {error}", if too_large { "skipped" } else { "failed" })
            });
            writeln!(out, "{:<width$}{columns}", row.name)?;
        }
    }
    if failures > 0 {
        return Err(format!("{failures} of the rows failed").into());
    }
    Ok(())
}
