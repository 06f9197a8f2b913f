//! The Kullback–Leibler divergence of normalised weights.
//!
//! With totals P and Q, KL = [Σ e(pᵢ, qᵢ) − e(P, Q)]/P, whatever factor q is first given. One pass
//! with no factor serves while the subtraction is mild. Otherwise q is brought to p's total.

use super::bins::Bins;
use super::kl_apart;
use super::kl_term::{Direct, Scaled, Term};
use super::scale::{Matched, corrected};
use crate::Result;
use crate::math::{Float, Lanes, Single, Staged, keep_shape};

/// The Kullback–Leibler divergence KL(p : q) = Σ p̂ ln(p̂/q̂) in nats, with p̂ = p/Σp and q̂ = q/Σq.
///
/// `p` is the observation and `q` the reference: probabilities or counts. The result is +∞ where
/// `q` has an empty bin that `p` does not. It meets [the contract](crate::contract).
///
/// # Errors
///
/// The slices are empty, too long or of different lengths; a weight is NaN, negative or infinite;
/// or one side is all zero.
///
/// ```
/// let nats = bregman::kl(&[30.0, 10.0, 0.0], &[0.5, 0.25, 0.25])?;
/// assert!((nats - 0.75 * 1.5_f32.ln()).abs() < 1e-6);
/// # Ok::<(), bregman::Error>(())
/// ```
#[inline(always)]
pub fn kl<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    if let Some(score) = super::soft::kl(p, q) {
        return Ok(score);
    }
    of(bins)
}

#[inline(always)]
pub(super) fn of<T: Float, const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<T> {
    let quick = !cfg!(bregman_small) && !totals_seem_to_differ(bins.p, bins.q);
    if quick && let Some(score) = direct(bins) {
        return Ok(score);
    }
    // The totals now agree to a few ulps, so e(P, Q) is (P − Q)²/2P.
    let (matched, total) = Matched::of(bins)?;
    bins.settle(corrected(bins.sum(Staged(Scaled(matched))), total))
}

/// One pass, if the weights are ordinary and e(P, Q) is at most half of the sum.
#[inline(always)]
fn direct<T: Float, const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Option<T> {
    let sums = kl_apart::sums(bins).unwrap_or_else(|| bins.sum(Staged(Direct)));
    let [terms, excess, total] = sums.map(Single::<T>::splat);
    let [least, most] = [
        Single::<T>::power_of_two::<-10, -10>(),
        Single::<T>::power_of_two::<50, 50>(),
    ];
    if total.outside(least, most) || !terms.abs().lt(most) {
        return None;
    }
    // e(P, Q)/P is about ((P − Q)/P)²/2, which for probabilities is mostly lost in the rounding.
    let mut score = terms;
    if !(excess * excess).le(terms * total * Lanes::splat(T::EPSILON)) {
        if !excess.abs().le(total * Lanes::of(0.25)) {
            return None;
        }
        let correction = Term::near(total, excess).value();
        score = terms - correction;
        if score.lt(correction) {
            return None;
        }
    }
    Some((score / total).total())
}

/// A guess from three bins that the direct pass would be wasted: the weights are counts, or p is
/// about c·q with c far from 1. A wrong guess costs only time.
#[inline(always)]
fn totals_seem_to_differ<T: Float>(p: &[T], q: &[T]) -> bool {
    let bin = |i| [p, q].map(|side| Single::<T>::load_at(side, i));
    let [p0, q0] = bin(p.len() / 2);
    // |p₀/q₀ − pᵢ/qᵢ| < |p₀/q₀ − 1|/8
    let proportional = |i| {
        let [p, q] = bin(i);
        keep_shape();
        (p0 * q - p * q0)
            .abs()
            .lt((p0 - q0).abs() * q * Lanes::of(0.125))
    };
    p.len() >= 8
        && (Single::<T>::of(1.0).lt(p0.max(q0)) || [1, p.len() - 2].into_iter().all(proportional))
}
