//! Tangent vectors: inner products, angles and parallel transport.

use crate::generator::{Entries, Vector, check_finite};
use crate::{Coordinates, Error, Float, Generator, Result};

/// A vector at a point, with its components in both coordinate systems.
///
/// Two vectors in one product or angle must be at the same point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tangent<P: Coordinates> {
    pub(super) theta: P,
    pub(super) eta: P::Dual,
}

impl<P: Coordinates> Tangent<P> {
    /// The vector at the point `at` with these θ components.
    ///
    /// # Errors
    ///
    /// The point is outside the domain, or a component is not finite or overflows in η.
    pub fn new(g: &impl Generator<P>, at: &P, theta: &P) -> Result<Self> {
        check_finite(theta.values())?;
        Self::placed(g, at, theta.clone().vector())
    }

    pub(super) fn placed(g: &impl Generator<P>, at: &P, theta: P) -> Result<Self> {
        g.check_theta(at)?;
        let theta = g.align(at, theta);
        let vector = Self {
            eta: g.curvature(at, &g.gradient(at), &theta),
            theta,
        };
        vector.theta().finite()?;
        vector.eta().finite()?;
        Ok(vector)
    }

    /// The velocity at `from`, whose η is `gradient`, of the primal geodesic to `to`.
    #[inline(always)]
    pub(super) fn primal_edge(g: &impl Generator<P>, from: &P, gradient: &P::Dual, to: &P) -> Self {
        let theta = g.chord(from, to);
        Self {
            eta: g.curvature(from, gradient, &theta),
            theta,
        }
    }

    /// The same for the dual geodesic.
    #[inline]
    pub(super) fn dual_edge(g: &impl Generator<P>, from: &P, gradient: &P::Dual, to: &P) -> Self {
        let eta = g.gradient_change(from, gradient, to);
        Self {
            theta: g.curvature(gradient, from, &eta),
            eta,
        }
    }

    /// The θ components.
    pub fn theta(&self) -> P {
        self.theta.clone().standard()
    }

    /// The η components, ∇²F(θ) times the θ components.
    pub fn eta(&self) -> P::Dual {
        self.eta.clone().standard()
    }

    /// The same vector, for use with [`Dual`](crate::Dual).
    pub fn dual(self) -> Tangent<P::Dual> {
        Tangent {
            theta: self.eta,
            eta: self.theta,
        }
    }

    /// The inner product in the metric at the vectors' point.
    #[inline]
    pub fn inner_product(&self, other: &Self) -> P::Real {
        self.theta.pair(&other.eta)
    }

    /// The angle between two vectors in radians, to a few ulps of π even near 0 and π.
    ///
    /// # Errors
    ///
    /// A vector is zero, or its squared length is beyond the range of the type.
    pub fn angle(&self, other: &Self) -> Result<P::Real> {
        // Kahan's formula: the unit vectors' difference and sum are the legs of half the angle.
        let (a, b) = (
            P::Real::ONE / self.length()?,
            P::Real::ONE / other.length()?,
        );
        let leg = |b: P::Real| {
            let theta = self
                .theta
                .blank()
                .fill(&self.theta, &other.theta, |u, v| u * a + v * b);
            let eta = self
                .eta
                .blank()
                .fill(&self.eta, &other.eta, |u, v| u * a + v * b);
            theta.pair(&eta).max(P::Real::ZERO).sqrt()
        };
        let half = leg(-b).atan2(leg(b));
        half.is_finite()
            .then_some(half + half)
            .ok_or(Error::Unrepresentable)
    }

    /// The primal parallel transport to the point `to`, which keeps the θ components.
    ///
    /// The dual transport keeps the η components: it is this on [`dual`](Self::dual). Moving one
    /// vector each way preserves their inner product.
    ///
    /// # Errors
    ///
    /// The point is outside the domain, or the η components overflow there.
    pub fn transport(&self, g: &impl Generator<P>, to: &P) -> Result<Self> {
        Self::placed(g, to, self.theta.clone())
    }

    #[inline(always)]
    pub(super) fn length(&self) -> Result<P::Real> {
        self.square().map(Float::sqrt)
    }

    /// The squared length, if neither overflow nor underflow has touched it.
    #[inline(always)]
    pub(super) fn square(&self) -> Result<P::Real> {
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
