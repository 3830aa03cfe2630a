//! Fat, long and unitarized links for improved staggered quarks, in double precision.

use super::{Gauge, LinkStorage, Links, Rows};
use crate::comms::Fold;
use crate::error::require;
use crate::kernel::parameters::*;
use crate::kernel::{Spec, Sweep};
use crate::{Error, Precision, Result};
use bytemuck::Zeroable;
use std::sync::Arc;

/// How far from 1 the W W^dag of a projected link may be.
const UNITARITY_TOLERANCE: f64 = 1e-10;
/// Leaves room for the sum over all paths.
const LARGEST_PATH: f64 = 1e300;
/// The most matrices a site that one pass of staples reads and writes.
const STAPLE_MATRICES: usize = 10;
/// As many warps of staples as have room in a multiprocessor's registers.
const STAPLE_WARPS: usize = 12;

/// The weights of the paths in fat and long links, in QUDA's order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathCoefficients {
    /// The link itself.
    pub one_link: f64,
    /// Three links in a row, which make the long link.
    pub naik: f64,
    /// The 6 staples of three links.
    pub three_staple: f64,
    /// The 24 staples that step out along two axes.
    pub five_staple: f64,
    /// The 48 staples that step out along three axes.
    pub seven_staple: f64,
    /// The 6 staples that step out twice along one axis.
    pub lepage: f64,
}

impl From<[f64; 6]> for PathCoefficients {
    fn from([one_link, naik, three_staple, five_staple, seven_staple, lepage]: [f64; 6]) -> Self {
        Self { one_link, naik, three_staple, five_staple, seven_staple, lepage }
    }
}

/// What [`Gauge::unitarized`] projects onto.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// V (V^dag V)^(-1/2).
    U3,
    /// The same, over the principal cube root of its determinant.
    Su3,
}

fn term(weight: f64, array: usize) -> StapleTerm {
    StapleTerm { weight, array: array as i32, across: -1 }
}

fn staple(weight: f64, across: usize, array: usize) -> StapleTerm {
    StapleTerm { across: across as i32, ..term(weight, array) }
}

/// Leaves out the terms of weight zero.
fn sum_into(array: usize, link_weight: f64, terms: &[StapleTerm]) -> StapleSum {
    let mut sum = StapleSum { array: array as i32, link_weight, ..Zeroable::zeroed() };
    for term in terms.iter().filter(|term| term.weight != 0.0) {
        sum.terms[sum.term_count as usize] = *term;
        sum.term_count += 1;
    }
    sum
}

fn storage(reach: usize) -> LinkStorage {
    LinkStorage { reach, ..LinkStorage::EXACT }
}

impl Gauge {
    /// The weighted sum of each link and its staples. Links are multiplied as they are, signs
    /// included. The Lepage term is a staple of a staple less six times the link, which equals its
    /// paths if the links are unitary.
    pub fn fattened(&self, coefficients: &PathCoefficients) -> Result<Self> {
        let PathCoefficients { one_link: c1, three_staple: c3, five_staple: c5, seven_staple: c7, lepage, .. } =
            *coefficients;
        require!(
            [c1, c3, c5, c7, lepage].iter().all(|weight| weight.is_finite()),
            "the path coefficients must be finite: {coefficients:?}"
        );
        let (context, lattice) = (self.context(), self.lattice());
        let _turn = context.take_turn();
        self.check_paths(7, &[c1, c3, c5, c7, lepage])?;
        let u = self.in_full(1)?;
        let (inner, outer, fat) = (u.like(context)?, u.like(context)?, u.like(context)?);
        let nested = [c5, c7, lepage] != [0.0; 3];
        let any_staples = nested || c3 != 0.0;

        // With S_n the staple across n, and n, r, s the three directions other than mu:
        //   T_n = S_n U
        //   W_n = c3 U + lepage T_n + c5 (T_r + T_s) + c7 (S_r T_s + S_s T_r)
        //   fat = (c1 - 6 lepage) U + sum_n S_n W_n
        // `inner` holds T_n as its direction n, and `outer` holds W_n.
        for mu in 0..4 {
            let pass = |from: &Links, to: &Links, sums: &[StapleSum]| {
                let (links, from, to) = (u.code(), from.code(), to.code());
                let mut args = StaplesArgs { links, from, to, mu: mu as i64, ..Zeroable::zeroed() };
                args.sums[..sums.len()].copy_from_slice(sums);
                let sweep = u.sweep(sums.len(), STAPLE_MATRICES);
                let spec = StaplesSpec {
                    lattice: lattice.code(),
                    format: u.format(),
                    order: sweep.order(context.cache_bytes()),
                };
                // The sums of both parities read many of the same matrices, so one block holds them all.
                let warps = (2 * sums.len()).max(4);
                context.launch(spec.launch(&args, sweep.warps()).in_blocks(warps, STAPLE_WARPS / warps))
            };
            let [a, b, c] = [0, 1, 2].map(|n| n + usize::from(n >= mu));
            if nested {
                pass(&u, &inner, &[a, b, c].map(|n| sum_into(n, 0.0, &[staple(1.0, n, mu)])))?;
                inner.fill_margin(context)?;
            }
            if any_staples {
                // The sums take their terms in the same order, so that they share the first-level cache.
                let sums = [[a, b, c], [b, a, c], [c, a, b]].map(|[n, r, s]| {
                    let [first, second, third] = [a, b, c].map(|m| term(if m == n { lepage } else { c5 }, m));
                    sum_into(n, c3, &[first, second, third, staple(c7, r, s), staple(c7, s, r)])
                });
                pass(&inner, &outer, &sums)?;
                outer.fill_margin(context)?;
            }
            let staples = [a, b, c].map(|n| staple(f64::from(any_staples), n, n));
            pass(&outer, &fat, &[sum_into(mu, c1 - 6.0 * lepage, &staples)])?;
        }
        Self::computed(context, fat, storage(1))
    }

    /// `naik` times three links in a row. Local extents must be at least 4.
    pub fn long_links(&self, naik: f64) -> Result<Self> {
        require!(naik.is_finite(), "the Naik coefficient is {naik}");
        let (context, lattice) = (self.context(), self.lattice());
        let _turn = context.take_turn();
        self.check_paths(3, &[naik])?;
        let u = self.in_full(3)?;
        let long = u.like(context)?;
        let args = LongLinksArgs { links: u.code(), to: long.code(), weight: naik };
        let sweep = Sweep { shared: false, ..u.sweep(4, 1) };
        let spec =
            LongLinksSpec { lattice: lattice.code(), format: u.format(), order: sweep.order(context.cache_bytes()) };
        context.launch(spec.launch(&args, sweep.warps()).in_blocks(4, 4))?;
        Self::computed(context, long, storage(3))
    }

    /// The unitary matrix nearest to each link. An exactly singular link is an error.
    pub fn unitarized(&self, group: Group) -> Result<Self> {
        let (context, lattice) = (self.context(), self.lattice());
        let _turn = context.take_turn();
        let v = self.in_full(1)?;
        let tiles = 8 * lattice.tiles_per_parity();
        let (w, rows) = (v.like(context)?, Rows::new(context, 1, tiles)?);
        let args =
            UnitarizeArgs { links: v.code(), to: w.code(), tolerance: UNITARITY_TOLERANCE, rows: rows.address() };
        let spec = UnitarizeSpec {
            lattice: lattice.code(),
            format: v.format(),
            unit_determinant: (group == Group::Su3).into(),
        };
        context.launch(spec.launch(&args, tiles).in_blocks(4, 4))?;
        match rows.fold(context, Fold::Sum)?[0] {
            0.0 => Self::computed(context, w, storage(1)),
            failures => {
                Err(Error::Numerical(format!("{failures} of the links are singular, and have no projection onto U(3)")))
            }
        }
    }

    /// Refuses links and weights whose paths of up to `length` links could overflow.
    fn check_paths(&self, length: i32, weights: &[f64]) -> Result<()> {
        let (link, weight) = (self.survey()?.norm_bound(), weights.iter().map(|weight| weight.abs()).sum::<f64>());
        require!(
            link.max(1.0).powi(length) * weight.max(1.0) < LARGEST_PATH,
            "links of size {link:.0e} with path coefficients of size {weight:.0e} would overflow"
        );
        Ok(())
    }

    /// The links as 18 doubles, with a margin of `reach` towards other ranks.
    fn in_full(&self, reach: usize) -> Result<Arc<Links>> {
        storage(reach).check(self.lattice())?;
        let links = self.links();
        let margin_fits = links.margin.iter().all(|depth| [0, reach].contains(depth));
        if (links.precision, links.reals) == (Precision::Double, 18) && margin_fits {
            return Ok(links.clone());
        }
        Ok(self.converted(storage(reach))?.links().clone())
    }
}
