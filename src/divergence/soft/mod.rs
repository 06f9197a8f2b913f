//! Quick passes in fixed point, for `f32` on a processor with no FPU.
//!
//! Each has a bound on its error, and gives its score only if that proves the contract. Otherwise,
//! and for bad input, it gives `None`. They take slices of one length, not empty.

mod estimate;
mod histogram;
mod logits;
mod mean;
mod spectrum;
#[cfg(test)]
mod tests;
mod total;
mod weight;

use self::estimate::Estimate;
use crate::math::{Float, keep_shape};

#[inline(always)]
pub fn kl<T: Float>(p: &[T], q: &[T]) -> Option<T> {
    of_pair(histogram::kl, p, q)
}

#[inline(always)]
pub fn jeffreys<T: Float>(p: &[T], q: &[T]) -> Option<T> {
    of_pair(histogram::jeffreys, p, q)
}

#[inline(always)]
pub fn gain_invariant_itakura_saito<T: Float>(p: &[T], q: &[T]) -> Option<T> {
    of_pair(spectrum::gain_invariant, p, q)
}

#[inline(always)]
pub fn jensen_shannon<T: Float>(p: &[T], q: &[T]) -> Option<T> {
    of_pair(histogram::jensen_shannon, p, q)
}

#[inline(always)]
pub fn itakura_saito<T: Float>(p: &[T], q: &[T]) -> Option<T> {
    of_pair(spectrum::itakura_saito, p, q)
}

#[inline(always)]
pub fn entropy<T: Float>(p: &[T]) -> Option<T> {
    histogram::entropy(suited(p)?)?.proven().map(widened)
}

#[inline(always)]
pub fn logsumexp<T: Float>(x: &[T]) -> Option<T> {
    logits::logsumexp(suited(x)?)?.proven().map(widened)
}

#[inline(always)]
fn of_pair<T: Float>(
    pass: impl Fn(&[f32], &[f32]) -> Option<Estimate>,
    p: &[T],
    q: &[T],
) -> Option<T> {
    let (p, q) = (suited(p)?, suited(q)?);
    if seem_too_close(p, q) {
        return None;
    }
    pass(p, q)?.proven().map(widened)
}

/// The slice, if it is `f32` with no FPU and flash can be spared.
#[inline(always)]
fn suited<T: Float>(values: &[T]) -> Option<&[f32]> {
    T::as_singles(values).filter(|_| cfg!(bregman_soft_float) && !cfg!(bregman_small))
}

#[inline(always)]
fn widened<T: Float>(score: f32) -> T {
    T::by_precision(score, score.into())
}

/// A guess that the sides are within 0.2 to 0.4% of each other, so that a pass would prove nothing.
/// It looks at the first eight bins. A wrong guess costs only time.
#[inline(never)]
fn seem_too_close(p: &[f32], q: &[f32]) -> bool {
    let bins = p.iter().zip(q).take(8);
    let mut occupied = false;
    for (p, q) in bins.map(|(p, q)| (p.to_bits(), q.to_bits())) {
        if p.abs_diff(q) >> 15 != 0 {
            return false;
        }
        occupied |= p != 0;
        keep_shape();
    }
    occupied
}
