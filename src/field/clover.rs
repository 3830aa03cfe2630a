//! Clover fields, with their inverses and the cheaper copies that solvers ask for.

use super::{Buffer, CloverLayout, Gauge, Rows};
use crate::comms::Fold;
use crate::error::{Error, Result, require};
use crate::kernel::parameters::*;
use crate::kernel::{self, Spec};
use crate::{Context, Lattice, Precision};
use bytemuck::Zeroable;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
struct Made {
    /// By precision, and by whether they are the inverse.
    blocks: HashMap<(Precision, bool), Arc<Buffer>>,
    trace_log: Option<[f64; 2]>,
    /// The twist that was last found to leave no block singular, and whether any is indefinite.
    regular_twist: Option<(f64, bool)>,
}

struct Field {
    context: Context,
    lattice: Lattice,
    precision: Precision,
    /// What has been added to the diagonal of A, and not to the matrix that is inverted.
    rho: f64,
    made: Mutex<Made>,
}

/// A handle to a site-local Hermitian term A of two 6 x 6 blocks. It never changes.
#[derive(Clone)]
pub struct Clover(Arc<Field>);

/// The inverse of some blocks, and their log |det| summed over each parity.
struct Inversion {
    blocks: Arc<Buffer>,
    trace_log: [f64; 2],
    singular: f64,
    /// Counted only with a twist.
    indefinite: f64,
}

impl Inversion {
    fn regular(self) -> Result<Self> {
        if self.singular > 0.0 {
            return Err(Error::Numerical(format!(
                "the clover term cannot be inverted: {} of its blocks are singular",
                self.singular
            )));
        }
        Ok(self)
    }
}

impl Clover {
    fn empty(context: &Context, lattice: Lattice, precision: Precision) -> Self {
        Self(Arc::new(Field { context: context.clone(), lattice, precision, rho: 0.0, made: Mutex::default() }))
    }

    fn with(self, inverse: bool, blocks: Arc<Buffer>) -> Self {
        self.0.made.lock().blocks.insert((self.precision(), inverse), blocks);
        self
    }

    fn warps(&self) -> usize {
        4 * self.lattice().tiles_per_parity()
    }

    fn allocate(&self, precision: Precision) -> Result<Arc<Buffer>> {
        Buffer::new(self.context(), kernel::array_bytes(precision.scaled_words(36), self.warps())).map(Arc::new)
    }

    /// A = 1 - coefficient sum_{mu < nu} gamma_mu gamma_nu F_{mu nu}, with coefficient = kappa c_SW.
    pub fn compute(gauge: &Gauge, coefficient: f64, precision: Precision) -> Result<Self> {
        if !gauge.is_isotropic()? {
            return Err(Error::Unsupported("computing a clover term on links with an anisotropy".into()));
        }
        Self::compute_weighted(gauge, coefficient, precision)
    }

    /// The same, on links whose directions the caller may have rescaled to weight the planes.
    pub(crate) fn compute_weighted(gauge: &Gauge, coefficient: f64, precision: Precision) -> Result<Self> {
        let _turn = gauge.context().take_turn();
        require!(coefficient.is_finite(), "the clover coefficient is {coefficient}");
        let clover = Self::empty(gauge.context(), gauge.lattice(), precision);
        let blocks = clover.allocate(precision)?;
        let sweep = gauge.links().sweep(1, 4);
        let spec = CloverComputeSpec {
            lattice: gauge.lattice().code(),
            format: gauge.links().format(),
            precision: precision.code(),
            order: sweep.order(gauge.context().cache_bytes()),
        };
        let args = CloverComputeArgs { links: gauge.links().code(), clover: blocks.address(), coefficient };
        gauge.context().launch(spec.launch(&args, sweep.warps()).in_blocks(4, 3))?;
        Ok(clover.with(false, blocks))
    }

    /// Loads A from a caller's arrays.
    pub fn load(context: &Context, lattice: Lattice, layout: &CloverLayout<'_>, precision: Precision) -> Result<Self> {
        Self::empty(context, lattice, precision).filled(layout, false)
    }

    /// Loads the inverse of A from a caller's arrays.
    pub fn load_inverse(
        context: &Context,
        lattice: Lattice,
        layout: &CloverLayout<'_>,
        precision: Precision,
    ) -> Result<Self> {
        Self::empty(context, lattice, precision).filled(layout, true)
    }

    fn copy_spec(&self, from: Precision, to: Precision) -> CloverCopySpec {
        CloverCopySpec {
            lattice: self.lattice().code(),
            from_precision: from.code(),
            to_precision: to.code(),
            from_caller: 0,
            to_caller: 0,
        }
    }

    fn filled(self, layout: &CloverLayout<'_>, inverse: bool) -> Result<Self> {
        let context = self.context().clone();
        let _turn = context.take_turn();
        let (caller, staged) = layout.stage(&context, self.lattice(), false)?;
        let (blocks, rows) = (self.allocate(self.precision())?, Rows::new(&context, 1, self.warps())?);
        let spec = CloverCopySpec { from_caller: 1, ..self.copy_spec(layout.precision(), self.precision()) };
        context.launch(spec.launch(
            &CloverCopyArgs { to: blocks.address(), caller, rows: rows.address(), ..Zeroable::zeroed() },
            self.warps(),
        ))?;
        staged.into_iter().try_for_each(|staged| staged.finish(&context, false))?;
        if rows.fold(&context, Fold::Sum)?[0] != 0.0 {
            return Err(Error::Numerical("the clover term holds a NaN or an infinity".into()));
        }
        Ok(self.with(inverse, blocks))
    }

    fn write(&self, blocks: &Buffer, layout: &CloverLayout<'_>) -> Result<()> {
        let _turn = self.context().take_turn();
        let (caller, staged) = layout.stage(self.context(), self.lattice(), true)?;
        let spec = CloverCopySpec { to_caller: 1, ..self.copy_spec(self.precision(), layout.precision()) };
        self.context().launch(
            spec.launch(&CloverCopyArgs { from: blocks.address(), caller, ..Zeroable::zeroed() }, self.warps()),
        )?;
        staged.into_iter().try_for_each(|staged| staged.finish(self.context(), true))
    }

    /// Writes A to a caller's arrays.
    pub fn save(&self, layout: &CloverLayout<'_>) -> Result<()> {
        self.write(&*self.blocks(self.precision(), false)?, layout)
    }

    /// Writes the inverse of A, or with a twist, of A^2 + twist^2.
    pub fn save_inverse(&self, layout: &CloverLayout<'_>, twist: f64) -> Result<()> {
        let blocks = if twist == 0.0 {
            self.blocks(self.precision(), true)?
        } else {
            self.inversion(false, twist)?.regular()?.blocks
        };
        self.write(&blocks, layout)
    }

    /// The sums over the even and the odd sites of log |det A|, or with a twist, of log det (A^2 + twist^2).
    pub fn trace_log(&self, twist: f64) -> Result<[f64; 2]> {
        let known = self.0.made.lock().trace_log.filter(|_| twist == 0.0);
        known.map_or_else(|| Ok(self.inversion(false, twist)?.regular()?.trace_log), Ok)
    }

    /// A term that applies A + rho, and whose inverse is still that of A, as Hasenbusch's splitting wants.
    /// With a twist it can be applied, but not inverted.
    pub fn shifted(&self, rho: f64) -> Result<Self> {
        require!(rho.is_finite(), "clover_rho is {rho}");
        let precision = self.precision();
        let (direct, inverse) = (self.copied(false, precision, rho)?, self.blocks(precision, true)?);
        let made = Mutex::new(Made { trace_log: Some(self.trace_log(0.0)?), ..Made::default() });
        let (context, lattice, rho) = (self.context().clone(), self.lattice(), self.0.rho + rho);
        Ok(Self(Arc::new(Field { context, lattice, precision, rho, made })).with(false, direct).with(true, inverse))
    }

    /// The context that it lives in.
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    /// The local lattice.
    pub fn lattice(&self) -> Lattice {
        self.0.lattice
    }

    /// The precision of the term.
    pub fn precision(&self) -> Precision {
        self.0.precision
    }

    fn copied(&self, inverse: bool, precision: Precision, shift: f64) -> Result<Arc<Buffer>> {
        let (from, to) = (self.blocks(self.precision(), inverse)?, self.allocate(precision)?);
        let args = CloverCopyArgs { from: from.address(), to: to.address(), shift, ..Zeroable::zeroed() };
        self.context().launch(self.copy_spec(self.precision(), precision).launch(&args, self.warps()))?;
        Ok(to)
    }

    fn inversion(&self, of_inverse: bool, twist: f64) -> Result<Inversion> {
        let (context, precision) = (self.context(), self.precision());
        let _turn = context.take_turn();
        require!(twist.is_finite(), "the twist 2 kappa mu is {twist}");
        if self.0.rho != 0.0 {
            return Err(Error::Unsupported(format!(
                "inverting a twisted clover term with clover_rho = {}",
                self.0.rho
            )));
        }
        let (from, blocks) = (self.blocks(precision, of_inverse)?, self.allocate(precision)?);
        let rows = Rows::new(context, 6, self.warps() / 2)?;
        let spec = CloverInvertSpec {
            lattice: self.lattice().code(),
            precision: precision.code(),
            twisted: (twist != 0.0).into(),
        };
        let singular_ratio = (32.0 * f64::EPSILON).max(precision.epsilon());
        let args = CloverInvertArgs {
            from: from.address(),
            to: blocks.address(),
            twist,
            singular_ratio,
            rows: rows.address(),
        };
        context.launch(spec.launch(&args, self.warps()))?;
        let sums = rows.fold(context, Fold::Sum)?;
        let (singular, indefinite) = (sums[2] + sums[3], sums[4] + sums[5]);
        let inversion = Inversion { blocks, trace_log: [sums[0], sums[1]], singular, indefinite };
        if twist == 0.0 && inversion.singular == 0.0 {
            let mut made = self.0.made.lock();
            made.blocks.entry((precision, !of_inverse)).or_insert(inversion.blocks.clone());
            made.trace_log = Some(inversion.trace_log.map(|sum| if of_inverse { -sum } else { sum }));
        }
        Ok(inversion)
    }

    /// Checks that A + i twist gamma5 can be inverted on the fly, and says whether that takes pivoting.
    pub(crate) fn needs_pivoting(&self, twist: f64) -> Result<bool> {
        if let Some((_, indefinite)) = self.0.made.lock().regular_twist.filter(|known| known.0 == twist.abs()) {
            return Ok(indefinite);
        }
        let indefinite = self.inversion(false, twist)?.regular()?.indefinite > 0.0;
        self.0.made.lock().regular_twist = Some((twist.abs(), indefinite));
        Ok(indefinite)
    }

    /// The blocks of A or of its inverse, in at most the term's own precision.
    pub(crate) fn blocks(&self, precision: Precision, inverse: bool) -> Result<Arc<Buffer>> {
        let _turn = self.context().take_turn();
        if let Some(blocks) = self.0.made.lock().blocks.get(&(precision, inverse)) {
            return Ok(blocks.clone());
        }
        if precision == self.precision() {
            return Ok(self.inversion(!inverse, 0.0)?.regular()?.blocks);
        }
        let copy = self.copied(inverse, precision, 0.0)?;
        self.0.made.lock().blocks.insert((precision, inverse), copy.clone());
        Ok(copy)
    }
}
