//! The last digits of a solution.

use super::tolerance;
use crate::generator::Vector;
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
    let residuals = |x: &P| match x.is_finite() && g.contains(x) {
        true => residuals(x),
        false => [P::Real::NAN; N],
    };
    let dot =
        |a: [P::Real; N], b: [P::Real; N]| (0..N).fold(P::Real::ZERO, |sum, i| sum + a[i] * b[i]);
    let mut now = residuals(&x);
    let mut reach = P::Real::EPSILON;
    for _ in 0..freedom as usize {
        reach *= Float::of(4.0);
        for i in 0..x.values().len() {
            if solved(&now) {
                return Ok(x);
            }
            let axis = x.axis(i);
            let probe = reach * x.values().get(i).map_or(P::Real::ZERO, |x| x.abs());
            let there = residuals(&x.stepped(probe, &axis));
            let slope = core::array::from_fn(|i| there[i] - now[i]);
            let share = (-dot(now, slope) / dot(slope, slope))
                .max(-P::Real::ONE)
                .min(P::Real::ONE);
            let moved = x.stepped(share * probe, &axis);
            let after = residuals(&moved);
            if dot(after, after) < dot(now, now) {
                (x, now) = (moved, after);
            }
        }
    }
    solved(&now).then_some(x).ok_or(Error::Unrepresentable)
}
