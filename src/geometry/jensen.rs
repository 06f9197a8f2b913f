//! The skew Jensen divergence.

use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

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
    g.check_theta(a)?;
    g.check_theta(b)?;
    match alpha {
        _ if alpha == P::Real::ZERO || alpha == P::Real::ONE => Ok(P::Real::ZERO),
        _ if alpha > P::Real::ZERO && alpha < P::Real::ONE => {
            Ok(Mixture::new(g, a, b, alpha)?.jensen)
        }
        _ if alpha.is_nan() => Err(Error::NotANumber),
        _ if alpha < P::Real::ZERO => Err(Error::Negative),
        _ => Err(Error::AboveOne),
    }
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

/// The point x = (1 − t)a + tb, and how far it is from its ends.
pub struct Mixture<P: Coordinates> {
    /// x, rounded.
    pub point: P,
    /// B_F(a : x) and B_F(b : x) for the rounded x.
    pub gaps: [P::Real; 2],
    /// The skew Jensen divergence.
    pub jensen: P::Real,
    /// B_F(a : x) − B_F(b : x) for the exact x, which increases with t.
    pub imbalance: P::Real,
    /// Its derivative.
    pub slope: P::Real,
}

impl<P: Coordinates> Mixture<P> {
    /// The divergence is the mean of the two gaps, neither of which cancels. Rounding x by δ adds
    /// ½δᵀ∇²Fδ to that mean, which matters when a and b are a few ulps apart.
    pub fn new(g: &impl Generator<P>, a: &P, b: &P, t: P::Real) -> Result<Self> {
        let point = a.towards(b, t).finite()?;
        let gaps = [g.gap(a, &point), g.gap(b, &point)];
        let mean = (P::Real::ONE - t) * gaps[0] + t * gaps[1];

        let (to_a, to_b) = (g.chord(&point, a), g.chord(&point, b));
        let velocity = to_b.minus(&to_a);
        let rounding = to_a.zip(&to_b, |a, b| (P::Real::ONE - t) * a + t * b);
        let eta = g.gradient(&point);
        let slope = velocity.pair(&g.curvature(&point, &eta, &velocity));
        let lowered = g.curvature(&point, &eta, &rounding);
        let or_zero = |x: P::Real| if x.is_finite() { x } else { P::Real::ZERO };
        let jensen = (mean - or_zero(rounding.pair(&lowered)) * Float::of(0.5)).max(P::Real::ZERO);
        let imbalance = gaps[0] - gaps[1] + or_zero(velocity.pair(&lowered));
        Ok(Self {
            point,
            gaps,
            jensen,
            imbalance,
            slope,
        })
    }
}
