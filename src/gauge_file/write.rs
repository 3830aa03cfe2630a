//! Writes links to a file that appears whole or not at all.

use super::checksum::Method;
use super::links::{self, LINK_REALS, LinkReal};
use super::{Checksum, Format, Header, Outcome, ensure, ildg, nersc, plaquette};
use crate::error::require;
use crate::lattice::unravel;
use crate::{Context, Error, Lattice, Precision, Result};
use std::fs::Permissions;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Writes `links` as an ILDG or NERSC file, three big-endian rows a link, in single or double
/// precision. A file already at `path` is replaced only once the new one is complete on disk.
pub fn write<T: LinkReal>(
    context: &Context,
    path: impl AsRef<Path>,
    format: Format,
    precision: Precision,
    lattice: Lattice,
    links: &[T],
) -> Result<()> {
    let path = path.as_ref();
    if !matches!(format, Format::Ildg | Format::Nersc) {
        return Err(Error::Unsupported(format!("writing the {format} format")));
    }
    if context.grid().ranks() > 1 {
        return Err(Error::Unsupported("writing a gauge file from several ranks".into()));
    }
    require!(precision != Precision::Half, "a gauge file's precision is single or double, not half");
    links::require_length(lattice, links)?;
    let largest = if precision == Precision::Double { f64::MAX } else { f32::MAX.into() };
    require!(
        links.iter().all(|&x| x.into().abs() <= largest),
        "the links hold NaN, infinity or a number too large for the file's precision"
    );

    let header = Header::plain(format, lattice, precision);
    let written = if format == Format::Nersc {
        let plaquette = plaquette(context, lattice, links)?[0];
        let traces: f64 = links.chunks(LINK_REALS).map(links::trace).sum();
        let trace = traces / (4 * lattice.volume()) as f64;
        replace(path, |out| {
            // The header comes first and holds the checksum, which takes a pass of its own.
            let checksum = write_sites(&mut io::sink(), &header, links, Method::Nersc)?;
            nersc::write_header(out, &header, checksum, plaquette, trace)?;
            write_sites(out, &header, links, Method::Nersc).map(drop)
        })
    } else {
        replace(path, |out| {
            ildg::write_header(out, &header)?;
            let checksum = write_sites(out, &header, links, Method::Scidac)?;
            ildg::write_checksum(out, checksum)
        })
    };
    written.map_err(|fault| fault.at(path))
}

/// Writes the sites in lexicographic order, and returns their checksum.
fn write_sites<T: LinkReal>(out: &mut dyn Write, header: &Header, links: &[T], method: Method) -> io::Result<Checksum> {
    let lattice = header.lattice;
    let mut checksum = Checksum::empty(method);
    let mut bytes = Vec::new();
    for position in 0..lattice.volume() {
        bytes.clear();
        for &x in &links[links::site_range(lattice, unravel(lattice.extents(), position))] {
            match header.precision {
                Precision::Double => bytes.extend(x.into().to_be_bytes()),
                _ => bytes.extend(f32::rounded(x.into()).to_be_bytes()),
            }
        }
        checksum.add(position, &bytes, true);
        out.write_all(&bytes)?;
    }
    Ok(checksum)
}

/// Fills a temporary file beside `path` and renames it. A file that is replaced keeps its
/// permissions, and a symbolic link keeps pointing at it.
fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    if let Some(old) = &old {
        ensure!(old.is_file(), "this is a folder, pipe or device, and not a file");
        ensure!(!old.permissions().readonly(), "the file is read-only");
    }
    let file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::with_capacity(1 << 20, file.as_file());
    fill(&mut out)?;
    out.into_inner().map_err(io::Error::from)?.sync_all()?;
    file.persist(&path).map_err(io::Error::from)?;
    Ok(())
}
