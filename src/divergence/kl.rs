//! The Kullback–Leibler divergence of normalised weights.
//!
//! With totals P and Q, KL = [Σ e(pᵢ, qᵢ) − e(P, Q)]/P, whatever factor q is first given. One pass
//! with no factor serves while the subtraction is mild. Otherwise q is brought to p's total.

use super::attempt::{Attempt, allowed_roundings, is_moderate, worth_flash};
use super::bins::Bins;
use super::kl_apart;
use super::kl_term::{Ordinary, Scaled, TERM_ROUNDINGS, Term};
use super::scale::{Matched, Totals, corrected};
use crate::Result;
use crate::math::{
    Admits, Element, Float, Lanes, ROUNDINGS, Single, Times, Unity, VECTORS, keep_shape, tiny,
};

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
pub(super) fn of<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    bins: Bins<E, EXTRA>,
) -> Result<T> {
    if !cfg!(bregman_small)
        && let Some(score) = bins.attempt(AsGiven)
    {
        return Ok(score);
    }
    with_matched_totals(&bins)
}

#[cfg_attr(bregman_small, inline(always))]
#[cfg_attr(not(bregman_small), inline(never))]
fn with_matched_totals<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    &bins: &Bins<E, EXTRA>,
) -> Result<T> {
    if VECTORS
        && worth_flash::<T>()
        && let Some(score) = bins.attempt(WithGain)
    {
        return Ok(score);
    }
    scaled(bins)
}

/// The way that serves every input.
#[inline(always)]
pub(super) fn scaled<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    bins: Bins<E, EXTRA>,
) -> Result<T> {
    // The totals then agree to a few ulps, so e(P, Q) is (P − Q)²/2P.
    let (matched, total) = Matched::of(bins)?;
    bins.checked(corrected(bins.sum(Scaled(matched)), total))
}

/// One pass, for totals that are close.
#[derive(Clone, Copy)]
struct AsGiven;

impl<T: Float> Attempt<T> for AsGiven {
    const HAS_FEW: bool = VECTORS;

    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        if totals_seem_to_differ(bins) {
            return None;
        }
        let admits = Admits::Reference(tiny::<Single<T>>().total());
        normalised(match kl_apart::sums::<L, E, EXTRA, FEW>(bins) {
            Some(sums) => sums,
            None => bins.quick_sum::<L, 3>(Ordinary(Unity), admits)?,
        })
    }
}

/// A pass for the totals, and one with q brought to p's. They are then at most δ = 2·[`ROUNDINGS`]
/// apart, which adds δ²/2. Taking that off errs by less than the floor.
#[derive(Clone, Copy)]
struct WithGain;

impl<T: Float> Attempt<T> for WithGain {
    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let [p_total, q_total] = bins.quick_sum::<L, 2>(Totals, Admits::Any)?;
        if !is_moderate(p_total) || !is_moderate(q_total) {
            return None;
        }
        // With its gain, such a q is at least 2⁻¹⁰·tiny.
        let admits = Admits::Reference(q_total * tiny::<Single<T>>().total());
        let gain = Times(p_total / q_total);
        let [terms, shortfall, _] = bins.quick_sum::<L, 3>(Ordinary(gain), admits)?;
        Some(T::ZERO.max(corrected([terms, shortfall], p_total)))
    }
}

/// KL from Σe, Q − P and P, if subtracting e(P, Q) leaves enough of Σe.
///
/// Σe is off by a = [`TERM_ROUNDINGS`] + [`ROUNDINGS`] roundings, and P by [`ROUNDINGS`]. So where a
/// share r of Σe is left, the score is off by a/r + [`ROUNDINGS`], which must be within
/// [`Float::TOLERANCE`]. That gives r ≥ 0.47 in `f32`.
#[inline(always)]
fn normalised<T: Float>([terms, shortfall, total]: [T; 3]) -> Option<T> {
    let most = Single::<T>::power_of_two::<50, 50>();
    let [terms, shortfall, lanes] = [terms, shortfall, total].map(Single::<T>::splat);
    if !is_moderate(total) || terms.abs().outside(Lanes::of(0.0), most) {
        return None;
    }
    // e(P, Q)/P is about ((P − Q)/P)²/2, which for probabilities is mostly below one rounding.
    let mut score = terms;
    if !(shortfall * shortfall).le(terms * lanes * Lanes::splat(T::EPSILON)) {
        if !shortfall.abs().le(lanes * Lanes::of(0.25)) {
            return None;
        }
        score = terms - Term::near(lanes, shortfall).value();
        let share =
            T::of(TERM_ROUNDINGS + ROUNDINGS) / (allowed_roundings::<T>() - T::of(ROUNDINGS));
        if score.lt(terms * Lanes::splat(share)) {
            return None;
        }
    }
    Some((score / lanes).total())
}

/// A guess from three bins that [`AsGiven`] would be wasted: the weights are counts, or p is about
/// c·q with c far from 1. A wrong guess costs only time.
#[inline(always)]
fn totals_seem_to_differ<E: Element, const EXTRA: usize, const FEW: bool>(
    bins: Bins<E, EXTRA, FEW>,
) -> bool {
    let n = bins.p.len();
    if FEW || n < 8 {
        return false;
    }
    let ([p0, q0], one) = (bins.at(n / 2), Lanes::of(1.0));
    // |p₀/q₀ − pᵢ/qᵢ| < |p₀/q₀ − 1|/8
    let proportional = |i| {
        let [p, q] = bins.at(i);
        keep_shape();
        (p0 * q - p * q0)
            .abs()
            .lt((p0 - q0).abs() * q * Lanes::of(0.125))
    };
    Lanes::below(one, p0) || one.below(q0) || [1, n - 2].into_iter().all(proportional)
}
