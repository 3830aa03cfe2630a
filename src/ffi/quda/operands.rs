//! The caller's spinors, for one call.

use std::ffi::c_void;

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, pointer};
use crate::{Array, Arrays, Context, Lattice, Matrix, Parity, Result, Sites, Spinor};

/// Pointers to spinors, under the argument's name in the header.
pub(super) type Named<'a> = (&'a str, &'a [*mut c_void]);

pub(super) struct Operands<'a> {
    context: Context,
    lattice: Lattice,
    param: &'a QudaInvertParam,
    output: Vec<Array<'a>>,
    input: Vec<Array<'a>>,
}

/// An output may be its own input. Any other sharing would lose a result or a later source.
fn check_distinct((outputs, output): Named, (inputs, input): Named) -> Result<()> {
    for (i, data) in output.iter().enumerate() {
        for (name, list) in [(outputs, output), (inputs, input)] {
            for (j, other) in list.iter().enumerate() {
                require!(
                    data != other || i == j || list.len() == 1,
                    "{outputs}[{i}] and {name}[{j}] are the same array"
                );
            }
        }
    }
    Ok(())
}

impl<'a> Operands<'a> {
    /// Each pointer must be null or a spinor that is valid for `'a`.
    pub unsafe fn new(output: Named, input: Named, param: &'a QudaInvertParam) -> Result<Self> {
        let gauge = param.resident_links()?.gauge;
        let arrays = |(name, pointers): Named| -> Result<Vec<_>> {
            // SAFETY: the pointers are the caller's.
            let array = |name: &str, data| unsafe { param.array(name, data) };
            match pointers {
                [data] => Ok(vec![array(name, *data)?]),
                _ => (pointers.iter().enumerate()).map(|(i, data)| array(&format!("{name}[{i}]"), *data)).collect(),
            }
        };
        let operands = Self {
            context: gauge.context().clone(),
            lattice: gauge.lattice(),
            param,
            output: arrays(output)?,
            input: arrays(input)?,
        };
        check_distinct(output, input)?;
        Ok(operands)
    }

    /// The spinors on `sites`, with the inputs multiplied by `source_scale`.
    pub fn arrays(&self, sites: Sites, source_scale: f64) -> Result<Arrays<'_>> {
        Ok(Arrays {
            shape: self.param.shape(self.lattice, sites)?,
            layout: self.param.spinor_layout()?,
            input: &self.input,
            output: &self.output,
            source_scale,
        })
    }

    /// output = apply(factor input)
    pub fn map(&self, sites: Sites, factor: f64, apply: impl Fn(&Spinor, &Spinor) -> Result<()>) -> Result<()> {
        self.arrays(sites, factor)?.map(&self.context, self.param.precision()?, apply)
    }

    /// CPS calls the sites odd that everyone else calls even.
    pub fn parity(&self, parity: QudaParity) -> Result<Parity> {
        let parity = parity.typed("parity")?;
        Ok(match self.param.dirac_order {
            QUDA_CPS_WILSON_DIRAC_ORDER => parity.other(),
            _ => parity,
        })
    }
}

/// The sites that `matrix` acts on.
pub(super) fn sites(matrix: &Matrix) -> Sites {
    match matrix.even_odd {
        Some(_) => Sites::OneParity,
        None => Sites::Both,
    }
}

/// The `num_src` pointers at `list`, which must be null or have that many.
pub(super) unsafe fn batch<'a>(
    name: &str,
    list: *mut *mut c_void,
    param: &QudaInvertParam,
) -> Result<&'a [*mut c_void]> {
    let count = member::count("num_src", param.num_src, 1..=QUDA_MAX_MULTI_SRC)?;
    // SAFETY: the pointer is the caller's.
    unsafe { pointer::slice(name, list, count) }
}
