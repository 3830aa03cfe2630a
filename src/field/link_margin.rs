//! Fills a gauge field's margin with the neighbours' links. Dimensions go in turn, each passing on
//! what the earlier ones brought, which fills the corners.

use super::{Exchange, Links};
use crate::backend::{Command, Stream};
use crate::comms::Message;
use crate::kernel::parameters::{LinkMarginArgs, LinkMarginSpec};
use crate::kernel::{self, Spec};
use crate::{Context, Result};

impl Links {
    pub(super) fn fill_margin(&self, context: &Context) -> Result<()> {
        let spec = LinkMarginSpec { lattice: self.lattice.code(), format: self.format() };
        for mu in (0..4).filter(|&mu| self.margin[mu] > 0) {
            let (depth, extent) = (self.margin[mu] as i32, spec.lattice.size[mu]);
            let mut slab = self.lattice.with_margin(self.margin)?.code();
            slab.size[mu] = depth;
            let tiles = 4 * kernel::tiles_for(slab.size.iter().product::<i32>() as usize);
            let bytes = kernel::array_bytes(self.words(), tiles);
            let messages =
                [false, true].map(|forward| Message { mu, forward, offset: usize::from(forward) * bytes, bytes });
            let exchange = Exchange::new(context, &messages)?;
            let copy = |message: u64, to_message: bool, start: i32| {
                let corner = std::array::from_fn(|d| if d == mu { start } else { 0 });
                let args = LinkMarginArgs { field: self.code(), message, to_message: to_message.into(), slab, corner };
                Command::Launch(Stream::Side, spec.launch(&args, tiles))
            };
            let [backward, forward] = &messages;
            context.submit(&[
                Command::Fork,
                copy(exchange.send_address(backward), true, depth),
                copy(exchange.send_address(forward), true, extent),
            ])?;
            context.submit(&exchange.departure())?;
            exchange.transfer(context, &|| ())?;
            context.submit(&exchange.arrival())?;
            context.submit(&[
                copy(exchange.receive_address(backward), false, depth + extent),
                copy(exchange.receive_address(forward), false, 0),
                Command::Join,
            ])?;
        }
        Ok(())
    }
}
