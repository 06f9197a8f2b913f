//! Geodesic triangles and their angles.

use super::Tangent;
use super::geodesic::check_distinct;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The kind of a geodesic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Connection {
    /// Straight in θ.
    Primal,
    /// Straight in η.
    Dual,
}

/// Three points joined by geodesics of either kind, which makes eight types.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Triangle<P> {
    /// The points p, q and r.
    pub vertices: [P; 3],
    /// The kinds of the edges pq, qr and rp.
    pub edges: [Connection; 3],
}

impl<P: Coordinates> Triangle<P> {
    /// The ∇-triangle, whose edges are all primal.
    pub fn new(p: P, q: P, r: P) -> Self {
        Self {
            vertices: [p, q, r],
            edges: [Connection::Primal; 3],
        }
    }

    /// The angles at p, q and r in radians, each in the metric at its vertex.
    ///
    /// # Errors
    ///
    /// A vertex is outside the domain, two coincide, or an edge's squared length at a vertex is
    /// beyond the range of the type.
    pub fn angles(&self, g: &impl Generator<P>) -> Result<[P::Real; 3]> {
        let [p, q, r] = &self.vertices;
        let [pq, qr, rp] = self.edges;
        for (a, b) in [(p, q), (q, r), (r, p)] {
            check_distinct(g, a, b)?;
        }
        let corners = [
            (p, [(q, pq), (r, rp)]),
            (q, [(r, qr), (p, pq)]),
            (r, [(p, rp), (q, qr)]),
        ];
        let mut angles = [P::Real::ZERO; 3];
        for (angle, (vertex, [a, b])) in angles.iter_mut().zip(corners) {
            let eta = g.gradient(vertex);
            let edge = |(to, connection)| match connection {
                Connection::Primal => Tangent::primal_edge(g, vertex, &eta, to),
                Connection::Dual => Tangent::dual_edge(g, vertex, &eta, to),
            };
            *angle = edge(a)
                .angle(&edge(b))
                .map_err(|_| Error::Unrepresentable)?;
        }
        Ok(angles)
    }

    /// The sum of the angles, less π.
    ///
    /// # Errors
    ///
    /// As [`angles`](Self::angles).
    pub fn angle_excess(&self, g: &impl Generator<P>) -> Result<P::Real> {
        let [p, q, r] = self.angles(g)?;
        Ok(p + q + r - Float::of(core::f64::consts::PI))
    }
}
