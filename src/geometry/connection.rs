//! The two kinds of geodesic, between points that are given in θ.

use super::edge::Edge;
use super::paired::{convert, inside};
use super::{Geodesic, Tangent};
use crate::generator::{Vector, check_all, check_finite};
use crate::{Coordinates, Error, Float, Generator, Result};

/// The kind of a geodesic.
///
/// Its methods take and give points in θ for either kind. Use them for a dual construction on
/// points that you have in θ. [`Dual`](crate::Dual) takes them in η, and rounding two nearby points
/// to η loses the digits of their difference.
///
/// ```
/// use bregman::geometry::Connection;
/// use bregman::{ExtendedKl, Theta};
///
/// // These have one and the same logarithm in f32.
/// let (a, b) = (Theta::new([10_000_000_f32]), Theta::new([10_000_001.0]));
/// let jensen = Connection::Dual.skew_jensen(&ExtendedKl, &a, &b, 0.5)?;
/// assert!((jensen / 1.25e-8 - 1.0).abs() < 1e-4);
/// # Ok::<(), bregman::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Connection {
    /// Straight in θ.
    Primal,
    /// Straight in η.
    Dual,
}

/// A connection, which may be known at compile time.
pub(super) trait Kind: Copy {
    fn is_dual(self) -> bool;
}

impl Kind for Connection {
    #[inline(always)]
    fn is_dual(self) -> bool {
        self == Self::Dual
    }
}

/// [`Connection::Primal`] as a type, with which a solver links none of its dual code.
#[derive(Clone, Copy)]
pub(super) struct Primal;

impl Kind for Primal {
    #[inline(always)]
    fn is_dual(self) -> bool {
        false
    }
}

impl Connection {
    /// The point at `t` of the geodesic that is at `from` for t = 0 and at `to` for t = 1.
    ///
    /// # Errors
    ///
    /// A point is outside the domain or beyond the range of η, or `t` is not finite or not within
    /// [`geodesic_range`](Self::geodesic_range).
    #[inline]
    pub fn geodesic_point<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        from: &P,
        to: &P,
        t: P::Real,
    ) -> Result<P> {
        match self {
            Self::Primal => Geodesic::new(g, from.clone(), to.clone())?.point(g, t),
            Self::Dual => dual_point(g, from, to, t),
        }
    }

    /// Its velocity at `t`.
    ///
    /// # Errors
    ///
    /// As [`geodesic_point`](Self::geodesic_point).
    pub fn geodesic_tangent<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        from: &P,
        to: &P,
        t: P::Real,
    ) -> Result<Tangent<P>> {
        if self == Self::Primal {
            return Geodesic::new(g, from.clone(), to.clone())?.tangent(g, t);
        }
        let point = dual_point(g, from, to, t)?;
        let eta = g.gradient_change(from, &g.gradient(from), to);
        let gradient = g.gradient(&point);
        let eta = g.align(&gradient, eta);
        let theta = g.curvature(&gradient, &point, &eta);
        Tangent::checked(point, gradient, Edge { theta, eta })
    }

    /// The ends of the open interval of t where it is in the domain. Either may be infinite.
    ///
    /// # Errors
    ///
    /// A point is outside the domain, or beyond the range of η.
    pub fn geodesic_range<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        from: &P,
        to: &P,
    ) -> Result<[P::Real; 2]> {
        if self == Self::Primal {
            return Ok(Geodesic::new(g, from.clone(), to.clone())?.range(g));
        }
        let (eta, _) = (convert(g, from)?, convert(g, to)?);
        let v = g.gradient_change(from, &eta, to).finite()?;
        let ahead = g.reach(&eta, &v);
        Ok([-g.reach(&eta, &v.map(|v| -v)), ahead])
    }
}

/// Steps in η from the nearer end. Where the step is short beside η, a difference of two η would lose
/// its digits, and rounding η would cost θ more than the step's own error. So there the step is taken
/// from θ, and one Newton step in θ follows.
fn dual_point<P: Coordinates>(g: &impl Generator<P>, from: &P, to: &P, t: P::Real) -> Result<P> {
    check_all(g, [from, to])?;
    check_finite(&[t])?;
    let (near, far, t) = match t > Float::of(0.5) {
        true => (to, from, P::Real::ONE - t),
        false => (from, to, t),
    };
    let start = convert(g, near)?;
    let chord = g.gradient(far).plus(-P::Real::ONE, &start);
    let share = t.abs().min(P::Real::ONE) * Float::of(32.0);
    let mut entries = chord.values().iter().zip(start.values());
    let short = entries.any(|(chord, start)| chord.abs() * share < start.abs());
    let chord = if short {
        g.gradient_change(near, &start, far)
    } else {
        chord
    };
    let step = chord.finite()?.times(t);
    let eta = start.stepped(Float::ONE, &step).finite()?;
    if !g.contains(&eta) {
        return Err(Error::OutsideDomain);
    }
    let point = inside(g, g.gradient(&eta))?;
    if !short {
        return Ok(point);
    }
    let shortfall = step.plus(-P::Real::ONE, &g.gradient_change(near, &start, &point));
    let correction = g
        .curvature(&eta, &point, &g.align(&eta, shortfall))
        .standard();
    Ok(inside(g, correction.plus(Float::ONE, &point)).unwrap_or(point))
}
