//! Where progress lines go, and how many there are.

use std::ffi::c_char;
use std::ptr::null_mut;

use libc::FILE;
use parking_lot::Mutex;

use crate::ffi::abi::*;
use crate::ffi::{guard, pointer};
use crate::{Verbosity, log};

struct Output {
    verbosity: Verbosity,
    prefix: String,
    stream: *mut FILE,
    /// Every rank has the same to say, so only the first says it.
    first_rank: bool,
}

// SAFETY: C streams may be written from any thread.
unsafe impl Send for Output {}

static OUTPUT: Mutex<Output> =
    Mutex::new(Output { verbosity: Verbosity::Silent, prefix: String::new(), stream: null_mut(), first_rank: true });

fn change(settings: impl FnOnce(&mut Output)) {
    settings(&mut OUTPUT.lock());
    log::set_sink(Some(Box::new(|text| OUTPUT.lock().write(text))));
}

pub(crate) fn verbosity() -> Verbosity {
    OUTPUT.lock().verbosity
}

pub(crate) fn set_verbosity(verbosity: Verbosity) {
    OUTPUT.lock().verbosity = verbosity;
}

pub(crate) fn set_rank(rank: usize) {
    change(|output| output.first_rank = rank == 0);
}

impl Output {
    fn write(&self, text: &str) {
        if !self.first_rank {
            return;
        }
        let mut line = format!("{}{text}", self.prefix);
        if self.stream.is_null() {
            return log::to_standard_error(&line);
        }
        line.push('\n');
        // SAFETY: the caller keeps the stream open for as long as it is set.
        unsafe {
            libc::fwrite(line.as_ptr().cast(), 1, line.len(), self.stream);
            libc::fflush(self.stream);
        }
    }
}

/// Sets the verbosity of calls that name none, the text before each line, and the stream.
///
/// A null `prefix` means none, and a null `outfile` means standard error, which is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn setVerbosityQuda(verbosity: QudaVerbosity, prefix: *const c_char, outfile: *mut FILE) {
    guard::call("setVerbosityQuda", || {
        set_verbosity(verbosity.typed("verbosity")?);
        // SAFETY: the caller passes null or a string.
        let prefix = unsafe { pointer::text("prefix", prefix) }.unwrap_or_default();
        change(|output| (output.prefix, output.stream) = (prefix.to_string_lossy().into(), outfile));
        Ok(())
    })
}
