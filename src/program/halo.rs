//! The exchange of a hop's ghost zones, which runs beside the hop's interior.

use super::{Program, Stage, Stencil, StencilKind};
use crate::backend::{Command, Stream};
use crate::comms::Message;
use crate::field::{Buffer, Exchange};
use crate::kernel::parameters::*;
use crate::kernel::{self, Launch, Spec};
use crate::{Parity, Result, Spinor, Spins};
use std::sync::Arc;

const TIME: usize = 3;

pub(super) struct HaloPlan {
    exchange: Exchange,
    /// What fills the send buffer.
    packing: Vec<Command>,
    /// The indices of the sites that need a ghost zone, and their number in each parity.
    pub boundary: Arc<Buffer>,
    pub boundary_sites: usize,
}

/// Copies of the first (side 0) or last `tiles` tiles of each vector, which hold its time faces.
fn time_face_copies(input: &Spinor, tiles: usize, side: usize, to: u64) -> impl Iterator<Item = Command> {
    let (shape, field) = (input.shape(), input.code());
    let vector_bytes = shape.vector_bytes(input.precision());
    let bytes = vector_bytes / shape.lattice.tiles_per_parity() * tiles;
    (0..shape.batch * shape.member_vectors()).map(move |vector| {
        let (member, within) = (vector / shape.member_vectors(), vector % shape.member_vectors());
        let from = field.address
            + member as u64 * field.member_bytes
            + (within * vector_bytes + side * (vector_bytes - bytes)) as u64;
        Command::Copy { stream: Stream::Side, to: to + (vector * bytes) as u64, from, bytes }
    })
}

impl HaloPlan {
    /// Tells the hop what lies beyond each face. There is a plan only if messages are needed.
    pub fn new(
        stencil: &Stencil,
        input: &Spinor,
        input_parity: Parity,
        spec: &mut HopSpec,
        args: &mut HopArgs,
    ) -> Result<Option<Self>> {
        let (context, shape, depth) = (input.context(), input.shape(), stencil.depth());
        let (lattice, vectors, halo) = (shape.lattice, shape.batch * shape.member_vectors(), &mut spec.halo);
        let has_projector = shape.spins == Spins::One || !matches!(stencil.kind, StencilKind::Laplace { .. });
        let (mut messages, mut warps, mut offset) = (Vec::new(), [0; 4], 0);
        for mu in (0..4).filter(|&mu| context.grid().partitioned()[mu] && stencil.skipped() != Some(mu)) {
            halo.depth = depth as i32;
            if !stencil.communicate[mu] {
                halo.edge[mu] = EDGE_DROPPED;
                continue;
            }
            let whole = !has_projector || mu == TIME && !context.kernel_pack_t();
            let sites = depth * lattice.sites_per_parity() / lattice.extents()[mu];
            let tiles = if whole && mu == TIME {
                kernel::tiles_for(sites)
                    .max(lattice.tiles_per_parity() - (lattice.sites_per_parity() - sites) / TILE as usize)
            } else {
                warps[mu] = (vectors * kernel::tiles_for(sites)) as i32;
                kernel::tiles_for(sites)
            };
            (halo.edge[mu], halo.tiles[mu]) = (if whole { EDGE_WHOLE } else { EDGE_PROJECTED }, tiles as i32);
            let reals = if whole { shape.site_reals() } else { shape.site_reals().min(12) };
            let bytes = vectors * kernel::array_bytes(input.precision().scaled_words(reals), tiles);
            for forward in [false, true] {
                messages.push(Message { mu, forward, offset, bytes });
                offset += bytes;
            }
        }
        if messages.is_empty() {
            return Ok(None);
        }

        let exchange = Exchange::new(context, &messages)?;
        let mut pack_args =
            HaloPackArgs { field: input.code(), messages: Default::default(), parity: input_parity as i64 };
        let mut packing = Vec::new();
        for message @ &Message { mu, forward, .. } in &messages {
            let side = usize::from(forward);
            (pack_args.messages[mu][side], args.ghost[mu][side]) =
                (exchange.send_address(message), exchange.receive_address(message));
            if warps[mu] == 0 {
                packing.extend(time_face_copies(input, halo.tiles[mu] as usize, side, exchange.send_address(message)));
            }
        }
        if warps != [0; 4] {
            let pack_spec = HaloPackSpec {
                shape: shape.code(),
                precision: input.precision().code(),
                dagger: spec.dagger,
                halo: *halo,
                warps,
            };
            let mut pack = pack_spec.launch(&pack_args, 2 * warps.iter().sum::<i32>() as usize);
            pack.kernel.variant =
                kernel::Variant { double: pack_spec.precision == DOUBLE, spins: shape.spins as usize };
            packing.push(Command::Launch(Stream::Side, pack));
        }
        let boundary = context.mailbox().boundary(context, lattice, halo.tiles.map(|tiles| tiles > 0), depth)?;
        Ok(Some(Self { exchange, packing, boundary_sites: boundary.bytes() / (2 * size_of::<i32>()), boundary }))
    }

    /// The interior runs on the main stream. Packing, transfer and the boundary take the side stream.
    pub fn overlap(self, program: &mut Program, interior: Launch, boundary: Launch) {
        let Self { exchange, packing, .. } = self;
        let start = [vec![Command::Fork], packing, exchange.departure(), vec![Command::Launch(Stream::Main, interior)]];
        let end = [exchange.arrival(), vec![Command::Launch(Stream::Side, boundary), Command::Join]];
        program.push(Stage::Commands(start.concat()));
        if exchange.is_remote() || program.context.worker().is_some() {
            program.push(Stage::Transfer(exchange));
        } else {
            program.keep(exchange);
        }
        program.push(Stage::Commands(end.concat()));
        program.keep(self.boundary);
    }
}
