//! The one error type. Every message names its cause.

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument has a value that makes no sense, or does not fit another argument.
    #[error("{0}")]
    Invalid(String),
    /// QUDA offers this, and this library does not.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The call came at the wrong time, such as before a field was loaded.
    #[error("{0}")]
    State(String),
    /// The numbers went wrong: a NaN, a singular matrix.
    #[error("{0}")]
    Numerical(String),
    /// An allocation did not fit.
    #[error("out of {place} memory: {needed} bytes were needed, {free} are free")]
    OutOfMemory {
        /// "device" or "host".
        place: &'static str,
        /// The size of the request.
        needed: usize,
        /// What was left.
        free: usize,
    },
    /// The driver, NVRTC or MPI failed or is missing.
    #[error("{0}")]
    Backend(String),
    /// A file could not be read or written.
    #[error("{0}")]
    File(String),
}

/// The result of every fallible call.
pub type Result<T> = std::result::Result<T, Error>;

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    }};
}
pub(crate) use require;
