//! Where the two right-angle flats of an edge meet, in any dimension.

use super::Paired;
use super::basis::Basis;
use super::corner::Corner;
use crate::generator::{Entries, Vector};
use crate::{Coordinates, Error, Float, Result};

/// The point of both corners' flats that is nearest q, in the domain or not, and whether its cosines
/// are too small to improve on.
#[inline(always)]
pub fn nearest<P: Coordinates>(
    g: &impl Paired<P>,
    [at_p, at_q]: [&Corner<P>; 2],
) -> Result<(P, bool)> {
    if parallel(g, at_p, at_q) {
        return Err(Error::ParallelFlats);
    }
    match lines_meet(g, at_p, at_q) {
        Some(r) => Ok((r, true)),
        None => flats_meet(g, [at_p, at_q]),
    }
}

/// In a plane with no frame, follows q's flat until it meets p's. `None` unless both angles are then
/// right.
#[inline(never)]
fn lines_meet<P: Coordinates>(g: &impl Paired<P>, at_p: &Corner<P>, at_q: &Corner<P>) -> Option<P> {
    let normals = (
        at_q.normal.clone().standard(),
        at_p.normal.clone().standard(),
    );
    let (&[a, b], &[c, d]) = (normals.0.values(), normals.1.values()) else {
        return None;
    };
    let slope = a / b;
    let t = at_p.square / (slope * d - c);
    let step = at_q.vertex.blank().load([t, -slope * t]).vector();
    drop(normals);
    Some(step.plus(Float::ONE, at_q.vertex)).filter(|r| at_p.is_right(g, r) && at_q.is_right(g, r))
}

/// One step from q reaches both flats. Further steps restore the digits that the first loses near
/// the boundary, or to nearly parallel flats.
#[inline(never)]
fn flats_meet<P: Coordinates>(
    g: &impl Paired<P>,
    corners @ [at_p, at_q]: [&Corner<P>; 2],
) -> Result<(P, bool)> {
    let (mut r, mut shortfalls) = (at_q.vertex.clone(), [-at_p.square, P::Real::ZERO]);
    for _ in 0..4 {
        r = step(g, corners, shortfalls)
            .ok_or(Error::Unrepresentable)?
            .plus(Float::ONE, &r);
        if corners.iter().all(|corner| corner.is_right(g, &r)) {
            return Ok((r, true));
        }
        shortfalls = corners.map(|corner| -g.chord(corner.vertex, &r).pair(&corner.normal));
    }
    Ok((r.finite()?, false))
}

/// The two flats' equations on a step from q that changes its products with the normals by these
/// amounts.
#[inline(always)]
pub fn equations<'a, P: Coordinates, G: Paired<P>>(
    g: &'a G,
    [at_p, at_q]: [&'a Corner<P>; 2],
    shortfalls: [P::Real; 2],
) -> Option<Basis<'a, P, G, 2>> {
    let mut basis = Basis::new(g, at_q.vertex, &at_q.eta);
    basis.push(at_q.normal.clone(), shortfalls[1])?;
    basis.push(at_p.normal.clone(), shortfalls[0])?;
    Some(basis)
}

#[inline(always)]
fn step<P: Coordinates>(
    g: &impl Paired<P>,
    corners: [&Corner<P>; 2],
    shortfalls: [P::Real; 2],
) -> Option<P> {
    let (step, _) = equations(g, corners, shortfalls)?.shortest_step();
    let [_, at_q] = corners;
    Some(g.curvature(&at_q.eta, at_q.vertex, &step).standard())
}

/// Whether the two normals are proportional, entry by entry, to within rounding.
#[inline(always)]
fn parallel<P: Coordinates>(g: &impl Paired<P>, at_p: &Corner<P>, at_q: &Corner<P>) -> bool {
    let (a, b, ratio) = (&at_p.normal, &at_q.normal, at_p.square / at_q.square);
    let rounding = P::Real::EPSILON * Float::of(32.0);
    let same = |a: P::Real, b: P::Real| (a + b * ratio).abs() <= a.abs() * rounding;
    // The implied entry counts only on the multinoulli, and there only if it is not the likeliest.
    let implied_counts = || g.chord(at_q.vertex, at_p.vertex).implied() != P::Real::ZERO;
    a.values().len() == 1
        || a.values().iter().zip(b.values()).all(|(&a, &b)| same(a, b))
            && (same(a.implied(), b.implied()) || !implied_counts())
}
