//! The kernels under the multinoulli's F.

use super::Top;
use crate::divergence::Softmax;
use crate::generator::Coordinates;
use crate::math::{Exponential, Float, Lanes, Map, Pass, exp_underflow, two_difference, two_sum};

/// The top class's entry of a chord, and what its rounding lost.
#[derive(Clone, Copy)]
pub struct Shift<T>(T, T);

impl<T: Float> Shift<T> {
    #[inline(always)]
    pub(super) fn new<P: Coordinates<Real = T>>(top: Top, from: &P, to: &P) -> Self {
        let (shift, lost) = two_sum(top.entry(to), -top.entry(from));
        Self(shift, lost)
    }

    /// An entry of the chord, less the top class's. Both differences are exact, so the small gap
    /// between two classes that move together survives.
    #[inline(always)]
    pub fn difference(self, from: T, to: T) -> T {
        let (difference, lost) = two_sum(to, -from);
        (difference - self.0) + (lost - self.1)
    }
}

/// The weights, and the weights times the chord.
impl<T: Float> Pass<T, 2> for (Softmax<T>, Shift<T>) {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, from: L, to: L) -> [L; 2] {
        let (weight, (difference, lost)) = (self.0.apply(from), two_difference(to, from));
        let Shift(shift, shift_lost) = self.1;
        [
            weight,
            weight * ((difference - L::splat(shift)) + (lost - L::splat(shift_lost))),
        ]
    }
}

/// eˣ − 1, for x up to 87.
#[derive(Clone, Copy)]
pub struct Growth;

impl<T: Float> Map<T> for Growth {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        Exponential::new(exp_underflow::<L>().max(x)).minus_one()
    }
}
