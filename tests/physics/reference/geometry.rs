//! Sites of a periodic lattice, numbered with x fastest.

#[derive(Clone, Copy, Debug)]
pub struct Geometry(pub [usize; 4]);

impl Geometry {
    pub fn volume(self) -> usize {
        self.0.iter().product()
    }

    fn stride(self, mu: usize) -> usize {
        self.0[..mu].iter().product()
    }

    pub fn coordinates(self, site: usize) -> [usize; 4] {
        std::array::from_fn(|mu| site / self.stride(mu) % self.0[mu])
    }

    pub fn parity(self, site: usize) -> usize {
        self.coordinates(site).iter().sum::<usize>() % 2
    }

    /// The site `step` away in direction `mu`, and whether the way there crosses the boundary.
    pub fn walk(self, site: usize, mu: usize, step: isize) -> (usize, bool) {
        let (stride, extent) = (self.stride(mu), self.0[mu]);
        let from = site / stride % extent;
        let unwrapped = from as isize + step;
        let to = unwrapped.rem_euclid(extent as isize);
        (site - from * stride + to as usize * stride, to != unwrapped)
    }

    pub fn shift(self, site: usize, mu: usize, step: isize) -> usize {
        self.walk(site, mu, step).0
    }
}
