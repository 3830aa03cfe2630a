//! Moves spinors between the reference and the library.

use super::*;
use crate::reference::field::{Field, Space};
use crate::reference::host_order;
use quda::*;
use std::fmt::Debug;

/// Creates, fills and reads the library's spinors for one space.
#[derive(Clone)]
pub struct Fields {
    pub ctx: Context,
    pub space: Space,
    pub precision: Precision,
}

impl Fields {
    pub fn four_spins(ctx: &Context, precision: Precision) -> Self {
        Self { ctx: ctx.clone(), space: Space::four_spins(EXTENTS), precision }
    }

    pub fn shape(&self, parity: Option<usize>, batch: usize) -> Shape {
        let space = self.space;
        Shape {
            lattice: Lattice::new(space.geometry.0).unwrap(),
            spins: if space.spins == 4 { Spins::Four } else { Spins::One },
            slices: match (space.five_dimensional, space.slices) {
                (true, ls) => Slices::Fifth(ls),
                (false, 2) => Slices::Doublet,
                (false, _) => Slices::One,
            },
            sites: if parity.is_some() { Sites::OneParity } else { Sites::Both },
            batch,
        }
    }

    pub fn zeros(&self, parity: Option<usize>, batch: usize) -> Spinor {
        Spinor::new(&self.ctx, self.shape(parity, batch), self.precision).unwrap()
    }

    pub fn random(&self, first_seed: u64, batch: usize) -> Vec<Field> {
        (first_seed..).take(batch).map(|seed| self.space.random(seed)).collect()
    }

    pub fn upload(&self, members: &[Field], parity: Option<usize>) -> Spinor {
        let spinor = self.zeros(parity, members.len());
        for (i, member) in members.iter().enumerate() {
            let array = host_order::spinor(member, parity, SpinorLayout::default());
            spinor.upload(i, Array::of(&array), SpinorLayout::default()).unwrap();
        }
        spinor
    }

    pub fn download(&self, spinor: &Spinor, parity: Option<usize>) -> Vec<Field> {
        let member = |i| {
            let mut array = vec![f64::NAN; spinor.shape().reals()];
            spinor.download(i, Array::of_mut(&mut array), SpinorLayout::default()).unwrap();
            host_order::read_spinor(self.space, parity, &array)
        };
        (0..spinor.shape().batch).map(member).collect()
    }

    /// What `call(out, input)` makes of `members`, all on one parity or on both.
    pub fn map(
        &self,
        members: &[Field],
        parity: Option<usize>,
        call: impl FnOnce(&Spinor, &Spinor) -> Result<()>,
    ) -> Vec<Field> {
        // Old values in the output show up if the call adds to it or leaves sites out.
        let out = self.upload(&self.random(900, members.len()), parity);
        call(&out, &self.upload(members, parity)).unwrap();
        self.download(&out, parity)
    }

    /// `call(out, input)` agrees with `expected` on a random batch.
    #[track_caller]
    pub fn check(
        &self,
        (parity, batch): (Option<usize>, usize),
        call: impl FnOnce(&Spinor, &Spinor) -> Result<()>,
        expected: impl Fn(&Field) -> Field,
        what: impl Debug,
    ) {
        let members = self.random(1, batch);
        for (got, member) in self.map(&members, parity, call).iter().zip(&members) {
            let error = got.distance(&expected(member).only(parity));
            assert_below(error, tolerance(self.precision), (self.precision, parity, batch, &what));
        }
    }
}
