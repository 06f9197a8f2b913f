//! Two right angles in dimension 2, where the flats are lines: follow one until it meets the other.

use super::plane::{Heading, cross, dot, is_legible, step};
use super::polish::{Freedom, polish};
use crate::generator::{Cartesian, Step, Vector, rolled, unpack};
use crate::math::{Lanes, Single};
use crate::{Convex, Coordinates, Error, Float, Frame, Result};

/// The share of its terms under which a product of two normals is lost in rounding. A frame's
/// coefficients are good to 8ε, and a term has up to two of each frame's.
#[inline(always)]
fn noise<T: Float>() -> Single<T> {
    Lanes::splat(T::EPSILON * T::of(32.0))
}

/// `from` − t·`direction`.
#[inline(always)]
fn slide<P: Coordinates>(from: &P, t: Single<P::Real>, direction: Step<P::Real>) -> P {
    let ([x, y, ..], step) = (unpack(from), [t * direction[0], t * direction[1]]);
    let moved = [x - step[0], y - step[1]];
    from.clone().load([moved[0].total(), moved[1].total()])
}

/// Where the lines of two ordinary points meet, if one step finds a point of the domain whose cosines
/// are too small to improve on.
#[inline(always)]
pub fn meet<P: Coordinates>(g: &impl Convex<P>, p: &P, q: &P) -> Option<P> {
    if const { P::DIMENSION != 2 } || !(g.is_ordinary(p) && g.is_ordinary(q)) {
        return None;
    }
    let (at_p, at_q) = (g.frame(p, true)?, g.frame(q, true)?);
    let (base_p, base_q) = (at_p.step(p, q), at_q.step(p, q));
    let (normal, direction) = (at_p.lowered(base_p), at_q.across(at_q.lowered(base_q)));
    let (rate, square) = (at_p.pair(normal, direction), at_p.pair(normal, base_p));
    let least = at_p.terms(normal, direction) * noise::<P::Real>();
    let (t, limit) = (square / rate, Lanes::by_precision(2e-5, 2e-14));
    if !least.lt(rate.abs()) {
        return None;
    }
    let r = slide(q, t, direction);
    let right = at_p.are_perpendicular(base_p, at_p.step(p, &r), limit)
        && at_q.are_perpendicular(base_q, at_q.step(q, &r), limit);
    (right && g.contains(&r)).then_some(r)
}

/// An end of the triangle's base, and the line that is at a right angle to the base there.
struct Foot<'a, P: Coordinates> {
    vertex: &'a P,
    frame: Frame<P::Real>,
    /// The direction of the base.
    base: Cartesian<P::Real>,
    /// The line's normal.
    normal: Step<P::Real>,
}

impl<P: Coordinates> Foot<'_, P> {
    /// The cotangent, which is at least the cosine, of the angle between the base and the edge to `r`.
    /// NaN if the edge has no length.
    #[inline(never)]
    fn cotangent(&self, r: &P) -> P::Real {
        match Heading::of(&self.frame, &step(&self.frame, self.vertex, r)) {
            Some(Heading { unit, .. }) => {
                (dot(self.base, unit) / cross(self.base, unit).abs()).total()
            }
            None => P::Real::NAN,
        }
    }
}

/// The point of two right angles, for any distinct points of the domain; or `otherwise`, if there are
/// no frames.
///
/// Sliding along each line in turn restores the digits that the first step loses near the boundary, or
/// to lines that are nearly parallel.
#[inline(always)]
pub fn meet_carefully<P: Coordinates>(
    g: &impl Convex<P>,
    p: &P,
    q: &P,
    otherwise: impl FnOnce() -> Result<P>,
) -> Result<P> {
    let (zero, frame) = (
        Single::<P::Real>::of(0.0),
        Frame::diagonal([P::Real::ZERO; 2]),
    );
    let blank = |vertex| Foot {
        vertex,
        frame,
        base: [zero; 2],
        normal: [zero; 3],
    };
    let mut feet = [blank(p), blank(q)];
    // Only a base that leaves some pair of classes alone has normals with no terms in common.
    let mut skew = true;
    for foot in rolled(feet.as_mut_slice()) {
        let Some(frame) = g.frame(foot.vertex, false) else {
            return otherwise();
        };
        foot.frame = frame;
        let base = step(&foot.frame, p, q);
        let heading = Heading::of(&foot.frame, &base).ok_or(Error::Unrepresentable)?;
        (foot.base, foot.normal) = (heading.unit, frame.lowered_evenly(base, heading.size));
        skew = !(base[0].eq(zero) || base[1].eq(zero) || base[2].eq(zero));
    }

    let ([mut onto, mut along], mut r) = (feet.each_ref(), q.clone());
    let frame = frame.in_full();
    for _ in 0..rolled(6) {
        let edge = step(&onto.frame, onto.vertex, &r);
        let direction = frame.across(along.normal);
        let (rate, terms) = (
            frame.pair(onto.normal, direction),
            frame.terms(onto.normal, direction),
        );
        if rate.abs().le(terms * noise::<P::Real>()) {
            let underflowed = skew && !is_legible::<P::Real>(terms);
            return Err(if underflowed {
                Error::Unrepresentable
            } else {
                Error::ParallelFlats
            });
        }
        r = slide(&r, frame.pair(onto.normal, edge) / rate, direction);
        (onto, along) = (along, onto);
    }
    if r.is_finite() && !g.contains(&r) {
        return Err(Error::NoSolution);
    }
    polish(g, r, Freedom::Slight, |r| {
        [feet[0].cotangent(r), feet[1].cotangent(r)]
    })
}
