//! The one-argument `f32` kernels against `libm` in `f64`, on the dispatched lanes.
//!
//! A sample runs by default, and every `f32` with
//! `cargo test --release --lib -- --ignored --nocapture`.

extern crate std;

use std::vec::Vec;

use super::{Exponential, Lanes, LnOver, Map, Ratio, exponential, logarithm, map};

macro_rules! kernel {
    ($name:ident, |$x:ident| $value:expr) => {
        #[derive(Clone, Copy)]
        struct $name;

        impl Map<f32> for $name {
            #[inline(always)]
            fn apply<L: Lanes<Scalar = f32>>(self, $x: L) -> L {
                $value
            }
        }
    };
}

kernel!(Ln, |x| Ratio::of_any(x, L::of(1.0)).ln());
kernel!(Ln1p, |x| Ratio::with_gap(
    L::of(1.0) + x,
    L::of(1.0),
    Some(x)
)
.ln());
kernel!(LnOverThree, |x| LnOver::new(3.0).of(x));
kernel!(Exp2, |x| exponential::exp2(x));
kernel!(Exp, |x| Exponential::new(x).value());
kernel!(Remainder, |x| Exponential::remainder(x));
kernel!(MinusOne, |x| Exponential::new(x).minus_one());

fn remainder(x: f64) -> f64 {
    if x.abs() < 1e-4 {
        x * x * (0.5 + x / 6.0 + x * x / 24.0)
    } else {
        libm::expm1(x) - x
    }
}

/// Checks every `step`th float from `low` to `high` whose true result is above 1e-30.
fn sweep(
    name: &str,
    kernel: impl Map<f32>,
    exact: fn(f64) -> f64,
    [low, high]: [f32; 2],
    bound: f64,
    step: usize,
) {
    let all = (0..=u32::MAX).step_by(step).map(f32::from_bits);
    let mut inputs = all.filter(|x| (low..=high).contains(x)).peekable();
    let (mut worst, mut worst_at) = (0.0, 0.0);
    while inputs.peek().is_some() {
        let batch = Vec::from_iter(inputs.by_ref().take(4096));
        let mut results = batch.clone();
        map(kernel, &mut results);
        for (x, result) in batch.into_iter().zip(results) {
            let exact = exact(x.into());
            let error = (f64::from(result) - exact).abs() / exact.abs().max(1e-30);
            assert!(error <= bound, "{name}({x:e}) is off by {error:e}");
            if error > worst {
                (worst, worst_at) = (error, x);
            }
        }
    }
    std::println!("{name}: {worst:.1e} at {worst_at:e}");
}

fn sweep_all(step: usize) {
    let (normal, bound) = ([f32::MIN_POSITIVE, f32::MAX], LnOver::<f32>::ERROR);
    sweep(
        "ln(3/x)",
        LnOverThree,
        |x| libm::log(3.0 / x),
        normal,
        bound,
        step,
    );
    sweep(
        "exp2",
        Exp2,
        libm::exp2,
        [-125.0, 125.0],
        exponential::EXP2_ERROR,
        step,
    );
    sweep(
        "ln",
        Ln,
        libm::log,
        [1e-45, f32::MAX],
        logarithm::LN_ERROR,
        step,
    );
    sweep(
        "ln_1p",
        Ln1p,
        libm::log1p,
        [-0.9999999, 1e30],
        logarithm::LN_ERROR,
        step,
    );
    sweep(
        "exp",
        Exp,
        libm::exp,
        [-87.0, 87.0],
        exponential::VALUE_ERROR,
        step,
    );
    sweep(
        "exp_m1",
        MinusOne,
        libm::expm1,
        [-87.0, 87.0],
        exponential::MINUS_ONE_ERROR,
        step,
    );
    sweep(
        "remainder",
        Remainder,
        remainder,
        [-87.0, 87.0],
        exponential::REMAINDER_ERROR,
        step,
    );
}

#[test]
fn a_sample_of_floats() {
    sweep_all(4099);
}

#[test]
#[ignore = "takes minutes"]
fn every_float() {
    sweep_all(1);
}
