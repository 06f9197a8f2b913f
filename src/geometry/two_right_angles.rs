//! The triangle with right angles at two given points.

use super::Tangent;
use super::basis::Basis;
use super::geodesic::check_distinct;
use super::polish::{polish, solved};
use super::projection::projection;
use crate::generator::{Entries, Vector};
use crate::math::dot;
use crate::{Coordinates, Error, Float, Generator, Result};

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
#[inline]
pub fn two_right_angles<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    check_distinct(g, p, q)?;
    let base = Base::new(g, p, q)?;
    let (r, cosines) = base.apex()?;
    match solved(&cosines) {
        true => Ok(r),
        false => polish(g, r, |r| base.cosines(r)),
    }
}

/// A vertex, and the edge that leaves it for the other.
pub struct Corner<'a, P: Coordinates> {
    pub vertex: &'a P,
    pub eta: P::Dual,
    pub edge: Tangent<P>,
    length: P::Real,
}

impl<'a, P: Coordinates> Corner<'a, P> {
    #[inline(always)]
    pub fn new(g: &impl Generator<P>, vertex: &'a P, to: &P) -> Result<Self> {
        let eta = g.gradient(vertex);
        let edge = Tangent::primal_edge(g, vertex, &eta, to);
        Ok(Self {
            vertex,
            eta,
            length: edge.length()?,
            edge,
        })
    }

    /// The cosine between the edge and `other`.
    #[inline(always)]
    pub fn cosine_with(&self, other: &Tangent<P>) -> P::Real {
        other.length().map_or(P::Real::NAN, |length| {
            other.inner_product(&self.edge) / (length * self.length)
        })
    }

    /// The cosine between the edge and the primal geodesic to `r`.
    #[inline(always)]
    pub fn cosine(&self, g: &impl Generator<P>, r: &P) -> P::Real {
        self.cosine_with(&Tangent::primal_edge(g, self.vertex, &self.eta, r))
    }
}

/// The edge pq of a triangle, from both ends.
pub struct Base<'a, P: Coordinates, G> {
    g: &'a G,
    p: Corner<'a, P>,
    q: Corner<'a, P>,
}

impl<'a, P: Coordinates, G: Generator<P>> Base<'a, P, G> {
    #[inline(always)]
    pub fn new(g: &'a G, p: &'a P, q: &'a P) -> Result<Self> {
        let base = Self {
            g,
            p: Corner::new(g, p, q)?,
            q: Corner::new(g, q, p)?,
        };
        if base.parallel() {
            Err(Error::ParallelFlats)
        } else {
            Ok(base)
        }
    }

    /// Whether the two normals are proportional, entry by entry, to within rounding.
    #[inline(always)]
    fn parallel(&self) -> bool {
        let (a, b) = (&self.p.edge.eta, &self.q.edge.eta);
        let ratio = self.p.length / self.q.length;
        let same = |a: P::Real, b: P::Real| {
            (a / ratio + b * ratio).abs() <= (b * ratio).abs() * P::Real::EPSILON * Float::of(32.0)
        };
        let implied_counts = self.q.edge.theta.implied() != P::Real::ZERO;
        a.values().len() == 1
            || a.values().iter().zip(b.values()).all(|(&a, &b)| same(a, b))
                && (!implied_counts || same(a.implied(), b.implied()))
    }

    /// The cosines at p and q.
    #[inline(always)]
    pub fn cosines(&self, r: &P) -> [P::Real; 2] {
        [self.p.cosine(self.g, r), self.q.cosine(self.g, r)]
    }

    /// The two equations at q, on a step that changes the products with the edges by these amounts.
    #[inline(always)]
    pub fn equations(&self, at_p: P::Real, at_q: P::Real) -> Option<Basis<'_, P, G, 2>> {
        let mut basis = Basis::new(self.g, self.q.vertex, &self.q.eta);
        basis.push(self.q.edge.eta.clone(), at_q)?;
        basis.push(self.p.edge.eta.clone(), at_p)?;
        Some(basis)
    }

    /// `r` moved by the shortest such step.
    #[inline(always)]
    fn moved(&self, r: &P, at_p: P::Real, at_q: P::Real) -> Result<P> {
        let basis = self.equations(at_p, at_q).ok_or(Error::Unrepresentable)?;
        basis
            .raise(&basis.shortest_step().0)
            .standard()
            .plus(Float::ONE, r)
            .finite()
    }

    /// The solution, as well as rounding allows, and its cosines.
    #[inline(always)]
    pub fn apex(&self) -> Result<(P, [P::Real; 2])> {
        let r = self.moved(self.q.vertex, -self.p.length * self.p.length, P::Real::ZERO)?;
        let cosines = self.cosines(&r);
        match sharp(cosines) && self.g.contains(&r) {
            true => Ok((r, cosines)),
            false => self.hard_apex(r),
        }
    }

    #[cold]
    #[inline(never)]
    fn hard_apex(&self, r: P) -> Result<(P, [P::Real; 2])> {
        let mut r = self.refine(r);
        if !self.g.contains(&r) {
            if r.values().len() == 2 {
                return Err(Error::NoSolution);
            }
            drop(r);
            r = self.projection()?;
        }
        let cosines = self.cosines(&r);
        Ok((r, cosines))
    }

    /// Corrects a point that lost its digits near the boundary, or to nearly parallel flats.
    #[inline(never)]
    pub fn refine(&self, mut r: P) -> P {
        for _ in 0..3 {
            let shortfall =
                |corner: &Corner<P>| -self.g.chord(corner.vertex, &r).pair(&corner.edge.eta);
            match self.moved(&r, shortfall(&self.p), shortfall(&self.q)) {
                Ok(moved) => r = moved,
                Err(_) => break,
            }
            if sharp(self.cosines(&r)) {
                break;
            }
        }
        r
    }

    #[inline(never)]
    fn projection(&self) -> Result<P> {
        let normals = [&self.p, &self.q].map(|corner| (corner.edge.eta(), corner.vertex));
        let rows = normals
            .iter()
            .map(|(normal, vertex)| (normal.values(), dot(normal.values(), vertex.values())));
        match projection::<P, 2>(self.g, self.q.vertex, rows) {
            Ok((r, _)) => self
                .g
                .contains(&r)
                .then_some(r)
                .ok_or(Error::Unrepresentable),
            Err(Error::Infeasible) => Err(Error::NoSolution),
            Err(error) => Err(error),
        }
    }
}

/// Whether the cosines are too small to be worth another step.
#[inline(always)]
fn sharp<T: Float>(cosines: [T; 2]) -> bool {
    cosines
        .iter()
        .all(|cosine| cosine.abs() <= T::by_precision(1e-5, 1e-14))
}
