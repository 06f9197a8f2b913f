//! The `approx` traits for the results of scoring.

use super::{Fit, Match, Reading};
use crate::Float;
use crate::generator::{Numbers, compare_by_numbers};

/// Compares a type by the numbers that `$numbers` lists, and by `$exact`.
macro_rules! compare {
    ($($type:ident: |$value:ident| $numbers:expr, $exact:expr;)*) => {$(
        impl<T: Float> Numbers<T> for $type<T> {
            fn numbers(&self) -> impl Iterator<Item = T> {
                let $value = self;
                $numbers.into_iter()
            }

            fn exact_part(&self) -> usize {
                let $value = self;
                $exact
            }
        }

        compare_by_numbers!([] $type<T>);
    )*};
}

compare! {
    Fit: |fit| [fit.distortion], fit.iterations as usize;
    Match: |found| [found.divergence], found.index;
    Reading: |reading| [reading.score, reading.evidence], reading.alarm.into();
}

#[test]
fn an_index_has_no_tolerance() {
    let found = |index, divergence| Match { index, divergence };
    approx::assert_abs_diff_eq!(found(1, 2.0), found(1, 2.5), epsilon = 10.0);
    approx::assert_abs_diff_ne!(found(1, 2.0), found(2, 2.0), epsilon = 10.0);
}
