//! The Chernoff point and information.

use super::geodesic::check_distinct;
use super::goal;
use super::jensen::Mixture;
use super::polish::{Freedom, polish, solved};
use super::root::Bracket;
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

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
    match check_distinct(g, a, b) {
        Err(Error::CoincidentPoints) => return Ok(P::Real::ZERO),
        checked => checked?,
    }
    // At a maximum, the error is the square of the imbalance.
    Ok(balance(g, a, b, Float::by_precision(1e-3, 3e-8))?.0.jensen)
}

/// The point x of the primal geodesic from a to b with B_F(a : x) = B_F(b : x), and its α:
/// x = (1 − α)a + αb. Both divergences are the [`chernoff_information`].
///
/// # Errors
///
/// A point is outside the domain, a = b, or they are so close that no point of this precision lies
/// evenly between them.
pub fn chernoff_point<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P) -> Result<(P, P::Real)> {
    check_distinct(g, a, b)?;
    let (Mixture { point, gaps, .. }, alpha) = balance(g, a, b, goal())?;
    let unevenness = |[from_a, from_b]: [P::Real; 2]| [(from_a - from_b) / from_a.min(from_b)];
    match solved(&unevenness(gaps)) {
        true => Ok((point, alpha)),
        false => Ok((
            polish(g, point, Freedom::Slight, |x| {
                unevenness([g.gap(a, x), g.gap(b, x)])
            })?,
            alpha,
        )),
    }
}

/// The mixture whose two divergences agree to a relative `precision`, or as well as they can.
fn balance<P: Coordinates>(
    g: &impl Generator<P>,
    a: &P,
    b: &P,
    precision: P::Real,
) -> Result<(Mixture<P>, P::Real)> {
    let mut t = estimate(g, a, b, precision.sqrt() * Float::of(0.25));
    let mut bracket = Bracket::new(P::Real::ONE);
    for _ in 0..128 {
        let mixture = Mixture::new(g, a, b, t)?;
        let Mixture {
            jensen,
            imbalance,
            slope,
            ..
        } = mixture;
        if !jensen.is_finite() {
            return Err(Error::Unrepresentable);
        }
        let settled = imbalance.abs() <= precision * jensen
            || (slope.is_finite() && t - imbalance / slope == t);
        match bracket.next(t, imbalance, slope) {
            Some(next) if !settled => t = next,
            _ => return Ok((mixture, t)),
        }
    }
    Err(Error::NoConvergence)
}

/// Solves (b − a)·η(t) = F(b) − F(a), at one gradient a step, until a step is under `precision` or
/// the two sides cancel.
fn estimate<P: Coordinates>(g: &impl Generator<P>, a: &P, b: &P, precision: P::Real) -> P::Real {
    let (v, at_a, at_b) = (b.minus(a), g.value(a), g.value(b));
    let noise = (at_a.abs() + at_b.abs()) * P::Real::EPSILON * Float::of(16.0);
    let (mut t, mut bracket) = (P::Real::of(0.5), Bracket::new(P::Real::ONE));
    for _ in 0..16 {
        let x = a.towards(b, t);
        let eta = g.gradient(&x);
        let (imbalance, slope) = (
            v.pair(&eta) - (at_b - at_a),
            v.pair(&g.curvature(&x, &eta, &v)),
        );
        let Some(next) = bracket
            .next(t, imbalance, slope)
            .filter(|_| imbalance.abs() > noise)
        else {
            break;
        };
        if (next - core::mem::replace(&mut t, next)).abs() <= precision {
            break;
        }
    }
    t
}
