//! What a `QudaInvertParam` says about the clover term, as typed values.

use std::ffi::c_void;

use crate::ffi::abi::*;
use crate::ffi::{member, pointer};
use crate::{CloverLayout, Error, EvenOdd, Matrix, Result};

/// Whether two values of kappa csw differ by no more than rounding.
pub(crate) fn is_same_coefficient(a: f64, b: f64) -> bool {
    (a - b).abs() <= 4.0 * f64::EPSILON * b.abs()
}

impl QudaInvertParam {
    /// kappa csw, or zero if the caller names none.
    pub(crate) fn clover_coefficient(&self) -> Result<f64> {
        match member::real_or("clover_coeff", self.clover_coeff, 0.0)? {
            0.0 => self.kappa_csw(),
            coefficient => Ok(coefficient),
        }
    }

    /// What `clover_coeff` overrides, or zero.
    pub(super) fn kappa_csw(&self) -> Result<f64> {
        Ok(member::real_or("kappa", self.kappa, 0.0)? * member::real_or("clover_csw", self.clover_csw, 0.0)?)
    }

    /// 2 kappa mu of an action with a clover term.
    pub(crate) fn clover_twist(&self) -> Result<f64> {
        member::struct_size::<Self>(self.struct_size)?;
        match self.dslash_type {
            QUDA_CLOVER_WILSON_DSLASH => Ok(0.0),
            QUDA_TWISTED_CLOVER_DSLASH => {
                Ok(2.0 * member::real_or("kappa", self.kappa, 0.0)? * member::real_or("mu", self.mu, 0.0)?)
            }
            other if other.is_set() && other.name().is_some() && other != QUDA_CLOVER_HASENBUSCH_TWIST_DSLASH => {
                Err(Error::Invalid(format!("dslash_type = {other:?} has no clover term")))
            }
            other => Err(other.refuse("dslash_type")),
        }
    }

    /// The clover term at `data`, which must be null or valid for `'a`.
    pub(crate) unsafe fn clover_layout<'a>(&self, name: &str, data: *mut c_void) -> Result<CloverLayout<'a>> {
        self.clover_location.check_known("clover_location")?;
        let precision = member::array_precision("clover_cpu_prec", self.clover_cpu_prec)?;
        // SAFETY: `data` is the caller's field, or its two pointers to the parts of one.
        let array = |data| unsafe { member::array(name, data, precision) };
        Ok(match self.clover_order {
            QUDA_PACKED_CLOVER_ORDER => CloverLayout::Packed(array(data)?),
            QUDA_BQCD_CLOVER_ORDER => CloverLayout::Bqcd(array(data)?),
            QUDA_QDPJIT_CLOVER_ORDER => {
                // SAFETY: as above.
                let [off_diagonal, diagonal] = *unsafe { pointer::read(name, data.cast::<[*mut c_void; 2]>()) }?;
                CloverLayout::QdpJit { off_diagonal: array(off_diagonal)?, diagonal: array(diagonal)? }
            }
            order => return Err(order.refuse("clover_order")),
        })
    }

    /// `clover_rho` shifts A and not its inverse, which only M and the asymmetric Schur complement
    /// can express. `reduction` is the Schur complement that `matrix` is applied or solved through.
    pub(super) fn check_rho(&self, matrix: &Matrix, reduction: Option<EvenOdd>) -> Result<()> {
        let has_term = matches!(self.dslash_type, QUDA_CLOVER_WILSON_DSLASH | QUDA_TWISTED_CLOVER_DSLASH);
        let expressed = match matrix.even_odd {
            Some(even_odd) => !even_odd.symmetric,
            None => reduction.is_none(),
        };
        member::unsupported(
            "except on an asymmetric MATPC system, even-odd preconditioning with clover_rho",
            self.clover_rho,
            has_term && self.clover_rho != 0.0 && !expressed,
        )
    }
}
