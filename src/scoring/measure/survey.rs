//! The one pass that checks a vector of weights or powers, and says whether it can be screened.

use super::{QueryTerms, Transformed};
use crate::divergence::check_weights;
use crate::math::{Float, Lanes, Mask, Pass, Times, Total, choose, huge, keep_shape, tiny};
use crate::scoring::compact::sum;
use crate::{Error, Result};

/// The greatest total of weights that is screened, and the inverse of the least. Its square is
/// finite.
#[inline(always)]
pub fn total_limit<T: Float>() -> T {
    T::by_precision(1e18, 1e144)
}

/// What is known of a valid vector.
#[derive(Clone, Copy)]
pub struct Survey<T> {
    /// The sum, which is not finite if it overflowed.
    pub total: T,
    pub screened: bool,
}

impl<T: Float> Survey<T> {
    /// Powers, which are screened if each is 0 or from `least` to `most`.
    #[inline(never)]
    pub fn within(x: &[T], least: T, most: T) -> Result<Self> {
        let [total, outside] = sum(TotalAndOutside(least, most), x, x);
        let screened = outside == T::ZERO;
        if !screened {
            check_weights(x)?;
        }
        Ok(Self { total, screened })
    }

    /// Powers, which are screened if each is 0 or has a reciprocal far from the ends of the range.
    #[inline(always)]
    pub fn of_powers(x: &[T]) -> Result<Self> {
        Self::within(x, tiny::<T::Plain>().total(), huge::<T::Plain>().total())
    }

    /// Weights, which are screened if their total is within the [`total_limit`].
    #[inline(always)]
    pub fn of_weights(x: &[T]) -> Result<Self> {
        let total = Self::of_powers(x)?.total;
        let screened = total <= total_limit() && total >= T::ONE / total_limit();
        Ok(Self { total, screened })
    }

    /// Weights that are not all zero.
    #[inline(always)]
    pub fn of_distribution(x: &[T]) -> Result<Self> {
        match Self::of_weights(x)? {
            survey if survey.total == T::ZERO => Err(Error::AllZero),
            survey => Ok(survey),
        }
    }

    /// The terms of a query with no scale and no level, and a magnitude of 1. One that is not
    /// screened has a total of 1, which is harmless in any formula.
    #[inline(always)]
    pub fn terms(self, transformed: Transformed) -> QueryTerms<T> {
        QueryTerms {
            screened: self.screened,
            transformed,
            total: if self.screened { self.total } else { T::ONE },
            scale: T::ONE,
            level: T::ZERO,
            reach: T::ZERO,
            magnitude: T::ONE,
        }
    }
}

/// Two factors that bring a distribution to a total of 1. Their product may be beyond the type.
#[inline(never)]
pub fn normaliser<T: Float>(x: &[T], mut total: Option<T>) -> [T; 2] {
    let mut factor = T::ONE;
    for _ in 0..2 {
        let sum = total
            .take()
            .unwrap_or_else(|| sum(Total(Times(factor)), x, x)[0]);
        if factor != T::ONE || !T::Plain::splat(sum).outside(tiny(), huge()) {
            return [factor, T::ONE / sum];
        }
        factor = match sum < T::ONE {
            true => T::Plain::power_of_two::<64, 64>().total(),
            false => T::Plain::power_of_two::<-64, -64>().total(),
        };
        keep_shape();
    }
    [factor; 2]
}

/// Sums the bins, and counts those that are neither empty nor within these bounds.
#[derive(Clone, Copy)]
struct TotalAndOutside<T>(T, T);

impl<T: Float> Pass<T, 2> for TotalAndOutside<T> {
    const UNROLL: usize = 2;

    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, _: L) -> [L; 2] {
        let zero = L::of(0.0);
        let unusual = x.outside(L::splat(self.0), L::splat(self.1)).rarely();
        [
            x,
            choose!(unusual, L::select(x.eq(zero), zero, L::of(1.0)), zero),
        ]
    }
}
