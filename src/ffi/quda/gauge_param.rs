//! What a `QudaGaugeParam` says, as typed values.

use std::ffi::c_void;

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, pointer};
use crate::{Context, Gauge, Lattice, LinkLayout, LinkStorage, Phases, Result};

impl QudaGaugeParam {
    pub(crate) fn lattice(&self) -> Result<Lattice> {
        member::struct_size::<Self>(self.struct_size)?;
        member::lattice("X", self.X)
    }

    /// Refuses a field of another size than `X`.
    pub(crate) fn check_describes(&self, gauge: &Gauge) -> Result<()> {
        let extents = gauge.lattice().extents();
        require!(
            self.lattice()? == gauge.lattice(),
            "X = {:?}, but the loaded links have the extents {extents:?}",
            self.X
        );
        Ok(())
    }

    pub(crate) fn storage(&self) -> Result<LinkStorage> {
        self.cuda_prec_sloppy.check_known("cuda_prec_sloppy")?;
        self.reconstruct_sloppy.check_known("reconstruct_sloppy")?;
        Ok(LinkStorage {
            precision: self.cuda_prec.typed("cuda_prec")?,
            reals: self.reconstruct.typed("reconstruct")?,
            reach: if self.r#type == QUDA_ASQTAD_LONG_LINKS { 3 } else { 1 },
        })
    }

    pub(crate) fn anisotropy(&self) -> Result<f64> {
        let anisotropy = member::real_or("anisotropy", self.anisotropy, 1.0)?;
        require!(anisotropy > 0.0, "anisotropy = {anisotropy} must be positive");
        Ok(anisotropy)
    }

    /// The signs that `staggeredPhaseQuda` multiplies in.
    pub(crate) fn phases(&self) -> Result<Phases> {
        member::unsupported("i_mu", self.i_mu, self.i_mu != 0.0)?;
        let staggered = self.staggered_phase_type.typed("staggered_phase_type")?;
        require!(staggered.is_some(), "staggered_phase_type = QUDA_STAGGERED_PHASE_NO names no phases to apply");
        let boundaries = [(QUDA_PERIODIC_T, false), (QUDA_ANTI_PERIODIC_T, true)];
        Ok(Phases { staggered, antiperiodic_time: self.t_boundary.choose("t_boundary", boundaries)? })
    }

    /// The links at `h_gauge`, which must be null or valid for `'a`.
    pub(crate) unsafe fn layout<'a>(&self, h_gauge: *mut c_void) -> Result<LinkLayout<'a>> {
        self.location.check_known("location")?;
        let precision = member::array_precision("cpu_prec", self.cpu_prec)?;
        // SAFETY: `h_gauge` is the caller's field, or its four pointers to one direction each.
        let array = |name, data| unsafe { member::array(name, data, precision) };
        let whole = || array("h_gauge", h_gauge);
        let directions = || -> Result<_> {
            // SAFETY: as above.
            let [x, y, z, t] = *unsafe { pointer::read("h_gauge", h_gauge.cast::<[*mut c_void; 4]>()) }?;
            Ok([array("h_gauge[0]", x)?, array("h_gauge[1]", y)?, array("h_gauge[2]", z)?, array("h_gauge[3]", t)?])
        };
        Ok(match self.gauge_order {
            QUDA_QDP_GAUGE_ORDER => LinkLayout::Qdp(directions()?),
            QUDA_QDPJIT_GAUGE_ORDER => LinkLayout::QdpJit(directions()?),
            QUDA_MILC_GAUGE_ORDER => LinkLayout::Milc(whole()?),
            QUDA_MILC_SITE_GAUGE_ORDER => {
                LinkLayout::MilcSite { records: whole()?, offset: self.gauge_offset, size: self.site_size }
            }
            QUDA_CPS_WILSON_GAUGE_ORDER => LinkLayout::Cps { links: whole()?, anisotropy: self.anisotropy()? },
            QUDA_BQCD_GAUGE_ORDER => LinkLayout::Bqcd(whole()?),
            QUDA_TIFR_GAUGE_ORDER => LinkLayout::Tifr { links: whole()?, scale: member::real("scale", self.scale)? },
            order => return Err(order.refuse("gauge_order")),
        })
    }

    /// A copy of the links at `h_gauge`, which must be null or valid.
    pub(crate) unsafe fn load(&self, context: &Context, h_gauge: *mut c_void) -> Result<Gauge> {
        // Signs and phases arrive inside the links, so these only describe them.
        self.t_boundary.check_known("t_boundary")?;
        self.staggered_phase_type.check_known("staggered_phase_type")?;
        self.gauge_fix.check_known("gauge_fix")?;
        let (lattice, storage) = (self.lattice()?, self.storage()?);
        // SAFETY: the pointer is the caller's.
        Gauge::load(context, lattice, &unsafe { self.layout(h_gauge) }?, storage)
    }
}
