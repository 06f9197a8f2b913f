//! Angles in dimension 2, where a [`Frame`] makes the metric at a vertex Euclid's.
//!
//! The angle between u and v is that of the point (u·v, |u × v|), which keeps its digits near 0 and π.

use super::Connection;
use crate::generator::{Cartesian, Step, rolled, unpack};
use crate::math::{Lanes, Single, angle, keep_shape, tiny};
use crate::{Convex, Coordinates, Float, Frame};

#[inline(always)]
pub fn dot<L: Lanes>(u: [L; 2], v: [L; 2]) -> L {
    u[0] * v[0] + u[1] * v[1]
}

#[inline(always)]
pub fn cross<L: Lanes>(u: [L; 2], v: [L; 2]) -> L {
    u[0] * v[1] - u[1] * v[0]
}

/// |x| + |y|, which is the length to within √2.
#[inline(always)]
pub fn size<L: Lanes>([x, y]: [L; 2]) -> L {
    x.abs() + y.abs()
}

/// Whether a size is finite, and so far above the least normal number that what underflowed in it is
/// under an ulp.
#[inline(always)]
pub fn is_legible<T: Float>(size: Single<T>) -> bool {
    !size.outside(tiny(), Lanes::splat(T::MAX))
}

/// The angles between the primal edges of three ordinary points, unless a product of two edges leaves
/// the range of the type.
#[inline(always)]
pub fn ordinary_angles<P: Coordinates>(
    g: &impl Convex<P>,
    [p, q, r]: [&P; 3],
) -> Option<[P::Real; 3]> {
    if const { P::DIMENSION != 2 } || !(g.is_ordinary(p) && g.is_ordinary(q) && g.is_ordinary(r)) {
        return None;
    }
    // The corners take turns in one place, so that the loop has no index and stays in registers.
    let (mut vertex, mut next, mut last) = (p.clone(), q.clone(), r.clone());
    let mut angles = [P::Real::ZERO; 3];
    for _ in 0..3 {
        let frame = g.frame(&vertex, true)?;
        let (u, v) = (
            frame.of(frame.step(&vertex, &next)),
            frame.of(frame.step(&vertex, &last)),
        );
        let point = [dot(u, v), cross(u, v).abs()];
        if !is_legible::<P::Real>(size(point)) {
            return None;
        }
        angles = [angles[1], angles[2], angle(point[0], point[1]).total()];
        (vertex, next, last) = (next, last, vertex);
        keep_shape();
    }
    Some(angles)
}

/// [`Frame::step`], for the careful paths to share.
#[inline(never)]
pub fn step<P: Coordinates>(frame: &Frame<P::Real>, from: &P, to: &P) -> Step<P::Real> {
    frame.in_full().step(from, to)
}

/// A vector as its components at a [`size`] of 1, and its own size.
#[derive(Clone, Copy)]
pub struct Heading<T: Float> {
    pub unit: Cartesian<T>,
    pub size: Single<T>,
}

impl<T: Float> Heading<T> {
    /// That of a step. It has none if it is so short beside the step that a coefficient of the frame
    /// which underflowed could have counted.
    #[inline(never)]
    pub fn of(frame: &Frame<T>, step: &Step<T>) -> Option<Self> {
        Self::new(
            frame.in_full().of(*step),
            tiny::<Single<T>>() * size([step[0], step[1]]),
        )
    }

    /// That of the dual geodesic, up to its size.
    #[inline(never)]
    fn dual<P: Coordinates<Real = T>>(
        g: &impl Convex<P>,
        frame: &Frame<T>,
        from: &P,
        to: &P,
    ) -> Option<Self> {
        let change = g.gradient_change(from, &g.gradient(from), to);
        let [first, second, ..] = unpack(&change);
        if !is_legible::<T>(size([first, second])) {
            return None;
        }
        Self::new(frame.of_dual(&change), Lanes::of(0.0))
    }

    #[inline(never)]
    fn new([x, y]: Cartesian<T>, least: Single<T>) -> Option<Self> {
        let size = size([x, y]);
        (is_legible::<T>(size) && least.le(size)).then(
            #[inline(always)]
            || Self {
                unit: [x / size, y / size],
                size,
            },
        )
    }
}

/// The angle at any `vertex` between geodesics of either kind, if both have a length in this precision.
#[inline(always)]
pub fn angle_at<P: Coordinates>(
    g: &impl Convex<P>,
    frame: &Frame<P::Real>,
    vertex: &P,
    ends: &[(&P, Connection); 2],
) -> Option<P::Real> {
    let [mut u, mut v]: [Cartesian<P::Real>; 2] = [[Lanes::of(0.0); 2]; 2];
    for &(to, connection) in rolled(ends.as_slice()) {
        let heading = match connection {
            Connection::Primal => Heading::of(frame, &step(frame, vertex, to)),
            Connection::Dual => Heading::dual(g, frame, vertex, to),
        };
        (u, v) = (v, heading?.unit);
    }
    Some(between::<P::Real>(u, v))
}

#[inline(never)]
fn between<T: Float>(u: Cartesian<T>, v: Cartesian<T>) -> T {
    angle(dot(u, v), cross(u, v).abs()).total()
}
