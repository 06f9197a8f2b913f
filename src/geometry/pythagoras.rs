//! The point where both dual Pythagorean theorems hold.

use super::basis::Basis;
use super::corner::Corner;
use super::edge::Edge;
use super::geodesic::check_distinct;
use super::polish::{Freedom, polish};
use super::root::{Sample, Walk, crossing, walk};
use super::spurious::{is_spurious, may_be_hidden, terms};
use super::{goal, tolerance};
use crate::generator::Vector;
use crate::math::keep_shape;
use crate::{Coordinates, Error, Float, Generator, Result};

/// A point r ≠ q with both B_F(p : r) = B_F(p : q) + B_F(q : r) and
/// B_F(r : p) = B_F(r : q) + B_F(q : p).
///
/// So (θ_p − θ_q)·(η_r − η_q) = 0 and (η_p − η_q)·(θ_r − θ_q) = 0: an η-flat meets a θ-flat. In
/// dimension 2 they meet at most once more than at q. Above it they meet in a surface through q,
/// and r is a point of it near q.
///
/// # Errors
///
/// - [`Error::NoSolution`]: the flats meet only at q. A root that the rounding of p and q could
///   move to q, to infinity or to the boundary is none.
/// - [`Error::Unrepresentable`]: no point of this precision meets both equations.
/// - A point is outside the domain, or p = q.
pub fn both_pythagoras<P: Coordinates>(g: &impl Generator<P>, p: &P, q: &P) -> Result<P> {
    check_distinct(g, p, q)?;
    if q.values().len() == 1 {
        return Err(Error::NoSolution);
    }
    let flats = Flats::new(g, p, q)?;
    let (across, sine) = flats.across()?;
    let span = p.minus(q).magnitude();
    let step = span / across.magnitude();
    drop(across);

    // Rounding q turns the flats by about ε·leverage. Between nearby points the angle itself is
    // about 1/leverage, so only one far below that shows flats that touch.
    let leverage = P::Real::ONE + terms(q, &flats.corner.normal) / flats.corner.square;
    let rounding = P::Real::EPSILON * Float::of(8.0);
    let touch = sine * leverage <= Float::of(1.0 / 256.0);
    if sine <= rounding || (touch && sine <= rounding * leverage) {
        return flats.where_tangent().map_err(|error| match touch {
            true => error,
            false => Error::Unrepresentable,
        });
    }
    let found = match q.values().len() {
        2 => flats.in_the_plane(p, sine, step),
        _ => flats.in_space(sine, span),
    };
    // Flats that stay within the tolerance of each other need not cross.
    found.or_else(|error| {
        let r = (sine <= tolerance()).then(|| flats.where_tangent().ok());
        r.flatten().ok_or(error)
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
        let dual = Edge::dual(g, q, &corner.eta, p);
        Ok(Self {
            g,
            corner,
            length: dual.length()?,
            change: dual.eta,
        })
    }

    /// Follows the θ-flat, a line, both ways from q.
    #[inline(never)]
    fn in_the_plane(&self, p: &P, sine: P::Real, step: P::Real) -> Result<P> {
        let (g, Corner { vertex: q, eta, .. }) = (self.g, &self.corner);
        // Where the dual edge dwarfs the primal one, rounding can hide a change of sign.
        let mut none =
            match self.length * P::Real::EPSILON < self.corner.square.sqrt() * Float::of(64.0) {
                true => Error::NoSolution,
                false => Error::Unrepresentable,
            };
        for sign in [P::Real::ONE, -P::Real::ONE] {
            keep_shape();
            match self.seek(((*q).clone(), sign * sine), sign * step) {
                Some(Walk::Crossed((r, _))) if !is_spurious(g, [p, q, &r], eta, &self.change) => {
                    return self.slide(&r, sine);
                }
                Some(Walk::Ended(r, _))
                    if !may_be_hidden(g, [p, q, &r], eta, &self.change, sign) => {}
                Some(Walk::Crossed(_)) => {}
                _ => none = Error::Unrepresentable,
            }
        }
        Err(none)
    }

    /// Steps along both flats, then back across to the curved one.
    #[inline(never)]
    fn in_space(&self, sine: P::Real, span: P::Real) -> Result<P> {
        let along = self.along().ok_or(Error::Unrepresentable)?;
        let q = self.corner.vertex;
        let mut step = (span / along.magnitude())
            .min(self.corner.square.sqrt())
            .min(self.g.reach(q, &along) * Float::of(0.5));
        for _ in 0..12 {
            keep_shape();
            let r = q.stepped(step, &along);
            let value = self.curved(&r);
            let walk = match value.abs() <= goal() {
                true => Some(Walk::Crossed((r, value))),
                false => self.seek((r, value), -step * value / sine),
            };
            if let Some(Walk::Crossed((r, _))) = walk
                && let Ok(r) = self.polished(r)
            {
                return Ok(r);
            }
            step *= Float::of(0.25);
        }
        Err(Error::Unrepresentable)
    }

    /// Flats that touch at q are close around it, so only a root well away counts. It lies along an
    /// axis on which they agree, or between two on which they part in opposite ways.
    #[inline(never)]
    fn where_tangent(&self) -> Result<P> {
        let (g, q) = (self.g, self.corner.vertex);
        let mut last: Option<Sample<P>> = None;
        for i in 0..q.values().len() {
            keep_shape();
            let (along, sine) = self.basis().ok_or(Error::Unrepresentable)?.along_axis(i);
            if sine <= P::Real::EPSILON * Float::of(16.0) {
                continue;
            }
            let room = g
                .reach(q, &along)
                .min(g.reach(q, &along.clone().times(-P::Real::ONE)));
            let step = match room.is_finite() {
                true => room * Float::of(0.5),
                false => P::Real::ONE / along.magnitude(),
            };
            let r = q.stepped(step.min(Float::ONE), &along);
            drop(along);
            let value = self.curved(&r);
            let r = match last.take() {
                Some(other) if other.1 * value < P::Real::ZERO && value.abs() > tolerance() => {
                    crossing(other, (r, value), |r| self.curved(r)).0
                }
                _ if value.abs() <= tolerance() => r,
                _ => {
                    last = Some((r, value));
                    continue;
                }
            };
            if let Ok(r) = self.polished(r) {
                return Ok(r);
            }
        }
        Err(last.map_or(Error::Unrepresentable, |_| Error::NoSolution))
    }

    /// The cosine that is 0 on the η-flat.
    #[inline(never)]
    fn curved(&self, r: &P) -> P::Real {
        let Corner { vertex, eta, .. } = &self.corner;
        self.corner.cosine_with(&Edge::dual(self.g, vertex, eta, r))
    }

    /// The cosine that is 0 on the θ-flat.
    #[inline(never)]
    fn straight(&self, r: &P) -> P::Real {
        let edge = Edge::primal(self.g, self.corner.vertex, &self.corner.eta, r);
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
        let basis = self.basis().ok_or(Error::Unrepresentable)?;
        Ok(basis.along(self.corner.normal.clone()))
    }

    /// A unit vector along both flats at q.
    #[inline(never)]
    fn along(&self) -> Option<P> {
        let mut basis = self.basis()?;
        basis.push(self.corner.normal.clone(), P::Real::ZERO)?;
        basis.direction()
    }

    /// Walks from a sample of [`curved`](Self::curved) to the η-flat. The sign of `step` gives the
    /// way along [`across`](Self::across).
    #[inline(never)]
    fn seek(&self, (from, value): Sample<P>, step: P::Real) -> Option<Walk<P>> {
        let flip = match value < P::Real::ZERO {
            true => P::Real::ONE,
            false => -P::Real::ONE,
        };
        let v = self.across().ok()?.0.times(step);
        let start = (from, flip * value);
        Some(walk(self.g, start, &v, Float::ONE, |r| {
            flip * self.curved(r)
        }))
    }

    /// Polishes r or, where the flats are nearly tangent and so stay within the tolerance of each
    /// other for a while, a point of the line from q that rounds more kindly.
    #[inline(always)]
    fn slide(&self, r: &P, sine: P::Real) -> Result<P> {
        let mut share = (tolerance::<P::Real>() / sine).min(Float::ONE) / Float::of(64.0);
        for i in 0..32 {
            keep_shape();
            share = -share;
            let t = P::Real::ONE + share * Float::from_count(i);
            if let Ok(r) = self.polished(self.corner.vertex.towards(r, t)) {
                return Ok(r);
            }
        }
        Err(Error::Unrepresentable)
    }

    #[inline(always)]
    fn polished(&self, r: P) -> Result<P> {
        polish(self.g, r, Freedom::Wide, |r| {
            [self.curved(r), self.straight(r)]
        })
    }
}
