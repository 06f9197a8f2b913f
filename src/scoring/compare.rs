//! The `approx` traits for the results of scoring.

use super::Fit;
use crate::Match;
use crate::generator::compare_by_numbers;

compare_by_numbers! {
    [] Fit<T>: |fit| [fit.distortion], fit.iterations;
    [] Match<T>: |found| [found.divergence], found.index;
}

#[test]
fn an_index_has_no_tolerance() {
    let found = |index, divergence| Match { index, divergence };
    approx::assert_abs_diff_eq!(found(1, 2.0), found(1, 2.5), epsilon = 10.0);
    approx::assert_abs_diff_ne!(found(1, 2.0), found(2, 2.0), epsilon = 10.0);
}
