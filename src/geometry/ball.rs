//! Bregman balls.

use super::geodesic::check_distinct;
use super::polish::{Freedom, polish};
use super::root::{Walk, walk};
use super::{Tangent, tolerance};
use crate::generator::check_finite;
use crate::{Coordinates, Error, Float, Generator, Result};

/// The points x with B_F(x : centre) ≤ radius. On [`Dual`](crate::Dual), those with
/// B_F(centre : x) ≤ radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ball<P: Coordinates> {
    centre: P,
    radius: P::Real,
}

impl<P: Coordinates> Ball<P> {
    /// The ball with this centre, and this radius in nats.
    ///
    /// # Errors
    ///
    /// The centre is outside the domain, or the radius is negative or not finite.
    pub fn new(g: &impl Generator<P>, centre: P, radius: P::Real) -> Result<Self> {
        g.check_theta(&centre)?;
        check_finite(&[radius])?;
        (radius >= P::Real::ZERO)
            .then_some(Self { centre, radius })
            .ok_or(Error::Negative)
    }

    /// The centre.
    pub fn centre(&self) -> &P {
        &self.centre
    }

    /// The radius.
    pub fn radius(&self) -> P::Real {
        self.radius
    }

    /// Whether the point is in the ball.
    ///
    /// # Errors
    ///
    /// It is outside the domain.
    pub fn contains(&self, g: &impl Generator<P>, point: &P) -> Result<bool> {
        Ok(g.divergence(point, &self.centre)? <= self.radius)
    }

    /// Where the primal geodesic from the centre through `towards` leaves the ball, or `None` if
    /// it ends at the boundary of the domain first.
    ///
    /// # Errors
    ///
    /// `towards` is outside the domain or is the centre, or no point of this precision has that
    /// divergence.
    pub fn boundary(&self, g: &impl Generator<P>, towards: &P) -> Result<Option<P>> {
        let Self { centre, radius } = self;
        check_distinct(g, centre, towards)?;
        if *radius == P::Real::ZERO {
            return Ok(Some(centre.clone()));
        }
        let edge = Tangent::primal_edge(g, centre, &g.gradient(centre), towards);
        // The square root is nearly linear in the step, and twice its error is the divergence's.
        let excess = |x: &P| ((g.gap(x, centre) / *radius).sqrt() - P::Real::ONE) * Float::of(2.0);
        let step = edge
            .length()
            .map_or(P::Real::ONE, |length| (*radius + *radius).sqrt() / length);
        let start = (centre.clone(), Float::of(-2.0));
        match walk(
            g,
            start,
            &edge.theta.standard(),
            step.min(Float::of(16.0)),
            excess,
        ) {
            Walk::Crossed((x, _)) => polish(g, x, Freedom::Slight, |x| [excess(x)]).map(Some),
            Walk::Ended(rise) if rise <= tolerance() => Ok(None),
            Walk::Ended(_) => Err(Error::Unrepresentable),
        }
    }
}
