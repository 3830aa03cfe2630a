//! The calls of `quda_gauge_file.h`.

use std::ffi::{OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::abi::macros::c_enums;
use super::abi::*;
use super::{guard, member, pointer, state};
use crate::error::require;
use crate::gauge_file::{self, Format, GaugeFile, SITE_REALS};
use crate::{Lattice, Precision, Result};

c_enums! {
    /// The format of a gauge file. ILDG and NERSC can be written.
    pub enum QudaGaugeFileFormat {
        QUDA_GAUGE_FILE_ILDG = 0,
        QUDA_GAUGE_FILE_SCIDAC = 1,
        QUDA_GAUGE_FILE_NERSC = 2,
        QUDA_GAUGE_FILE_MILC = 3,
    }
}

/// What a gauge file's header says.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QudaGaugeFileInfo {
    /// Recognised by content.
    pub format: QudaGaugeFileFormat,
    /// The extents x, y, z, t of the whole lattice.
    pub X: [c_int; 4],
    /// Of the stored numbers.
    pub precision: QudaPrecision,
    /// Whether reading can verify a checksum.
    pub has_checksum: bool,
    /// The stated plaquette, 1 on unit links; NaN if there is none.
    pub plaquette: f64,
}

unsafe fn path_of<'a>(path: *const c_char) -> Result<&'a Path> {
    // SAFETY: the caller's contract.
    let path = unsafe { pointer::text("path", path) }?;
    Ok(Path::new(OsStr::from_bytes(path.to_bytes())))
}

/// `links` must be null or hold the lattice's links, unshared for `'a`.
unsafe fn links_mut<'a, T>(links: *mut T, lattice: Lattice) -> Result<&'a mut [T]> {
    pointer::check("links", links)?;
    // SAFETY: not null, so valid for that length.
    Ok(unsafe { std::slice::from_raw_parts_mut(links, lattice.volume() * SITE_REALS) })
}

/// Reads a file's header and checks it against the file's size. This needs no `initQuda`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn queryGaugeFileQuda(path: *const c_char, info: *mut QudaGaugeFileInfo) -> qudaError_t {
    guard::status("queryGaugeFileQuda", || {
        pointer::check("info", info)?;
        // SAFETY: the caller's contract.
        let file = GaugeFile::open(unsafe { path_of(path) }?)?;
        let header = file.header();
        let found = QudaGaugeFileInfo {
            format: match header.format {
                Format::Ildg => QUDA_GAUGE_FILE_ILDG,
                Format::Scidac => QUDA_GAUGE_FILE_SCIDAC,
                Format::Nersc => QUDA_GAUGE_FILE_NERSC,
                Format::Milc => QUDA_GAUGE_FILE_MILC,
            },
            X: header.lattice.extents().map(|extent| extent as c_int),
            precision: QudaPrecision(header.precision.bytes() as c_int),
            has_checksum: header.checksum.is_some(),
            plaquette: header.stated_plaquette().unwrap_or(f64::NAN),
        };
        // SAFETY: checked above.
        unsafe { info.write(found) };
        Ok(())
    })
}

/// Reads this rank's links as they are stored, and verifies the file's checksum and plaquette.
///
/// `links` is host memory for 72 reals a site on the local lattice `X[4]`, and is filled in
/// QUDA_MILC_GAUGE_ORDER. Unless null, `plaquette[3]` receives the mean, spatial and temporal
/// plaquette. All ranks call this together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn readGaugeFileQuda(
    path: *const c_char,
    links: *mut c_void,
    X: *const c_int,
    precision: QudaPrecision,
    plaquette: *mut f64,
) -> qudaError_t {
    // SAFETY: the caller's contract, for each pointer.
    guard::status("readGaugeFileQuda", || unsafe {
        let context = state::context()?;
        let (path, lattice) = (path_of(path)?, member::lattice_at("X", X)?);
        let file = GaugeFile::open(path)?;
        let needed = file.local_lattice(context.grid())?.extents();
        require!(
            lattice.extents() == needed,
            "X = {:?}, but {} holds {needed:?} sites for this rank",
            lattice.extents(),
            path.display()
        );
        let measured = match member::array_precision("precision", precision)? {
            Precision::Double => file.read_into::<f64>(&context, links_mut(links.cast(), lattice)?),
            _ => file.read_into::<f32>(&context, links_mut(links.cast(), lattice)?),
        }?;
        if !plaquette.is_null() {
            *pointer::write("plaquette", plaquette.cast())? = measured;
        }
        Ok(())
    })
}

/// Writes host links in QUDA_MILC_GAUGE_ORDER on the lattice `X[4]`, from a single rank.
///
/// A file already at `path` is replaced only once the new one is complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn writeGaugeFileQuda(
    path: *const c_char,
    links: *const c_void,
    X: *const c_int,
    precision: QudaPrecision,
    format: QudaGaugeFileFormat,
    file_precision: QudaPrecision,
) -> qudaError_t {
    // SAFETY: the caller's contract, for each pointer.
    guard::status("writeGaugeFileQuda", || unsafe {
        let context = state::context()?;
        let (path, lattice) = (path_of(path)?, member::lattice_at("X", X)?);
        let format =
            format.choose("format", [(QUDA_GAUGE_FILE_ILDG, Format::Ildg), (QUDA_GAUGE_FILE_NERSC, Format::Nersc)])?;
        let stored = member::array_precision("file_precision", file_precision)?;
        let length = lattice.volume() * SITE_REALS;
        if member::array_precision("precision", precision)? == Precision::Double {
            let links = pointer::slice("links", links.cast::<f64>(), length)?;
            gauge_file::write(&context, path, format, stored, lattice, links)
        } else {
            let links = pointer::slice("links", links.cast::<f32>(), length)?;
            gauge_file::write(&context, path, format, stored, lattice, links)
        }
    })
}

/// Removes the rounding errors of a single-precision file from host links on the lattice `X[4]`.
///
/// Fails, and changes nothing, if a link is further than 1e-4 from SU(3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reunitarizeLinksQuda(links: *mut f64, X: *const c_int) -> qudaError_t {
    guard::status("reunitarizeLinksQuda", || {
        // SAFETY: the caller's contract, for each pointer.
        let links = unsafe { links_mut(links, member::lattice_at("X", X)?) }?;
        require!(gauge_file::reunitarize(links), "a link is further than 1e-4 from SU(3)");
        Ok(())
    })
}
