//! What can be done with the vectors and scalars of a trace. Each batch member has its own scalars.

use super::trace::{Factor, Id, Operation};
use super::{Slot, Stencil, Trace};
use crate::kernel::parameters::*;
use crate::{Clover, Parity, Spinor};
use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy)]
pub struct Vector<'t> {
    pub trace: &'t Trace,
    pub(super) id: Id,
}

#[derive(Clone, Copy)]
pub struct Scalar<'t> {
    pub(super) trace: &'t Trace,
    pub(super) id: Id,
    pub(super) complex: bool,
}

/// A constant or a [`Scalar`].
pub trait Coefficient: Copy {
    /// Itself or its negative, and whether it is complex.
    fn factor(self, negated: bool) -> (Factor, bool);
}

impl Coefficient for f64 {
    fn factor(self, negated: bool) -> (Factor, bool) {
        (Factor::Constant(if negated { -self } else { self }), false)
    }
}

impl Coefficient for Scalar<'_> {
    fn factor(self, negated: bool) -> (Factor, bool) {
        (Factor::Scalar { id: self.id, negated }, self.complex)
    }
}

impl<'t> Vector<'t> {
    fn scaled(self, code: i32, (factor, complex): (Factor, bool), inputs: &[Id]) -> Self {
        self.trace.vector(Operation::Local { code, slot: 0, factor: Some(factor) }, inputs, complex)
    }

    fn permuted(self, code: i32, slot: i32) -> Self {
        self.trace.vector(Operation::Local { code, slot, factor: None }, &[self.id], false)
    }

    pub fn store(self, field: &Spinor) {
        self.trace.add(Operation::Store(field.clone()), &[self.id], false);
    }

    /// c self
    pub fn times(self, c: impl Coefficient) -> Self {
        match c.factor(false) {
            (Factor::Constant(1.0), _) => self,
            factor => self.scaled(PASS_SCALE, factor, &[self.id]),
        }
    }

    /// self + c other
    pub fn plus(self, c: impl Coefficient, other: Self) -> Self {
        self.scaled(PASS_ADD_SCALED, c.factor(false), &[other.id, self.id])
    }

    /// self - c other
    pub fn minus(self, c: impl Coefficient, other: Self) -> Self {
        self.scaled(PASS_ADD_SCALED, c.factor(true), &[other.id, self.id])
    }

    /// gamma_d self, where d = 4 is gamma5.
    pub fn gamma(self, d: usize) -> Self {
        self.permuted(PASS_GAMMA, d as i32)
    }

    /// i gamma5 tau3 self
    pub fn twisted(self) -> Self {
        self.permuted(PASS_TWIST, 0)
    }

    /// tau1 self
    pub fn with_flavours_swapped(self) -> Self {
        self.permuted(PASS_SWAP_FLAVOURS, 0)
    }

    /// The hop from this vector onto `parity`.
    pub fn hop(self, stencil: &Stencil, parity: Parity, dagger: bool) -> Self {
        self.trace.vector(Operation::Hop { stencil: stencil.clone(), parity, dagger }, &[self.id], false)
    }

    /// (clover + i twist gamma5) self, or with the inverse of that.
    pub fn clover(self, clover: &Clover, parity: Parity, twist: f64, inverse: bool) -> Self {
        self.trace.vector(Operation::Clover { clover: clover.clone(), parity, twist, inverse }, &[self.id], false)
    }

    /// self^dag other
    pub fn dot(self, other: Self) -> Scalar<'t> {
        self.trace.scalar(Operation::Sum(PASS_SUM_DOT), &[self.id, other.id], true)
    }

    /// Re self^dag other
    pub fn real_dot(self, other: Self) -> Scalar<'t> {
        self.trace.scalar(Operation::Sum(PASS_SUM_DOT), &[self.id, other.id], false)
    }

    pub fn norm2(self) -> Scalar<'t> {
        self.real_dot(self)
    }

    /// The sum over sites of |self|^2 / |other|^2, counting 1 where `other` vanishes.
    pub fn ratio_sum(self, other: Self) -> Scalar<'t> {
        self.trace.scalar(Operation::Sum(PASS_SUM_RATIO), &[self.id, other.id], false)
    }
}

impl Scalar<'_> {
    /// Takes effect when the program ends.
    pub fn write(self, slot: Slot) {
        self.trace.add(Operation::Write(slot), &[self.id], false);
    }

    pub fn conj(self) -> Self {
        self.trace.scalar(Operation::Arithmetic(STEP_CONJUGATE), &[self.id], self.complex)
    }

    /// 1 if its real part is larger than the other's, and 0 if not or if either is NaN.
    pub fn exceeds(self, other: Self) -> Self {
        self.trace.scalar(Operation::Arithmetic(STEP_EXCEEDS), &[self.id, other.id], false)
    }

    /// The one with the larger real part.
    pub fn max(self, other: Self) -> Self {
        self + other.exceeds(self) * (other - self)
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $code:ident),*) => {$(
        impl $name for Scalar<'_> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.trace.scalar(Operation::Arithmetic($code), &[self.id, other.id], self.complex || other.complex)
            }
        }

        impl $name<f64> for Scalar<'_> {
            type Output = Self;
            fn $method(self, other: f64) -> Self {
                self.$method(self.trace.constant(other))
            }
        }
    )*};
}

// Dividing by zero gives zero.
arithmetic!(Add add STEP_ADD, Sub sub STEP_SUBTRACT, Mul mul STEP_MULTIPLY, Div div STEP_DIVIDE);
