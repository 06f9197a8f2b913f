//! The Kullback–Leibler divergence of weights that are not normalised.

use super::attempt::Attempt;
use super::bins::Bins;
use super::kl_term::{Ordinary, Scaled};
use super::scale::Matched;
use crate::Result;
use crate::math::{Admits, Element, Float, Lanes, Single, Unity, VECTORS, tiny};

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
    bins.attempt(AsGiven).map_or_else(|| scaled_down(bins), Ok)
}

/// No term is negative, so the sum is off by only its own roundings and those of one term.
#[derive(Clone, Copy)]
struct AsGiven;

impl<T: Float> Attempt<T> for AsGiven {
    const HAS_FEW: bool = VECTORS;

    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let admits = Admits::Reference(tiny::<Single<T>>().total());
        let [terms, shortfall, total] = bins.quick_sum::<L, 3>(Ordinary(Unity), admits)?;
        (total + shortfall.abs() <= T::of(1e18) && terms.is_finite()).then_some(terms)
    }
}

/// The same sum with tiny weights too, and on both sides divided by 16, so that 2ᵏp + q is finite.
/// If pk ln 2 still overflows, so does the result.
#[inline(always)]
fn scaled_down<T: Float>(bins: Bins<T>) -> Result<T> {
    bins.check_weights()?;
    let factor = T::of(0.0625);
    let [terms, _] = bins.sum(Scaled(Matched::common(factor)));
    bins.checked(terms / factor)
}
