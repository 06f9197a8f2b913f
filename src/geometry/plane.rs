//! Angles in dimension 2, where a [`Frame`] makes the metric at a vertex Euclid's.

use super::Connection;
use crate::generator::{Cartesian, Step, unpack};
use crate::math::{Lanes, Single, angle, cold, keep_shape, tiny};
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

/// The components of a step, unless they are beyond the range of the type, or so small beside the
/// step that a coefficient of the frame which underflowed could have counted.
#[inline(never)]
pub fn legible<T: Float>(frame: &Frame<T>, step: &Step<T>) -> Option<Cartesian<T>> {
    let (vector, [first, second, _]) = (frame.of(*step), step.0);
    let extent = size(vector);
    (is_legible::<T>(extent) && (tiny::<Single<T>>() * size([first, second])).le(extent))
        .then_some(vector)
}

/// The angle at `vertex` between the geodesics to two points, or `None` if one has no length in this
/// precision. `ordinary` says that all three points are [so](Convex::is_ordinary).
///
/// It is the angle of the point (u·v, |u × v|), so it keeps its digits near 0 and π.
#[inline(always)]
pub fn angle_at<P: Coordinates>(
    g: &impl Convex<P>,
    frame: Frame<P::Real>,
    vertex: &P,
    [first, second]: [(&P, Connection); 2],
    ordinary: bool,
) -> Option<P::Real> {
    let products = |u: Cartesian<P::Real>, v| [dot(u, v), cross(u, v).abs()];
    let primal = first.1 == Connection::Primal && second.1 == Connection::Primal;
    let edge = |to| frame.of(frame.step(vertex, to));
    let mut point: Cartesian<P::Real> = [Lanes::of(0.0); 2];
    if ordinary && primal {
        point = products(edge(first.0), edge(second.0));
    }
    if !is_legible::<P::Real>(point[0].abs() + point[1]) {
        cold();
        let ends = [(first.0.clone(), first.1), (second.0.clone(), second.1)];
        let [u, v] = directions(g, frame, vertex.clone(), ends)?;
        point = products(u, v);
    }
    Some(angle(point[0], point[1]).total())
}

/// The directions in which geodesics of either kind leave any vertex, each of [`size`] 1.
#[inline(never)]
fn directions<P: Coordinates>(
    g: &impl Convex<P>,
    frame: Frame<P::Real>,
    vertex: P,
    ends: [(P, Connection); 2],
) -> Option<[Cartesian<P::Real>; 2]> {
    let mut directions = [[Lanes::of(0.0); 2]; 2];
    for (direction, (to, connection)) in directions.iter_mut().zip(&ends) {
        let [x, y] = match connection {
            Connection::Primal => legible(&frame, &frame.step(&vertex, to))?,
            Connection::Dual => {
                let change = g.gradient_change(&vertex, &g.gradient(&vertex), to);
                let ([first, second, ..], vector) = (unpack(&change), frame.of_dual(&change));
                let legible = is_legible::<P::Real>(size(vector))
                    && is_legible::<P::Real>(size([first, second]));
                legible.then_some(vector)?
            }
        };
        let extent = size([x, y]);
        *direction = [x / extent, y / extent];
        keep_shape();
    }
    Some(directions)
}
