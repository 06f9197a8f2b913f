//! Three scores on `micromath`'s logarithm, for when a few hundred bytes of flash matter more than
//! accuracy. They do **not** meet [the contract](crate::contract).
//!
//! Each logarithm is off by up to [`LN_ERROR`], so near p = q no digit of the result is right. A
//! result is still never negative or NaN, and bad input is still an error. Weights must be 0, or
//! from 2⁻⁶⁰ to 2⁶⁰. Their flash and speed are in `docs/performance.md`.

use micromath::F32;

use crate::divergence::check_weights;
use crate::error::{Error, Result, check_lengths};

/// The absolute error of one logarithm. [`kl`] is within three times this, [`entropy`] twice, and
/// [`itakura_saito`] once for each bin, besides the rounding of a plain `f32` sum: 2⁻²³ of the
/// terms' magnitudes for each bin.
pub const LN_ERROR: f32 = 1e-4;

/// Approximately [`kl`](crate::kl).
///
/// # Errors
///
/// As that, and [`Error::Unrepresentable`] for a weight outside this module's range.
pub fn kl(p: &[f32], q: &[f32]) -> Result<f32> {
    check_lengths(p, q)?;
    let (p_total, q_total) = (positive_total(p)?, positive_total(q)?);
    let sum = sum(p, q, |p, q| p * ln(p / q));
    Ok(clamped(sum / p_total - (ln(p_total) - ln(q_total))))
}

/// Approximately [`itakura_saito`](crate::itakura_saito).
///
/// # Errors
///
/// As that, and [`Error::Unrepresentable`] for a power outside this module's range.
pub fn itakura_saito(p: &[f32], q: &[f32]) -> Result<f32> {
    check_lengths(p, q)?;
    total(p).and(total(q))?;
    if p.iter().zip(q).any(|(&p, &q)| (p == 0.0) != (q == 0.0)) {
        return Ok(f32::INFINITY);
    }
    Ok(clamped(sum(p, q, |p, q| p / q - 1.0 - ln(p / q))))
}

/// Approximately [`entropy`](crate::entropy).
///
/// # Errors
///
/// As that, and [`Error::Unrepresentable`] for a weight outside this module's range.
pub fn entropy(p: &[f32]) -> Result<f32> {
    check_lengths(p, p)?;
    let total = positive_total(p)?;
    Ok(clamped(sum(p, p, |p, _| p * (ln(total) - ln(p))) / total))
}

/// The sum over the bins where p is not empty: +∞ if q is.
fn sum(p: &[f32], q: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let occupied = p.iter().zip(q).filter(|&(&p, _)| p > 0.0);
    occupied
        .map(|(&p, &q)| if q > 0.0 { term(p, q) } else { f32::INFINITY })
        .sum()
}

fn total(weights: &[f32]) -> Result<f32> {
    const MOST: f32 = (1_u64 << 60) as f32;
    check_weights(weights)?;
    let usable = |&weight: &f32| weight == 0.0 || (1.0 / MOST..=MOST).contains(&weight);
    if !weights.iter().all(usable) {
        return Err(Error::Unrepresentable);
    }
    Ok(weights.iter().sum())
}

fn positive_total(weights: &[f32]) -> Result<f32> {
    Some(total(weights)?)
        .filter(|&total| total > 0.0)
        .ok_or(Error::AllZero)
}

fn ln(x: f32) -> f32 {
    F32(x).ln().0
}

fn clamped(score: f32) -> f32 {
    if score > 0.0 { score } else { 0.0 }
}
