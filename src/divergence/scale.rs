//! Brings weights of any magnitude to a safe one, and two sides to one total.

use super::bins::Bins;
use crate::math::{Float, Lanes, Pass, Single, Sum, keep_shape};
use crate::{Error, Result};

/// The power of two that brings a total near 2³² (2⁶⁴ in `f64`), or as near as one factor can.
/// A weight that is then [`tiny`](crate::math::tiny) is below every floor of the contract.
#[derive(Clone, Copy)]
pub struct Scale<T> {
    pub factor: T,
    /// log₂ of the factor.
    pub exponent: T,
    /// The total times the factor.
    pub total: T,
}

impl<T: Float> Scale<T> {
    /// The scale of p. A negative weight may go unnoticed.
    #[inline(always)]
    pub fn of<const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<Self> {
        let bins = bins.left_only();
        let [total] = bins.sum(Total);
        if !Single::<T>::splat(total).is_positive() {
            return Self::of_unusual(bins, total);
        }

        let least = Single::<T>::power_of_two::<-94, -958>();
        let target = Single::<T>::power_of_two::<32, 64>();
        let (_, k) = Single::<T>::splat(total).max(least).align(target, 1.0);
        let factor = k.nearest_power_of_two().0.total();
        Ok(Self {
            factor,
            exponent: k.total(),
            total: total * factor,
        })
    }

    /// One copy of [`of`](Self::of), for both sides.
    #[inline(never)]
    fn of_either<const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<Self> {
        Self::of(bins)
    }

    /// Unless the input is bad, the total overflowed. It is taken again, with the factor that the
    /// greatest number gets.
    #[cold]
    #[inline(always)]
    fn of_unusual<const EXTRA: usize>(bins: Bins<T, EXTRA>, total: T) -> Result<Self> {
        bins.check_left()?;
        if total == T::ZERO {
            return Err(Error::AllZero);
        }
        let factor = Single::<T>::power_of_two::<-96, -960>().total();
        let mut total = Sum::default();
        for p in bins.left() {
            total.add(p * factor);
            keep_shape();
        }
        let (exponent, total) = (T::by_precision(-96.0, -960.0), total.total());
        Ok(Self {
            factor,
            exponent,
            total,
        })
    }
}

#[derive(Clone, Copy)]
struct Total;

impl<T: Float> Pass<T, 1> for Total {
    const UNROLL: usize = 4;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, _: L) -> [L; 1] {
        [p]
    }
}

/// Factors that give p and q the same total, to a few ulps.
#[derive(Clone, Copy)]
pub struct Matched<T> {
    pub p: Scale<T>,
    pub q: Scale<T>,
    /// What q needs beyond its power of two.
    pub gain: T,
}

impl<T: Float> Matched<T> {
    #[inline(always)]
    pub fn of<const EXTRA: usize>(bins: Bins<T, EXTRA>) -> Result<Self> {
        let (p, q) = (Scale::of_either(bins)?, Scale::of_either(bins.swapped())?);
        let gain = p.total / q.total;
        Ok(Self { p, q, gain })
    }

    /// The scaled p and q, and their difference from before q was rounded: where p ≈ c·q, that
    /// rounding is as large as the difference.
    #[inline(always)]
    pub fn apply<L: Lanes<Scalar = T>>(&self, p: L, q: L) -> [L; 3] {
        let p = p * L::splat(self.p.factor);
        let q = q * L::splat(self.q.factor);
        let gain = L::splat(self.gain);
        [p, gain * q, p.minus_product(gain, q)]
    }
}
