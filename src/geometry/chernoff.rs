//! The Chernoff point and information.

use super::connection::{Kind, Primal};
use super::geodesic::check_distinct;
use super::jensen::{Mixture, gap_from};
use super::level::level;
use super::polish::solved;
use super::root::Bracket;
use super::{Connection, goal};
use crate::generator::Vector;
use crate::{Convex, Coordinates, Error, Float, Generator, Result};

/// The greatest [`skew_jensen`](super::skew_jensen) divergence over α. On the multinoulli it is the
/// best error exponent in telling the two distributions apart.
///
/// # Errors
///
/// A point is outside the domain, or a divergence on the way overflows.
pub fn chernoff_information<P: Coordinates>(
    g: &impl Generator<P>,
    a: &P,
    b: &P,
) -> Result<P::Real> {
    information(g, Primal, a, b)
}

/// The point x of the primal geodesic from a to b with B_F(a : x) = B_F(b : x), and its α:
/// x = (1 − α)a + αb. At the exact x, both divergences are the [`chernoff_information`].
///
/// Where a and b are so close that rounding x would upset the balance, x is a neighbour that keeps
/// it, within the solvers' tolerance of the geodesic.
///
/// # Errors
///
/// A point is outside the domain, a = b, or they are so close that no point of this precision lies
/// evenly between them.
pub fn chernoff_point<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<(P, P::Real)> {
    point(g, Primal, a, b)
}

impl Connection {
    /// [`chernoff_information`] of F, or for the dual connection of G.
    ///
    /// # Errors
    ///
    /// As [`chernoff_information`], or a point is beyond the range of η.
    pub fn chernoff_information<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        a: &P,
        b: &P,
    ) -> Result<P::Real> {
        information(g, self, a, b)
    }

    /// [`chernoff_point`]. For the dual connection it is the point of the dual geodesic with
    /// B_F(x : a) = B_F(x : b).
    ///
    /// # Errors
    ///
    /// As [`chernoff_point`], or a point is beyond the range of η.
    pub fn chernoff_point<P: Coordinates>(
        self,
        g: &impl Generator<P>,
        a: &P,
        b: &P,
    ) -> Result<(P, P::Real)> {
        point(g, self, a, b)
    }
}

fn information<P: Coordinates>(
    g: &impl Generator<P>,
    kind: impl Kind,
    a: &P,
    b: &P,
) -> Result<P::Real> {
    match check_distinct(g, a, b) {
        Err(Error::CoincidentPoints) => return Ok(P::Real::ZERO),
        checked => checked?,
    }
    // At a maximum, the error is the square of the imbalance.
    Ok(balance(g, kind, a, b, Float::by_precision(1e-3, 3e-8))?
        .0
        .jensen)
}

fn point<P: Coordinates>(
    g: &impl Generator<P>,
    kind: impl Kind,
    a: &P,
    b: &P,
) -> Result<(P, P::Real)> {
    check_distinct(g, a, b)?;
    let (Mixture { point, gaps, .. }, alpha) =
        balance(g, kind, a, b, goal::<P::Real>() * Float::of(4.0))?;
    if solved(&[unevenness(gaps)]) {
        return Ok((point, alpha));
    }
    let gaps = |x: &P| [a, b].map(|end| gap_from(g, kind, end, x));
    Ok((level(g, point, &b.minus(a), &gaps)?, alpha))
}

/// The relative difference of two divergences.
pub(super) fn unevenness<T: Float>([from_a, from_b]: [T; 2]) -> T {
    (from_a - from_b) / from_a.min(from_b)
}

/// The mixture whose two divergences agree to a relative `precision`, or as well as they can.
fn balance<P: Coordinates>(
    g: &impl Generator<P>,
    kind: impl Kind,
    a: &P,
    b: &P,
    precision: P::Real,
) -> Result<(Mixture<P>, P::Real)> {
    let (gap, rough) = (gap_from(g, kind, b, a), precision.sqrt() * Float::of(0.25));
    let mut t = match kind.is_dual() {
        true => estimate(g, [&g.gradient(a), &g.gradient(b)], a, gap, rough),
        false => estimate(g, [a, b], &g.gradient(a), gap, rough),
    };
    let mut bracket = Bracket::new(P::Real::ONE);
    for _ in 0..128 {
        let mixture = Mixture::new(g, kind, a, b, t)?;
        let Mixture {
            jensen,
            imbalance,
            slope,
            ..
        } = mixture;
        if !jensen.is_finite() {
            return Err(Error::Unrepresentable);
        }
        let even = imbalance.abs() <= precision * jensen
            || (slope.is_finite() && t - imbalance / slope == t);
        match bracket.next(t, imbalance, slope) {
            Some(next) if !even => t = next,
            _ => return Ok((mixture, t)),
        }
    }
    Err(Error::NoConvergence)
}

/// Solves (b − a)·(∇f(x) − ∇f(a)) = B_f(b : a), which is `gap`, at one gradient a step, until a step
/// is under `precision` or the two sides cancel.
fn estimate<Q: Coordinates>(
    f: &impl Convex<Q>,
    [a, b]: [&Q; 2],
    at_a: &Q::Dual,
    gap: Q::Real,
    precision: Q::Real,
) -> Q::Real {
    let v = b.minus(a);
    let rise = v.pair(at_a);
    let noise = (rise.abs() + gap) * Q::Real::EPSILON * Float::of(4.0);
    let (mut t, mut bracket) = (Q::Real::of(0.5), Bracket::new(Q::Real::ONE));
    for _ in 0..16 {
        let x = a.towards(b, t);
        if !f.contains(&x) {
            break;
        }
        let gradient = f.gradient(&x);
        let imbalance = v.pair(&gradient) - (rise + gap);
        let slope = v.pair(&f.curvature(&x, &gradient, &v));
        let next = bracket.next(t, imbalance, slope);
        let Some(next) = next.filter(|_| imbalance.abs() > noise && gap > noise * Float::of(64.0))
        else {
            break;
        };
        if (next - core::mem::replace(&mut t, next)).abs() <= precision {
            break;
        }
    }
    t
}
