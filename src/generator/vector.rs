//! Arithmetic on coordinates, the implied entry included.

use super::Coordinates;
use super::coordinates::Entries;
use crate::math::{self, Float, Lanes, Pass};
use crate::{Error, Result};

/// Whether every element passes. It never stops early, so it vectorises.
#[inline(always)]
pub fn all<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> bool {
    values.iter().fold(true, |all, &x| all & test(x))
}

/// Σ aᵢbᵢ. A few terms are not worth a vector loop.
#[inline(always)]
pub fn dot<T: Float>(a: &[T], b: &[T]) -> T {
    match (a, b) {
        (&[a], &[b]) => a * b,
        (&[a, c], &[b, d]) => a * b + c * d,
        (&[a, c, e], &[b, d, f]) => a * b + c * d + e * f,
        _ => math::dot(a, b),
    }
}

/// Whether no element is infinite or NaN.
#[inline]
fn all_finite<T: Float>(values: &[T]) -> bool {
    #[derive(Clone, Copy)]
    struct Infinities;

    impl<T> Pass<T, 1> for Infinities {
        const UNROLL: usize = 4;

        #[inline(always)]
        fn terms<L: Lanes>(self, x: L, _: L) -> [L; 1] {
            [L::select(
                x.abs().le(L::by_precision(f32::MAX, f64::MAX)),
                L::of(0.0),
                L::of(1.0),
            )]
        }
    }
    match values.len() > 32 && cfg!(not(bregman_vectors = "none")) {
        true => math::sum(Infinities, values, values) == [T::ZERO],
        false => all(values, T::is_finite),
    }
}

/// Refuses NaN and infinity.
#[inline]
pub fn check_finite<T: Float>(values: &[T]) -> Result<()> {
    if all_finite(values) {
        Ok(())
    } else if values.iter().any(|x| x.is_nan()) {
        Err(Error::NotANumber)
    } else {
        Err(Error::Infinite)
    }
}

/// The operations that every algorithm is written in. Those that take `self` reuse its storage.
pub trait Vector: Coordinates {
    /// Replaces each entry x by f(x).
    #[inline(always)]
    fn map(mut self, f: impl Fn(Self::Real) -> Self::Real) -> Self {
        self.values_mut().iter_mut().for_each(|x| *x = f(*x));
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
        entries.for_each(|(x, &y)| *x = f(*x, y));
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
        entries.for_each(|((out, &a), &b)| *out = f(a, b));
        self.set_implied(f(a.implied(), b.implied()));
        self
    }

    /// Replaces the values by these.
    #[inline(always)]
    fn load(mut self, values: impl IntoIterator<Item = Self::Real>) -> Self {
        let entries = self.values_mut().iter_mut().zip(values);
        entries.for_each(|(out, x)| *out = x);
        self
    }

    /// The unit vector along coordinate `i`, of the same dimension.
    #[inline]
    fn axis(&self, i: usize) -> Self {
        self.blank()
            .load((0..usize::MAX).map(|k| Float::from_count(usize::from(k == i))))
            .vector()
    }

    /// `self` + t·v.
    #[inline(always)]
    fn plus(self, t: Self::Real, v: &Self) -> Self {
        self.zip(v, |x, v| x + t * v)
    }

    /// `self` + t·v, leaving `self` as it is.
    #[inline(always)]
    fn stepped(&self, t: Self::Real, v: &Self) -> Self {
        self.blank().fill(self, v, |x, v| x + t * v)
    }

    /// `self` − `other`.
    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.blank().fill(self, other, |a, b| a - b)
    }

    /// (1 − t)·`self` + t·`other`. It starts from the nearer end, so that a small entry there
    /// keeps its precision.
    #[inline(always)]
    fn towards(&self, other: &Self, t: Self::Real) -> Self {
        let (near, far, t) = match t > Float::of(0.5) {
            true => (other, self, Self::Real::ONE - t),
            false => (self, other, t),
        };
        self.blank().fill(near, far, |a, b| a + t * (b - a))
    }

    /// The pairing of a vector with a covector.
    #[inline(always)]
    fn pair(&self, other: &Self::Dual) -> Self::Real {
        dot(self.values(), other.values()) + self.implied() * other.implied()
    }

    /// The values, then the implied entry.
    #[inline(always)]
    fn entries(&self) -> impl Iterator<Item = Self::Real> {
        self.values().iter().copied().chain([self.implied()])
    }

    /// The greatest magnitude among the values.
    #[inline(always)]
    fn magnitude(&self) -> Self::Real {
        let values = self.values().iter();
        values.fold(Self::Real::ZERO, |most, x| most.max(x.abs()))
    }

    /// Whether no value is infinite or NaN.
    #[inline(always)]
    fn is_finite(&self) -> bool {
        all_finite(self.values())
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
