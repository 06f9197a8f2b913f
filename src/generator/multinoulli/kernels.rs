//! The kernels under the multinoulli's F: unnormalised probabilities, and exact chords.

use super::Top;
use crate::generator::Coordinates;
use crate::math::{Float, Lanes, Map, Pass, Single, exp_or_zero, two_difference, two_sum};

/// As a map, e^(x − top), with the rounding of the difference restored. As a pass, a plain total.
#[derive(Clone, Copy)]
pub struct Weight<T>(pub T);

impl<T: Float> Map<T> for Weight<T> {
    #[inline(always)]
    fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
        let (below, lost) = two_difference(x, L::splat(self.0));
        exp_or_zero(below, Some(lost))
    }
}

impl<T: Float> Pass<T, 1> for Weight<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, weight: L, _: L) -> [L; 1] {
        [weight]
    }
}

impl<T: Float> Weight<T> {
    #[inline(always)]
    pub fn of(self, x: T) -> T {
        if x == self.0 {
            T::ONE
        } else {
            self.apply(Single::<T>::splat(x)).total()
        }
    }
}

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
impl<T: Float> Pass<T, 2> for (Weight<T>, Shift<T>) {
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
