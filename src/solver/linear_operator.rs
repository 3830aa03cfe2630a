//! What a Krylov method needs of a matrix, and matrices made from others.

use crate::program::{Scalar, Slot, Vector};

pub trait LinearOperator {
    /// A v, or A^dag v.
    fn apply<'t>(&self, v: Vector<'t>, dagger: bool) -> Vector<'t>;

    fn is_hermitian(&self) -> bool;

    /// A v and Re v^dag A v. Where the second is known before the last pass of the first, the
    /// update that needs it can ride in that pass.
    fn apply_with_curvature<'t>(&self, v: Vector<'t>) -> (Vector<'t>, Scalar<'t>) {
        plain_curvature(self, v)
    }
}

pub fn plain_curvature<'t>(operator: &(impl LinearOperator + ?Sized), v: Vector<'t>) -> (Vector<'t>, Scalar<'t>) {
    let product = operator.apply(v, false);
    (product, v.real_dot(product))
}

/// A^dag
pub struct Adjoint<P>(pub P);

impl<P: std::ops::Deref<Target: LinearOperator>> LinearOperator for Adjoint<P> {
    fn apply<'t>(&self, v: Vector<'t>, dagger: bool) -> Vector<'t> {
        self.0.apply(v, !dagger)
    }

    fn is_hermitian(&self) -> bool {
        self.0.is_hermitian()
    }
}

/// A^dag A
pub struct Normal<P>(pub P);

impl<P: std::ops::Deref<Target: LinearOperator>> LinearOperator for Normal<P> {
    fn apply<'t>(&self, v: Vector<'t>, _: bool) -> Vector<'t> {
        self.apply_with_curvature(v).0
    }

    fn is_hermitian(&self) -> bool {
        true
    }

    fn apply_with_curvature<'t>(&self, v: Vector<'t>) -> (Vector<'t>, Scalar<'t>) {
        let halfway = self.0.apply(v, false);
        let curvature = halfway.norm2();
        (self.0.apply(halfway, true), curvature)
    }
}

/// A plus a real number for each batch member.
pub struct Shifted<'a>(pub &'a dyn LinearOperator, pub Slot);

impl LinearOperator for Shifted<'_> {
    fn apply<'t>(&self, v: Vector<'t>, dagger: bool) -> Vector<'t> {
        self.0.apply(v, dagger).plus(v.trace.real(self.1), v)
    }

    fn is_hermitian(&self) -> bool {
        self.0.is_hermitian()
    }

    fn apply_with_curvature<'t>(&self, v: Vector<'t>) -> (Vector<'t>, Scalar<'t>) {
        let (length, shift) = (v.norm2(), v.trace.real(self.1));
        let (product, curvature) = self.0.apply_with_curvature(v);
        (product.plus(shift, v), curvature + shift * length)
    }
}
