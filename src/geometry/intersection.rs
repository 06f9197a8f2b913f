//! Several flats at once, restricted to the manifold.

use heapless::Vec;

use super::basis::Basis;
use super::flat::{Row, normal_of};
use super::projection::{equate, projection, worst};
use super::{Flat, Geodesic, goal};
use crate::generator::Vector;
use crate::generator::dot;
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
        line_through::<P, K>(g, &self.point, rows)
    }
}

/// Equations that can be read many times.
pub trait Rows<'a, T: 'a>: Iterator<Item = Row<'a, T>> + Clone {}

impl<'a, T: 'a, I: Iterator<Item = Row<'a, T>> + Clone> Rows<'a, T> for I {}

/// [`Intersection::point`] and [`Intersection::dimension`].
pub fn point_inside<'a, P: Coordinates, const K: usize>(
    g: &impl Generator<P>,
    near: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, usize)> {
    g.check(near)?;
    let needed = independent::<P, K>(near, rows.clone());
    let dimension = near.values().len().saturating_sub(needed.clone().count());
    let point = match nearest::<P, K>(g, near, needed) {
        Some(point) if g.contains(&point) && worst(rows.clone(), &point) <= super::tolerance() => {
            point
        }
        _ => projection::<P, K>(g, near, rows)?.0,
    };
    g.contains(&point)
        .then_some((point, dimension))
        .ok_or(Error::Unrepresentable)
}

/// The point of independent flats that is nearest `near` in the metric there.
#[inline(never)]
fn nearest<'a, P: Coordinates, const K: usize>(
    g: &impl Generator<P>,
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

/// [`Intersection::line`].
#[inline(never)]
pub fn line_through<'a, P: Coordinates, const K: usize>(
    g: &impl Generator<P>,
    point: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<Geodesic<P>> {
    let needed = independent::<P, K>(point, rows);
    if needed.clone().count() + 1 != point.values().len() {
        return Err(Error::NoSolution);
    }
    let eta = g.gradient(point);
    let mut basis = Basis::<P, _, K>::new(g, point, &eta);
    let velocity = equate(&mut basis, needed, point).and_then(|()| basis.direction());
    let velocity = velocity.ok_or(Error::Unrepresentable)?;
    Ok(Geodesic {
        from: point.clone(),
        to: point.stepped(Float::ONE, &velocity),
        velocity,
    })
}

/// The rows whose normals are not, to within rounding, combinations of earlier ones.
///
/// Each row and then each column is scaled to a greatest entry of 1, so no unit matters.
pub fn independent<'a, P: Coordinates, const K: usize>(
    like: &P,
    rows: impl Rows<'a, P::Real>,
) -> impl Rows<'a, P::Real> {
    let needed = needed::<P, K>(like, rows.clone());
    rows.enumerate()
        .filter(move |&(i, _)| needed.get(i) == Some(&true))
        .map(|(_, row)| row)
}

#[inline(never)]
fn needed<'a, P: Coordinates, const K: usize>(like: &P, rows: impl Rows<'a, P::Real>) -> [bool; K] {
    let scaled = |row| {
        let row = normal_of(row, like.blank());
        let greatest = row.magnitude();
        row.map(|x| x / greatest)
    };
    let columns = like.blank().map(|_| P::Real::MIN_POSITIVE);
    let columns = rows.clone().fold(columns, |most, row| {
        most.zip(&scaled(row), |most, x| most.max(x.abs()))
    });

    let mut units = Vec::<P, K>::new();
    let mut needed = [false; K];
    for (needed, row) in needed.iter_mut().zip(rows) {
        let mut row = scaled(row).zip(&columns, |x, most| x / most);
        let whole = dot(row.values(), row.values());
        for unit in units.iter().chain(&units) {
            let share = dot(row.values(), unit.values());
            row = row.plus(-share, unit);
        }
        let left = dot(row.values(), row.values());
        if left > whole * Float::by_precision(4e-12, 1e-26) {
            let scale = P::Real::ONE / left.sqrt();
            *needed = units.push(row.map(|x| x * scale)).is_ok();
        }
    }
    needed
}
