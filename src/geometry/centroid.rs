//! Weighted centroids.

use core::borrow::Borrow;

use crate::generator::{Vector, check_finite};
use crate::math::{Sum, all};
use crate::{Coordinates, Error, Float, Generator, Result};

/// The c with the least Σ wᵢ B_F(θᵢ : c), which is the weighted mean in θ.
///
/// On [`Dual`](crate::Dual) it is the other side's centroid, with the least Σ wᵢ B_F(c : θᵢ), which
/// is the mean in η.
///
/// # Errors
///
/// The slices are empty or of different lengths, a point is outside the domain, a weight is
/// negative or not finite, or all are zero.
pub fn centroid<P: Coordinates>(
    g: &impl Generator<P>,
    points: &[P],
    weights: &[P::Real],
) -> Result<P> {
    if points.len() != weights.len() {
        return Err(Error::LengthMismatch);
    }
    mean(g, points.iter().map(Ok), weights)
}

/// [`centroid`] at a run-time connection, from θ to θ.
#[cfg(feature = "capi")]
pub fn mean_along<P: Coordinates<Dual = P>>(
    g: &impl Generator<P>,
    connection: super::Connection,
    points: impl Iterator<Item = Result<P>>,
    weights: &[P::Real],
) -> Result<P> {
    let turned = |x: Result<P>| match connection {
        super::Connection::Primal => x,
        super::Connection::Dual => super::paired::convert(g, &x?),
    };
    turned(mean(g, points.map(turned), weights))
}

/// [`centroid`] of points that are made one at a time.
fn mean<P: Coordinates>(
    g: &impl Generator<P>,
    points: impl Iterator<Item = Result<impl Borrow<P>>>,
    weights: &[P::Real],
) -> Result<P> {
    check_finite(weights)?;
    if !all(weights, |weight| weight >= P::Real::ZERO) {
        return Err(Error::Negative);
    }
    let greatest = weights
        .iter()
        .copied()
        .reduce(Float::max)
        .ok_or(Error::Empty)?;
    if greatest == P::Real::ZERO {
        return Err(Error::AllZero);
    }
    let total = Sum::of(weights.iter().map(|&weight| weight / greatest));
    // Kahan's sum: `lost` joins the next term.
    let mut sums = None;
    for (point, &weight) in points.zip(weights) {
        let point = point?;
        let point: &P = point.borrow();
        g.check_theta(point)?;
        let zero = || point.blank().map(|_| P::Real::ZERO);
        let (sum, lost): (P, P) = sums.unwrap_or_else(|| (zero(), zero()));
        let term = lost.plus(weight / greatest / total, point);
        let next = sum.stepped(Float::ONE, &term);
        let lost = sum
            .zip(&next, |sum, next| sum - next)
            .plus(Float::ONE, &term);
        sums = Some((next, lost));
    }
    let mean = sums.ok_or(Error::Empty)?.0.finite()?;
    g.contains(&mean)
        .then_some(mean)
        .ok_or(Error::Unrepresentable)
}
