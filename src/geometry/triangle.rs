//! Geodesic triangles and their angles.

use super::Connection;
use super::edge::Edge;
use super::geodesic::coincide;
use super::plane;
use crate::generator::{check_each, rolled};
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
        #[inline(never)]
        fn aside<P: Coordinates>(
            triangle: &Triangle<P>,
            g: &impl Generator<P>,
        ) -> Result<[P::Real; 3]> {
            triangle.careful_angles(g)
        }
        self.ordinary_angles(g).map_or_else(|| aside(self, g), Ok)
    }

    /// The first try, for primal edges between ordinary points of a plane.
    #[inline(always)]
    pub(crate) fn ordinary_angles(&self, g: &impl Generator<P>) -> Option<[P::Real; 3]> {
        match self.edges {
            [Connection::Primal, Connection::Primal, Connection::Primal] => {
                plane::ordinary_angles(g, self.vertices.each_ref())
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn careful_angles(&self, g: &impl Generator<P>) -> Result<[P::Real; 3]> {
        let ([p, q, r], [pq, qr, rp]) = (self.vertices.each_ref(), self.edges);
        check_each(g, &[p, q, r])?;
        let (mut vertex, mut ends, mut outcome) = (p, [(q, pq), (r, rp)], Ok(()));
        let (mut opposite, mut angles) = (qr, [P::Real::ZERO; 3]);
        for angle in rolled(angles.as_mut_slice()) {
            let [(next, ahead), (last, behind)] = ends;
            if coincide(vertex, next) {
                return Err(Error::CoincidentPoints);
            }
            let found = if const { P::DIMENSION == 2 }
                && let Some(frame) = g.frame(vertex, false)
            {
                plane::angle_at(g, &frame, vertex, &ends)
            } else {
                let eta = g.gradient(vertex);
                let [u, v] = ends.map(|(to, kind)| Edge::new(g, kind, vertex, &eta, to));
                u.angle(&v).ok()
            };
            match found {
                Some(found) => *angle = found,
                None => outcome = Err(Error::Unrepresentable),
            }
            (ends, opposite, vertex) = ([(last, opposite), (vertex, ahead)], behind, next);
        }
        outcome.map(|()| angles)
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
