//! Recognises a file, then streams its links into memory and verifies them.

use super::links::{self, LINK_REALS, LinkReal, SITE_REALS};
use super::{Checksum, Header, Outcome, ensure, fault, ildg, lime, milc, nersc, plaquette, su3, text};
use crate::error::require;
use crate::lattice::unravel;
use crate::{Context, Error, Grid, Lattice, Result};
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// An open gauge file whose header has been checked against its size.
#[derive(Debug)]
pub struct GaugeFile {
    path: PathBuf,
    file: File,
    header: Header,
}

impl GaugeFile {
    /// Recognises the format by content and reads the header, but no links.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let (file, header) = open(&path).map_err(|fault| fault.at(&path))?;
        Ok(Self { path, file, header })
    }

    /// What the file says about its links.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The block of the lattice that each rank of `grid` receives.
    pub fn local_lattice(&self, grid: &Grid) -> Result<Lattice> {
        let (whole, ranks) = (self.header.lattice.extents(), grid.dims());
        require!(
            (0..4).all(|mu| whole[mu] % ranks[mu] == 0),
            "the {whole:?} lattice of {} does not divide over a {ranks:?} grid",
            self.path.display()
        );
        Lattice::new(std::array::from_fn(|mu| whole[mu] / ranks[mu]))
    }

    /// Like [`read_into`](Self::read_into), into a new array. Returns the links and the plaquette.
    pub fn read<T: LinkReal>(self, context: &Context) -> Result<(Vec<T>, [f64; 3])> {
        let length = self.local_lattice(context.grid())?.volume() * SITE_REALS;
        let mut links = bytemuck::try_zeroed_vec(length).map_err(|()| {
            let bytes = length * size_of::<T>();
            Error::File(format!("{}: its links need {bytes} bytes, which do not fit in memory", self.path.display()))
        })?;
        let plaquette = self.read_into(context, &mut links)?;
        Ok((links, plaquette))
    }

    /// Reads this rank's links as they are stored, and verifies the checksum, plaquette and link
    /// trace that the file states. Returns the mean, spatial and temporal plaquette.
    ///
    /// All ranks of the context's grid call this together. After an error `links` is of no use.
    pub fn read_into<T: LinkReal>(self, context: &Context, links: &mut [T]) -> Result<[f64; 3]> {
        let local = self.local_lattice(context.grid())?;
        links::require_length(local, links)?;
        let located = |fault: super::Fault| fault.at(&self.path);
        self.stream(local, context.grid().coords(), links).map_err(located)?;
        let plaquette = plaquette(context, local, links)?;
        if let Some(stated) = self.header.plaquette {
            stated.verify("plaquette", plaquette[0]).map_err(located)?;
        }
        Ok(plaquette)
    }

    /// Goes through all sites, and keeps those of the block at `place` in the grid.
    fn stream<T: LinkReal>(&self, local: Lattice, place: [usize; 4], links: &mut [T]) -> Outcome<()> {
        let header = &self.header;
        let extents = local.extents();
        let mut reader = BufReader::with_capacity(1 << 20, &self.file);
        reader.seek(SeekFrom::Start(header.offset))?;
        let mut bytes = vec![0; header.site_bytes()];
        let mut site = [[0.0; LINK_REALS]; 4];
        let mut checksum = header.checksum.map(|stated| Checksum::empty(stated.method));
        let (mut trace, mut not_finite) = (0.0, None);

        for position in 0..header.lattice.volume() {
            reader.read_exact(&mut bytes)?;
            if let Some(checksum) = &mut checksum {
                checksum.add(position, &bytes, header.big_endian);
            }
            for (link, bytes) in site.iter_mut().zip(bytes.chunks(bytes.len() / 4)) {
                links::decode(bytes, header.big_endian, &mut link[..6 * header.rows]);
                if header.rows == 2 {
                    su3::complete_third_row(link);
                }
                trace += links::trace(link);
            }
            let listed = header.site_list.as_ref().map_or(position, |list| list[position] as usize);
            let at = unravel(header.lattice.extents(), listed);
            let reals = site.as_flattened().iter().map(|&x| T::rounded(x));
            if !reals.clone().all(|x| x.into().is_finite()) {
                not_finite.get_or_insert(at);
            }
            if (0..4).all(|mu| at[mu] / extents[mu] == place[mu]) {
                let range = links::site_range(local, std::array::from_fn(|mu| at[mu] % extents[mu]));
                links[range].iter_mut().zip(reals).for_each(|(to, x)| *to = x);
            }
        }

        if let Some((stated, found)) = header.checksum.zip(checksum) {
            ensure!(
                stated == found,
                "the file is corrupt: it states the checksum {stated}, but its links give {found}"
            );
        }
        if let Some(at) = not_finite {
            return Err(fault!("a link at site {at:?} holds NaN or infinity"));
        }
        let mean = trace / (4 * header.lattice.volume()) as f64;
        header.link_trace.map_or(Ok(()), |stated| stated.verify("link trace", mean))
    }
}

fn open(path: &Path) -> Outcome<(File, Header)> {
    // Asked before opening, because opening a pipe waits for its writer.
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "this is a folder, pipe or device, and not a file");
    let size = metadata.len();
    ensure!(size > 0, "the file is empty");
    let file = File::open(path)?;
    let mut start = Vec::new();
    (&file).take(text::LIMIT.min(size)).read_to_end(&mut start)?;

    let header = if start.starts_with(&lime::MAGIC) {
        ildg::read_header(&file, size)
    } else if let Some(big_endian) = milc::byte_order(&start) {
        milc::read_header(&file, size, big_endian)
    } else if nersc::recognises(&start) {
        nersc::read_header(&file, size, &start)
    } else {
        start.truncate(32);
        Err(fault!(
            "this is not an uncompressed ILDG, SciDAC, NERSC or MILC version 5 gauge file: it begins with \"{}\"",
            start.escape_ascii()
        ))
    }?;
    Ok((file, header))
}
