//! The last digits of a solution.

use super::tolerance;
use crate::generator::{Vector, lane, rolled};
use crate::math::{Lanes, Single};
use crate::{Convex, Coordinates, Error, Float, Result};

/// Whether every residual is within the tolerance, and so none is NaN.
#[inline]
pub fn solved<T: Float>(residuals: &[T]) -> bool {
    residuals
        .iter()
        .all(|residual| residual.abs() <= tolerance())
}

/// How far [`polish`] may move a coordinate, as a power of 4 times its ulp.
#[derive(Clone, Copy)]
pub enum Freedom {
    /// The point must also stay where it is, as on a ray.
    Slight = 6,
    /// The residuals say all that is asked of the point.
    Wide = 10,
}

/// A point of the domain beside `x`, or `x` itself, whose residuals are within the tolerance.
///
/// Where the metric is very uneven, rounding one coordinate turns an edge by more than the
/// tolerance. A few ulps of a coordinate that weighs less can turn it back.
#[inline(never)]
pub fn polish<P: Coordinates, const N: usize>(
    g: &impl Convex<P>,
    mut x: P,
    freedom: Freedom,
    residuals: impl Fn(&P) -> [P::Real; N],
) -> Result<P> {
    let mut now = measured(g, &x, &residuals);
    let mut reach = Single::<P::Real>::splat(P::Real::EPSILON);
    for _ in 0..freedom as usize {
        reach = reach * Lanes::of(4.0);
        for i in 0..rolled(x.values().len()) {
            if is_within::<P::Real, N>(now) {
                return Ok(x);
            }
            // A probe, and then the share of it that least squares gives.
            let mut slope = measured(g, &scaled(&x, i, reach), &residuals);
            slope
                .iter_mut()
                .zip(now)
                .for_each(|(there, now)| *there = *there - now);
            let (pull, stiffness) = (dot(now, slope), dot(slope, slope));
            let moved = scaled(
                &x,
                i,
                reach * (Single::<P::Real>::of(-0.0) - pull) / stiffness.max(pull.abs()),
            );
            let after = measured(g, &moved, &residuals);
            if dot(after, after).lt(dot(now, now)) {
                (x, now) = (moved, after);
            }
        }
    }
    is_within::<P::Real, N>(now)
        .then_some(x)
        .ok_or(Error::Unrepresentable)
}

/// The residuals, which are NaN outside the domain.
#[inline(never)]
fn measured<P: Coordinates, const N: usize>(
    g: &impl Convex<P>,
    x: &P,
    residuals: &impl Fn(&P) -> [P::Real; N],
) -> [Single<P::Real>; N] {
    match x.is_finite() && g.contains(x) {
        true => residuals(x).map(lane),
        false => [Lanes::splat(P::Real::NAN); N],
    }
}

/// `x`, with coordinate `i` grown by a share of itself.
#[inline(never)]
fn scaled<P: Coordinates>(x: &P, i: usize, share: Single<P::Real>) -> P {
    let mut moved = x.clone();
    if let Some(value) = moved.values_mut().get_mut(i) {
        let before = lane(*value);
        *value = (before + before * share).total();
        // In η the implied class gives what the other gains.
        if x.implied() != P::Real::ZERO {
            let gain = lane(*value) - before;
            moved.set_implied((lane(x.implied()) - gain).total());
        }
    }
    moved
}

#[inline(always)]
fn dot<L: Lanes, const N: usize>(a: [L; N], b: [L; N]) -> L {
    let products = a.iter().zip(&b).map(|(&a, &b)| a * b);
    products
        .reduce(|sum, product| sum + product)
        .unwrap_or(L::of(0.0))
}

#[inline(always)]
fn is_within<T: Float, const N: usize>(residuals: [Single<T>; N]) -> bool {
    let limit = Single::<T>::splat(tolerance());
    residuals.iter().all(|residual| residual.abs().le(limit))
}
