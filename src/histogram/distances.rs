//! The distances that depend only on the overlap Σ √(p̂q̂).

use super::faint;
use super::overlap::overlap;
use crate::Result;
use crate::divergence::Bins;
use crate::math::{Float, Lanes, Single, angle, ln_1p};

/// The Hellinger distance √(½ Σ (√p̂ − √q̂)²), with p̂ = p/Σp and q̂ = q/Σq: a metric, from 0 to 1. It
/// meets [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn hellinger<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    Ok(overlap(Bins::new(p, q)?)?[0].sqrt())
}

/// The Fisher–Rao distance 2 arccos Σ √(p̂q̂): the length of the shortest path on the simplex, from 0
/// to π. It meets [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn fisher_rao<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    Ok(arc(overlap(Bins::new(p, q)?)?[0]))
}

/// The Bhattacharyya distance −ln Σ √(p̂q̂). It is +∞ only if no bin has weight on both sides, and
/// meets [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
///
/// ```
/// let nats = bregman::histogram::bhattacharyya(&[6.0_f32, 3.0, 1.0, 0.0], &[2.0, 5.0, 2.0, 1.0])?;
/// assert!((nats - 0.133383).abs() < 1e-6);
/// # Ok::<(), bregman::Error>(())
/// ```
#[inline]
pub fn bhattacharyya<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    let [deficit, coefficient] = overlap(bins)?;
    if coefficient < faint::threshold() {
        return Ok(faint::tilt(bins, T::of(0.5))?.exponent);
    }
    Ok(minus_ln(deficit, coefficient))
}

/// −ln `coefficient`, given its `deficit` from 1.
#[inline(always)]
pub(super) fn minus_ln<T: Float>(deficit: T, coefficient: T) -> T {
    ln_1p(deficit / coefficient)
}

/// 2 arccos(1 − `deficit`), for a deficit from 0 to 1.
#[inline]
pub(crate) fn arc<T: Float>(deficit: T) -> T {
    let sine = (deficit * (T::of(2.0) - deficit)).sqrt();
    T::of(2.0) * angle(Single::<T>::splat(T::ONE - deficit), Lanes::splat(sine)).total()
}
