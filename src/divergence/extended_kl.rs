//! The Kullback–Leibler divergence of weights that are not normalised.

use super::bins::Bins;
use super::kl_term::{Direct, Scaled};
use super::scale::Matched;
use crate::Result;
use crate::math::{Float, Staged};

/// The extended (generalised) KL divergence Σ p ln(p/q) − p + q, which also counts a difference in
/// the totals. Either side may be all zero. It meets [the contract](crate::contract).
///
/// # Errors
///
/// The slices are empty, too long or of different lengths, or a weight is NaN, negative or
/// infinite.
#[inline]
pub fn extended_kl<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    let [terms, _, total] = bins.sum(Staged(Direct));
    if total <= T::of(1e18) && terms.is_finite() {
        return Ok(terms);
    }
    scaled_down(bins)
}

/// The same sum with tiny weights too, and on both sides divided by 16, so that p + 2ᵏq is finite.
/// If pk ln 2 still overflows, so does the result.
#[inline(always)]
fn scaled_down<T: Float>(bins: Bins<T>) -> Result<T> {
    bins.check_weights()?;
    let factor = T::of(0.0625);
    let [terms, _] = bins.sum(Staged(Scaled(Matched::common(factor))));
    bins.settle(terms / factor)
}
