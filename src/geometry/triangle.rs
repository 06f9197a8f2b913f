//! Geodesic triangles and their angles.

use super::Connection;
use super::edge::Edge;
use super::geodesic::why_degenerate;
use super::plane;
use crate::generator::check_all;
use crate::math::{cold, keep_shape};
use crate::{Coordinates, Error, Float, Generator, Result};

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
    #[inline]
    pub fn angles(&self, g: &impl Generator<P>) -> Result<[P::Real; 3]> {
        let ([p, q, r], [pq, qr, rp]) = (self.vertices.each_ref(), self.edges);
        let ordinary = check_all(g, [p, q, r])?;
        let (mut vertex, mut next, mut last) = ((p, pq), (q, qr), (r, rp));
        let mut angles = [P::Real::ZERO; 3];
        for angle in &mut angles {
            let ends = [(next.0, vertex.1), last];
            let found = if const { P::DIMENSION == 2 }
                && let Some(frame) = g.frame(vertex.0)
            {
                plane::angle_at(g, frame, vertex.0, ends, ordinary)
            } else {
                let eta = g.gradient(vertex.0);
                let [u, v] = ends.map(|(to, kind)| Edge::new(g, kind, vertex.0, &eta, to));
                u.angle(&v).ok()
            };
            *angle = found.ok_or_else(|| self.why_degenerate())?;
            (vertex, next, last) = (next, last, vertex);
            keep_shape();
        }
        Ok(angles)
    }

    #[inline(always)]
    fn why_degenerate(&self) -> Error {
        cold();
        let mut last = &self.vertices[2];
        for vertex in &self.vertices {
            if why_degenerate(core::mem::replace(&mut last, vertex), vertex)
                == Error::CoincidentPoints
            {
                return Error::CoincidentPoints;
            }
            keep_shape();
        }
        Error::Unrepresentable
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
