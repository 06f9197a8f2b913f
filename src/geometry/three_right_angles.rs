//! The triangle with three right angles.

use super::geodesic::check_distinct;
use super::polish::polish;
use super::root::{Sample, crossing};
use super::two_right_angles::{Base, Corner};
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The points (q′, r) that give the triangle p q′ r three right angles, with primal edges.
///
/// Above dimension 2, q′ is q if the search finds such an r. Otherwise q′ is on the primal geodesic
/// from p through q, between 1/64 and 64 times as far from p, and the search moves outward from q.
///
/// # Errors
///
/// - [`Error::NoSuchTriangle`], at once: the manifold has none. Of the generators here only the
///   multinoulli's θ has them, from dimension 2.
/// - [`Error::NoSolution`]: the search found none.
/// - [`Error::Unrepresentable`]: it found one that this precision cannot hold.
/// - A point is outside the domain, or p = q.
pub fn three_right_angles<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<(P, P)> {
    check_distinct(g, p, q)?;
    if q.values().len() == 1 || !g.admits_three_right_angles(q) {
        return Err(Error::NoSuchTriangle);
    }
    if q.values().len() > 2
        && let Some(r) = move_r(g, p, q)
    {
        return Ok((q.clone(), r));
    }
    move_q(g, p, q)
}

/// The cosine at r, or NaN.
#[inline(never)]
fn cosine_at<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P, r: &P) -> P::Real {
    let inside = r.is_finite() && g.contains(r);
    let corner = inside.then(|| Corner::new(g, r, p).ok()).flatten();
    corner.map_or(P::Real::NAN, |corner| corner.cosine(g, q))
}

fn opposite<P: Coordinates>(a: &Sample<P>, b: &Sample<P>) -> bool {
    a.1 * b.1 <= P::Real::ZERO
}

/// Settles the last digits of r, and checks all three angles.
#[inline(never)]
fn settle<P: Coordinates>(
    g: &impl Generator<P>,
    base: &Base<P, impl Generator<P>>,
    p: &P,
    q: &P,
    r: P,
) -> Result<P> {
    polish(g, r, |r| {
        let [at_p, at_q] = base.cosines(r);
        [at_p, at_q, cosine_at(g, p, q, r)]
    })
}

/// Searches the flat of two right angles, both ways along each axis, for a change of sign.
#[inline(never)]
fn move_r<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<P> {
    let base = Base::new(g, p, q).ok()?;
    let (apex, _) = base.apex().ok()?;
    let cosine = |r: &P| cosine_at(g, p, q, r);
    let span = apex.minus(q).magnitude().min(p.minus(q).magnitude());
    for i in 0..apex.values().len() {
        let (direction, _) = base.equations(P::Real::ZERO, P::Real::ZERO)?.along_axis(i);
        for sign in [P::Real::ONE, -P::Real::ONE] {
            let mut t = sign * span / (direction.magnitude() * Float::of(8.0));
            let mut last = (apex.clone(), cosine(&apex));
            for _ in 0..16 {
                let r = apex.stepped(t, &direction);
                let value = cosine(&r);
                let next = (r, value);
                if opposite(&last, &next) {
                    match settle(g, &base, p, q, crossing(last, next, cosine).0) {
                        Ok(r) => return Some(r),
                        Err(_) => break,
                    }
                }
                (last, t) = (next, t * Float::of(1.5));
            }
        }
    }
    None
}

/// The r of two right angles, unchecked.
#[inline(never)]
fn apex<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<P> {
    let inside = q.is_finite() && g.contains(q);
    Some(Base::new(g, p, inside.then_some(q)?).ok()?.apex().ok()?.0)
}

/// Moves q along its ray, with r following, until the cosine at r changes sign. It does so too at
/// the poles where r runs off to infinity, which the final check rejects.
#[inline(never)]
fn move_q<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<(P, P)> {
    const STEPS_AN_OCTAVE: usize = 16;
    let cosine = |q: &P| apex(g, p, q).map_or(P::Real::NAN, |r| cosine_at(g, p, q, &r));
    let ratio = (P::Real::of(core::f64::consts::LN_2) / Float::from_count(STEPS_AN_OCTAVE)).exp();
    let first = cosine(q);
    let mut fronts = [
        (P::Real::ONE, first, P::Real::ONE / ratio),
        (P::Real::ONE, first, ratio),
    ];
    let mut error = Error::NoSolution;
    for _ in 0..6 * STEPS_AN_OCTAVE {
        for (t, value, ratio) in &mut fronts {
            let last = (p.towards(q, *t), *value);
            *t *= *ratio;
            let point = p.towards(q, *t);
            *value = cosine(&point);
            let next = (point, *value);
            if opposite(&last, &next) {
                let (q, cosine) = crossing(last, next, cosine);
                if cosine.abs() < Float::of(0.5) {
                    match complete(g, p, &q) {
                        Some(r) => return Ok((q, r)),
                        None => error = Error::Unrepresentable,
                    }
                }
            }
        }
    }
    Err(error)
}

#[inline(never)]
fn complete<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Option<P> {
    let r = apex(g, p, q)?;
    settle(g, &Base::new(g, p, q).ok()?, p, q, r).ok()
}
