//! Log-sum-exp.

use super::bins::Bins;
use crate::math::{
    Exponential, Float, Lanes, Mask, Pass, choose, exp_underflow, exponent, ln_1p, tiny,
};
use crate::{Error, Result};

/// ln Σ eˣ. All −∞ gives −∞, and any +∞ gives +∞. It meets [the contract](crate::contract).
///
/// # Errors
///
/// The slice is empty or too long, or holds a NaN.
#[inline]
pub fn logsumexp<T: Float>(x: &[T]) -> Result<T> {
    let bins = Bins::new(x, x)?;
    if let Some(score) = super::soft::logsumexp(x) {
        return Ok(score);
    }
    of(bins)
}

#[inline]
pub(super) fn of<T: Float, const EXTRA: usize>(x: Bins<T, EXTRA>) -> Result<T> {
    // Rounding x − max costs no more than an ulp of |max| + ln Σ e^(x − max).
    let (top, rest) = top_and_rest::<T, EXTRA, false>(x)?;
    Ok(top + ln_1p(rest))
}

/// The greatest logit, and Σ e^(x − max) over the others, which is 0 if the greatest is infinite.
#[inline(always)]
pub(super) fn top_and_rest<T: Float, const EXTRA: usize, const EXACT: bool>(
    x: Bins<T, EXTRA>,
) -> Result<(T, T)> {
    let top = x.greatest();
    if top.is_finite() {
        let [below, level] = x.sum(Rest::<T, EXACT>(top));
        if below.is_finite() {
            return Ok((top, below + (level - T::ONE)));
        }
    }
    check_numbers(x).map(|()| (top, T::ZERO))
}

#[cold]
pub(super) fn check_numbers<T: Float, const EXTRA: usize>(x: Bins<T, EXTRA>) -> Result<()> {
    if x.left().any(T::is_nan) {
        Err(Error::NotANumber)
    } else {
        Ok(())
    }
}

/// Sums e^(x − max) over the logits below the greatest, and counts those level with it. Keeping
/// them apart keeps a small sum from being rounded into a 1.
#[derive(Clone, Copy)]
struct Rest<T, const EXACT: bool>(T);

impl<T: Float, const EXACT: bool> Pass<T, 2> for Rest<T, EXACT> {
    const UNROLL: usize = 4;
    const UNROLL_VECTORS: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 2] {
        // Adding −0 is no operation at all, as the compiler knows.
        let (nothing, reach) = (L::of(-0.0), L::of(0.0) - exp_underflow());
        let (drop, lost) = exponent(L::splat(self.0), x);
        choose!(
            drop.outside(tiny(), reach).rarely(),
            choose!(
                drop.le(reach),
                [nothing, L::of(1.0)],
                [L::select(reach.lt(drop), nothing, drop), nothing],
            ),
            {
                let weight = Exponential::new(nothing - drop);
                [
                    if EXACT {
                        weight.plus(nothing - lost)
                    } else {
                        weight
                    }
                    .value(),
                    nothing,
                ]
            },
        )
    }
}
