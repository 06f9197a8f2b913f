//! The triangle with three right angles.

use super::corner::Corner;
use super::equation::InPlace;
use super::geodesic::check_distinct;
use super::paired::inside;
use super::polish::{Freedom, polish};
use super::root::crossing;
use super::two_right_angles::{apex, equations};
use crate::generator::Vector;
use crate::math::keep_shape;
use crate::{Coordinates, Error, Float, Generator, Result, Theta};

/// The points (q′, r) that give the triangle p q′ r three right angles, with primal edges.
///
/// The search starts at q. Above dimension 2 it first keeps q′ = q, and moves r within the flat of
/// two right angles. Then it moves q′ outward from q, both ways along the geodesic from p, and
/// failing that along other geodesics from p.
///
/// # Errors
///
/// - [`Error::NoSuchTriangle`], at once: the manifold has none. Of the generators here only the
///   multinoulli's θ has them, from dimension 2.
/// - [`Error::NoConvergence`]: the search found none that this precision can hold.
/// - A point is outside the domain, or p = q.
pub fn three_right_angles<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<(P, P)> {
    check_distinct(g, p, q)?;
    let dimension = q.values().len();
    if dimension == 1 || !g.admits_three_right_angles(q) {
        return Err(Error::NoSuchTriangle);
    }
    if dimension > 2
        && let Some(r) = move_r(g, p, q)
    {
        return Ok((q.clone(), r));
    }
    let mut aim = widened(g, p, q);
    let (mut x, mut y) = (aim.minus(p).magnitude(), P::Real::ZERO);
    for turn in 0..24 {
        keep_shape();
        if dimension > 2
            && (turn > 0 || !aim.same_as(q))
            && let Some(r) = move_r(g, p, &aim)
        {
            return Ok((aim, r));
        }
        if let Some(found) = move_q(g, p, &aim) {
            return Ok(found);
        }
        // The other geodesics turn by the golden angle, in the plane of the first two axes, and each
        // starts 1.15 times as far out.
        let (cos, sin) = (P::Real::of(-0.847_974_210), P::Real::of(0.776_813_838));
        (x, y) = (cos * x - sin * y, sin * x + cos * y);
        aim = in_first_plane(p, x, y);
    }
    Err(Error::NoConvergence)
}

/// q, moved out along its geodesic from p until the metric differs between them. Across a shorter
/// edge the space is nearly Euclid's, and the third angle nearly 0.
#[inline(never)]
fn widened<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> P {
    let (mut aim, mut t) = (q.clone(), P::Real::ONE);
    for _ in 0..512 {
        keep_shape();
        let (out, back) = (g.normal(p, &aim), g.normal(&aim, p));
        let size = out.magnitude();
        if out.plus(Float::ONE, &back).magnitude() > size * Float::of(0.125) {
            break;
        }
        t *= Float::of(4.0);
        match inside(g, p.towards(q, t)) {
            Ok(farther) => aim = farther,
            Err(_) => break,
        }
    }
    aim
}

/// p moved along the first two axes. Out of line, so that the search's stack does not hold them.
#[inline(never)]
fn in_first_plane<P: Coordinates>(p: &P, x: P::Real, y: P::Real) -> P {
    p.stepped(x, &p.axis(0)).plus(y, &p.axis(1))
}

/// The cosine at `vertex`, or NaN.
#[inline(never)]
fn cosine<P: Coordinates>(g: &impl Generator<P>, vertex: &P, a: &P, b: &P) -> P::Real {
    let corner = g
        .check_theta(vertex)
        .and_then(|()| Corner::new(g, vertex, a));
    corner.map_or(P::Real::NAN, |corner| corner.cosine(g, b))
}

/// Polishes the last digits of r, and checks all three angles.
#[inline(always)]
fn polished<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P, r: P) -> Option<P> {
    polish(g, r, Freedom::Wide, |r| {
        [cosine(g, p, q, r), cosine(g, q, p, r), cosine(g, r, p, q)]
    })
    .ok()
}

/// The point of two right angles, unchecked.
#[inline(always)]
fn second<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<P> {
    Some(g.check_theta(q).and_then(|()| apex(g, p, q)).ok()?.0)
}

/// The part of an axis that lies along the flat of two right angles.
#[inline(never)]
fn along_axis<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P, i: usize) -> Option<P> {
    let corners = [Corner::new(g, p, q).ok()?, Corner::new(g, q, p).ok()?];
    Some(
        equations(g, corners.each_ref(), [P::Real::ZERO; 2])?
            .along_axis(i)
            .0,
    )
}

/// Searches the flat of two right angles, both ways along each axis, for a change of sign.
#[inline(never)]
fn move_r<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<P> {
    let start = second(g, p, q)?;
    let third = |r: &P| cosine(g, r, p, q);
    let span = p.minus(q).magnitude();
    for i in 0..2 * start.values().len() {
        keep_shape();
        let direction = along_axis(g, p, q, i / 2)?;
        let mut t = span / direction.magnitude() * Float::of(if i % 2 == 0 { 0.1 } else { -0.1 });
        let mut last = (start.clone(), third(&start));
        for _ in 0..12 {
            keep_shape();
            let r = start.stepped(t, &direction);
            let value = third(&r);
            if last.1 * value <= P::Real::ZERO {
                match polished(g, p, q, crossing(last, (r, value), third).0) {
                    Some(r) => return Some(r),
                    None => break,
                }
            }
            (last, t) = ((r, value), t * Float::of(1.5));
        }
    }
    None
}

/// Moves q along its ray, up to 64 times nearer or farther and with r following, until the cosine
/// at r changes sign. It does so too at the poles where r runs off to infinity, which the final
/// check rejects.
#[inline(never)]
fn move_q<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<(P, P)> {
    let third = |t| {
        let q = p.towards(q, t);
        second(g, p, &q).map_or(P::Real::NAN, |r| cosine(g, &r, p, &q))
    };
    // Eight steps to an octave.
    let ratio = P::Real::of(1.090_507_732_665_257_7);
    let first = third(P::Real::ONE);
    let mut fronts = [P::Real::ONE / ratio, ratio].map(|ratio| (P::Real::ONE, first, ratio));
    for _ in 0..48 {
        for (t, value, ratio) in &mut fronts {
            keep_shape();
            let last = (Theta::new([*t]), *value);
            *t *= *ratio;
            *value = third(*t);
            if last.1 * *value <= P::Real::ZERO {
                let (root, _) =
                    crossing(last, (Theta::new([*t]), *value), |t| third(t.to_array()[0]));
                let q = p.towards(q, root.to_array()[0]);
                if let Some(r) = second(g, p, &q).and_then(|r| polished(g, p, &q, r)) {
                    return Some((q, r));
                }
            }
        }
    }
    None
}
