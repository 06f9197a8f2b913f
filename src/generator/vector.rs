//! Arithmetic on coordinates, the implied entry included.

use super::Coordinates;
use super::coordinates::Entries;
use super::few::{FEW, is_few};
use crate::math::{Float, Map, all, dot, greatest_magnitude, keep_shape, map};
use crate::{Error, Result};

/// Refuses NaN and infinity.
#[inline]
pub fn check_finite<T: Float>(values: &[T]) -> Result<()> {
    match all(values, T::is_finite) {
        true => Ok(()),
        false => Err(why_not_finite(values)),
    }
}

#[cold]
#[inline(never)]
fn why_not_finite<T: Float>(values: &[T]) -> Error {
    match all(values, |x| !x.is_nan()) {
        true => Error::Infinite,
        false => Error::NotANumber,
    }
}

/// A loop that a microcontroller's build leaves rolled: the solvers have hundreds.
#[inline(always)]
pub fn each<I: Iterator>(entries: I, mut step: impl FnMut(I::Item)) {
    entries.for_each(|entry| {
        step(entry);
        keep_shape();
    });
}

/// Runs an operation on `P`: in line for an array, and in one shared copy at a run-time dimension.
#[inline(always)]
fn shared<P: Coordinates, R>(operation: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn called<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }
    if P::SHARED {
        called(operation)
    } else {
        operation()
    }
}

/// [`each`] on the values of `P`. A fixed few are written out, and so stay in registers.
#[inline(always)]
fn each_of<P: Coordinates, I: Iterator>(entries: I, step: impl FnMut(I::Item)) {
    match const { is_few(P::DIMENSION) } {
        true => entries.for_each(step),
        false => each(entries, step),
    }
}

/// [`all`] on the values of `x`, likewise.
#[inline(always)]
pub fn all_of<P: Coordinates>(x: &P, test: impl Fn(P::Real) -> bool) -> bool {
    match const { is_few(P::DIMENSION) } {
        true => x.values().iter().all(|&x| test(x)),
        false => all(x.values(), test),
    }
}

/// The operations that every algorithm is written in. Those that take `self` reuse its storage.
pub trait Vector: Coordinates {
    /// Replaces each entry x by f(x).
    #[inline(always)]
    fn map(mut self, f: impl Fn(Self::Real) -> Self::Real) -> Self {
        each_of::<Self, _>(self.values_mut().iter_mut(), |x| *x = f(*x));
        self.set_implied(f(self.implied()));
        self
    }

    /// Replaces each entry x by f(x, y), where y is the same entry of `other`.
    #[inline(always)]
    fn zip<Q>(mut self, other: &Q, f: impl Fn(Self::Real, Self::Real) -> Self::Real) -> Self
    where
        Q: Coordinates<Real = Self::Real>,
    {
        let entries = self.values_mut().iter_mut().zip(other.values());
        each_of::<Self, _>(entries, |(x, &y)| *x = f(*x, y));
        self.set_implied(f(self.implied(), other.implied()));
        self
    }

    /// Replaces each entry by f of the same entries of `a` and `b`.
    #[inline(always)]
    fn fill<A, B>(mut self, a: &A, b: &B, f: impl Fn(Self::Real, Self::Real) -> Self::Real) -> Self
    where
        A: Coordinates<Real = Self::Real>,
        B: Coordinates<Real = Self::Real>,
    {
        let entries = self.values_mut().iter_mut().zip(a.values()).zip(b.values());
        each_of::<Self, _>(entries, |((out, &a), &b)| *out = f(a, b));
        self.set_implied(f(a.implied(), b.implied()));
        self
    }

    /// Replaces the values by these.
    #[inline(always)]
    fn load(mut self, values: impl IntoIterator<Item = Self::Real>) -> Self {
        let entries = self.values_mut().iter_mut().zip(values);
        each_of::<Self, _>(entries, |(out, x)| *out = x);
        self
    }

    /// Replaces the values by the images of those of `x`.
    #[inline(always)]
    fn image(self, x: &Self::Dual, function: impl Map<Self::Real>) -> Self {
        if x.values().len() <= FEW {
            return self.load(x.values().iter().map(|&x| function.at(x)));
        }
        let mut image = self.load(x.values().iter().copied());
        map(function, image.values_mut());
        image
    }

    /// The unit vector along coordinate `i`, of the same dimension.
    #[inline]
    fn axis(&self, i: usize) -> Self {
        self.blank()
            .load((0..usize::MAX).map(|k| Float::from_count(usize::from(k == i))))
            .vector()
    }

    /// t·`self`.
    #[inline(always)]
    fn times(self, t: Self::Real) -> Self {
        shared::<Self, _>(
            #[inline(always)]
            move || self.map(|x| x * t),
        )
    }

    /// `self` + t·v.
    #[inline(always)]
    fn plus(self, t: Self::Real, v: &Self) -> Self {
        shared::<Self, _>(
            #[inline(always)]
            move || self.zip(v, |x, v| x + t * v),
        )
    }

    /// `self` + t·v, leaving `self` as it is.
    #[inline(always)]
    fn stepped(&self, t: Self::Real, v: &Self) -> Self {
        shared::<Self, _>(
            #[inline(always)]
            move || self.blank().fill(self, v, |x, v| x + t * v),
        )
    }

    /// `self` − `other`.
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        shared::<Self, _>(
            #[inline(always)]
            move || self.blank().fill(self, other, |a, b| a - b),
        )
    }

    /// (1 − t)·`self` + t·`other`. It starts from the nearer end, so that a small entry there
    /// keeps its precision.
    #[inline(always)]
    fn towards(&self, other: &Self, t: Self::Real) -> Self {
        let (near, far, t) = match t > Float::of(0.5) {
            true => (other, self, Self::Real::ONE - t),
            false => (self, other, t),
        };
        shared::<Self, _>(
            #[inline(always)]
            move || self.blank().fill(near, far, |a, b| a + t * (b - a)),
        )
    }

    /// The pairing of a vector with a covector.
    #[inline(always)]
    fn pair(&self, other: &Self::Dual) -> Self::Real {
        shared::<Self, _>(
            #[inline(always)]
            move || dot(self.values(), other.values()) + self.implied() * other.implied(),
        )
    }

    /// The values, then the implied entry.
    #[inline(always)]
    fn entries(&self) -> impl Iterator<Item = Self::Real> {
        self.values().iter().copied().chain([self.implied()])
    }

    /// The greatest magnitude among the values.
    #[inline(always)]
    fn magnitude(&self) -> Self::Real {
        shared::<Self, _>(
            #[inline(always)]
            move || greatest_magnitude(self.values()),
        )
    }

    /// Whether no value is infinite or NaN.
    #[inline(always)]
    fn is_finite(&self) -> bool {
        shared::<Self, _>(
            #[inline(always)]
            move || all_of(self, Float::is_finite),
        )
    }

    /// `self`, unless a value overflowed.
    #[inline(always)]
    fn finite(self) -> Result<Self> {
        self.is_finite()
            .then_some(self)
            .ok_or(Error::Unrepresentable)
    }
}

impl<P: Coordinates> Vector for P {}
