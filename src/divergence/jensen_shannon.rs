//! The Jensen–Shannon divergence.

use core::f64::consts::LN_2;

use super::bins::Bins;
use super::scale::{Matched, corrected};
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, tiny};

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
    let (matched, total) = Matched::of(bins)?;
    // Totals that differ by a fraction δ add δ²/8.
    let score = T::of(0.25) * corrected(bins.sum(Terms(matched)), total);
    Ok(bins.settle(score)?.min(T::of(LN_2)))
}

/// Sums (p + q)·[(1 + t) ln(1 + t) + (1 − t) ln(1 − t)], with t = (p − q)/(p + q), and p − q.
#[derive(Clone, Copy)]
struct Terms<T>(Matched<T>);

impl<T: Float> Pass<T, 2> for Terms<T> {
    const UNROLL: usize = 2;
    const UNROLL_VECTORS: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 2] {
        let (zero, one) = (L::of(0.0), L::of(1.0));
        let signed = p.either_below(q, zero).rarely();
        if signed.any() && p.lt(zero).or(q.lt(zero)).any() {
            return [L::splat(T::NAN); 2];
        }
        let [p, q, difference] = self.0.apply(p, q);
        // Each `tiny` is below the floor, and keeps an empty bin from 0/0 or ln 0.
        let both = q + (p + tiny());
        let t = difference.abs().quotient(both);
        let near = t.below(L::of(0.5));
        let mut bracket = zero;
        if near.any() {
            bracket = t * t * (t * t).polynomial(T::JENSEN_NEAR);
        }
        if near.not().any() {
            let w = tiny::<L>().max(one - t);
            let far = w.mul_add(Ratio::new(w, one).ln(), w.polynomial(T::JENSEN_FAR));
            bracket = L::select(near, bracket, far);
        }
        [both * bracket, difference]
    }
}
