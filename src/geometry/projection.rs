//! The Bregman projection on an intersection of flats.
//!
//! The nearest point of Aθ = b to y has η = η_y + Aᵀμ, where μ minimises the convex function
//! G(η_y + Aᵀμ) − μ·b. Newton's method with a line search finds it.

use super::basis::Basis;
use super::equations::{Rows, check_row, equate, independent, worst};
use super::paired::{check_point, convert, inside};
use super::root::Bracket;
use super::{Connection, Flat, Paired, goal, tolerance};
use crate::generator::{Entries, Vector};
use crate::{Coordinates, Error, Float, Generator, Result};

/// The point x of the flats' intersection with the least B_F(x : y).
///
/// On [`Dual`](crate::Dual) it is the point of η-flats with the least B_F(y : x). Flats may be
/// redundant.
///
/// # Errors
///
/// - [`Error::ParallelFlats`]: the equations contradict each other.
/// - [`Error::Infeasible`]: the intersection misses the domain.
/// - [`Error::Unrepresentable`]: the projection underflows to the boundary.
/// - [`Error::NoConvergence`], or `y` is outside the domain.
pub fn project<P: Coordinates, const K: usize>(
    g: &impl Generator<P>,
    y: &P,
    flats: &[Flat<P>; K],
) -> Result<P> {
    let (x, _) = projection::<P, K>(g, y, flats.iter().map(Flat::row))?;
    g.contains(&x).then_some(x).ok_or(Error::Unrepresentable)
}

/// The projection of y on flats of either kind, from θ to θ.
#[cfg(feature = "capi")]
pub fn project_rows<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    connection: Connection,
    y: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<P> {
    rows.clone().try_for_each(check_row)?;
    if connection == Connection::Primal {
        return inside(g, projection::<P, K>(g, y, rows)?.0);
    }
    let (eta, theta) = projection::<P::Dual, K>(g, &convert(g, y)?, rows.clone())?;
    confirmed(
        g,
        convert::<P::Dual>(g, &eta).or_else(|_| inside(g, theta))?,
        rows,
    )
}

/// The θ of a solution that was found in η, unless the conversion has moved it off the η-flats.
#[cfg(feature = "capi")]
pub fn confirmed<'a, P: Coordinates>(
    g: &impl Paired<P>,
    theta: P,
    rows: impl Rows<'a, P::Real>,
) -> Result<P> {
    (worst(rows, &g.gradient(&theta)) <= tolerance())
        .then_some(theta)
        .ok_or(Error::Unrepresentable)
}

/// The projection in both coordinates, either of which may have underflowed to the boundary.
pub fn projection<'a, P: Coordinates, const K: usize>(
    g: &impl Paired<P>,
    y: &P,
    rows: impl Rows<'a, P::Real>,
) -> Result<(P, P::Dual)> {
    check_point(g, y)?;
    let needed = independent::<P, K>(y, rows.clone());
    let start = g.gradient(y).finite()?;
    if !g.contains(&start) {
        return Err(Error::Unrepresentable);
    }
    let (x, eta) = Newton {
        g,
        start,
        rows: needed.clone(),
    }
    .run::<K>(y)?;
    // The others follow from those, but their errors are magnified.
    let others = worst(rows, &x);
    match others <= tolerance() {
        true => Ok((x, eta.standard())),
        false => Err(Error::ParallelFlats),
    }
}

struct Newton<'g, G, Q, R> {
    g: &'g G,
    /// η_y.
    start: Q,
    rows: R,
}

impl<'a, G: Paired<Q::Dual>, Q: Coordinates, R: Rows<'a, Q::Real>> Newton<'_, G, Q, R> {
    /// Where ∇G is a logarithm, the projection may send a class to θ = −1000, which η cannot follow.
    /// So below this negligible share of its start, ∇G continues along its tangent.
    fn raised(&self, eta: &Q) -> Option<Q> {
        self.g.raised(eta, &self.start, negligible_share())
    }

    /// θ at η, and the second derivative of G along `step`.
    #[inline(never)]
    fn evaluate(&self, eta: &Q, step: &Q) -> Option<(Q::Dual, Q::Real)> {
        let raised = self.raised(eta);
        let base = raised.as_ref().unwrap_or(eta);
        if !base.is_finite() || !self.g.contains(base) {
            return None;
        }
        let mut x = self.g.gradient(base);
        let slope = self
            .g
            .curvature(base, &x, &self.g.align(base, step.clone()))
            .pair(step);
        if raised.is_some() {
            let beyond = self.g.curvature(base, &x, &eta.minus(base)).standard();
            x = x.plus(Float::ONE, &beyond);
        }
        Some((x, slope))
    }

    fn run<const K: usize>(&self, y: &Q::Dual) -> Result<(Q::Dual, Q)> {
        let (mut x, mut eta) = (y.clone(), self.start.clone());
        let (mut best, mut stalls) = (Q::Real::INFINITY, 0);
        for _ in 0..256 {
            let error = worst(self.rows.clone(), &x);
            stalls = if error < best * Float::of(0.5) {
                0
            } else {
                stalls + 1
            };
            best = best.min(error);
            if error <= goal() || (error <= tolerance() && stalls > 0) {
                return Ok((x, eta));
            }
            // A class that has underflowed on the way may be needed again. Raised, it shows in the
            // metric. If that leads nowhere, the flats miss the domain.
            let (mut step, mut failure) = (self.step::<K>(&x, &x, &eta), Error::NoConvergence);
            if step.is_none() {
                let raised = self.g.raised(&x, y, negligible_share());
                step = raised.and_then(|raised| self.step::<K>(&x, &raised, &eta));
                failure = Error::Infeasible;
            }
            let (step, decrement) = step.ok_or(failure)?;
            match self.search(&x, &eta, &step, decrement, best)? {
                Some(next) if stalls < 4 || !negligible(&step, &eta) => (x, eta) = next,
                _ => return self.finish(x, eta, &step).ok_or(failure),
            }
        }
        Err(Error::NoConvergence)
    }

    /// Newton's step in η from x, in the metric `at` a point, and the slope with which it descends.
    /// There is none where that point is so near the boundary that the metric is singular.
    #[inline(never)]
    fn step<const K: usize>(&self, x: &Q::Dual, at: &Q::Dual, eta: &Q) -> Option<(Q, Q::Real)> {
        let raised = self.raised(eta);
        let mut basis = Basis::<_, _, K>::new(self.g, at, raised.as_ref().unwrap_or(eta));
        equate(&mut basis, self.rows.clone(), x)?;
        Some(basis.shortest_step()).filter(|(_, decrement)| decrement.is_finite())
    }

    /// The next iterate along `step`, or `None` if no part of it descends.
    #[inline(never)]
    fn search(
        &self,
        x: &Q::Dual,
        eta: &Q,
        step: &Q,
        decrement: Q::Real,
        best: Q::Real,
    ) -> Result<Option<(Q::Dual, Q)>> {
        let mut bracket = Bracket::new(Q::Real::INFINITY);
        let (mut t, mut blocked) = (Q::Real::ONE, false);
        for _ in 0..64 {
            let next = eta.stepped(t, step);
            let (mut value, mut slope) = (Q::Real::NAN, Q::Real::NAN);
            if let Some((next_x, curvature)) = self.evaluate(&next, step) {
                (value, slope) = (self.g.chord(x, &next_x).pair(step) - decrement, curvature);
                // Far past the minimum the slope may be small again, where η saturates.
                let near = value <= slope * t * Float::of(0.5);
                let level = value <= decrement * Float::of(0.1)
                    && (blocked || value >= decrement * Float::of(-0.01));
                // Near the solution the slope is lost in rounding, and the residuals must decide.
                let better = || {
                    t == Float::ONE && worst(self.rows.clone(), &next_x) < best * Float::of(0.05)
                };
                if near && (level || better()) {
                    return Ok(Some((next_x, next)));
                }
                blocked = false;
            } else if next.is_finite() {
                let edge = self.g.reach(eta, step) * Float::of(0.99);
                if bracket.below() < edge && edge < t {
                    (t, blocked) = (edge, true);
                    continue;
                }
            }
            let descending = value < Q::Real::ZERO;
            match bracket.next(t, value, slope) {
                Some(next) => t = next,
                // The dual function falls without bound.
                None if descending && !(t * t).is_finite() => return Err(Error::Infeasible),
                None => break,
            }
        }
        let next = eta.stepped(bracket.below(), step);
        let moved = !next.entries().eq(eta.entries());
        Ok(self
            .evaluate(&next, step)
            .filter(|_| moved)
            .map(|(x, _)| (x, next)))
    }

    /// Takes in θ a last step that is too small for η to resolve. An equation whose terms all
    /// vanish, such as θ₁ = 0, is then met relative to the size of that step.
    #[cold]
    #[inline(never)]
    fn finish(&self, x: Q::Dual, eta: Q, step: &Q) -> Option<(Q::Dual, Q)> {
        if worst(self.rows.clone(), &x) <= tolerance() {
            return Some((x, eta));
        }
        if !negligible(step, &eta) {
            return None;
        }
        let change = self
            .g
            .curvature(self.raised(&eta).as_ref().unwrap_or(&eta), &x, step)
            .standard();
        let noise = Q::Real::EPSILON * Float::of(1024.0);
        let x = x.zip(&change, |x, d| {
            if (x + d).abs() <= noise * d.abs() {
                Float::ZERO
            } else {
                x + d
            }
        });
        let solved = self.g.contains(&x) && worst(self.rows.clone(), &x) <= tolerance();
        solved.then_some((x, eta))
    }
}

fn negligible_share<T: Float>() -> T {
    T::EPSILON / T::of(16.0)
}

fn negligible<Q: Coordinates>(step: &Q, eta: &Q) -> bool {
    let mut values = step.values().iter().zip(eta.values());
    values.all(|(step, eta)| step.abs() <= eta.abs() * tolerance())
}
