//! The functions of one bin that turn a divergence into a dot product.
//!
//! None is negative, so the product cancels nothing. Where the true value is +∞, for an empty bin,
//! they give a large finite one: times 0 it is 0, and otherwise it still bounds the score below.

use crate::math::{Float, Lanes, Map, Mask, Ratio, choose, cold, tiny};

/// The greatest total that is screened, and the inverse of the least.
#[inline(always)]
pub fn total_limit<T: Float>() -> T {
    T::by_precision(1e18, 1e144)
}

/// x.
#[derive(Clone, Copy)]
pub struct Identity;

impl<T: Float> Map<T> for Identity {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        x
    }
}

/// 1/x, for an x that is 0 or not extreme.
#[derive(Clone, Copy)]
pub struct Reciprocal;

impl<T: Float> Map<T> for Reciprocal {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        choose!(x.below(tiny()), L::splat(T::MAX), L::of(1.0) / x)
    }
}

/// ln(total/x), for a total within the [`total_limit`].
#[derive(Clone, Copy)]
pub struct Surprise<T>(pub T);

impl<T: Float> Map<T> for Surprise<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let total = L::splat(self.0);
        if !x.below(tiny()).any() {
            return Ratio::new(total, x).ln();
        }
        cold();
        choose!(
            x.eq(L::of(0.0)),
            L::splat(total_limit()),
            Ratio::of_any(total, x).ln()
        )
    }
}
