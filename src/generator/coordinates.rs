//! The two coordinate systems, as types.

use super::few::FEW;
use super::vector::each;
use crate::math::{Float, Sum, all, remainder};

/// Where coordinates live: an array in Rust, a part of the caller's workspace in C.
pub trait Storage<T>: Clone + AsRef<[T]> + AsMut<[T]> {
    /// Whether the length is a run-time one, so that a loop over it is best compiled once and called.
    const SHARED: bool = false;

    /// Room for as many numbers again, with any contents.
    fn blank(&self) -> Self;
}

impl<T: Float, const D: usize> Storage<T> for [T; D] {
    #[inline(always)]
    fn blank(&self) -> Self {
        [T::ZERO; D]
    }
}

/// What the geometry needs of coordinates and users do not.
///
/// Beside its values, each point or vector has an entry for the multinoulli's implied class. With
/// it, every formula treats the D + 1 classes alike, and none has to cancel to find the last. A
/// vector in θ is then defined up to a constant added to all its entries, and a vector in η sums to
/// 0. For every other generator the entry is 0 in θ, and so counts for nothing in η.
pub trait Entries<T>: Clone {
    /// See [`Storage::SHARED`].
    const SHARED: bool;
    /// D, or 0 if it is set at run time.
    const DIMENSION: usize = 0;

    /// The D values.
    fn values_mut(&mut self) -> &mut [T];
    /// The entry of the implied class.
    fn implied(&self) -> T;
    /// Replaces that entry.
    fn set_implied(&mut self, implied: T);
    /// Room for coordinates of the same dimension, with any contents.
    fn blank(&self) -> Self;
    /// The same point or vector as users see it, which in θ is with an implied entry of 0.
    fn standard(self) -> Self;
    /// The vector with these values, which in η has an implied entry of minus their sum.
    fn vector(self) -> Self;
    /// The implied entry, if it tells more than the values do: it completes them to a distribution,
    /// and is not the 1 − Σ η that they would give.
    #[inline(always)]
    fn carried(&self) -> Option<T> {
        None
    }
}

/// [`Theta`] or [`Eta`]: a point in those coordinates, or a vector's components in them.
pub trait Coordinates: Entries<Self::Real> {
    /// `f32` or `f64`.
    type Real: Float;
    /// The other coordinate system.
    type Dual: Coordinates<Real = Self::Real, Dual = Self>;

    /// The D coordinates.
    fn values(&self) -> &[Self::Real];

    #[doc(hidden)]
    fn blank_dual(&self) -> Self::Dual;
}

macro_rules! coordinates {
    ($(#[$doc:meta])* $name:ident, dual: $dual:ident, shifts: $shifts:literal) => {
        $(#[$doc])*
        ///
        /// Leave `S` at its default: the C interface replaces it to set the dimension at run time.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name<T, const D: usize, S = [T; D]> {
            pub(crate) values: S,
            pub(crate) implied: T,
        }

        impl<T: Float, const D: usize, S: Storage<T>> Entries<T> for $name<T, D, S> {
            const SHARED: bool = S::SHARED;
            const DIMENSION: usize = D;

            #[inline(always)]
            fn values_mut(&mut self) -> &mut [T] {
                self.values.as_mut()
            }
            #[inline(always)]
            fn implied(&self) -> T {
                self.implied
            }
            #[inline(always)]
            fn set_implied(&mut self, implied: T) {
                self.implied = implied;
            }
            #[inline(always)]
            fn blank(&self) -> Self {
                Self { values: self.values.blank(), implied: T::ZERO }
            }
            #[inline(always)]
            fn standard(mut self) -> Self {
                if $shifts && self.implied != T::ZERO {
                    let shift = core::mem::take(&mut self.implied);
                    each(self.values_mut().iter_mut(), |x| *x -= shift);
                }
                self
            }
            #[inline(always)]
            fn vector(mut self) -> Self {
                self.implied = if $shifts { T::ZERO } else { remainder(T::ZERO, self.values()) };
                self
            }
            #[inline]
            fn carried(&self) -> Option<T> {
                let tells = !$shifts
                    && is_distribution(self.values(), self.implied)
                    && self.implied != complement(self.values());
                tells.then_some(self.implied)
            }
        }

        impl<T: Float, const D: usize, S: Storage<T>> Coordinates for $name<T, D, S> {
            type Real = T;
            type Dual = $dual<T, D, S>;

            #[inline(always)]
            fn values(&self) -> &[T] {
                self.values.as_ref()
            }
            #[inline(always)]
            fn blank_dual(&self) -> Self::Dual {
                $dual { values: self.values.blank(), implied: T::ZERO }
            }
        }
    };
}

coordinates! {
    /// The primal coordinates θ, in which a generator F is written.
    ///
    /// It indexes and converts as an array does:
    ///
    /// ```
    /// let mut theta = bregman::Theta::from([0.5, -1.0]);
    /// theta[1] += theta[0];
    /// assert_eq!(<[f32; 2]>::from(theta), [0.5, -0.5]);
    /// ```
    Theta, dual: Eta, shifts: true
}

coordinates! {
    /// The dual coordinates η = ∇F(θ).
    ///
    /// On the multinoulli a point also carries the probability η₀ of the implied class, which
    /// 1 − Σ η would lose when another class dominates. Points that differ in it are not equal.
    ///
    /// It indexes and converts as an array does. Since η₀ depends on every coordinate, change one by
    /// way of [`to_array`](Self::to_array).
    Eta, dual: Theta, shifts: false
}

/// 1 − Σ `values`, rounded once. For a few it has no loop, and costs nothing where it is not used.
#[inline(always)]
pub fn complement<T: Float>(values: &[T]) -> T {
    if values.len() > FEW {
        return remainder(T::ONE, values);
    }
    let mut sum = Sum::default();
    sum.add(T::ONE);
    values.iter().for_each(|&x| sum.add(-x));
    sum.total()
}

/// Whether these are probabilities that add up to 1, within the contract's error.
pub fn is_distribution<T: Float>(values: &[T], last: T) -> bool {
    last >= T::ZERO
        && all(values, |p| p >= T::ZERO)
        && (complement(values) - last).abs() <= T::TOLERANCE
}
