//! Bregman balls.

use super::geodesic::check_distinct;
use super::polish::{Freedom, polish};
use super::root::{Walk, walk};
use super::tolerance;
#[cfg(feature = "capi")]
use super::{Connection, paired::convert};
use crate::generator::{Vector, check_finite};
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
        exit(g, centre, *radius, g.chord(centre, towards))?
            .map(|x| {
                polish(g, x, Freedom::Slight, |x| {
                    [excess(g.gap(x, centre), *radius)]
                })
            })
            .transpose()
    }
}

/// [`Ball::boundary`] at a run-time connection, from θ to θ.
#[cfg(feature = "capi")]
pub fn boundary_along<P: Coordinates<Dual = P>>(
    g: &impl Generator<P>,
    connection: Connection,
    Ball { centre, radius }: &Ball<P>,
    towards: &P,
) -> Result<Option<P>> {
    check_distinct(g, centre, towards)?;
    if *radius == P::Real::ZERO {
        return Ok(Some(centre.clone()));
    }
    let dual = connection == Connection::Dual;
    let x = if dual {
        let eta = convert(g, centre)?;
        let v = g.gradient_change(centre, &eta, towards).finite()?;
        exit(g, &eta, *radius, v)?
            .map(|x| convert(g, &x))
            .transpose()?
    } else {
        exit(g, centre, *radius, g.chord(centre, towards))?
    };
    let residual = |x: &P| {
        let (a, b) = if dual { (centre, x) } else { (x, centre) };
        [excess(g.gap(a, b), *radius)]
    };
    x.map(|x| polish(g, x, Freedom::Slight, residual))
        .transpose()
}

/// The square root is nearly linear in the step, and twice its error is the divergence's.
#[inline]
fn excess<T: Float>(gap: T, radius: T) -> T {
    ((gap / radius).sqrt() - T::ONE) * T::of(2.0)
}

/// Where the ray from the centre along the aligned vector `v` leaves the ball, if it does.
#[inline(never)]
fn exit<P: Coordinates>(
    g: &impl Generator<P>,
    centre: &P,
    radius: P::Real,
    v: P,
) -> Result<Option<P>> {
    // The step that would reach the radius under a constant metric.
    let square = v.pair(&g.curvature(centre, &g.gradient(centre), &v));
    let step = match square.is_finite() && square > P::Real::ZERO {
        true => ((radius + radius).sqrt() / square.sqrt()).min(Float::of(16.0)),
        false => P::Real::ONE,
    };
    let start = (centre.clone(), Float::of(-2.0));
    match walk(g, start, &v.standard(), step, |x| {
        excess(g.gap(x, centre), radius)
    }) {
        Walk::Crossed((x, _)) => Ok(Some(x)),
        Walk::Ended(_, rise) if rise <= tolerance() => Ok(None),
        Walk::Ended(..) => Err(Error::Unrepresentable),
    }
}
