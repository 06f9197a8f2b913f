//! The Chernoff information: the maximum of the concave f(α) = −ln Σ p̂^α q̂^(1−α), by Newton's method.

use super::distances::minus_ln;
use super::faint;
use super::sides::Sides;
use super::tilted::Tilted;
use crate::divergence::Bins;
use crate::math::{Float, keep_shape};
use crate::{Error, Result};

/// The Chernoff information −min ln Σ p̂^α q̂^(1−α), over α from 0 to 1: the best error exponent in
/// telling the two distributions apart.
///
/// It is from one to two times the [`bhattacharyya`](super::bhattacharyya) distance, and meets
/// [the contract](crate::contract), with the floor of [`kl`](crate::kl).
///
/// # Errors
///
/// As [`kl`](crate::kl).
///
/// ```
/// let nats = bregman::histogram::chernoff(&[1.0_f32, 0.0], &[0.5, 0.5])?;
/// assert!((nats - core::f32::consts::LN_2).abs() < 1e-6);
/// # Ok::<(), bregman::Error>(())
/// ```
pub fn chernoff<T: Float>(p: &[T], q: &[T]) -> Result<T> {
    let bins = Bins::new(p, q)?;
    let mut rough = Sides::rough(bins);
    loop {
        let sides = match rough.take() {
            Some(sides) => sides,
            None => Sides::refined(bins)?,
        };
        let mut form = Form::Deficit;
        let information = maximum(|alpha| tilt(bins, &sides, alpha, &mut form))?;
        // It is from one to two times h, which the limits leave room for. Refined sides always do.
        if sides.resolve(information) {
            return Ok(information);
        }
    }
}

/// What is summed for Z = Σ p̂^α q̂^(1−α). Each form gives way to the next as Z falls.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// 1 − Z.
    Deficit,
    Plain,
    Logarithms,
}

#[inline(always)]
fn tilt<T: Float>(bins: Bins<T>, sides: &Sides<T>, alpha: T, form: &mut Form) -> Tilt<T> {
    while *form != Form::Logarithms {
        let sums = bins.sum(Tilted::new(sides, alpha, *form == Form::Plain));
        let share = T::ONE / sides.total;
        let [first, slope, spread] = [sums[0] * share, sums[1] * share, sums[2] * share];
        let (deficit, mass, slope) = match *form {
            Form::Deficit => (first.max(T::ZERO), T::ONE - first, -slope),
            _ => (T::ONE - first, first, slope),
        };
        *form = match *form {
            // Beyond this, an error in the deficit about doubles in the logarithm.
            Form::Deficit if deficit > T::of(0.7) => Form::Plain,
            Form::Plain if mass < faint::threshold::<T>() * faint::threshold() => Form::Logarithms,
            _ => return Tilt::new(minus_ln(deficit, mass), [mass, slope, spread]),
        };
        keep_shape();
    }
    faint::tilt(&bins, sides, alpha)
}

/// f at one α. Under the weights p̂^α q̂^(1−α), −f′ is the mean of t = ln(p̂/q̂), and −f″ its variance.
#[derive(Clone, Copy)]
pub struct Tilt<T> {
    pub exponent: T,
    slope: T,
    variance: T,
}

impl<T: Float> Tilt<T> {
    /// From the weighted sums of 1, t and t².
    pub fn new(exponent: T, [mass, first, second]: [T; 3]) -> Self {
        let mean = first / mass;
        Self {
            exponent,
            slope: -mean,
            variance: (second / mass - mean * mean).max(T::ZERO),
        }
    }
}

/// The maximum of f, to an eighth of the tolerance.
#[inline(always)]
fn maximum<T: Float>(mut f: impl FnMut(T) -> Tilt<T>) -> Result<T> {
    // No two t differ by more, so f″ changes by at most a factor e^(range·|step|) over a step.
    let range = T::by_precision(420.0, 2950.0);
    let (mut alpha, mut last_step) = (T::of(0.5), T::ONE);
    // An end is outside the bracket until it has been tried: with empty bins the maximum may be there.
    let (mut below, mut above) = (-T::ONE, T::of(2.0));
    for _ in 0..128 {
        let tilt = f(alpha);
        *(if tilt.slope > T::ZERO {
            &mut below
        } else {
            &mut above
        }) = alpha;
        let (low, high) = (below.max(T::ZERO), above.min(T::ONE));
        let allowed = T::of(0.125) * T::TOLERANCE * tilt.exponent + T::by_precision(1e-16, 1e-33);
        // A concave function lies under its tangent.
        if !tilt.exponent.is_finite() || tilt.slope.abs() * (high - low) <= allowed {
            return Ok(tilt.exponent);
        }
        let step = tilt.slope / tilt.variance;
        let (next, bend) = (alpha + step, range * step.abs());
        let gain = T::of(0.5) * tilt.slope * step;
        if low <= next && next <= high && bend <= T::ONE && gain * bend <= allowed {
            return Ok(tilt.exponent + gain);
        }
        let quickening = low < next && next < high && step.abs() <= T::of(0.5) * last_step;
        let next = match () {
            () if quickening => next,
            () if below < T::ZERO => T::ZERO,
            () if above > T::ONE => T::ONE,
            () => T::of(0.5) * (low + high),
        };
        if next == below || next == above {
            return Ok(tilt.exponent);
        }
        (last_step, alpha) = ((next - alpha).abs(), next);
    }
    Err(Error::NoConvergence)
}
