//! Tangent vectors: inner products, angles and parallel transport.

use super::edge::Edge;
use crate::generator::{Entries, Vector, check_finite};
use crate::{Coordinates, Error, Float, Generator, Result};

/// A vector at a point, with its components in both coordinate systems.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tangent<P: Coordinates> {
    at: P,
    /// The point in η.
    gradient: P::Dual,
    pub(super) vector: Edge<P>,
}

impl<P: Coordinates> Tangent<P> {
    /// The vector at the point `at` with these θ components.
    ///
    /// # Errors
    ///
    /// The point is outside the domain, or a component is not finite or overflows in η.
    pub fn new(g: &impl Generator<P>, at: &P, theta: &P) -> Result<Self> {
        check_finite(theta.values())?;
        Self::placed(g, at.clone(), theta.clone().vector())
    }

    pub(super) fn placed(g: &impl Generator<P>, at: P, theta: P) -> Result<Self> {
        g.check_theta(&at)?;
        let (theta, gradient) = (g.align(&at, theta), g.gradient(&at));
        let eta = g.curvature(&at, &gradient, &theta);
        Self::checked(at, gradient, Edge { theta, eta })
    }

    pub(super) fn checked(at: P, gradient: P::Dual, vector: Edge<P>) -> Result<Self> {
        let tangent = Self {
            at,
            gradient,
            vector,
        };
        tangent.theta().finite()?;
        tangent.eta().finite()?;
        Ok(tangent)
    }

    /// The point that the vector is at.
    pub fn point(&self) -> &P {
        &self.at
    }

    /// The θ components.
    pub fn theta(&self) -> P {
        self.vector.theta.clone().standard()
    }

    /// The η components, ∇²F(θ) times the θ components.
    pub fn eta(&self) -> P::Dual {
        self.vector.eta.clone().standard()
    }

    /// The same vector, for use with [`Dual`](crate::Dual).
    pub fn dual(self) -> Tangent<P::Dual> {
        Tangent {
            at: self.gradient,
            gradient: self.at,
            vector: self.vector.exchanged(),
        }
    }

    /// The inner product in the metric at the vectors' point.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentPoints`]: [`transport`](Self::transport) one vector to the other's point
    /// first. Or the product overflows.
    #[inline]
    pub fn inner_product(&self, other: &Self) -> Result<P::Real> {
        self.check_point_of(other)?;
        Some(self.vector.inner_product(&other.vector))
            .filter(|product| product.is_finite())
            .ok_or(Error::Unrepresentable)
    }

    /// The angle between two vectors in radians, to a few ulps of π even near 0 and π.
    ///
    /// # Errors
    ///
    /// The vectors are at different points, one is zero, or its squared length is beyond the range
    /// of the type.
    pub fn angle(&self, other: &Self) -> Result<P::Real> {
        self.check_point_of(other)?;
        self.vector.angle(&other.vector)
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
        Self::placed(g, to.clone(), self.vector.theta.clone())
    }

    /// A point that was converted there and back is the same only in one of its coordinates.
    fn check_point_of(&self, other: &Self) -> Result<()> {
        match agree(&self.at, &other.at) || agree(&self.gradient, &other.gradient) {
            true => Ok(()),
            false => Err(Error::DifferentPoints),
        }
    }
}

/// Whether two points are the same to within the rounding of a conversion.
fn agree<P: Coordinates>(a: &P, b: &P) -> bool {
    let close =
        |a: P::Real, b: P::Real| a == b || (a - b).abs() <= a.abs().min(b.abs()) * Float::TOLERANCE;
    a.values()
        .iter()
        .zip(b.values())
        .all(|(&a, &b)| close(a, b))
        && (close(a.implied(), b.implied()) || a.carried().or(b.carried()).is_none())
}
