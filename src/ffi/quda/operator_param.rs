//! What a `QudaInvertParam` says about the operator and the caller's spinors, as typed values.

use std::ffi::c_void;

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::member;
use crate::{
    Action, Array, Clover, Gauge, Lattice, Matrix, Normalization, Precision, Result, Shape, Sites, Slices,
    SpinorLayout, Spins,
};

impl QudaInvertParam {
    pub(crate) fn is_staggered(&self) -> bool {
        matches!(self.dslash_type, QUDA_STAGGERED_DSLASH | QUDA_ASQTAD_DSLASH)
    }

    fn spins(&self) -> Spins {
        if self.is_staggered() || self.dslash_type == QUDA_LAPLACE_DSLASH { Spins::One } else { Spins::Four }
    }

    fn is_doublet(&self) -> Result<bool> {
        match (self.dslash_type, self.twist_flavor) {
            (QUDA_TWISTED_MASS_DSLASH, QUDA_TWIST_NONDEG_DOUBLET) => Ok(true),
            (QUDA_TWISTED_MASS_DSLASH | QUDA_TWISTED_CLOVER_DSLASH, flavor) => flavor.choose(
                &format!("dslash_type = {:?} with twist_flavor", self.dslash_type),
                [(QUDA_TWIST_SINGLET, false)],
            ),
            _ => Ok(false),
        }
    }

    /// The action. `clover` and `long` are asked for only if it needs them.
    pub(crate) fn action(
        &self,
        clover: impl FnOnce() -> Result<Clover>,
        long: impl FnOnce() -> Result<Gauge>,
    ) -> Result<Action> {
        member::struct_size::<Self>(self.struct_size)?;
        let reweighted = self.distance_pc_alpha0 != 0.0 && self.distance_pc_t0 >= 0;
        member::unsupported("distance_pc_alpha0", self.distance_pc_alpha0, reweighted)?;
        let doublet = self.is_doublet()?;
        let kappa = || member::real("kappa", self.kappa);
        let mass = || member::real("mass", self.mass);
        let mu = || member::real("mu", self.mu);
        Ok(match self.dslash_type {
            QUDA_WILSON_DSLASH => Action::Wilson { kappa: kappa()? },
            QUDA_CLOVER_WILSON_DSLASH => Action::Clover { kappa: kappa()?, clover: clover()? },
            QUDA_TWISTED_MASS_DSLASH => {
                let epsilon = if doublet { member::real("epsilon", self.epsilon)? } else { 0.0 };
                Action::TwistedMass { kappa: kappa()?, mu: mu()?, epsilon }
            }
            QUDA_TWISTED_CLOVER_DSLASH => {
                member::unsupported("tm_rho", self.tm_rho, self.tm_rho != 0.0)?;
                Action::TwistedClover { kappa: kappa()?, mu: mu()?, clover: clover()? }
            }
            QUDA_DOMAIN_WALL_DSLASH => Action::DomainWall { m5: member::real("m5", self.m5)?, mass: mass()? },
            QUDA_STAGGERED_DSLASH => Action::Staggered { mass: mass()?, long: None },
            QUDA_ASQTAD_DSLASH => Action::Staggered { mass: mass()?, long: Some(long()?) },
            QUDA_LAPLACE_DSLASH => {
                let skip = match self.laplace3D {
                    -1 | 4 => None,
                    direction => Some(member::count("laplace3D", direction, 0..=4)?),
                };
                Action::Laplace { kappa: kappa()?, skip }
            }
            other => return Err(other.refuse("dslash_type")),
        })
    }

    /// Whether the hop is that of the symmetric Schur complement. Only the adjoint of the
    /// twisted-mass hop has two forms.
    pub(crate) fn hop_is_symmetric(&self, dagger: bool) -> Result<bool> {
        self.matpc_type.check_known("matpc_type")?;
        Ok(self.dslash_type != QUDA_TWISTED_MASS_DSLASH || !dagger || self.matpc_type.typed("matpc_type")?.symmetric)
    }

    /// The shape of one of the caller's spinors.
    pub(crate) fn shape(&self, lattice: Lattice, sites: Sites) -> Result<Shape> {
        let slices = if self.dslash_type == QUDA_DOMAIN_WALL_DSLASH {
            let ls = member::count("Ls", self.Ls, 2..=usize::MAX)?;
            require!(ls % 2 == 0, "Ls = {ls} must be even");
            Slices::Fifth(ls)
        } else if self.is_doublet()? {
            Slices::Doublet
        } else {
            Slices::One
        };
        Ok(Shape { lattice, spins: self.spins(), slices, sites, batch: 1 })
    }

    pub(crate) fn spinor_layout(&self) -> Result<SpinorLayout> {
        self.input_location.check_known("input_location")?;
        self.output_location.check_known("output_location")?;
        let order = self.dirac_order.typed("dirac_order")?;
        Ok(match self.spins() {
            Spins::One => SpinorLayout { order, ..SpinorLayout::default() },
            Spins::Four => SpinorLayout { order, basis: self.gamma_basis.typed("gamma_basis")? },
        })
    }

    /// The precision that operators work in.
    pub(crate) fn precision(&self) -> Result<Precision> {
        self.cuda_prec.typed("cuda_prec")
    }

    /// The spinor at `data`, which must be null or valid for `'a`.
    pub(crate) unsafe fn array<'a>(&self, name: &str, data: *mut c_void) -> Result<Array<'a>> {
        // SAFETY: the pointer is the caller's.
        unsafe { member::array(name, data, member::array_precision("cpu_prec", self.cpu_prec)?) }
    }

    /// 2 m if a staggered hop or solve is in kappa normalisation, which divides M by that. Else 1.
    pub(super) fn staggered_divisor(&self) -> Result<f64> {
        if !self.is_staggered() || self.mass_normalization.typed("mass_normalization")? != Normalization::Kappa {
            return Ok(1.0);
        }
        require!(self.mass != 0.0, "mass = 0, and QUDA_KAPPA_NORMALIZATION divides by it");
        Ok(2.0 * self.mass)
    }

    /// The matrix of the system that `solution_type` names.
    ///
    /// A staggered matrix is always 2 m - D. The calls of `quda.h` apply their own factors to it.
    pub(crate) fn matrix(&self) -> Result<Matrix> {
        let (one_parity, normal) = self.solution_type.choose(
            "solution_type",
            [
                (QUDA_MAT_SOLUTION, (false, false)),
                (QUDA_MATDAG_MAT_SOLUTION, (false, true)),
                (QUDA_MATPC_SOLUTION, (true, false)),
                (QUDA_MATPCDAG_MATPC_SOLUTION, (true, true)),
            ],
        )?;
        let normalization = self.mass_normalization.typed("mass_normalization")?;
        Ok(Matrix {
            even_odd: one_parity.then(|| self.matpc_type.typed("matpc_type")).transpose()?,
            dagger: self.dagger.typed("dagger")?,
            normal,
            normalization,
        })
    }
}
