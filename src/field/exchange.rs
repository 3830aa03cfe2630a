//! The way of halo messages: from a send buffer to a neighbour's receive buffer.
//!
//! A message to this rank itself is a copy on the device. Others go through MPI, by way of pinned
//! host memory unless MPI takes device memory.

use super::Buffer;
use crate::backend::{Command, Memory, Stream};
use crate::comms::Message;
use crate::error::require;
use crate::{Context, Lattice, Parity, Result};
use parking_lot::Mutex;
use std::sync::Arc;

/// Send and receive buffers of the same size.
struct Buffers {
    device: [Buffer; 2],
    pinned: Option<[Buffer; 2]>,
}

/// A lattice, the dimensions with ghost zones, and their depth.
type Boundary = (Lattice, [bool; 4], usize);

/// What exchanges share, since it is slow to make. They take turns, so one set of buffers serves all.
#[derive(Default)]
pub struct Mailbox {
    buffers: Mutex<Option<Arc<Buffers>>>,
    boundaries: Mutex<Vec<(Boundary, Arc<Buffer>)>>,
    /// Held while messages are in flight.
    in_flight: Mutex<()>,
}

impl Mailbox {
    fn buffers(&self, context: &Context, bytes: usize) -> Result<Arc<Buffers>> {
        let mut kept = self.buffers.lock();
        if let Some(buffers) = kept.as_ref().filter(|buffers| buffers.device[0].bytes() >= bytes) {
            return Ok(buffers.clone());
        }
        let pair =
            |memory| Ok::<_, crate::Error>([Buffer::of(context, memory, bytes)?, Buffer::of(context, memory, bytes)?]);
        let staged = context.is_gpu() && !context.grid().takes_device_memory();
        let buffers =
            Buffers { device: pair(Memory::Plain)?, pinned: staged.then(|| pair(Memory::Pinned)).transpose()? };
        // Messages are whole tiles, whose spare sites are never written.
        context.submit(&[Command::Zero { address: buffers.device[0].address(), bytes }])?;
        Ok(kept.insert(Arc::new(buffers)).clone())
    }

    /// The indices of the sites within `depth` of a face in `dimensions`: even ones, then odd ones.
    pub fn boundary(
        &self,
        context: &Context,
        lattice: Lattice,
        dimensions: [bool; 4],
        depth: usize,
    ) -> Result<Arc<Buffer>> {
        let (key, mut known) = ((lattice, dimensions, depth), self.boundaries.lock());
        known.retain(|((other, ..), _)| *other == lattice);
        if let Some((_, list)) = known.iter().find(|(other, _)| *other == key) {
            return Ok(list.clone());
        }
        let near_face = |x: [usize; 4]| {
            (0..4).any(|mu| dimensions[mu] && (x[mu] < depth || x[mu] + depth >= lattice.extents()[mu]))
        };
        let of_parity = |parity| {
            (0..lattice.sites_per_parity()).filter(move |&index| near_face(lattice.coordinates(parity, index)))
        };
        let sites: Vec<_> = Parity::BOTH.into_iter().flat_map(of_parity).map(|index| index as i32).collect();
        let list = Arc::new(Buffer::new(context, size_of_val(&*sites))?);
        list.write(&sites)?;
        known.push((key, list.clone()));
        Ok(list)
    }
}

/// One round of messages. Its commands run on the side stream.
pub struct Exchange {
    buffers: Arc<Buffers>,
    local: Vec<Message>,
    remote: Vec<Message>,
}

/// Copies the messages between two buffers, as few runs as can be.
fn copies(messages: &[Message], from: &Buffer, to: &Buffer) -> Vec<Command> {
    let copy = |run: &[Message]| Command::Copy {
        stream: Stream::Side,
        to: to.address() + run[0].offset as u64,
        from: from.address() + run[0].offset as u64,
        bytes: run.iter().map(|message| message.bytes).sum(),
    };
    messages.chunk_by(|a, b| a.offset + a.bytes == b.offset).map(copy).collect()
}

impl Exchange {
    pub fn new(context: &Context, messages: &[Message]) -> Result<Self> {
        require!(!context.mailbox().in_flight.is_locked(), "the auxiliary worker may not start a halo exchange");
        let bytes = messages.iter().map(|message| message.offset + message.bytes).max().unwrap_or(0);
        let (local, remote) = messages.iter().partition(|message| context.grid().dims()[message.mu] == 1);
        Ok(Self { buffers: context.mailbox().buffers(context, bytes)?, local, remote })
    }

    pub fn send_address(&self, message: &Message) -> u64 {
        self.buffers.device[0].address() + message.offset as u64
    }

    pub fn receive_address(&self, message: &Message) -> u64 {
        self.buffers.device[1].address() + message.offset as u64
    }

    /// What follows the filling of the send buffer.
    pub fn departure(&self) -> Vec<Command> {
        let Buffers { device: [send, receive], pinned } = &*self.buffers;
        let staged = pinned.iter().flat_map(|[pinned, _]| copies(&self.remote, send, pinned));
        staged.chain(copies(&self.local, send, receive)).collect()
    }

    /// Whether [`Self::transfer`] has anything to move.
    pub fn is_remote(&self) -> bool {
        !self.remote.is_empty()
    }

    /// The host's part, between departure and arrival.
    pub fn transfer(&self, context: &Context, meanwhile: &dyn Fn()) -> Result<()> {
        let (_current, _in_flight) = (context.enter()?, context.mailbox().in_flight.lock());
        if self.is_remote() {
            context.backend().synchronize(Stream::Side)?;
        }
        let [send, receive] = self.buffers.pinned.as_ref().unwrap_or(&self.buffers.device);
        context.grid().exchange(&self.remote, send.address(), receive.address(), meanwhile)
    }

    /// What precedes the reading of the receive buffer.
    pub fn arrival(&self) -> Vec<Command> {
        self.buffers
            .pinned
            .iter()
            .flat_map(|[_, pinned]| copies(&self.remote, pinned, &self.buffers.device[1]))
            .collect()
    }
}
