//! Progress lines and warnings, sent to one replaceable sink.

use parking_lot::RwLock;
use std::io::Write;

/// How much the library says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// Warnings only.
    #[default]
    Silent,
    /// One line per solve.
    Summarize,
    /// The residual as a solve goes on.
    Verbose,
    /// Everything.
    Debug,
}

/// Receives each line, without its newline.
pub type Sink = Box<dyn Fn(&str) + Send + Sync>;

static SINK: RwLock<Option<Sink>> = RwLock::new(None);

/// Sends lines to `sink`, or to standard error if there is none.
pub fn set_sink(sink: Option<Sink>) {
    *SINK.write() = sink;
}

/// Writes one line, whatever the verbosity.
pub fn line(text: &str) {
    match &*SINK.read() {
        Some(sink) => sink(text),
        None => to_standard_error(text),
    }
}

/// One write, so that the lines of several ranks do not mix. `eprintln!` would panic on a full disk.
pub(crate) fn to_standard_error(text: &str) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}
