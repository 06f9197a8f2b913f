//! Roots in one dimension.

use super::equation::InPlace;
use super::goal;
use crate::generator::Vector;
use crate::math::keep_shape;
use crate::{Convex, Coordinates, Float};

/// Safeguards Newton's method on an increasing function of t > 0.
pub struct Bracket<T> {
    below: T,
    above: T,
    last_step: T,
}

impl<T: Float> Bracket<T> {
    /// For a root under `above`, which may be +∞.
    pub fn new(above: T) -> Self {
        Self {
            below: T::ZERO,
            above,
            last_step: T::INFINITY,
        }
    }

    /// The greatest t known to lie before the root.
    pub fn below(&self) -> T {
        self.below
    }

    /// Where to look after `t`, or `None` if no number is left. A NaN counts as past the root.
    pub fn next(&mut self, t: T, value: T, slope: T) -> Option<T> {
        *(if value < T::ZERO {
            &mut self.below
        } else {
            &mut self.above
        }) = t;
        let Self {
            below,
            above,
            last_step,
        } = *self;
        let inside = |t: T| below < t && t < above;
        let newton = t - value / slope;
        // Squaring finds the exponent of a distant root in a few steps.
        let next = if above == T::INFINITY {
            (t + t).max(t * t)
        } else if inside(newton) && (newton - t).abs() <= last_step * T::of(0.75) {
            newton
        } else if below == T::ZERO {
            above * above.min(T::of(0.5))
        } else {
            below.sqrt() * above.sqrt()
        };
        self.last_step = if next == newton {
            (next - t).abs()
        } else {
            T::INFINITY
        };
        inside(next).then_some(next)
    }
}

/// A point, with the value there of the function whose root is sought.
pub type Sample<P> = (P, <P as Coordinates>::Real);

/// The point of the segment between two samples of opposite signs where `f` is nearest 0.
///
/// This is the Illinois method, with a bisection whenever three steps fail to halve the bracket.
/// The bracket is a pair of points, not of parameters, so it keeps its relative precision near
/// the boundary of the domain. A NaN counts as a value of the second sample's sign.
#[inline(never)]
pub fn crossing<P: Coordinates>(
    mut a: Sample<P>,
    mut b: Sample<P>,
    f: impl Fn(&P) -> P::Real,
) -> Sample<P> {
    let (one, half) = (P::Real::ONE, P::Real::of(0.5));
    let (mut pull_a, mut pull_b) = (a.1, b.1);
    let (mut moved_a, mut shrunk) = (None, one);
    for round in 0..256 {
        keep_shape();
        let secant = pull_a / (pull_a - pull_b);
        let slow = round % 4 == 3 && core::mem::replace(&mut shrunk, one) > half;
        let margin = P::Real::EPSILON * Float::of(64.0);
        let t = if slow || secant.is_nan() {
            half
        } else {
            secant.max(margin).min(one - margin)
        };
        let point = a.0.towards(&b.0, t);
        if point.same_as(&a.0) || point.same_as(&b.0) {
            if t == half {
                break;
            }
            continue;
        }
        let value = f(&point);
        // This near the goal, a value that no longer halves has reached its rounding error.
        let noise = value.abs() <= goal::<P::Real>() * Float::of(16.0)
            && value.abs() > half * a.1.abs().min(b.1.abs());
        if value.abs() <= goal() || noise {
            return (point, value);
        }
        let replaces_a = !value.is_nan() && (value < P::Real::ZERO) == (a.1 < P::Real::ZERO);
        let damping = if moved_a.replace(replaces_a) == Some(replaces_a) {
            half
        } else {
            one
        };
        if replaces_a {
            (a, pull_a, pull_b, shrunk) =
                ((point, value), value, pull_b * damping, shrunk * (one - t));
        } else {
            (b, pull_a, pull_b, shrunk) = ((point, value), pull_a * damping, value, shrunk * t);
        }
    }
    if b.1.abs() < a.1.abs() { b } else { a }
}

/// How a walk along a ray ended.
pub enum Walk<P: Coordinates> {
    /// The function changed sign, nearest this sample.
    Crossed(Sample<P>),
    /// The domain or the type ended first, at this point. The last step raised the function by this
    /// much.
    Ended(P, P::Real),
}

/// Walks from `start`, where `f` is negative, along `v` until `f` changes sign.
///
/// Steps grow from `step`, and close in on a boundary, ever faster. So `f` should have at most one
/// root on the ray.
#[inline(never)]
pub fn walk<P: Coordinates>(
    g: &impl Convex<P>,
    mut start: Sample<P>,
    v: &P,
    mut step: P::Real,
    f: impl Fn(&P) -> P::Real,
) -> Walk<P> {
    let (mut growth, mut left) = (P::Real::ONE, P::Real::of(0.125));
    let mut rise = P::Real::INFINITY;
    for _ in 0..96 {
        keep_shape();
        let room = g.reach(&start.0, v) * (P::Real::ONE - left);
        let point = start.0.stepped(step.min(room), v);
        if !point.is_finite() || !g.contains(&point) {
            break;
        }
        let value = f(&point);
        if value >= P::Real::ZERO {
            return Walk::Crossed(crossing(start, (point, value), f));
        }
        if step < room {
            growth += growth;
            step *= growth;
        } else {
            left = (left * left).max(P::Real::EPSILON * Float::of(256.0));
        }
        if !point.same_as(&start.0) {
            rise = value - start.1;
        }
        start = (point, value);
    }
    Walk::Ended(start.0, rise)
}
