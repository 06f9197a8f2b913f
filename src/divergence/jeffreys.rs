//! The Jeffreys divergence.

use super::bins::Bins;
use super::kl;
use super::powers::is_empty;
use super::scale::{Matched, corrected};
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, keep_shape, tiny};

/// The Jeffreys divergence Σ (p̂ − q̂) ln(p̂/q̂), which is [`kl`](crate::kl) both ways, added. It meets
/// [the contract](crate::contract).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn jeffreys<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    if let Some(score) = super::soft::jeffreys(p, q) {
        return Ok(score);
    }
    if !cfg!(bregman_small) {
        let (matched, total) = Matched::of(bins)?;
        let [terms, excess] = bins.sum(Terms(matched));
        if terms.is_finite() {
            // Totals that differ by a fraction δ add δ².
            let half = corrected([T::of(0.5) * terms, excess], total);
            return bins.checked(half + half);
        }
    }
    let (mut bins, mut score) = (bins, T::ZERO);
    for _ in 0..2 {
        (score, bins) = (score + kl::scaled(bins)?, bins.swapped());
        keep_shape();
    }
    Ok(score)
}

/// Sums (p − q) ln(p/q), which is never negative, and p − q. The first sum is not finite if a weight
/// is negative or tiny, unless its bin is empty on both sides.
#[derive(Clone, Copy)]
struct Terms<T>(Matched<T>);

impl<T: Float> Pass<T, 2> for Terms<T> {
    const UNROLL_VECTORS: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, given_p: L, given_q: L) -> [L; 2] {
        let [mut p, mut q, difference] = self.0.apply(given_p, given_q);
        let (small, mut rest) = (p.either_below(q, tiny()).rarely(), L::of(-0.0));
        if small.any() {
            let empty = is_empty(given_p, given_q);
            rest = L::select(small.and(empty.not()), L::splat(T::INFINITY), rest);
            [p, q] = choose!(small, [L::of(1.0); 2], [p, q]);
        }
        let ln = Ratio::with_gap(p, q, Some(difference)).ln();
        [difference.mul_add(ln, rest), difference]
    }
}
