//! A score's quick way, which runs whole on one choice of lanes and may decline.
//!
//! Bounds on errors count roundings. One is u = ε/2, and [`Float::TOLERANCE`] is 167 of them in
//! `f32` and 180 in `f64`.

use super::bins::Bins;
use crate::math::{Element, Float, Kernel, Lanes, Single, WIDE, dispatch, single};

/// A way to a score that serves ordinary input.
pub trait Attempt<T>: Copy {
    /// As [`Kernel::ROBUST`]. If it is not, Helium leaves it to scalars.
    const ROBUST: bool = true;
    /// Whether it has a copy for [`FEW_BINS`].
    const HAS_FEW: bool = Self::ROBUST;

    /// The score, if it is proven to meet the contract. The implementation must be
    /// `#[inline(always)]`.
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T>;
}

/// Whether an attempt that only saves a few operations a bin is worth its flash.
#[inline(always)]
pub fn worth_flash<T: Float>() -> bool {
    !cfg!(bregman_small) && Single::<T>::NATIVE
}

/// [`Float::TOLERANCE`] in roundings. It folds at compile time.
#[inline(always)]
pub fn allowed_roundings<T: Float>() -> T {
    T::TOLERANCE / (T::of(0.5) * T::EPSILON)
}

/// Whether a total of weights is from 2⁻¹⁰ to 2⁵⁰. Whatever underflows is then below the floor of a
/// score that ignores a common factor, and a product of two weights is finite.
#[inline(always)]
pub fn is_moderate<T: Float>(total: T) -> bool {
    let least = Single::<T>::power_of_two::<-10, -10>();
    !Single::<T>::splat(total).outside(least, Lanes::power_of_two::<50, 50>())
}

impl<T: Float, E: Element<Real = T>, const EXTRA: usize> Bins<'_, E, EXTRA> {
    #[inline(always)]
    pub fn attempt<A: Attempt<T>>(&self, attempt: A) -> Option<T> {
        let (n, has_few) = (
            self.p.len(),
            (cfg!(bregman_fpu) || WIDE) && A::HAS_FEW && worth_flash::<T>(),
        );
        let score = match has_few && n < FEW_BINS {
            true => single(Dispatched::<E, A, EXTRA, true>(self, attempt)),
            false => dispatch(n, Dispatched::<E, A, EXTRA, false>(self, attempt)),
        };
        (!score.is_nan()).then_some(score)
    }
}

/// Below this many bins, scalars run a copy of an attempt that has no groups or blocks,
/// and so few registers to save.
const FEW_BINS: usize = if WIDE { 4 } else { 8 };

struct Dispatched<'a, E: Element, A, const EXTRA: usize, const FEW: bool>(
    &'a Bins<'a, E, EXTRA>,
    A,
);

impl<T: Float, E: Element<Real = T>, A: Attempt<T>, const EXTRA: usize, const FEW: bool> Kernel<T>
    for Dispatched<'_, E, A, EXTRA, FEW>
{
    /// NaN if it declines.
    type Output = T;
    const ROBUST: bool = A::ROBUST;
    const SHORT: bool = E::IS_REAL;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> T {
        let Some(bins) = self.0.regarded() else {
            return T::NAN;
        };
        self.1.on::<L, E, EXTRA, FEW>(bins).unwrap_or(T::NAN)
    }
}
