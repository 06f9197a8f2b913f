//! Brings weights of any magnitude to a safe one, and two sides to one total.

use super::bins::Bins;
use crate::math::{
    Element, Float, Lanes, Pass, Single, Times, Total, Unity, WIDE, choose, cold, keep_shape,
};
use crate::{Error, Result};

/// The power of two that brings a total near 2³² (2⁶⁴ in `f64`), or as near as one factor can.
/// A weight that is then [`tiny`](crate::math::tiny) is below every floor of the contract.
#[derive(Clone, Copy)]
pub struct Scale<T> {
    pub factor: T,
    /// The total times the factor.
    pub total: T,
}

impl<T: Float> Scale<T> {
    /// The scale of p. A negative weight may go unnoticed.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of<E: Element<Real = T>, const EXTRA: usize>(bins: Bins<E, EXTRA>) -> Result<Self> {
        let mut factor = T::ONE;
        let total = loop {
            let [total] = bins.left_only().sum(Total(Times(factor)));
            if is_reliable(total) {
                break total;
            }
            cold();
            keep_shape();
            bins.check_left()?;
            let total = Single::<T>::splat(total);
            if total.is_zero() {
                return Err(Error::AllZero);
            }
            // With this factor the total is reliable: no weight is left tiny, or none can overflow.
            factor = match !total.outside(Lanes::of(0.0), Lanes::of(1.0)) {
                true => Single::<T>::power_of_two::<92, 900>().total(),
                false => Single::<T>::power_of_two::<-26, -26>().total(),
            };
        };
        Ok(Self::lifted(total, factor))
    }

    /// The scale of weights with this total, if it is reliable.
    #[inline(always)]
    pub fn of_total(total: T) -> Option<Self> {
        is_reliable(total).then(|| Self::lifted(total, T::ONE))
    }

    /// From the reliable total of the weights times `factor`.
    #[inline(always)]
    fn lifted(total: T, factor: T) -> Self {
        let least = Single::<T>::power_of_two::<-94, -958>() * Lanes::splat(factor);
        let target = Single::<T>::power_of_two::<32, 64>();
        let lanes = Single::<T>::splat(total);
        let (_, k) = Lanes::align(choose!(lanes.below(least), least, lanes), target, 1.0);
        let lift = k.nearest_power_of_two().0.total();
        Self {
            factor: factor * lift,
            total: total * lift,
        }
    }
}

/// Whether a total is finite, and so large that flush-to-zero took nothing that matters from the
/// corrections of its sum.
#[inline(always)]
fn is_reliable<T: Float>(total: T) -> bool {
    let least = Single::<T>::power_of_two::<-60, -900>();
    !Single::<T>::splat(total).outside(least, Lanes::splat(T::MAX))
}

/// Sums p and q.
#[derive(Clone, Copy)]
pub struct Totals;

impl<T> Pass<T, 2> for Totals {
    const UNROLL: usize = 2;
    const UNROLL_VECTORS: usize = 4;
    const UNROLL_HELIUM: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes>(self, p: L, q: L) -> [L; 2] {
        [p, q]
    }
}

/// Factors that give p and q the same total, to a few ulps.
#[derive(Clone, Copy)]
pub struct Matched<T> {
    /// The powers of two.
    pub factors: [T; 2],
    /// What q needs beyond its power of two.
    pub gain: T,
}

impl<T: Float> Matched<T> {
    /// One power of two on both sides.
    #[inline(always)]
    pub fn common(factor: T) -> Self {
        Self {
            factors: [factor; 2],
            gain: T::ONE,
        }
    }

    /// The factors, and the total.
    #[inline(always)]
    pub fn of<E: Element<Real = T>, const EXTRA: usize>(bins: Bins<E, EXTRA>) -> Result<(Self, T)> {
        // One pass for both sides is quicker, and takes more flash.
        let (p, q) = match WIDE.then(|| bins.sum(Totals).map(Scale::of_total)) {
            Some([Some(p), Some(q)]) => (p, q),
            _ => (Scale::of(bins)?, Scale::of(bins.swapped())?),
        };
        let (factors, gain) = ([p.factor, q.factor], p.total / q.total);
        Ok((Self { factors, gain }, p.total))
    }

    /// The scaled p and q, and their difference from before q was rounded: where p ≈ c·q, that
    /// rounding is as large as the difference.
    #[inline(always)]
    pub fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let (p, q) = (p * L::splat(self.factors[0]), q * L::splat(self.factors[1]));
        Sides::apply(Times(self.gain), p, q)
    }
}

/// What a pass makes of a bin before it takes its terms.
pub trait Sides<T>: Copy {
    /// Whether q is rounded on the way.
    const ROUNDS: bool = true;

    /// p, q, and their difference from before q was rounded.
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3];
}

impl<T> Sides<T> for Unity {
    const ROUNDS: bool = false;

    #[inline(always)]
    fn apply<L: Lanes>(self, p: L, q: L) -> [L; 3] {
        [p, q, p - q]
    }
}

/// A gain on q.
impl<T: Float> Sides<T> for Times<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        let gain = L::splat(self.0);
        [p, gain * q, p.minus_product(gain, q)]
    }
}

impl<T: Float> Sides<T> for Matched<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 3] {
        Matched::apply(self, p, q)
    }
}

/// `terms`/`total` − δ²/2, where the sides' totals are still a fraction δ = `excess`/`total` apart.
#[inline(always)]
pub fn corrected<T: Float>([terms, excess]: [T; 2], total: T) -> T {
    let share = T::ONE / total;
    let mismatch = excess * share;
    terms * share - T::of(0.5) * mismatch * mismatch
}
