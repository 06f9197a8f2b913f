//! The Jensen–Shannon divergence.

use core::f64::consts::LN_2;

use super::attempt::{Attempt, is_moderate};
use super::bins::Bins;
use super::scale::{Matched, Sides, Totals, corrected};
use crate::Result;
use crate::math::{Admits, Element, Float, Lanes, LnOver, Mask, Pass, Single, Times, Unity, tiny};

/// The Jensen–Shannon divergence ½ KL(p̂ : m) + ½ KL(q̂ : m), with m = (p̂ + q̂)/2.
///
/// It is symmetric, and from 0 to ln 2 even with empty bins. Its square root is the distance that
/// SciPy and CMSIS-DSP return. It meets [the contract](crate::contract).
///
/// # Errors
///
/// As [`kl`](crate::kl).
#[inline]
pub fn jensen_shannon<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    if let Some(score) = super::soft::jensen_shannon(p, q) {
        return Ok(score);
    }
    of(bins)
}

#[inline(always)]
pub(super) fn of<T: Float, E: Element<Real = T>>(bins: Bins<E>) -> Result<T> {
    // With no FPU, a pass in fixed point has already been tried.
    if !cfg!(bregman_small)
        && !Single::<T>::TABULATED
        && let Some(score) = bins.attempt(AsGiven)
    {
        return Ok(score);
    }
    at_any_scale(&bins)
}

#[cfg_attr(bregman_small, inline(always))]
#[cfg_attr(not(bregman_small), inline(never))]
fn at_any_scale<T: Float, E: Element<Real = T>>(&bins: &Bins<E>) -> Result<T> {
    let (matched, total) = Matched::of(bins)?;
    bins.check_weights()?;
    Ok(from_sums(bins.sum(Terms(matched)), total))
}

/// For moderate totals. Those within a tenth of [`Float::TOLERANCE`] need no gain.
#[derive(Clone, Copy)]
struct AsGiven;

impl<T: Float> Attempt<T> for AsGiven {
    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let [p_total, q_total] = bins.quick_sum::<L, 2>(Totals, Admits::Any)?;
        if !is_moderate(p_total) {
            None
        } else if (p_total - q_total).abs() <= p_total * (T::TOLERANCE * T::of(0.1)) {
            with_sides::<L, E, EXTRA, FEW>(bins, Unity, p_total)
        } else if is_moderate(q_total) {
            with_sides::<L, E, EXTRA, FEW>(bins, Times(p_total / q_total), p_total)
        } else {
            None
        }
    }
}

/// Totals that are still a fraction δ apart add δ²/8, which is taken off, and move the score by up to
/// δ of itself. δ is at most 26 roundings for each total, and 17 where there is no gain. With 40 for
/// a term, 26 for their sum and 26 for the divisor, that is within [`Float::TOLERANCE`].
#[inline(always)]
fn with_sides<L: Lanes, E: Element<Real = L::Scalar>, const EXTRA: usize, const FEW: bool>(
    bins: Bins<E, EXTRA, FEW>,
    sides: impl Sides<L::Scalar>,
    total: L::Scalar,
) -> Option<L::Scalar> {
    let sums = bins.quick_sum::<L, 2>(Terms(sides), Admits::Both)?;
    Some(from_sums(sums, total))
}

#[inline(always)]
fn from_sums<T: Float>(sums: [T; 2], total: T) -> T {
    let score = corrected(sums, total) * T::of(0.25);
    T::ZERO.max(score).min(T::of(LN_2))
}

/// Sums (p + q)·[(1 + t) ln(1 + t) + (1 − t) ln(1 − t)], with t = (p − q)/(p + q), and p − q.
#[derive(Clone, Copy)]
struct Terms<S>(S);

impl<T: Float, S: Sides<T>> Pass<T, 2> for Terms<S> {
    const UNROLL_VECTORS: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let [p, q, difference] = self.0.apply(p, q);
        // Each `tiny` is below the floor, and keeps an empty bin from 0/0 or ln 0.
        let both = q + (p + tiny());
        let t = difference.abs().quotient(both);
        let near = t.below(L::of(0.5));
        let mut bracket = L::of(0.0);
        if near.may_hold() {
            bracket = t * t * (t * t).polynomial(T::JENSEN_NEAR);
        }
        if near.not().may_hold() {
            let mut w = (L::of(1.0) - t).abs();
            if !L::NATIVE {
                w = w.max(tiny());
            }
            let far = w
                .polynomial(T::JENSEN_FAR)
                .sub_mul(w, LnOver::new(T::ONE).of(w));
            bracket = L::select(near, bracket, far);
        }
        [both * bracket, difference]
    }
}
