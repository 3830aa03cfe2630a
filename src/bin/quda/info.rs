//! `quda info`: what this machine offers.

use crate::Outcome;
use quda::Context;
use std::io::{self, Write};

pub fn describe(context: &Context, out: &mut dyn Write) -> io::Result<()> {
    (context.describe().iter()).try_for_each(|(name, value)| writeln!(out, "{name:<14}{value}"))
}

pub fn run(out: &mut dyn Write) -> Outcome {
    writeln!(out, "{:<14}{}", "version", env!("CARGO_PKG_VERSION"))?;
    Ok(describe(&crate::context()?, out)?)
}
