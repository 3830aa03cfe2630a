//! A caller's memory, and how kernels come to see it.

use super::Buffer;
use crate::backend::Region;
use crate::error::{Result, require};
use crate::{Context, Precision};
use std::ffi::c_void;
use std::marker::PhantomData;

/// `f32` or `f64`.
pub trait Real: bytemuck::Pod + sealed::Sealed {
    /// The precision of an array of these.
    const PRECISION: Precision;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for f32 {}
    impl Sealed for f64 {}
}

impl Real for f32 {
    const PRECISION: Precision = Precision::Single;
}

impl Real for f64 {
    const PRECISION: Precision = Precision::Double;
}

/// Floats or doubles that belong to the caller. Those on the device are used where they are.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    address: u64,
    precision: Precision,
    bytes: usize,
    writable: bool,
    // Copies of a writable array must stay on one thread.
    borrow: PhantomData<&'a std::cell::Cell<u8>>,
}

impl<'a> Array<'a> {
    /// An array to read.
    pub fn of<T: Real>(reals: &'a [T]) -> Self {
        Self {
            address: reals.as_ptr() as u64,
            precision: T::PRECISION,
            bytes: size_of_val(reals),
            writable: false,
            borrow: PhantomData,
        }
    }

    /// An array to read or write.
    pub fn of_mut<T: Real>(reals: &'a mut [T]) -> Self {
        Self {
            address: reals.as_mut_ptr() as u64,
            precision: T::PRECISION,
            bytes: size_of_val(reals),
            writable: true,
            borrow: PhantomData,
        }
    }

    /// An array on the host or the device, of unknown length.
    ///
    /// # Safety
    /// For `'a`, the memory holds whatever field the array is used as, and nothing else writes it.
    pub unsafe fn raw(pointer: *mut c_void, precision: Precision) -> Result<Self> {
        Self::at(pointer as u64, usize::MAX, precision)
    }

    fn at(address: u64, bytes: usize, precision: Precision) -> Result<Self> {
        require!(address != 0, "an array is a null pointer");
        require!(precision != Precision::Half, "a caller's array must be in single or double precision, not half");
        require!(
            address.is_multiple_of(precision.bytes() as u64),
            "the array at {address:#x} is not aligned for {precision} precision"
        );
        Ok(Self { address, precision, bytes, writable: true, borrow: PhantomData })
    }

    /// The precision of the numbers.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// Lets kernels see `rows` runs of `row_reals` reals, which start at `offset` and lie `pitch` bytes apart.
    pub(crate) fn stage(
        &self,
        context: &Context,
        offset: usize,
        row_reals: usize,
        pitch: usize,
        rows: usize,
        write: bool,
    ) -> Result<Staged> {
        let region = Region {
            address: self.address + offset as u64,
            row_bytes: row_reals * self.precision.bytes(),
            pitch,
            rows,
        };
        let needed = offset + region.span();
        require!(needed <= self.bytes, "an array holds {} bytes, but the field needs {needed}", self.bytes);
        require!(self.writable || !write, "an array that receives a result is read-only");
        if context.backend().adopt(region.address)? {
            return Ok(Staged { address: region.address, pitch: pitch as i64, copy: None, region });
        }
        let copy = Buffer::new(context, region.packed_bytes())?;
        if !write {
            context.backend().upload(copy.address(), region)?;
        }
        Ok(Staged { address: copy.address(), pitch: region.row_bytes as i64, copy: Some(copy), region })
    }

    /// The same for the first `reals` reals.
    pub(crate) fn stage_first(&self, context: &Context, reals: usize, write: bool) -> Result<Staged> {
        self.stage(context, 0, reals, reals * self.precision.bytes(), 1, write)
    }
}

/// Part of a caller's array at an address that kernels can use.
pub(crate) struct Staged {
    pub address: u64,
    /// The bytes from one run to the next.
    pub pitch: i64,
    copy: Option<Buffer>,
    region: Region,
}

impl Staged {
    /// Hands the array back to the caller, with what kernels wrote if `written`.
    pub fn finish(self, context: &Context, written: bool) -> Result<()> {
        match &self.copy {
            Some(copy) if written => context.backend().download(self.region, copy.address()),
            Some(_) => Ok(()),
            None => context.synchronize(),
        }
    }
}

/// Memory on the back end that belongs to the caller until it is dropped.
pub struct Allocation(pub(crate) Buffer);

impl Allocation {
    /// Its address on the back end.
    pub fn as_ptr(&self) -> *mut c_void {
        self.0.address() as *mut c_void
    }

    /// The memory as floats or doubles.
    pub fn array(&self, precision: Precision) -> Result<Array<'_>> {
        Array::at(self.0.address(), self.0.bytes(), precision)
    }
}
