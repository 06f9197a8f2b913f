//! Shannon's entropy.

use super::bins::Bins;
use super::scale::Scale;
use crate::Result;
use crate::math::{
    Begun, Float, Lanes, Mask, Ratio, Staged, Stages, Total, Unity, choose, ln_1p, tiny,
};

/// The entropy −Σ p̂ ln p̂ in nats, with p̂ = p/Σp. It meets [the contract](crate::contract).
///
/// # Errors
///
/// The slice is empty or too long; a weight is NaN, negative or infinite; or all are zero.
#[inline]
pub fn entropy<T: Float>(p: &[T]) -> Result<T> {
    let bins = Bins::new(p, p)?;
    if let Some(score) = super::soft::entropy(p) {
        return Ok(score);
    }
    of(bins)
}

/// Σ p̂ ln(P/p) has no negative term. But if one weight is nearly all of P, the rounding of P
/// swamps its logarithm, which is then taken as −ln(1 − r) from the share r of the rest.
#[inline]
pub(super) fn of<T: Float, const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<T> {
    let quick = (!cfg!(bregman_small)).then(|| Scale::of_total(bins.sum(Total(Unity))[0]));
    let scale = quick.flatten().map_or_else(|| Scale::of(bins), Ok)?;
    let [terms, rest] = bins.sum(Staged(Minor(scale)));
    let mut score = terms / scale.total;
    if rest + rest < scale.total {
        let rest = rest / scale.total;
        score -= (T::ONE - rest) * ln_1p(-rest);
    }
    bins.settle(score)
}

/// Sums p ln(P/p) and p over the weights that are at most ¾ of P.
#[derive(Clone, Copy)]
struct Minor<T>(Scale<T>);

impl<T: Float> Stages<T, 2> for Minor<T> {
    const UNROLL: usize = 4;

    /// A weight that is left out becomes 0, and a negative one NaN.
    #[inline(always)]
    fn begin<L: Lanes<Scalar = T>>(self, given: L, _: L) -> Begun<L, 2> {
        let (total, zero) = (L::splat(self.0.total), L::of(0.0));
        let most = total * L::of(0.75);
        let mut p = given * L::splat(self.0.factor);
        let (left_out, mut divisor) = (p.outside(tiny(), most).rarely(), p);
        if left_out.any() {
            let weight = L::select(given.lt(zero), L::splat(T::NAN), zero);
            [p, divisor] = choose!(left_out, [weight, most], [p, p]);
        }
        Begun {
            terms: [L::of(-0.0), p],
            weight: p,
            ratio: Ratio::new(total, divisor),
        }
    }

    #[inline(always)]
    fn finish<L: Lanes<Scalar = T>>(p: L, ratio: Ratio<L>, sum: L) -> L {
        p.mul_add(ratio.ln(), sum)
    }
}
