//! Sums that keep their rounding error.

use super::{Float, Lanes};

/// a − b rounded, and what the rounding lost (Knuth's TwoSum).
#[inline(always)]
pub fn two_difference<L: Lanes>(a: L, b: L) -> (L, L) {
    let difference = a - b;
    let taken = a - difference;
    (difference, (a - (difference + taken)) + (taken - b))
}

/// a + b rounded, and what the rounding lost.
#[inline]
pub fn two_sum<T: Float>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let added = sum - a;
    (sum, (a - (sum - added)) + (b - added))
}

/// A sum with about twice the precision of `T`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum<T> {
    rounded: T,
    lost: T,
}

impl<T: Float> Sum<T> {
    /// Adds `x`.
    #[inline]
    pub fn add(&mut self, x: T) {
        let (rounded, lost) = two_sum(self.rounded, x);
        self.rounded = rounded;
        self.lost += lost;
    }

    /// The sum so far.
    #[inline]
    pub fn total(self) -> T {
        self.rounded + self.lost
    }
}
