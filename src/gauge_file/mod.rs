//! Gauge configuration files: reads ILDG, SciDAC, NERSC and MILC; writes ILDG and NERSC.
//!
//! In memory, links are in the order of [`LinkLayout::Milc`](crate::LinkLayout::Milc): even sites,
//! then odd sites; at each the directions x, y, z, t; each matrix row by row, as (re, im) pairs.
//!
//! ```
//! use quda::gauge_file::GaugeFile;
//! use quda::{Context, Grid};
//!
//! let context = Context::new(None, Grid::single())?;
//! let file = GaugeFile::open("tests/data/lat.sample.l4444.ildg")?;
//! let (links, plaquette) = file.read::<f64>(&context)?;
//! assert_eq!(links.len(), 4 * 4 * 4 * 4 * 72);
//! println!("plaquette {}", plaquette[0]);
//! # Ok::<(), quda::Error>(())
//! ```

mod checksum;
mod header;
mod ildg;
mod lime;
mod links;
mod milc;
mod nersc;
mod plaquette;
mod read;
mod su3;
mod text;
mod write;

pub use checksum::Checksum;
use header::Stated;
pub use header::{Format, Header};
pub use links::{LINK_REALS, LinkReal, SITE_REALS};
pub use plaquette::plaquette;
pub use read::GaugeFile;
pub use su3::{is_su3, project_to_su3, reunitarize};
pub use write::write;

/// What is wrong with a file. The public calls put the file's path in front.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Content(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Fault {
    fn at(self, path: &std::path::Path) -> crate::Error {
        crate::Error::File(format!("{}: {self}", path.display()))
    }
}

type Outcome<T> = Result<T, Fault>;

/// A [`Fault`] with a formatted message.
macro_rules! fault {
    ($($message:tt)+) => {
        $crate::gauge_file::Fault::Content(format!($($message)+))
    };
}
use fault;

/// Returns a [`Fault`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::gauge_file::fault!($($message)+));
        }
    }};
}
use ensure;
