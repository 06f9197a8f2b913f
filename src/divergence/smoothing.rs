//! Explicit smoothing. No score adds an epsilon of its own.

use super::bins::{check_weight, check_weights};
use crate::error::check_lengths;
use crate::math::{Float, Lanes, Single, WIDE, all, greatest, keep_shape, tiny};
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
    // Helium flushes subnormals, so the compiler must not vectorise a sum that they could show in.
    if cfg!(bregman_vectors = "helium") && count < tiny::<Single<T>>().total() {
        for weight in weights {
            *weight += count;
            keep_shape();
        }
    } else {
        weights.iter_mut().for_each(|weight| *weight += count);
    }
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
    // On a microcontroller this compares bits, so Helium has nothing to flush.
    let level = Single::<T>::splat(floor.abs());
    for power in powers {
        let low = if WIDE {
            *power < floor
        } else {
            Single::<T>::splat(*power).below(level)
        };
        *power = if low { floor } else { *power };
    }
    Ok(())
}

#[inline(always)]
fn check<T: Float>(weights: &[T], parameter: T) -> Result<()> {
    check_lengths(weights, weights)?;
    let [zero, most] = [T::ZERO, T::MAX].map(Single::<T>::splat);
    let plain = |x| !Single::<T>::splat(x).outside(zero, most);
    if all(weights, plain) && plain(parameter) {
        return Ok(());
    }
    check_weights(weights).and(check_weight(parameter))
}
