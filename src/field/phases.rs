//! Staggered phases and the time boundary, as signs on links.

use crate::{Grid, Lattice};

/// Whose convention the staggered phases follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaggeredPhase {
    /// (-1)^t, (-1)^(t+x), (-1)^(t+x+y), 1.
    Milc,
    /// -1, -(-1)^x, -(-1)^(x+y), -(-1)^(x+y+z).
    Chroma,
    /// -(-1)^(y+z+t), (-1)^(z+t), -(-1)^t, 1.
    Tifr,
}

/// Signs to multiply links by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phases {
    /// The staggered phases, if any.
    pub staggered: Option<StaggeredPhase>,
    /// Whether the time links of the last time slice change sign.
    pub antiperiodic_time: bool,
}

impl Phases {
    /// For each direction, which of x, y, z, t and 1 count in the sign's exponent, as bits.
    pub(super) fn sign_masks(&self) -> [i32; 4] {
        let [x, y, z, t, minus] = [1, 2, 4, 8, 16];
        match self.staggered {
            None => [0; 4],
            Some(StaggeredPhase::Milc) => [t, t | x, t | x | y, 0],
            Some(StaggeredPhase::Chroma) => [minus, minus | x, minus | x | y, minus | x | y | z],
            Some(StaggeredPhase::Tifr) => [minus | y | z | t, z | t, minus | t, 0],
        }
    }

    /// The local time slice that carries the boundary's sign, or -1.
    pub(super) fn negated_time(&self, grid: &Grid, lattice: Lattice) -> i64 {
        let last_rank = grid.coords()[3] + 1 == grid.dims()[3];
        if self.antiperiodic_time && last_rank { lattice.extents()[3] as i64 - 1 } else { -1 }
    }
}
