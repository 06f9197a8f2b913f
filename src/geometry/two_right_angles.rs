//! The triangle with right angles at two given points.

pub(super) use super::apex::equations;
use super::apex::nearest;
use super::corner::Corner;
use super::edge::Edge;
use super::geodesic::check_distinct;
use super::paired::convert;
use super::plane_apex::{meet, meet_carefully};
use super::polish::{Freedom, polish};
use super::projection::projection;
use super::{Connection, Paired};
use crate::generator::Entries;
use crate::math::{cold, dot};
use crate::{Coordinates, Error, Generator, Result};

/// The point r that gives the triangle pqr right angles at p and at q, with primal edges.
///
/// It is where two [`right_angle_flat`](super::right_angle_flat)s meet. Above dimension 2 it is the
/// solution nearest q in the metric at q or, where that is outside the domain, the projection of q.
///
/// # Errors
///
/// - [`Error::ParallelFlats`]: as in dimension 1, and under a constant metric.
/// - [`Error::NoSolution`]: the flats meet only outside the domain.
/// - [`Error::Unrepresentable`]: no point of this precision has both angles.
/// - A point is outside the domain, or p = q.
#[inline(always)]
pub fn two_right_angles<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    if const { P::DIMENSION != 2 } {
        return careful_apex(g, p, q);
    }
    if let Some(r) = meet(g, p, q) {
        return Ok(r);
    }
    cold();
    // Copies, so that the points themselves need not leave their registers.
    careful_apex_aside(g, &p.clone(), &q.clone())
}

impl Connection {
    /// [`two_right_angles`], with edges of this kind.
    ///
    /// # Errors
    ///
    /// As [`two_right_angles`], or a point is beyond the range of η.
    #[inline]
    pub fn two_right_angles<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        p: &P,
        q: &P,
    ) -> Result<P> {
        if self == Self::Primal {
            return two_right_angles(g, p, q);
        }
        check_distinct(g, p, q)?;
        let (eta, _) =
            in_the_domain::<P::Dual>(g, [&convert(g, p)?, &convert(g, q)?], Some([p, q]))?;
        let r = convert::<P::Dual>(g, &eta)?;
        drop(eta);
        polished(g, self, p, q, r)
    }
}

/// [`two_right_angles`] without its first try, which is for ordinary points of a plane.
#[inline(always)]
pub fn careful_apex<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    check_distinct(g, p, q)?;
    if const { P::DIMENSION == 2 } {
        return meet_carefully(g, p, q, || primal(g, p, q));
    }
    primal(g, p, q)
}

#[inline(never)]
fn careful_apex_aside<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    careful_apex(g, p, q)
}

#[inline]
fn primal<P: Coordinates>(g: &impl Paired<P>, p: &P, q: &P) -> Result<P> {
    match in_the_domain(g, [p, q], None)? {
        (r, true) => Ok(r),
        (r, false) => polished(g, Connection::Primal, p, q, r),
    }
}

/// The point of both flats that is nearest q, in the domain or not, and whether its cosines are too
/// small to improve on.
#[inline(never)]
pub fn apex<P: Coordinates>(g: &impl Paired<P>, p: &P, q: &P) -> Result<(P, bool)> {
    match meet(g, p, q) {
        Some(r) => Ok((r, true)),
        None => nearest(g, corners(g, [p, q], None)?.each_ref()),
    }
}

/// As [`apex`], or failing that another point of the domain.
#[inline(never)]
fn in_the_domain<P: Coordinates>(
    g: &impl Paired<P>,
    ends @ [p, q]: [&P; 2],
    given: Option<[&P::Dual; 2]>,
) -> Result<(P, bool)> {
    let corners = corners(g, ends, given)?;
    match nearest(g, corners.each_ref())? {
        (r, right) if g.contains(&r) => return Ok((r, right)),
        _ if q.values().len() == 2 => return Err(Error::NoSolution),
        _ => {}
    }
    let [at_p, at_q] = corners.map(|corner| corner.normal.standard());
    let rows = [(&at_p, p), (&at_q, q)]
        .map(|(normal, end)| (normal.values(), dot(normal.values(), end.values())));
    match projection::<P, 2>(g, q, rows.iter().copied()) {
        Ok((r, _)) => Ok((r, false)),
        Err(Error::Infeasible) => Err(Error::NoSolution),
        Err(error) => Err(error),
    }
}

/// The corners at both ends of an edge that is straight in `P`. If the ends were `given` in the other
/// coordinates, the edge is taken from those, which have not been rounded.
#[inline(always)]
fn corners<'a, P: Coordinates>(
    g: &impl Paired<P>,
    ends: [&'a P; 2],
    given: Option<[&P::Dual; 2]>,
) -> Result<[Corner<'a, P>; 2]> {
    let corner = |at: &'a P, to: &P, given: Option<[&P::Dual; 2]>| match given {
        None => Corner::new(g, at, to),
        Some([from, to]) => Corner::with(
            at,
            from.clone(),
            Edge::<P::Dual>::dual(g, from, at, to).exchanged(),
        ),
    };
    let ([p, q], reversed) = (ends, given.map(|[p, q]| [q, p]));
    Ok([corner(p, q, given)?, corner(q, p, reversed)?])
}

/// `r` or a neighbour, once both its cosines are within the tolerance.
#[cold]
#[inline(never)]
fn polished<P: Coordinates>(g: &impl Paired<P>, kind: Connection, p: &P, q: &P, r: P) -> Result<P> {
    let corner = |vertex, to| {
        let eta = g.gradient(vertex);
        let edge = Edge::new(g, kind, vertex, &eta, to);
        Corner::with(vertex, eta, edge)
    };
    let corners = [corner(p, q)?, corner(q, p)?];
    let cosine = |at: &Corner<P>, r: &P| at.cosine_with(&Edge::new(g, kind, at.vertex, &at.eta, r));
    polish(g, r, Freedom::Slight, |r| {
        corners.each_ref().map(|at| cosine(at, r))
    })
}
