//! The velocity with which a geodesic leaves a point.

use super::{Connection, Paired};
use crate::generator::{Entries, Vector};
use crate::math::{Lanes, Single, angle};
use crate::{Convex, Coordinates, Error, Float, Result};

/// A vector, with its aligned components in both coordinate systems. The caller knows its point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edge<P: Coordinates> {
    pub theta: P,
    pub eta: P::Dual,
}

impl<P: Coordinates> Edge<P> {
    /// The velocity at `from`, whose η is `gradient`, of the geodesic to `to`.
    #[inline(always)]
    pub fn new(
        g: &impl Paired<P>,
        connection: Connection,
        from: &P,
        gradient: &P::Dual,
        to: &P,
    ) -> Self {
        match connection {
            Connection::Primal => Self::primal(g, from, gradient, to),
            Connection::Dual => Self::dual(g, from, gradient, to),
        }
    }

    /// That of the primal geodesic.
    #[inline(always)]
    pub fn primal(g: &impl Convex<P>, from: &P, gradient: &P::Dual, to: &P) -> Self {
        let theta = g.chord(from, to);
        Self {
            eta: g.curvature(from, gradient, &theta),
            theta,
        }
    }

    /// That of the dual geodesic. It keeps its digits as the points close.
    #[inline]
    pub fn dual(g: &impl Paired<P>, from: &P, gradient: &P::Dual, to: &P) -> Self {
        let eta = g.gradient_change(from, gradient, to);
        Self {
            theta: g.curvature(gradient, from, &eta),
            eta,
        }
    }

    /// The same vector, with θ and η exchanged.
    #[inline(always)]
    pub fn exchanged(self) -> Edge<P::Dual> {
        Edge {
            theta: self.eta,
            eta: self.theta,
        }
    }

    /// The inner product with a vector at the same point.
    #[inline(always)]
    pub fn inner_product(&self, other: &Self) -> P::Real {
        self.theta.pair(&other.eta)
    }

    /// The angle with a vector at the same point, by Kahan's formula: the unit vectors' difference
    /// and sum are the legs of half the angle.
    pub fn angle(&self, other: &Self) -> Result<P::Real> {
        let (a, b) = (
            P::Real::ONE / self.length()?,
            P::Real::ONE / other.length()?,
        );
        let leg = |b: P::Real| {
            let combine = |u, v| u * a + v * b;
            let theta = self.theta.blank().fill(&self.theta, &other.theta, combine);
            let eta = self.eta.blank().fill(&self.eta, &other.eta, combine);
            theta.pair(&eta).max(P::Real::ZERO).sqrt()
        };
        let (x, y) = (leg(b), leg(-b));
        if !((x + y).is_finite() && x + y > P::Real::ONE) {
            return Err(Error::Unrepresentable);
        }
        let half = angle(Single::<P::Real>::splat(x), Lanes::splat(y));
        Ok((half + half).total())
    }

    #[inline(always)]
    pub fn length(&self) -> Result<P::Real> {
        self.square().map(Float::sqrt)
    }

    /// The squared length, if neither overflow nor underflow has touched it.
    #[inline(always)]
    pub fn square(&self) -> Result<P::Real> {
        let square = self.inner_product(self);
        let theta = self.theta.magnitude().max(self.theta.implied().abs());
        // Under this bound, an η component or an entry of the metric may have underflowed.
        let least = P::Real::MIN_POSITIVE / P::Real::EPSILON;
        match square.is_finite()
            && square >= least * theta.max(P::Real::ONE)
            && theta >= P::Real::MIN_POSITIVE
        {
            true => Ok(square),
            false if theta == P::Real::ZERO && self.eta.magnitude() == P::Real::ZERO => {
                Err(Error::ZeroVector)
            }
            false => Err(Error::Unrepresentable),
        }
    }
}
