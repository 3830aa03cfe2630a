//! The four-dimensional grid of ranks.

use super::mpi::Communicator;
use super::{Fold, Message, Place, Transfer};
use crate::Lattice;
use crate::error::{Result, require};
use crate::lattice::unravel;
use std::ffi::c_void;
use std::sync::Arc;

/// This rank's place among all ranks, and its neighbours.
#[derive(Clone)]
pub struct Grid {
    dims: [usize; 4],
    coords: [usize; 4],
    place: Arc<Place>,
    /// The ranks behind and ahead in each dimension.
    neighbours: [[usize; 2]; 4],
    self_exchange: [bool; 4],
    communicator: Option<Arc<Communicator>>,
}

impl Grid {
    /// One rank that holds the whole lattice.
    pub fn single() -> Self {
        let place = Arc::new(Place { rank: 0, ranks: 1, rank_on_node: 0 });
        Self {
            dims: [1; 4],
            coords: [0; 4],
            place,
            neighbours: [[0; 2]; 4],
            self_exchange: [false; 4],
            communicator: None,
        }
    }

    /// The ranks of a communicator (by default the world), placed by `rank_of`. Every rank must call this.
    ///
    /// # Safety
    /// `communicator` is the address of an `MPI_Comm` of the MPI that the library was built for.
    pub unsafe fn mpi(
        dims: [usize; 4],
        communicator: Option<*const c_void>,
        rank_of: &dyn Fn([usize; 4]) -> usize,
    ) -> Result<Self> {
        let wanted = dims.iter().fold(1usize, |ranks, &dim| ranks.saturating_mul(dim));
        // SAFETY: the caller vouches for the address.
        let Some((communicator, place)) = (unsafe { Communicator::duplicate(communicator) })? else {
            let cure = if cfg!(feature = "mpi") {
                "MPI_Init has not been called"
            } else {
                "the library was built without MPI: rebuild with `make MPI=1`"
            };
            require!(wanted == 1, "the process grid {dims:?} has {wanted} ranks, but {cure}");
            return Ok(Self::single());
        };
        require!(
            wanted == place.ranks,
            "the process grid {dims:?} has {wanted} ranks, but the communicator has {}",
            place.ranks
        );

        let mut coords_of = vec![None; wanted];
        for number in 0..wanted {
            let coords = unravel(dims, number);
            let rank = rank_of(coords);
            require!(
                coords_of.get(rank) == Some(&None),
                "the rank map gives {rank} for {coords:?}, which is taken or not a rank"
            );
            coords_of[rank] = Some(coords);
        }
        let coords: [usize; 4] = coords_of[place.rank].expect("the map is onto");
        let neighbour = |mu: usize, steps: usize| {
            rank_of(std::array::from_fn(|d| (coords[d] + if d == mu { steps } else { 0 }) % dims[d]))
        };
        let neighbours = std::array::from_fn(|mu| [neighbour(mu, dims[mu] - 1), neighbour(mu, 1)]);
        let communicator = (wanted > 1).then(|| Arc::new(communicator));
        Ok(Self { dims, coords, place: Arc::new(place), neighbours, self_exchange: [false; 4], communicator })
    }

    /// Also exchanges halos in these dimensions, with itself where it has no neighbour.
    pub fn with_self_exchange(mut self, dimensions: [bool; 4]) -> Self {
        self.self_exchange = std::array::from_fn(|mu| self.self_exchange[mu] || dimensions[mu]);
        self
    }

    /// The number of ranks in x, y, z and t.
    pub fn dims(&self) -> [usize; 4] {
        self.dims
    }

    /// This rank's position.
    pub fn coords(&self) -> [usize; 4] {
        self.coords
    }

    /// This rank's number in the communicator.
    pub fn rank(&self) -> usize {
        self.place.rank
    }

    /// The number of ranks.
    pub fn ranks(&self) -> usize {
        self.place.ranks
    }

    /// Sums each value over the ranks. All get the same bits.
    pub fn sum(&self, values: &mut [f64]) -> Result<()> {
        self.fold(values, Fold::Sum)
    }

    pub(crate) fn fold(&self, values: &mut [f64], rule: Fold) -> Result<()> {
        self.communicator.as_ref().map_or(Ok(()), |communicator| communicator.fold(values, rule))
    }

    /// Refuses blocks that differ between the ranks, whose halos would not fit each other.
    pub(crate) fn check_blocks_alike(&self, lattice: Lattice) -> Result<()> {
        let mut bounds = lattice.extents().map(|extent| [extent as f64, -(extent as f64)]);
        self.fold(bounds.as_flattened_mut(), Fold::Max)?;
        require!(
            bounds.iter().all(|&[most, negated_least]| most == -negated_least),
            "the local lattice differs between the ranks; this one has {lattice}"
        );
        Ok(())
    }

    pub(crate) fn rank_on_node(&self) -> usize {
        self.place.rank_on_node
    }

    /// The dimensions that have halos.
    pub(crate) fn partitioned(&self) -> [bool; 4] {
        std::array::from_fn(|mu| self.dims[mu] > 1 || self.self_exchange[mu])
    }

    pub(crate) fn describe(&self) -> String {
        format!("{}; grid {:?}", Communicator::describe(), self.dims)
    }

    /// The user has to say so: Open MPI 4 reports only how it was built, not whether CUDA support is on.
    pub(crate) fn takes_device_memory(&self) -> bool {
        self.communicator.is_none() || std::env::var("QUDA_ENABLE_GDR").is_ok_and(|on| on == "1")
    }

    /// Moves messages between other ranks' buffers and ours, and calls `meanwhile` while they fly.
    pub(crate) fn exchange(&self, messages: &[Message], send: u64, receive: u64, meanwhile: &dyn Fn()) -> Result<()> {
        let Some(communicator) = &self.communicator else {
            meanwhile();
            return Ok(());
        };
        let transfer = |&Message { mu, forward, offset, bytes }: &Message| Transfer {
            send: send + offset as u64,
            receive: receive + offset as u64,
            bytes,
            to: self.neighbours[mu][usize::from(forward)],
            from: self.neighbours[mu][usize::from(!forward)],
            tag: 2 * mu + usize::from(forward),
        };
        communicator.exchange(&messages.iter().map(transfer).collect::<Vec<_>>(), meanwhile)
    }
}
