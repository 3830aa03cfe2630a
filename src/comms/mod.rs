//! The process grid, messages between neighbours, and global sums.

mod grid;
#[cfg_attr(not(feature = "mpi"), path = "no_mpi.rs")]
mod mpi;

pub use grid::Grid;
pub use mpi::{COMMUNICATOR_BYTES, abort_all};

/// Bytes that go to one neighbour along `mu`, while as many arrive from the opposite one.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    pub mu: usize,
    /// Whether the receiver lies ahead of the sender.
    pub forward: bool,
    /// The place in the send buffer, which is also the place in the receive buffer.
    pub offset: usize,
    pub bytes: usize,
}

/// How numbers from all ranks become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    Max,
}

/// A rank among those of its communicator.
struct Place {
    rank: usize,
    ranks: usize,
    rank_on_node: usize,
}

/// One send and its matching receive.
#[cfg_attr(not(feature = "mpi"), expect(dead_code, reason = "only MPI reads it"))]
struct Transfer {
    send: u64,
    receive: u64,
    bytes: usize,
    to: usize,
    from: usize,
    tag: usize,
}
