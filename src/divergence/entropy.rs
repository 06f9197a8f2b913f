//! Shannon's entropy.

use super::bins::Bins;
use super::scale::Scale;
use crate::Result;
use crate::math::{Float, Lanes, Pass, Ratio, choose, ln_1p, tiny};

/// The entropy −Σ p̂ ln p̂ in nats, with p̂ = p/Σp. It meets [the contract](crate::contract).
///
/// # Errors
///
/// The slice is empty or too long; a weight is NaN, negative or infinite; or all are zero.
#[inline]
pub fn entropy<T: Float>(p: &[T]) -> Result<T> {
    of(Bins::new(p, p)?)
}

/// Σ p̂ ln(P/p) has no negative term. But if one weight is nearly all of P, the rounding of P
/// swamps its logarithm, which is then taken as −ln(1 − r) from the share r of the rest.
#[inline]
pub(super) fn of<T: Float, const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<T> {
    let scale = Scale::of(bins)?;
    let [mut score, rest] = bins.sum(Minor(scale)).map(|sum| sum / scale.total);
    if rest < T::of(0.5) {
        score -= (T::ONE - rest) * ln_1p(-rest);
    }
    bins.settle(score)
}

/// Sums p ln(P/p) and p over the weights that are at most ¾ of P.
#[derive(Clone, Copy)]
struct Minor<T>(Scale<T>);

impl<T: Float> Pass<T, 2> for Minor<T> {
    const UNROLL: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, given: L, _: L) -> [L; 2] {
        let (total, zero) = (L::splat(self.0.total), L::of(0.0));
        let p = given * L::splat(self.0.factor);
        choose!(
            p.outside(tiny(), total * L::of(0.75)),
            [choose!(given.lt(zero), L::splat(T::NAN), zero), zero],
            [p * Ratio::new(total, p).ln(), p],
        )
    }
}
