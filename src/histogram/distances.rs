//! The distances that depend only on the overlap Σ √(p̂q̂).

use super::faint;
use super::overlap::Distance;
use super::sides::Sides;
use crate::Result;
use crate::divergence::Bins;
use crate::math::{Float, Lanes, Ratio, Single, angle};

/// The Hellinger distance √(½ Σ (√p̂ − √q̂)²), with p̂ = p/Σp and q̂ = q/Σq: a metric, from 0 to 1. It
/// meets [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn hellinger<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    Ok(Deficit.between(Bins::new(p, q)?)?.sqrt())
}

/// The Fisher–Rao distance 2 arccos Σ √(p̂q̂): the length of the shortest path on the simplex, from 0
/// to π. It meets [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn fisher_rao<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    Ok(arc(Deficit.between(Bins::new(p, q)?)?))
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
    Bhattacharyya.between(Bins::new(p, q)?)
}

/// 1 − Σ √(p̂q̂).
#[derive(Clone, Copy)]
struct Deficit;

impl Distance for Deficit {
    #[inline(always)]
    fn of<T: Float>(self, deficit: T, _: T) -> Option<T> {
        Some(deficit)
    }
}

#[derive(Clone, Copy)]
struct Bhattacharyya;

impl Distance for Bhattacharyya {
    #[inline(always)]
    fn of<T: Float>(self, deficit: T, coefficient: T) -> Option<T> {
        match coefficient >= faint::threshold() {
            true => Some(minus_ln(deficit, coefficient)),
            false => None,
        }
    }

    #[inline(always)]
    fn when_faint<T: Float>(self, bins: &Bins<T>, sides: &Sides<T>) -> T {
        faint::tilt(bins, sides, T::of(0.5)).exponent
    }
}

/// −ln `coefficient`, given its `deficit` from 1.
#[inline(always)]
pub(super) fn minus_ln<T: Float>(deficit: T, coefficient: T) -> T {
    let [one, deficit, coefficient] = [T::ONE, deficit, coefficient].map(Single::<T>::splat);
    Ratio::with_gap(one, coefficient, Some(deficit))
        .ln()
        .total()
}

/// 2 arccos(1 − `deficit`), for a deficit from 0 to 1.
#[inline(always)]
pub(crate) fn arc<T: Float>(deficit: T) -> T {
    let sine = (deficit * (T::of(2.0) - deficit)).sqrt();
    T::of(2.0) * angle(Single::<T>::splat(T::ONE - deficit), Lanes::splat(sine)).total()
}
