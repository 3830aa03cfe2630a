//! `quda info`: what this machine offers.

use crate::Outcome;
use quda::Context;
use std::io::{self, Write};

pub fn describe(context: &Context, out: &mut dyn Write) -> io::Result<()> {
    (context.describe().iter()).try_for_each(|(name, value)| writeln!(out, "{name:<14}{value}"))
}

pub fn run(out: &mut dyn Write) -> Outcome {
    writeln!(out, "{:<14}{}", "version", env!("CARGO_PKG_VERSION"))?;
    let context = crate::context()?;
    describe(&context, out)?;
    if !context.is_gpu() {
        let cure = "NVIDIA's driver, NVRTC (from a CUDA toolkit, or `pip install nvidia-cuda-nvrtc-cu12`)";
        writeln!(out, "{:<14}not in use: it needs {cure} and QUDA_BACKEND unset or cuda", "GPU")?;
    }
    Ok(())
}
