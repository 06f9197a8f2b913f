//! Distances, tests and fits on weights, and the Gaussian generator.

mod definitions;
mod distances;
mod drift;
mod fits;
mod gaussian;
mod problems;
mod properties;

use bregman::Float;
use oracle::{Exact, Expected, Precision};

/// `f32` or `f64`.
trait Real: Float + Into<f64> {
    const PRECISION: Precision;
}

impl Real for f32 {
    const PRECISION: Precision = Precision::Single;
}

impl Real for f64 {
    const PRECISION: Precision = Precision::Double;
}

/// A test that runs a generic function in both precisions.
macro_rules! in_both {
    ($($name:ident),* $(,)?) => {
        mod both {$(
            #[test]
            fn $name() {
                super::$name::<f32>();
                super::$name::<f64>();
            }
        )*}
    };
}
use in_both;

fn exact<T: Real>(x: T) -> Exact {
    Exact::from(x.into())
}

/// Asserts the contract's bound, with the floor of a score that ignores a common factor or without.
#[track_caller]
fn assert_contract<T: Real>(got: T, want: Exact, invariant: bool, input: impl std::fmt::Debug) {
    let usage = Expected::new(want, T::PRECISION, invariant).usage(got.into());
    oracle::report(usage);
    let want = oracle::to_f64(want);
    assert!(
        usage <= 1.0 && got.into().is_sign_positive(),
        "{got:?} for {want:e} is {usage:.2} of the bound: {input:?}"
    );
}

/// Where a concave function is greatest on [0, 1], to 1e-9, by golden sections.
fn maximum(f: impl Fn(f64) -> Exact) -> f64 {
    let (mut low, mut high, mut best) = (0.0, 1.0, (0.5, f(0.5)));
    while high - low > 1e-9 {
        let far = if high - best.0 > best.0 - low {
            high
        } else {
            low
        };
        let x = best.0 + 0.382 * (far - best.0);
        let mut other = (x, f(x));
        if other.1 > best.1 {
            std::mem::swap(&mut best, &mut other);
        }
        *(if other.0 < best.0 {
            &mut low
        } else {
            &mut high
        }) = other.0;
    }
    best.0
}

fn narrow<T: Real>(values: &[f64]) -> Vec<T> {
    values.iter().map(|&x| T::of(x)).collect()
}

/// The rounds of a random test: `usual`, times `BREGMAN_ROUNDS` for a longer search.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("BREGMAN_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
