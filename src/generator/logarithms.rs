//! Logarithms of whole vectors of positive numbers, on the dispatched lanes.

use crate::math::{Float, Lanes, Map, Pass, Ratio, map, sum};

/// Replaces each x by ln(x/`unit`).
#[inline]
pub fn take_logarithms<T: Float>(values: &mut [T], unit: T) {
    #[derive(Clone, Copy)]
    struct Over<T>(T);

    impl<T: Float> Map<T> for Over<T> {
        #[inline(always)]
        fn apply<L: Lanes<Scalar = T>>(self, x: L) -> L {
            Ratio::of_any(x, L::splat(self.0)).ln()
        }
    }
    map(Over(unit), values);
}

/// Σ ln |x|.
pub fn sum_of_logarithms<T: Float>(values: &[T]) -> T {
    #[derive(Clone, Copy)]
    struct Logarithms;

    impl<T> Pass<T, 1> for Logarithms {
        #[inline(always)]
        fn terms<L: Lanes>(self, x: L, _: L) -> [L; 1] {
            [Ratio::of_any(x.abs(), L::of(1.0)).ln()]
        }
    }
    sum(Logarithms, values, values)[0]
}
