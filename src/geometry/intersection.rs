//! Several flats at once, restricted to the manifold.

use super::basis::Metric;
use super::equations::worst;
use super::paired::{check_point, inside};
use super::projection::solve;
use super::system::{Care, System, with_flats};
#[cfg(feature = "capi")]
use super::{
    Connection,
    equations::{Rows, check_row},
    paired::convert,
    projection::confirmed,
    system::with_rows,
};
use super::{Flat, Geodesic, Paired, goal, tolerance};
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The points of the domain that lie on each of some flats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Intersection<P: Coordinates> {
    point: P,
    dimension: usize,
    /// A unit vector along it, if it is a line.
    velocity: Option<P>,
}

impl<P: Coordinates> Intersection<P> {
    /// Intersects the flats and the domain. The search starts from `near`, any point of the domain.
    ///
    /// # Errors
    ///
    /// As [`project`](super::project): [`Error::Infeasible`] is the finding that there is no point.
    #[inline]
    pub fn new(g: &impl Generator<P>, flats: &[Flat<P>], near: &P) -> Result<Self> {
        with_flats(flats, |system| {
            let (point, dimension) = point_inside(g, near, system)?;
            let velocity = direction(g, &point, system).ok();
            Ok(Self {
                point,
                dimension,
                velocity,
            })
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
    pub fn line(&self, _: &impl Generator<P>) -> Result<Geodesic<P>> {
        let velocity = self.velocity.clone().ok_or(match self.dimension {
            1 => Error::Unrepresentable,
            _ => Error::NoSolution,
        })?;
        Ok(Geodesic {
            from: self.point.clone(),
            to: self.point.stepped(Float::ONE, &velocity),
            velocity,
        })
    }
}

/// Finds [`Intersection::point`] and [`Intersection::dimension`] for flats of either kind, from θ to
/// θ, and hands them to `then` with the flats.
#[cfg(feature = "capi")]
#[inline(always)]
pub fn intersect_rows<'a, P: Coordinates<Dual = P>, R, const K: usize>(
    g: &impl Paired<P>,
    connection: Connection,
    near: &P,
    rows: impl Rows<'a, P::Real>,
    then: impl FnOnce((P, usize), &mut System<'_, 'a, P>) -> Result<R>,
) -> Result<R> {
    #[inline(never)]
    fn find<P: Coordinates<Dual = P>>(
        g: &impl Paired<P>,
        connection: Connection,
        near: &P,
        system: &mut System<P>,
    ) -> Result<(P, usize)> {
        if connection == Connection::Primal {
            return point_inside(g, near, system);
        }
        let (eta, dimension) = point_inside(g, &convert(g, near)?, system)?;
        Ok((confirmed(g, g.gradient(&eta), system)?, dimension))
    }
    rows.clone().try_for_each(check_row)?;
    with_rows::<_, _, K>(rows, |system| {
        then(find(g, connection, near, system)?, system)
    })
}

/// The velocity and range, in the flats' coordinates, of [`Intersection::line`] through `theta`.
#[cfg(feature = "capi")]
pub fn line_through<P: Coordinates<Dual = P>>(
    g: &impl Paired<P>,
    connection: Connection,
    theta: &P,
    system: &mut System<P>,
) -> Result<(P, [P::Real; 2])> {
    let origin = match connection {
        Connection::Primal => theta.clone(),
        Connection::Dual => convert(g, theta)?,
    };
    let velocity = direction(g, &origin, system)?;
    let ahead = g.reach(&origin, &velocity);
    let behind = g.reach(&origin, &velocity.clone().times(-P::Real::ONE));
    Ok((velocity, [-behind, ahead]))
}

/// Leaves the independent rows in use.
#[inline(never)]
fn point_inside<P: Coordinates>(
    g: &impl Paired<P>,
    near: &P,
    system: &mut System<P>,
) -> Result<(P, usize)> {
    check_point(g, near)?;
    system.select(near, 0);
    let point = match nearest(g, near, system) {
        Some(point) => point,
        None => {
            let point = inside(g, solve(g, near, system)?.0)?;
            system.select(near, 0);
            point
        }
    };
    Ok((point, near.values().len().saturating_sub(system.rank)))
}

/// The point of the flats that is nearest `near` in the metric there, if it is in the domain.
#[inline(never)]
fn nearest<P: Coordinates>(g: &impl Paired<P>, near: &P, system: &mut System<P>) -> Option<P> {
    let (eta, mut point) = (&g.gradient(near), near.clone());
    let metric = Metric {
        g,
        theta: near,
        eta,
    };
    for round in 0..4 {
        let hidden = system.equate(&metric, &point, Care::Reduced, true).hidden;
        let error = worst(system.rows, &point).max(hidden.unwrap_or_default());
        if error <= goal() || (round == 3 && error <= tolerance()) {
            return inside(g, point).ok();
        }
        system.orthonormalise(&metric)?;
        let step = metric.raise(&metric.shortest_step(system.work).normal);
        point = point.plus(Float::ONE, &step.standard());
        crate::math::keep_shape();
    }
    None
}

/// The velocity of [`Intersection::line`].
#[inline(never)]
fn direction<P: Coordinates>(g: &impl Paired<P>, theta: &P, system: &mut System<P>) -> Result<P> {
    if system.rank + 1 != theta.values().len() {
        return Err(Error::NoSolution);
    }
    let eta = &g.gradient(theta);
    let metric = Metric { g, theta, eta };
    let ready = [true, false].into_iter().any(|pure| {
        system.equate(&metric, theta, Care::Reduced, pure);
        system.orthonormalise(&metric).is_some()
    });
    let direction = ready.then(|| metric.direction(system.work));
    direction.flatten().ok_or(Error::Unrepresentable)
}
