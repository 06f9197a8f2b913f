//! The KL confidence bounds of a Bernoulli mean.

use crate::math::ln_1p;
use crate::{Error, Float, Result};

/// The greatest q with [`bernoulli_kl`](crate::bernoulli_kl)(p, q) ≤ `radius`, to a few ulps: the
/// index of KL-UCB.
///
/// After n trials with mean p, a radius of ln(1/δ)/n bounds the true mean except with probability δ.
///
/// # Errors
///
/// p is not in [0, 1], or the radius is negative or NaN.
pub fn bernoulli_upper_bound<T: Float>(p: T, radius: T) -> Result<T> {
    check(p, radius)?;
    let rest = T::ONE - p;
    Ok((p + rest * share_lost(log_shrinkage(p, rest, radius))).min(T::ONE))
}

/// The least q with [`bernoulli_kl`](crate::bernoulli_kl)(p, q) ≤ `radius`. Its relative error is a
/// few ulps of 1 + ln(p/q).
///
/// # Errors
///
/// As [`bernoulli_upper_bound`].
pub fn bernoulli_lower_bound<T: Float>(p: T, radius: T) -> Result<T> {
    check(p, radius)?;
    Ok(p.abs() * (-log_shrinkage(T::ONE - p, p, radius)).exp())
}

#[inline]
fn check<T: Float>(p: T, radius: T) -> Result<()> {
    match () {
        () if p >= T::ZERO && p <= T::ONE && radius >= T::ZERO => Ok(()),
        () if p.is_nan() || radius.is_nan() => Err(Error::NotANumber),
        () if p < T::ZERO || radius < T::ZERO => Err(Error::Negative),
        () => Err(Error::AboveOne),
    }
}

/// 1 − e⁻ʸ.
#[inline]
fn share_lost<T: Float>(y: T) -> T {
    -(-y).exp_m1()
}

/// The y ≥ 0 at which moving the probabilities (a, b) to (a + bm, be⁻ʸ), with m = 1 − e⁻ʸ, costs
/// `radius`.
///
/// The cost K(y) = by − a ln(1 + bm/a) is convex, and straight for large y. From a first guess
/// that is right at both ends, Halley's method needs two steps in `f32`.
#[inline]
fn log_shrinkage<T: Float>(a: T, b: T, radius: T) -> T {
    if radius == T::ZERO || b == T::ZERO {
        return T::ZERO;
    }
    let linear = radius / b;
    if a == T::ZERO || linear > T::of(2048.0) {
        return linear;
    }
    // For a small radius, y = s + (2 − a)/3·radius/b + ...
    let s = (linear + linear).sqrt() * a.sqrt();
    let mut y = linear + s * (s / (s + (T::ONE + a) * linear * T::of(1.0 / 3.0)));
    let cube_root_of_epsilon = T::by_precision(4e-3, 4e-6);
    if y < a * cube_root_of_epsilon {
        return y;
    }
    for _ in 0..8 {
        let m = share_lost(y);
        let moved = b * m;
        let excess = b * y - a * ln_1p((moved / a).min(T::MAX * T::of(0.0625))) - radius;
        // K′ = bm/(a + bm), and K″/K′ = a(1 − m)/(m(a + bm)).
        let grown = a + moved;
        let newton = excess / moved * grown;
        let step = newton / (T::ONE - T::of(0.5) * (excess / moved) * (a / m) * (T::ONE - m));
        y -= step;
        if step.abs() <= y.min(T::ONE) * cube_root_of_epsilon {
            break;
        }
    }
    y
}
