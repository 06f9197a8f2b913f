//! The skew Jensen divergence.

use super::connection::{Kind, Primal};
use super::paired::{convert, inside};
use super::{Connection, tolerance};
use crate::generator::{Vector, check_all};
use crate::{Convex, Coordinates, Error, Float, Generator, Result};

/// The skew Jensen, or Burbea–Rao, divergence (1 − α)F(a) + αF(b) − F((1 − α)a + αb).
///
/// It keeps its relative accuracy near a = b. On the multinoulli it is −ln Σ p_a^(1−α) p_b^α, and on
/// its [`Dual`](crate::Dual) at α = ½ the Jensen–Shannon divergence.
///
/// # Errors
///
/// A point is outside the domain, or α is not in [0, 1].
pub fn skew_jensen<P: Coordinates>(
    g: &impl Generator<P>,
    a: &P,
    b: &P,
    alpha: P::Real,
) -> Result<P::Real> {
    divergence(g, Primal, a, b, alpha)
}

/// [`skew_jensen`] at α = ½. For an exponential family with log-partition F, such as the
/// multinoulli, it is the Bhattacharyya distance −ln Σ √(p_a p_b).
///
/// # Errors
///
/// A point is outside the domain.
pub fn bhattacharyya<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<P::Real> {
    skew_jensen(g, a, b, Float::of(0.5))
}

impl Connection {
    /// [`skew_jensen`] of F, or for the dual connection of G.
    ///
    /// # Errors
    ///
    /// As [`skew_jensen`], or a point is beyond the range of η.
    pub fn skew_jensen<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        a: &P,
        b: &P,
        alpha: P::Real,
    ) -> Result<P::Real> {
        divergence(g, self, a, b, alpha)
    }
}

fn divergence<P: Coordinates>(
    g: &impl Generator<P>,
    kind: impl Kind,
    a: &P,
    b: &P,
    alpha: P::Real,
) -> Result<P::Real> {
    check_all(g, [a, b])?;
    match alpha {
        _ if alpha == P::Real::ZERO || alpha == P::Real::ONE => Ok(P::Real::ZERO),
        _ if alpha > P::Real::ZERO && alpha < P::Real::ONE => {
            Ok(Mixture::new(g, kind, a, b, alpha)?.jensen)
        }
        _ if alpha.is_nan() => Err(Error::NotANumber),
        _ if alpha < P::Real::ZERO => Err(Error::Negative),
        _ => Err(Error::AboveOne),
    }
}

/// B_F(`end` : x), or for the dual connection B_F(x : `end`).
#[inline(always)]
pub(super) fn gap_from<P: Coordinates>(
    g: &impl Convex<P>,
    kind: impl Kind,
    end: &P,
    x: &P,
) -> P::Real {
    let (first, second) = if kind.is_dual() { (x, end) } else { (end, x) };
    g.gap(first, second)
}

/// The point x at t of the geodesic from a to b, and how far it is from its ends.
pub(super) struct Mixture<P: Coordinates> {
    /// x, rounded.
    pub point: P,
    /// [`gap_from`] a and b, for the rounded x.
    pub gaps: [P::Real; 2],
    /// The skew Jensen divergence.
    pub jensen: P::Real,
    /// The first gap less the second for the exact x, which increases with t.
    pub imbalance: P::Real,
    /// Its derivative.
    pub slope: P::Real,
}

impl<P: Coordinates> Mixture<P> {
    /// The divergence is the mean of the two gaps, neither of which cancels, less what the rounding
    /// of x added to it.
    pub fn new(g: &impl Generator<P>, kind: impl Kind, a: &P, b: &P, t: P::Real) -> Result<Self> {
        let (point, rounding) = match kind.is_dual() {
            true => dual_point(g, a, b, t)?,
            false => {
                let point = a.towards(b, t).finite()?;
                let edges = [g.chord(&point, a), g.chord(&point, b)];
                let (rounding, _) = Rounding::new(g, &point, &g.gradient(&point), edges, t);
                (point, rounding)
            }
        };
        let gaps = [gap_from(g, kind, a, &point), gap_from(g, kind, b, &point)];
        let mean = (P::Real::ONE - t) * gaps[0] + t * gaps[1];
        Ok(Self {
            point,
            gaps,
            jensen: (mean - rounding.square * Float::of(0.5)).max(P::Real::ZERO),
            imbalance: gaps[0] - gaps[1] + rounding.along,
            slope: rounding.slope,
        })
    }
}

/// The vector δ from the rounded x to the exact one, beside the geodesic's velocity v. It adds ½δ·δ
/// to the mean of the gaps and takes v·δ from their difference, which matters when a and b are close.
struct Rounding<T> {
    /// δ·δ.
    square: T,
    /// v·δ.
    along: T,
    /// v·v.
    slope: T,
}

impl<T: Float> Rounding<T> {
    /// From the chords to a and b, in the coordinates in which the geodesic is straight. Gives δ in
    /// the others too.
    #[inline]
    fn new<Q: Coordinates<Real = T>>(
        f: &impl Convex<Q>,
        x: &Q,
        gradient: &Q::Dual,
        [to_a, to_b]: [Q; 2],
        t: T,
    ) -> (Self, Q::Dual) {
        let velocity = to_b.minus(&to_a);
        let delta = to_a.zip(&to_b, |a, b| (T::ONE - t) * a + t * b);
        let slope = velocity.pair(&f.curvature(x, gradient, &velocity));
        let lowered = f.curvature(x, gradient, &delta);
        let or_zero = |x: T| if x.is_finite() { x } else { T::ZERO };
        let (square, along) = (
            or_zero(delta.pair(&lowered)),
            or_zero(velocity.pair(&lowered)),
        );
        (
            Self {
                square,
                along,
                slope,
            },
            lowered,
        )
    }
}

/// The x of the dual geodesic. Its way through η may cost it many ulps, so where that would show in
/// the gaps it takes one Newton step in θ.
fn dual_point<P: Coordinates>(
    g: &impl Generator<P>,
    a: &P,
    b: &P,
    t: P::Real,
) -> Result<(P, Rounding<P::Real>)> {
    let mut point = inside(g, g.gradient(&convert(g, a)?.towards(&convert(g, b)?, t)))?;
    let mut stepped = false;
    loop {
        let eta = g.gradient(&point);
        let edges = [a, b].map(|end| g.gradient_change(&point, &eta, end));
        let (rounding, delta) = Rounding::new(g, &eta, &point, edges, t);
        let unseen = tolerance::<P::Real>() * t * (P::Real::ONE - t) / Float::of(8.0);
        if stepped || rounding.square <= rounding.slope * unseen * unseen {
            return Ok((point, rounding));
        }
        (point, stepped) = (inside(g, delta.standard().plus(Float::ONE, &point))?, true);
    }
}
