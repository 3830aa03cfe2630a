//! The `quda` command: machine report, gauge files, pion correlators and timings.

mod bench;
mod gauge;
mod info;
mod pion;
mod random;
mod size;

use clap::Parser;
use std::io;
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Lattice QCD Dirac operators and solvers on NVIDIA GPUs.
///
/// The GPU is used when there is one. Set QUDA_BACKEND to cuda or host to choose.
#[derive(Parser)]
#[command(name = "quda", version)]
enum Command {
    /// Show the back end, device, NVRTC, MPI and kernel cache
    Info,
    /// Verify a gauge file and describe it, or convert it
    Gauge(gauge::Options),
    /// Solve for a point-source propagator and print the pion correlator
    Pion(pion::Options),
    /// Time kernels and solves against the memory bandwidth
    Bench(bench::Options),
}

fn context() -> quda::Result<quda::Context> {
    quda::Context::new(None, quda::Grid::single())
}

fn main() -> ExitCode {
    let out = &mut io::stdout();
    let outcome = match Command::parse() {
        Command::Info => info::run(out),
        Command::Gauge(options) => gauge::run(&options, out),
        Command::Pion(options) => pion::run(&options, out),
        Command::Bench(options) => bench::run(&options, out),
    };
    let reader_left = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(error) if !error.downcast_ref().is_some_and(reader_left) => {
            quda::log::line(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
