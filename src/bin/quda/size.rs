//! Lattice sizes as they are typed: `8x8x8x16`.

use quda::Lattice;

pub fn parse(text: &str) -> Result<Lattice, String> {
    let extents: Option<Vec<usize>> =
        text.trim().split(['x', 'X', ',']).map(|extent| extent.trim().parse().ok()).collect();
    let extents = extents.and_then(|extents| extents.try_into().ok());
    Lattice::new(extents.ok_or("expected four extents, time last, such as 8x8x8x16")?)
        .map_err(|error| error.to_string())
}
