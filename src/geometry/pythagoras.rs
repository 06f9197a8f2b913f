//! The point where both dual Pythagorean theorems hold.

use super::basis::Basis;
use super::corner::Corner;
use super::geodesic::check_distinct;
use super::polish::{Freedom, polish};
use super::root::{Walk, walk};
use super::{Tangent, goal, tolerance};
use crate::generator::Vector;
use crate::{Coordinates, Error, Float, Generator, Result};

/// A point r ≠ q with both B_F(p : r) = B_F(p : q) + B_F(q : r) and
/// B_F(r : p) = B_F(r : q) + B_F(q : p).
///
/// So (θ_p − θ_q)·(η_r − η_q) = 0 and (η_p − η_q)·(θ_r − θ_q) = 0: an η-flat meets a θ-flat. In
/// dimension 2 they meet at most once more than at q. Above it they meet in a surface through q,
/// and r is a point of it no farther from q, roughly, than p is.
///
/// # Errors
///
/// - [`Error::NoSolution`]: the flats meet only at q.
/// - [`Error::Unrepresentable`]: no point of this precision meets both equations.
/// - A point is outside the domain, or p = q.
pub fn both_pythagoras<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    check_distinct(g, p, q)?;
    if q.values().len() == 1 {
        return Err(Error::NoSolution);
    }
    let flats = Flats::new(g, p, q)?;
    let span = p.minus(q).magnitude();
    let (across, sine) = flats.across()?;
    let step = span / across.magnitude();
    drop(across);
    let tangent = sine <= P::Real::EPSILON * Float::of(8.0);
    if q.values().len() == 2 && !tangent {
        for sign in [P::Real::ONE, -P::Real::ONE] {
            if let Some(r) = flats.seek(q.clone(), sign * sine, sign * step) {
                return flats.slide(&r, sine);
            }
        }
        return Err(Error::NoSolution);
    }

    // Step along both flats, then back across to the curved one.
    let along = flats.along(tangent).ok_or(Error::Unrepresentable)?;
    let mut step = (span / along.magnitude())
        .min(flats.corner.square.sqrt())
        .min(g.reach(q, &along) * Float::of(0.5));
    for _ in 0..12 {
        let r = q.stepped(step, &along);
        let value = flats.curved(&r);
        let r = match tangent || value.abs() <= goal() {
            true => Some(r),
            false => flats.seek(r, value, -step * value / sine),
        };
        if let Some(Ok(r)) = r.map(|r| flats.settle(r)) {
            return Ok(r);
        }
        step *= Float::of(0.25);
    }
    Err(if tangent {
        Error::NoSolution
    } else {
        Error::Unrepresentable
    })
}

/// The η-flat, which is curved in θ, and the θ-flat.
struct Flats<'a, P: Coordinates, G> {
    g: &'a G,
    /// q, with the primal edge to p.
    corner: Corner<'a, P>,
    /// η_p − η_q, and its length.
    change: P::Dual,
    length: P::Real,
}

impl<'a, P: Coordinates, G: Generator<P>> Flats<'a, P, G> {
    #[inline(never)]
    fn new(g: &'a G, p: &P, q: &'a P) -> Result<Self> {
        let corner = Corner::new(g, q, p)?;
        let dual = Tangent::dual_edge(g, q, &corner.eta, p);
        Ok(Self {
            g,
            corner,
            length: dual.length()?,
            change: dual.eta,
        })
    }

    /// The cosine that is 0 on the η-flat.
    #[inline(never)]
    fn curved(&self, r: &P) -> P::Real {
        self.corner.cosine_with(&Tangent::dual_edge(
            self.g,
            self.corner.vertex,
            &self.corner.eta,
            r,
        ))
    }

    /// The cosine that is 0 on the θ-flat.
    #[inline(never)]
    fn straight(&self, r: &P) -> P::Real {
        let edge = Tangent::primal_edge(self.g, self.corner.vertex, &self.corner.eta, r);
        edge.theta.pair(&self.change) / (self.length * edge.length().unwrap_or(P::Real::NAN))
    }

    #[inline(always)]
    fn basis(&self) -> Option<Basis<'_, P, G, 2>> {
        let mut basis = Basis::new(self.g, self.corner.vertex, &self.corner.eta);
        basis
            .push(self.change.clone(), P::Real::ZERO)
            .map(|()| basis)
    }

    /// The unit vector of the θ-flat that crosses the η-flat most steeply, and the sine of the
    /// angle between the flats.
    #[inline(never)]
    fn across(&self) -> Result<(P, P::Real)> {
        let (across, length) = self
            .basis()
            .ok_or(Error::Unrepresentable)?
            .along(self.corner.normal.clone());
        Ok((across, length / self.corner.square.sqrt()))
    }

    /// A unit vector along both flats at q.
    #[inline(never)]
    fn along(&self, tangent: bool) -> Option<P> {
        let mut basis = self.basis()?;
        if !tangent {
            basis.push(self.corner.normal.clone(), P::Real::ZERO)?;
        }
        basis.direction()
    }

    /// Where the ray from `from`, whose cosine is `value`, meets the η-flat. The sign of `step` gives
    /// its way along [`across`](Self::across).
    #[inline(always)]
    fn seek(&self, from: P, value: P::Real, step: P::Real) -> Option<P> {
        let flip = if value < P::Real::ZERO {
            P::Real::ONE
        } else {
            -P::Real::ONE
        };
        let v = self.across().ok()?.0.map(|x| x * step);
        match walk(self.g, (from, flip * value), &v, Float::ONE, |r| {
            flip * self.curved(r)
        }) {
            Walk::Crossed((r, _)) => Some(r),
            Walk::Ended(_) => None,
        }
    }

    /// Settles r or, where the flats are nearly tangent and so stay within the tolerance of each
    /// other for a while, a point of the line from q that rounds more kindly.
    #[inline(always)]
    fn slide(&self, r: &P, sine: P::Real) -> Result<P> {
        let mut share = (tolerance::<P::Real>() / sine).min(Float::ONE) / Float::of(64.0);
        for i in 0..32 {
            share = -share;
            let t = P::Real::ONE + share * Float::from_count(i);
            if let Ok(r) = self.settle(self.corner.vertex.towards(r, t)) {
                return Ok(r);
            }
        }
        Err(Error::Unrepresentable)
    }

    #[inline(always)]
    fn settle(&self, r: P) -> Result<P> {
        polish(self.g, r, Freedom::Wide, |r| {
            [self.curved(r), self.straight(r)]
        })
    }
}
