//! Shannon's entropy.

use super::attempt::{Attempt, worth_flash};
use super::bins::Bins;
use super::scale::Scale;
use crate::Result;
use crate::math::{
    Admits, Element, Float, Lanes, LnOver, Map, Mask, Pass, Single, Times, Total, Unity, choose,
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

#[inline(always)]
pub(super) fn of<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    bins: Bins<E, EXTRA>,
) -> Result<T> {
    if worth_flash::<T>()
        && let Some(score) = bins.attempt(AsGiven)
    {
        return Ok(score);
    }
    at_any_scale(&bins)
}

#[cfg_attr(bregman_small, inline(always))]
#[cfg_attr(not(bregman_small), inline(never))]
fn at_any_scale<T: Float, E: Element<Real = T>, const EXTRA: usize>(
    &bins: &Bins<E, EXTRA>,
) -> Result<T> {
    let score = bins.attempt(Scale::of(bins)?);
    bins.checked(score.unwrap_or(T::NAN))
}

/// For a total P from n·2⁻²⁴ to 2⁶⁰. A subnormal weight has a wrong logarithm, or is flushed, which
/// costs under 2⁻¹¹⁹/P: n of those are below the floor.
#[derive(Clone, Copy)]
struct AsGiven;

impl<T: Float> Attempt<T> for AsGiven {
    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        let [total] = bins
            .left_only()
            .quick_sum::<L, 1>(Total(Unity), Admits::Any)?;
        let least = T::from_count(if FEW { 8 } else { bins.p.len() }) * T::of(1.0 / 16_777_216.0);
        if Single::<T>::splat(total).outside(Lanes::splat(least), Lanes::power_of_two::<60, 60>()) {
            return None;
        }
        with_total::<L, E, EXTRA, FEW>(bins, Unity, total)
    }
}

/// It declines only a negative weight.
impl<T: Float> Attempt<T> for Scale<T> {
    const ROBUST: bool = false;

    #[inline(always)]
    fn on<L: Lanes<Scalar = T>, E: Element<Real = T>, const EXTRA: usize, const FEW: bool>(
        self,
        bins: Bins<E, EXTRA, FEW>,
    ) -> Option<T> {
        with_total::<L, E, EXTRA, FEW>(bins, Times(self.factor), self.total)
    }
}

/// H = Σ p̂ ln(P/p), which has no negative term.
///
/// The sum is off by 32 roundings for the logarithm and 26 for its additions. The total is off by a
/// fraction δ of up to 26 more, which moves the result by δ·|1 − H|. From H = ½ that is at most δH,
/// and all three are half of [`Float::TOLERANCE`]. Below ½ one weight is more than half of P, and δ
/// is found from the sum of the rest, which is less than H.
#[inline(always)]
fn with_total<L: Lanes, E: Element<Real = L::Scalar>, const EXTRA: usize, const FEW: bool>(
    bins: Bins<E, EXTRA, FEW>,
    scale: impl Map<L::Scalar>,
    total: L::Scalar,
) -> Option<L::Scalar> {
    let (bins, ln, half) = (bins.left_only(), LnOver::new(total), Float::of(0.5));
    let [mut terms] = bins.quick_sum::<L, 1>(Surprise(scale, ln), Admits::Left)?;
    if terms < total * half {
        let [major, rest] = bins.quick_sum::<L, 2>(Split(scale, total * half), Admits::Any)?;
        terms += (major - total) + rest;
    }
    Some(ln.share(terms))
}

/// Sums p ln(P/p) over the scaled weights.
#[derive(Clone, Copy)]
struct Surprise<M, T>(M, LnOver<T>);

impl<T: Float, M: Map<T>> Pass<T, 1> for Surprise<M, T> {
    const UNROLL: usize = if size_of::<M>() == 0 { 2 } else { 1 };
    const UNROLL_VECTORS: usize = if size_of::<M>() == 0 { 4 } else { 1 };
    const IN_STEP: bool = true;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, _: L) -> [L; 1] {
        let p = self.0.apply(p);
        if !L::NATIVE && p.is_zero().any() {
            return [p];
        }
        [p * self.1.of(p)]
    }
}

/// Sums the scaled weights above this, and the others.
#[derive(Clone, Copy)]
struct Split<M, T>(M, T);

impl<T: Float, M: Map<T>> Pass<T, 2> for Split<M, T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, _: L) -> [L; 2] {
        let (p, nothing) = (self.0.apply(p), L::of(-0.0));
        choose!(
            L::splat(self.1).below(p).rarely(),
            [p, nothing],
            [nothing, p]
        )
    }
}
