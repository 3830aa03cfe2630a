//! Making, filling, viewing and reading fermion fields.

use super::*;
use crate::{Array, Shape, Slices, SpinorLayout, Spins};

/// The shape of a resident fermion field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QudaSpinorParam {
    /// This rank's extents in x, y, z and t, each even, whether the field has one parity or both.
    pub X: [c_int; 4],
    /// 4, or 1 for staggered fermions. Laplace takes either.
    pub nSpin: c_int,
    /// The fifth dimension of domain-wall fermions, which is even; 1 for all others.
    pub Ls: c_int,
    /// QUDA_TWIST_NONDEG_DOUBLET gives two flavours; QUDA_TWIST_NO and QUDA_TWIST_SINGLET give one.
    pub twist_flavor: QudaTwistFlavorType,
    /// One parity or both.
    pub site_subset: QudaSiteSubset,
    /// How many fields the handle holds. Operators and solves act on all of them at once.
    pub batch: c_int,
    /// Double, single or half.
    pub precision: QudaPrecision,
}

/// How a caller's array holds a fermion field. A null layout means double precision,
/// QUDA_DIRAC_ORDER and the DeGrand-Rossi basis.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QudaSpinorLayout {
    /// Double or single.
    pub precision: QudaPrecision,
    /// The order of the indices.
    pub order: QudaDiracFieldOrder,
    /// The basis of the spin components.
    pub basis: QudaGammaBasis,
}

impl QudaSpinorParam {
    fn shape(&self) -> Result<Shape> {
        let flavors = [(QUDA_TWIST_NO, false), (QUDA_TWIST_SINGLET, false), (QUDA_TWIST_NONDEG_DOUBLET, true)];
        let subsets = [(QUDA_PARITY_SITE_SUBSET, Sites::OneParity), (QUDA_FULL_SITE_SUBSET, Sites::Both)];
        let doublet = self.twist_flavor.choose("twist_flavor", flavors)?;
        let (spins, ls) = (self.nSpin, member::count("Ls", self.Ls, 1..=usize::MAX)?);
        require!(matches!(spins, 1 | 4), "nSpin = {spins} is not 1 or 4");
        require!(!doublet || ls == 1, "a doublet needs Ls = 1, not {ls}");
        Ok(Shape {
            lattice: member::lattice("X", self.X)?,
            spins: if spins == 1 { Spins::One } else { Spins::Four },
            slices: match ls {
                1 if doublet => Slices::Doublet,
                1 => Slices::One,
                _ => Slices::Fifth(ls),
            },
            sites: self.site_subset.choose("site_subset", subsets)?,
            batch: member::count("batch", self.batch, 1..=usize::MAX)?,
        })
    }
}

/// The caller's `data` and how it is laid out.
unsafe fn array<'a>(data: *mut c_void, layout: *const QudaSpinorLayout) -> Result<(Array<'a>, SpinorLayout)> {
    let plain = QudaSpinorLayout {
        precision: QUDA_DOUBLE_PRECISION,
        order: QUDA_DIRAC_ORDER,
        basis: QUDA_DEGRAND_ROSSI_GAMMA_BASIS,
    };
    // SAFETY: the caller's pointer.
    let layout = unsafe { read_or("layout", layout, plain) }?;
    let typed = SpinorLayout { order: layout.order.typed("order")?, basis: layout.basis.typed("basis")? };
    let precision = member::array_precision("precision", layout.precision)?;
    // SAFETY: the caller's array.
    let array = unsafe { member::array("data", data, precision) }?;
    Ok((array, typed))
}

/// Makes a field of zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn createSpinorCuda(
    field: *mut *mut QudaSpinorField,
    param: *const QudaSpinorParam,
) -> qudaError_t {
    // SAFETY: the caller's pointers.
    status("createSpinorCuda", || unsafe {
        Handle::create("field", field, || {
            let (context, param) = (state::context()?, pointer::read("param", param)?);
            Spinor::new(&context, param.shape()?, param.precision.typed("precision")?)
        })
    })
}

/// Frees a field or a view. Its memory goes with the last view of it.
#[unsafe(no_mangle)]
pub extern "C" fn destroySpinorCuda(field: *mut QudaSpinorField) -> qudaError_t {
    status("destroySpinorCuda", || Handle::destroy("field", field))
}

/// Fills one member of a batch from host or device memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uploadSpinorCuda(
    field: *mut QudaSpinorField,
    member: c_int,
    data: *const c_void,
    layout: *const QudaSpinorLayout,
) -> qudaError_t {
    status("uploadSpinorCuda", || {
        let field = Handle::get("field", field)?;
        // SAFETY: the caller's pointers.
        let (array, layout) = unsafe { array(data.cast_mut(), layout) }?;
        field.upload(index("member", member)?, array, layout)
    })
}

/// Copies one member of a batch to host or device memory, and waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn downloadSpinorCuda(
    data: *mut c_void,
    field: *const QudaSpinorField,
    member: c_int,
    layout: *const QudaSpinorLayout,
) -> qudaError_t {
    status("downloadSpinorCuda", || {
        let field = Handle::get("field", field)?;
        // SAFETY: the caller's pointers.
        let (array, layout) = unsafe { array(data, layout) }?;
        field.download(index("member", member)?, array, layout)
    })
}

/// out = in, between fields of one shape and any precisions.
#[unsafe(no_mangle)]
pub extern "C" fn copySpinorCuda(out: *mut QudaSpinorField, r#in: *const QudaSpinorField) -> qudaError_t {
    status("copySpinorCuda", || Handle::get("out", out)?.copy_from(&Handle::get("in", r#in)?))
}

/// Writes the squared norm of each member of a batch, summed over the ranks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn norm2SpinorCuda(norms: *mut f64, field: *const QudaSpinorField) -> qudaError_t {
    status("norm2SpinorCuda", || {
        let values = Handle::get("field", field)?.norm2()?;
        // SAFETY: the caller's array.
        unsafe { store("norms", norms, &values) }
    })
}

/// Makes a handle to one member of a batch. The two share their memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn viewMemberCuda(
    view: *mut *mut QudaSpinorField,
    field: *const QudaSpinorField,
    member: c_int,
) -> qudaError_t {
    let make = || {
        let field = Handle::get("field", field)?;
        Ok(field.member(member::count("member", member, 0..=field.shape().batch - 1)?))
    };
    // SAFETY: the caller's pointer.
    status("viewMemberCuda", || unsafe { Handle::create("view", view, make) })
}

/// Makes a handle to one parity of a field that has both. The two share their memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn viewParityCuda(
    view: *mut *mut QudaSpinorField,
    field: *const QudaSpinorField,
    parity: QudaParity,
) -> qudaError_t {
    let make = || {
        let field = Handle::get("field", field)?;
        require!(field.shape().sites == Sites::Both, "field has only one parity");
        Ok(field.parity(parity.typed("parity")?))
    };
    // SAFETY: the caller's pointer.
    status("viewParityCuda", || unsafe { Handle::create("view", view, make) })
}
