//! Shannon's entropy.

use super::bins::Bins;
use super::scale::Scale;
use crate::Result;
use crate::math::{Float, Lanes, Mask, Pass, Ratio, choose, ln_1p, tiny};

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
    let [terms, rest] = bins.sum(Minor(scale));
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

impl<T: Float> Pass<T, 2> for Minor<T> {
    const UNROLL: usize = 4;
    const UNROLL_VECTORS: usize = 1;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, _: L) -> [L; 2] {
        let (p, ratio) = self.bin(p);
        [p * ratio.ln(), p]
    }

    #[inline(always)]
    fn terms_of_two<L: Lanes<Scalar = T>>(self, [(p0, _), (p1, _)]: [(L, L); 2]) -> [L; 2] {
        let ((p0, a), (p1, b)) = (self.bin(p0), self.bin(p1));
        let [a, b] = Ratio::together([a, b]);
        [p0 * a.ln() + p1 * b.ln(), p0 + p1]
    }
}

impl<T: Float> Minor<T> {
    /// The scaled p, and P/p. A weight that is left out is 0, and a negative one NaN.
    #[inline(always)]
    fn bin<L: Lanes<Scalar = T>>(self, given: L) -> (L, Ratio<L>) {
        let (total, zero) = (L::splat(self.0.total), L::of(0.0));
        let most = total * L::of(0.75);
        let mut p = given * L::splat(self.0.factor);
        let (left_out, mut divisor) = (p.outside(tiny(), most).rarely(), p);
        if left_out.any() {
            let weight = L::select(given.lt(zero), L::splat(T::NAN), zero);
            [p, divisor] = choose!(left_out, [weight, most], [p, p]);
        }
        (p, Ratio::new(total, divisor))
    }
}
