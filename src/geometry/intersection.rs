//! Several flats at once, restricted to the manifold.

use super::basis::Basis;
use super::equations::{Rows, equate, independent, worst};
use super::paired::check_point;
use super::projection::projection;
#[cfg(feature = "capi")]
use super::{Connection, equations::check_row, paired::convert, projection::confirmed};
use super::{Flat, Geodesic, Paired, goal, tolerance};
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The points of the domain that lie on each of `K` flats, of which there is at least one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Intersection<P: Coordinates, const K: usize> {
    point: P,
    dimension: usize,
    normals: [P::Dual; K],
}

impl<P: Coordinates, const K: usize> Intersection<P, K> {
    /// Intersects the flats and the domain. The search starts from `near`, any point of the domain.
    ///
    /// # Errors
    ///
    /// As [`project`](super::project): [`Error::Infeasible`] is the finding that there is no point.
    pub fn new(g: &impl Generator<P>, flats: &[Flat<P>; K], near: &P) -> Result<Self> {
        let (point, dimension) = point_inside::<P, K>(g, near, flats.iter().map(Flat::row))?;
        Ok(Self {
            point,
            dimension,
            normals: flats.each_ref().map(|flat| flat.normal().clone()),
        })
    }

    /// One of the points: the nearest to `near` in the metric there or, where that is outside the
    /// domain, the projection of `near`.
    pub fn point(&self) -> &P {
        &self.point
    }

    /// D less the number of independent flats.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// An intersection of dimension 1, as a geodesic that leaves [`point`](Self::point) at unit
    /// speed. Its [`range`](Geodesic::range) is the part in the domain.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] for any other dimension.
    pub fn line(&self, g: &impl Generator<P>) -> Result<Geodesic<P>> {
        let rows = self
            .normals
            .iter()
            .map(|normal| (normal.values(), P::Real::ZERO));
        let velocity = direction::<P, K>(g, &self.point, rows)?;
        Ok(Geodesic {
            from: self.point.clone(),
            to: self.point.stepped(Float::ONE, &velocity),
            velocity,
        })
    }
}

/// [`Intersection::point`] and [`Intersection::dimension`] for flats of either kind, from θ to θ.
#[cfg(feature = "capi")]
pub fn intersect_rows<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    connection: Connection,
    near: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, usize)> {
    rows.clone().try_for_each(check_row)?;
    if connection == Connection::Primal {
        return point_inside::<P, K>(g, near, rows);
    }
    let (eta, dimension) = point_inside::<P::Dual, K>(g, &convert(g, near)?, rows.clone())?;
    Ok((confirmed(g, convert::<P::Dual>(g, &eta)?, rows)?, dimension))
}

/// [`Intersection::line`] at a run-time connection: the θ of its origin, and its velocity and range
/// in the flats' coordinates.
#[cfg(feature = "capi")]
pub fn line_of_rows<'a, P: Coordinates<Dual = P>, const K: usize>(
    g: &impl Paired<P>,
    connection: Connection,
    near: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, P, [P::Real; 2])> {
    let (theta, _) = intersect_rows::<P, K>(g, connection, near, rows.clone())?;
    let origin = match connection {
        Connection::Primal => theta.clone(),
        Connection::Dual => convert(g, &theta)?,
    };
    let velocity = direction::<P, K>(g, &origin, rows)?;
    let ahead = g.reach(&origin, &velocity);
    let behind = g.reach(&origin, &velocity.clone().times(-P::Real::ONE));
    Ok((theta, velocity, [-behind, ahead]))
}

/// [`Intersection::point`] and [`Intersection::dimension`].
pub fn point_inside<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    near: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, usize)> {
    check_point(g, near)?;
    let needed = independent::<P, K>(near, rows.clone());
    let dimension = near.values().len().saturating_sub(needed.clone().count());
    let point = match nearest::<P, K>(g, near, needed) {
        Some(point) if g.contains(&point) && worst(rows.clone(), &point) <= tolerance() => point,
        _ => projection::<P, K>(g, near, rows)?.0,
    };
    g.contains(&point)
        .then_some((point, dimension))
        .ok_or(Error::Unrepresentable)
}

/// The point of independent flats that is nearest `near` in the metric there.
#[inline(never)]
fn nearest<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    near: &P,
    rows: impl Rows<'a, P::Real>,
) -> Option<P> {
    let (eta, mut point) = (g.gradient(near), near.clone());
    for _ in 0..3 {
        if worst(rows.clone(), &point) <= goal() {
            break;
        }
        let mut basis = Basis::<P, _, K>::new(g, near, &eta);
        equate(&mut basis, rows.clone(), &point)?;
        point = point.plus(
            Float::ONE,
            &basis.raise(&basis.shortest_step().0).standard(),
        );
    }
    point.finite().ok()
}

/// The velocity of [`Intersection::line`].
#[inline(never)]
fn direction<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    point: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<P> {
    let needed = independent::<P, K>(point, rows);
    if needed.clone().count() + 1 != point.values().len() {
        return Err(Error::NoSolution);
    }
    let eta = g.gradient(point);
    let mut basis = Basis::<P, _, K>::new(g, point, &eta);
    let velocity = equate(&mut basis, needed, point).and_then(|()| basis.direction());
    velocity.ok_or(Error::Unrepresentable)
}
