//! Log-sum-exp.

use core::f64::consts::LOG2_E;

use super::attempt::{Attempt, worth_flash};
use super::bins::Bins;
use crate::math::{
    Admits, Element, Exponential, Float, Lanes, Mask, Pass, Ratio, Single, choose, exp_underflow,
    exp2, exponent, ln_1p, tiny,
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

#[inline(always)]
pub(super) fn of<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    x: Bins<E, EXTRA>,
) -> Result<T> {
    if worth_flash::<T>()
        && let Some(score) = x.attempt(Whole)
    {
        return Ok(score);
    }
    with_top_apart(&x)
}

#[cfg_attr(bregman_small, inline(always))]
#[cfg_attr(not(bregman_small), inline(never))]
fn with_top_apart<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    &x: &Bins<E, EXTRA>,
) -> Result<T> {
    // Rounding x − max costs no more than an ulp of |max| + ln Σ e^(x − max).
    let (top, rest) = top_and_rest::<T, E, EXTRA, false>(x)?;
    Ok(top + ln_1p(rest))
}

/// max + ln Σ e^(x − max), with the 1 of the greatest logit in the sum.
///
/// The sum is off by 26 roundings for its additions, and 5 for the exponentials. Their arguments
/// cost 3 times their mean size, which is at most 17 times the sum's logarithm. The logarithm turns
/// those into an absolute error, and adds 10 of itself. That is 31 + 61v for a value v, and within
/// [`Float::TOLERANCE`] of any v from ⅓.
#[derive(Clone, Copy)]
struct Whole;

impl<T: Float> Attempt<T> for Whole {
    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        x: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let top = x.greatest_on::<L>();
        let [total] = x.left_only().quick_sum::<L, 1>(Weights(top), Admits::Any)?;
        let ln = Ratio::new(Single::<T>::splat(total), Lanes::of(1.0))
            .ln()
            .total();
        (top.abs() + ln >= T::of(1.0 / 3.0)).then_some(top + ln)
    }
}

/// Sums e^(x − max), with the least normal number or so for any that is less. The sum is NaN if a
/// logit is, or if the greatest is infinite.
#[derive(Clone, Copy)]
struct Weights<T>(T);

impl<T: Float> Pass<T, 1> for Weights<T> {
    const UNROLL: usize = 2;
    const IN_STEP: bool = true;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 1] {
        let drop = (L::splat(self.0) - x).at_most(L::of(0.0) - exp_underflow());
        [exp2(drop * L::of(-LOG2_E))]
    }
}

/// The greatest logit, and Σ e^(x − max) over the others, which is 0 if the greatest is infinite.
#[inline(always)]
pub(super) fn top_and_rest<
    T: Float,
    E: Element<Real = T>,
    const EXTRA: usize,
    const EXACT: bool,
>(
    x: Bins<E, EXTRA>,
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
pub(super) fn check_numbers<E: Element, const EXTRA: usize>(x: Bins<E, EXTRA>) -> Result<()> {
    if x.left().any(Float::is_nan) {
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
