//! The `approx` traits, which compare the public values number by number.

use super::{Coordinates, Eta, Theta};
use crate::math::Float;

/// A value as the numbers that a comparison reads.
pub trait Numbers<T> {
    /// The numbers, in a fixed order.
    fn numbers(&self) -> impl Iterator<Item = T>;

    /// What must be equal whatever the tolerance, such as an index.
    fn exact_part(&self) -> usize {
        0
    }

    /// Whether the exact parts are equal, and `close` holds for each pair of numbers.
    fn agrees(&self, other: &Self, close: impl Fn(T, T) -> bool) -> bool {
        let mut pairs = self.numbers().zip(other.numbers());
        self.exact_part() == other.exact_part() && pairs.all(|(a, b)| close(a, b))
    }
}

/// Implements the three traits for a type with [`Numbers`] of type `T`.
macro_rules! compare_by_numbers {
    ([$($parameters:tt)*] $type:ty) => {
        impl<T: Float + approx::AbsDiffEq<Epsilon = T>, $($parameters)*> approx::AbsDiffEq for $type {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                self.agrees(other, |a, b| a.abs_diff_eq(&b, epsilon))
            }
        }

        impl<T: Float + approx::RelativeEq<Epsilon = T>, $($parameters)*> approx::RelativeEq for $type {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, relative: T) -> bool {
                self.agrees(other, |a, b| a.relative_eq(&b, epsilon, relative))
            }
        }

        impl<T: Float + approx::UlpsEq<Epsilon = T>, $($parameters)*> approx::UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: T, ulps: u32) -> bool {
                self.agrees(other, |a, b| a.ulps_eq(&b, epsilon, ulps))
            }
        }
    };
}
pub(crate) use compare_by_numbers;

impl<P: Coordinates> Numbers<P::Real> for P {
    fn numbers(&self) -> impl Iterator<Item = P::Real> {
        self.values().iter().copied()
    }
}

compare_by_numbers!([const D: usize] Theta<T, D>);
compare_by_numbers!([const D: usize] Eta<T, D>);
