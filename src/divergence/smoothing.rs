//! Explicit smoothing. No score adds an epsilon of its own.

use super::bins::{Bins, check_weight, check_weights};
use crate::math::{Float, Lanes, Map, Mask, Pass, choose, greatest, map};
use crate::{Error, Result};

/// Adds `count` to every weight, so that an empty bin does not make [`kl`](crate::kl) infinite.
/// 1 is Laplace's rule, and ½ Jeffreys'.
///
/// # Errors
///
/// The slice is empty or too long; `count` or a weight is NaN, negative or infinite; or a sum would
/// overflow. The weights are then unchanged.
#[inline]
pub fn add_pseudo_count<T: Float>(weights: &mut [T], count: T) -> Result<()> {
    check(weights, count)?;
    // Less than half an ulp of the greatest number cannot carry anything past it.
    if count > T::MAX * T::EPSILON * T::of(0.125) && !(greatest(weights) + count).is_finite() {
        return Err(Error::Unrepresentable);
    }
    map(Plus(count), weights);
    Ok(())
}

/// Raises every power below `floor` to it, so that bins lost in the noise count as equal.
///
/// # Errors
///
/// The slice is empty or too long, or `floor` or a power is NaN, negative or infinite. The powers
/// are then unchanged.
#[inline]
pub fn apply_noise_floor<T: Float>(powers: &mut [T], floor: T) -> Result<()> {
    check(powers, floor)?;
    map(AtLeast(floor), powers);
    Ok(())
}

#[inline]
fn check<T: Float>(weights: &[T], parameter: T) -> Result<()> {
    let [invalid] = Bins::new(weights, weights)?.sum(Invalid);
    if invalid > T::ZERO {
        check_weights(weights)?;
    }
    check_weight(parameter)
}

/// Counts the elements that are not weights.
#[derive(Clone, Copy)]
struct Invalid;

impl<T: Float> Pass<T, 1> for Invalid {
    const UNROLL: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 1] {
        let unusual = x.outside(L::splat(T::MIN_POSITIVE), L::splat(T::MAX));
        if L::WIDTH == 1 && !unusual.rarely().any() {
            return [L::of(-0.0)];
        }
        [choose!(x.is_weight(), L::of(0.0), L::of(1.0))]
    }
}

#[derive(Clone, Copy)]
struct Plus<T>(T);

impl<T: Float> Map<T> for Plus<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        x + L::splat(self.0)
    }
}

#[derive(Clone, Copy)]
struct AtLeast<T>(T);

impl<T: Float> Map<T> for AtLeast<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        x.max(L::splat(self.0))
    }
}
