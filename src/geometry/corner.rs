//! A vertex with one edge, against which the solvers measure right angles.

use super::edge::Edge;
use crate::generator::Vector;
use crate::{Convex, Coordinates, Float, Result};

/// A vertex, and the edge that leaves it for another point.
pub struct Corner<'a, P: Coordinates> {
    pub vertex: &'a P,
    /// The vertex in η.
    pub eta: P::Dual,
    /// The edge's η components, which are the normal of the right-angle flat.
    pub normal: P::Dual,
    /// The edge's squared length in the metric at the vertex.
    pub square: P::Real,
}

impl<'a, P: Coordinates> Corner<'a, P> {
    /// With the primal edge.
    #[inline(always)]
    pub fn new(g: &impl Convex<P>, vertex: &'a P, to: &P) -> Result<Self> {
        let eta = g.gradient(vertex);
        let edge = Edge::primal(g, vertex, &eta, to);
        Self::with(vertex, eta, edge)
    }

    #[inline(always)]
    pub fn with(vertex: &'a P, eta: P::Dual, edge: Edge<P>) -> Result<Self> {
        Ok(Self {
            vertex,
            eta,
            square: edge.square()?,
            normal: edge.eta,
        })
    }

    /// The cosine between the edge and `other`, or NaN if it has no length.
    #[inline(always)]
    pub fn cosine_with(&self, other: &Edge<P>) -> P::Real {
        let length = other.length().unwrap_or(P::Real::NAN);
        other.theta.pair(&self.normal) / (length * self.square.sqrt())
    }

    /// The cosine between the edge and the primal geodesic to `r`.
    #[inline(always)]
    pub fn cosine(&self, g: &impl Convex<P>, r: &P) -> P::Real {
        self.cosine_with(&Edge::primal(g, self.vertex, &self.eta, r))
    }

    /// Whether that cosine is too small to improve on. Comparing squares saves two roots.
    #[inline(always)]
    pub fn is_right(&self, g: &impl Convex<P>, r: &P) -> bool {
        let edge = Edge::primal(g, self.vertex, &self.eta, r);
        let (product, limit) = (
            edge.theta.pair(&self.normal),
            P::Real::by_precision(4e-10, 1e-28),
        );
        edge.square()
            .is_ok_and(|square| product / self.square * product < square * limit)
    }
}
