//! Straight lines in θ.

use super::Tangent;
use crate::generator::{Vector, check_all, check_each, check_finite};
use crate::{Coordinates, Error, Float, Generator, Result};

/// The primal geodesic θ(t) = (1 − t)·θ_from + t·θ_to. On [`Dual`](crate::Dual) it is the dual
/// geodesic, straight in η.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Geodesic<P> {
    pub(super) from: P,
    pub(super) to: P,
    pub(super) velocity: P,
}

impl<P: Coordinates> Geodesic<P> {
    /// The geodesic that is at `from` for t = 0, and at `to` for t = 1.
    ///
    /// # Errors
    ///
    /// A point is outside the domain, or their difference overflows.
    #[inline]
    pub fn new(g: &impl Generator<P>, from: P, to: P) -> Result<Self> {
        check_all(g, [&from, &to])?;
        let velocity = g.chord(&from, &to).finite()?;
        Ok(Self { from, to, velocity })
    }

    /// The point at `t`, which need not lie between 0 and 1.
    ///
    /// # Errors
    ///
    /// `t` is not finite, or not within [`range`](Self::range).
    #[inline]
    pub fn point(&self, g: &impl Generator<P>, t: P::Real) -> Result<P> {
        check_finite(&[t])?;
        let (near, t) = match t > Float::of(0.5) {
            true => (&self.to, t - P::Real::ONE),
            false => (&self.from, t),
        };
        let point = self
            .velocity
            .clone()
            .standard()
            .zip(near, |v, x| x + t * v)
            .finite()?;
        g.contains(&point)
            .then_some(point)
            .ok_or(Error::OutsideDomain)
    }

    /// The velocity at `t`.
    ///
    /// # Errors
    ///
    /// As [`point`](Self::point).
    pub fn tangent(&self, g: &impl Generator<P>, t: P::Real) -> Result<Tangent<P>> {
        Tangent::placed(g, self.point(g, t)?, self.velocity.clone())
    }

    /// The ends of the open interval of t where the line is in the domain. Either may be infinite.
    pub fn range(&self, g: &impl Generator<P>) -> [P::Real; 2] {
        let v = self.velocity.clone().standard();
        let ahead = g.reach(&self.from, &v);
        [-g.reach(&self.from, &v.map(|v| -v)), ahead]
    }
}

/// Checks that two points are in the domain and differ.
#[inline]
pub fn check_distinct<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<()> {
    check_each(g, &[a, b])?;
    match coincide(a, b) {
        true => Err(Error::CoincidentPoints),
        false => Ok(()),
    }
}

#[inline(always)]
pub(super) fn coincide<P: Coordinates>(a: &P, b: &P) -> bool {
    let (mut pairs, carried) = (a.values().iter().zip(b.values()), || {
        a.carried() == b.carried()
    });
    pairs.all(|(a, b)| a == b) && (a.implied() == b.implied() || carried())
}

/// Why a construction on two points of the domain has no length. Asking only then keeps the test
/// off the quick path.
#[inline(always)]
pub(super) fn why_degenerate<P: Coordinates>(a: &P, b: &P) -> Error {
    match coincide(a, b) {
        true => Error::CoincidentPoints,
        false => Error::Unrepresentable,
    }
}
