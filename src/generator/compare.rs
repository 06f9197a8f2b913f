//! The `approx` traits, which compare the public values number by number.

use super::{Coordinates, Eta, Mahalanobis, Theta};

/// Implements the three traits for each type. `$numbers` iterates over the numbers of `$value`, and
/// `$exact` is what must be equal whatever the tolerance, such as an index.
macro_rules! compare_by_numbers {
    ($([$($parameters:tt)*] $type:ty: |$value:ident| $numbers:expr $(, $exact:expr)?;)*) => {$(
        impl<T: $crate::Float, $($parameters)*> $type {
            fn agrees(&self, other: &Self, close: impl Fn(T, T) -> bool) -> bool {
                let [(a, exact_a), (b, exact_b)] = [self, other].map(|$value| ($numbers, ($($exact,)?)));
                exact_a == exact_b && a.into_iter().zip(b).all(|(a, b)| close(a, b))
            }
        }

        impl<T: $crate::Float + approx::AbsDiffEq<Epsilon = T>, $($parameters)*> approx::AbsDiffEq for $type {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                self.agrees(other, |a, b| a.abs_diff_eq(&b, epsilon))
            }
        }

        impl<T: $crate::Float + approx::RelativeEq<Epsilon = T>, $($parameters)*> approx::RelativeEq for $type {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, relative: T) -> bool {
                self.agrees(other, |a, b| a.relative_eq(&b, epsilon, relative))
            }
        }

        impl<T: $crate::Float + approx::UlpsEq<Epsilon = T>, $($parameters)*> approx::UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: T, ulps: u32) -> bool {
                self.agrees(other, |a, b| a.ulps_eq(&b, epsilon, ulps))
            }
        }
    )*};
}
pub(crate) use compare_by_numbers;

/// The coordinates, as numbers to compare.
pub fn numbers<P: Coordinates>(x: &P) -> impl Iterator<Item = P::Real> {
    x.values().iter().copied()
}

compare_by_numbers! {
    [const D: usize] Theta<T, D>: |theta| numbers(theta);
    [const D: usize] Eta<T, D>: |eta| numbers(eta);
    [const D: usize] Mahalanobis<T, D>: |g| g.factor.as_flattened().iter().copied();
}
