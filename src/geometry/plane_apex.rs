//! Two right angles in dimension 2, where the flats are lines: follow one until it meets the other.

use super::plane::{cross, dot, is_legible, legible, size};
use super::polish::{Freedom, polish};
use crate::generator::{Cartesian, Step, Vector, unpack};
use crate::math::{Lanes, Single, keep_shape};
use crate::{Convex, Coordinates, Error, Float, Frame, Result};

/// An end of the triangle's base, and the line that is at a right angle to the base there.
struct Foot<P: Coordinates> {
    vertex: P,
    frame: Frame<P::Real>,
    /// The components of q − p.
    base: Cartesian<P::Real>,
}

impl<P: Coordinates> Foot<P> {
    /// The dot and cross products of the base with the edge to `r`.
    #[inline(always)]
    fn products(&self, r: &P) -> [Single<P::Real>; 2] {
        let edge = self.frame.of(self.frame.step(&self.vertex, r));
        [dot(self.base, edge), cross(self.base, edge)]
    }

    /// How fast the dot product grows along `direction`, and the rounding error of that. The frames'
    /// coefficients are good to 4ε, and there are two of each frame in a term.
    #[inline(always)]
    fn approach(&self, direction: Step<P::Real>) -> [Single<P::Real>; 2] {
        let noise = Single::<P::Real>::splat(P::Real::EPSILON) * Lanes::of(32.0);
        let term = self.frame.reach_of_x(direction) * self.base[0];
        [dot(self.frame.of(direction), self.base), term.abs() * noise]
    }
}

/// Whether the cotangent of an angle is too small to improve on. It is false for NaN, and where the
/// products have underflowed.
#[inline(always)]
fn is_right<L: Lanes<Mask = bool>>([dot, cross]: [L; 2]) -> bool {
    dot.abs().lt(cross.abs() * L::by_precision(2e-5, 2e-14))
}

/// `from` − t·`direction`.
#[inline(always)]
fn slide<P: Coordinates>(from: &P, t: Single<P::Real>, Step(direction): Step<P::Real>) -> P {
    let [x, y, ..] = unpack(from);
    let moved = [x - t * direction[0], y - t * direction[1]];
    from.clone().load([moved[0].total(), moved[1].total()])
}

/// Where the lines meet, in the domain or not, if one step finds a point with both angles right.
#[inline(always)]
pub fn meet<P: Coordinates>(p: &P, q: &P, frames: [Frame<P::Real>; 2]) -> Option<P> {
    let base = frames[0].step(p, q);
    let foot = |vertex: &P, frame: Frame<P::Real>| Foot {
        vertex: vertex.clone(),
        frame,
        base: frame.of(base),
    };
    let (at_p, at_q) = (foot(p, frames[0]), foot(q, frames[1]));
    let direction = at_q.frame.across(at_q.base);
    let [rate, noise] = at_p.approach(direction);
    let r = slide(q, dot(at_p.base, at_p.base) / rate, direction);
    (noise.lt(rate.abs()) && is_right(at_p.products(&r)) && is_right(at_q.products(&r)))
        .then_some(r)
}

/// The point of two right angles, for any distinct points of the domain.
///
/// Each frame is scaled to make the base's size 1, so that no product leaves the range of the type.
/// Sliding along each line in turn restores the digits that the first step loses near the boundary,
/// or to lines that are nearly parallel.
#[inline(always)]
pub fn meet_carefully<P: Coordinates>(
    g: &impl Convex<P>,
    p: P,
    q: P,
    frames: [Frame<P::Real>; 2],
) -> Result<P> {
    let base = frames[0].step(&p, &q);
    let mut r = q.clone();
    let mut feet = [(p, frames[0]), (q, frames[1])].map(|(vertex, frame)| Foot {
        vertex,
        frame,
        base: [Lanes::of(0.0); 2],
    });
    for foot in &mut feet {
        let [x, y] = legible(&foot.frame, &base).ok_or(Error::Unrepresentable)?;
        let unit = size([x, y]);
        (foot.frame, foot.base) = (foot.frame.over(unit), [x / unit, y / unit]);
        keep_shape();
    }
    let [mut onto, mut along] = feet.each_ref();
    for _ in 0..6 {
        let direction = along.frame.evened().across(along.base);
        let [rate, noise] = onto.approach(direction);
        if !is_legible::<P::Real>(size(onto.frame.of(direction))) {
            return Err(Error::Unrepresentable);
        }
        if rate.abs().le(noise) {
            return Err(Error::ParallelFlats);
        }
        r = slide(&r, products(onto, &r)[0] / rate, direction);
        (onto, along) = (along, onto);
        keep_shape();
    }
    if r.is_finite() && !g.contains(&r) {
        return Err(Error::NoSolution);
    }
    polish(g, r, Freedom::Slight, |r| {
        feet.each_ref().map(|foot| cotangent(foot, r))
    })
}

#[inline(never)]
fn products<P: Coordinates>(foot: &Foot<P>, r: &P) -> [Single<P::Real>; 2] {
    foot.products(r)
}

/// It is at least the cosine, and NaN for an edge with no length in this precision.
#[inline(never)]
fn cotangent<P: Coordinates>(foot: &Foot<P>, r: &P) -> P::Real {
    let [dot, cross] = products(foot, r);
    match is_legible::<P::Real>(cross.abs()) {
        true => (dot / cross.abs()).total(),
        false => P::Real::NAN,
    }
}
