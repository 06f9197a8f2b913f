//! Newton's method for a projection.
//!
//! The nearest point of Aθ = b to y has η = η_y + Aᵀμ, where μ minimises the convex function
//! G(η_y + Aᵀμ) − μ·b.

use super::basis::Metric;
use super::certificate::is_infeasible;
use super::equation::{Equation, InPlace};
use super::equations::{Row, worst};
use super::root::Bracket;
use super::system::{Care, Survey, System};
use super::{Paired, goal, tolerance};
use crate::generator::Vector;
use crate::math::keep_shape;
use crate::{Coordinates, Error, Float, Result};

/// An iterate, in both coordinates.
pub struct Newton<'g, P: Coordinates, G> {
    pub g: &'g G,
    pub y: &'g P,
    /// η_y.
    pub start: &'g P::Dual,
    pub x: P,
    pub eta: P::Dual,
}

/// How a line search ended.
#[derive(PartialEq)]
enum Search {
    Moved,
    /// No part of the step descends.
    Stuck,
    /// It descends as far as it was followed.
    Ran,
}

impl<P: Coordinates, G: Paired<P>> Newton<'_, P, G> {
    /// Moves to the projection on the rows in use. Either coordinate may underflow to the boundary.
    #[inline(never)]
    pub fn run(&mut self, system: &mut System<P>, care: Care) -> Result<()> {
        let (mut best, mut stalls, mut runaways) = (P::Real::INFINITY, 0, 0);
        let mut all_shows = false;
        for _ in 0..256 {
            let shown = worst(system.needed(), &self.x);
            if all_shows && shown <= goal() {
                return Ok(());
            }
            let (survey, step) = self.step(system, care, stalls > 2)?;
            all_shows = survey.hidden.is_none();
            let error = shown.max(match care {
                Care::Lenient => survey.beyond_rounding,
                _ => survey.hidden.unwrap_or_default(),
            });
            stalls = if error < best * Float::of(0.5) {
                0
            } else {
                stalls + 1
            };
            best = best.min(error);
            // Plain equations with no step may be dependent, and so hide a residual.
            let trusted = step.is_some() || care > Care::Plain;
            if trusted && (error <= goal() || (error <= tolerance() && stalls > 0)) {
                return Ok(());
            }
            let Some(step) = step else { break };
            let last = stalls > 3 && negligible(&step.normal, &self.eta);
            let search = match last {
                true => Search::Stuck,
                false => self.search(system.needed(), &step, best.min(shown)),
            };
            if (search != Search::Moved || stalls > 2) && self.refutes(&step) {
                return Err(Error::Infeasible);
            }
            runaways += usize::from(search == Search::Ran);
            if search == Search::Stuck {
                let met = shown.max(survey.beyond_rounding) <= tolerance();
                if met || self.finish(system.needed(), &step.normal) {
                    return Ok(());
                }
            }
            if search == Search::Stuck || runaways > 32 {
                break;
            }
        }
        if care > Care::Plain {
            self.step(system, care, true)?;
        }
        Err(Error::NoConvergence)
    }

    fn refutes(&self, equation: &Equation<P::Dual>) -> bool {
        let sign = match equation.shortfall < P::Real::ZERO {
            true => -P::Real::ONE,
            false => P::Real::ONE,
        };
        is_infeasible(self.g, (self.y, self.start), equation, sign)
    }

    /// Where ∇G is a logarithm, the projection may send a class to θ = −1000, which η cannot follow.
    /// So below a negligible share of its start, ∇G continues along its tangent.
    fn raised(&self, eta: &P::Dual) -> Option<P::Dual> {
        self.g.raised(eta, self.start, negligible_share())
    }

    /// Newton's step in η, whose shortfall is the slope with which it descends. There is none where
    /// the metric is singular, or where plain equations cancel. If `suspicious`, each reduced
    /// equation is tried as a proof that there is no solution.
    #[inline(never)]
    #[allow(clippy::type_complexity, reason = "it is one survey and one step")]
    fn step(
        &self,
        system: &mut System<P>,
        care: Care,
        suspicious: bool,
    ) -> Result<(Survey<P::Real>, Option<Equation<P::Dual>>)> {
        let (raised, mut lifted, mut attempt) = (self.raised(&self.eta), None, 0);
        loop {
            let metric = Metric {
                g: self.g,
                theta: lifted.as_ref().unwrap_or(&self.x),
                eta: raised.as_ref().unwrap_or(&self.eta),
            };
            // Near θ = 0 an equation's size is no unit for it, so every other attempt does without.
            let survey = system.equate(&metric, &self.x, care, attempt % 2 == 0);
            if suspicious && system.work.iter().any(|equation| self.refutes(equation)) {
                return Err(Error::Infeasible);
            }
            let least = match care {
                Care::Plain => P::Real::of(1.0 / 4096.0),
                _ => P::Real::ZERO,
            };
            let determinant = system.orthonormalise(&metric);
            if determinant.is_some_and(|determinant| determinant >= least) {
                let step = metric.shortest_step(system.work);
                system.work.clear();
                if step.shortfall.is_finite() {
                    return Ok((survey, Some(step)));
                }
            }
            system.work.clear();
            attempt += 1;
            if attempt == 2 {
                // A class that has underflowed on the way may be needed again.
                lifted = self.g.raised(&self.x, self.y, negligible_share());
            }
            if care == Care::Plain || attempt == 4 {
                return Ok((survey, None));
            }
            keep_shape();
        }
    }

    /// θ at η, and the second derivative of G along `step`.
    #[inline(never)]
    fn evaluate(&self, eta: &P::Dual, step: &P::Dual) -> Option<(P, P::Real)> {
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

    /// Moves to near the least value along `step`.
    #[inline(never)]
    fn search(&mut self, rows: &[Row<P::Real>], step: &Equation<P::Dual>, best: P::Real) -> Search {
        let (decrement, step) = (step.shortfall, &step.normal);
        let mut bracket = Bracket::new(P::Real::INFINITY);
        let (mut t, mut blocked, mut last) = (P::Real::ONE, false, None);
        for round in 0..=64 {
            keep_shape();
            let next = self.eta.stepped(t, step);
            let (mut value, mut slope) = (P::Real::NAN, P::Real::NAN);
            if let Some((x, curvature)) = self.evaluate(&next, step) {
                (value, slope) = (self.g.chord(&self.x, &x).pair(step) - decrement, curvature);
                // Far past the minimum the slope may be small again, where η saturates.
                let near = value <= slope * t * Float::of(0.5);
                let level = value <= decrement * Float::of(0.1)
                    && (blocked || value >= decrement * Float::of(-0.01));
                // Near the solution the slope is lost in rounding, and the residuals must decide.
                let better = || t == Float::ONE && worst(rows, &x) < best * Float::of(0.05);
                if last.is_some() && next.same_as(&self.eta) {
                    break;
                }
                if last.is_some() || near && (level || better()) {
                    (self.x, self.eta) = (x, next);
                    return last.unwrap_or(Search::Moved);
                }
                blocked = false;
            } else if last.is_some() {
                break;
            } else if next.is_finite() {
                let edge = self.g.reach(&self.eta, step) * Float::of(0.99);
                if bracket.below() < edge && edge < t {
                    (t, blocked) = (edge, true);
                    continue;
                }
            }
            (t, last) = match bracket.next(t, value, slope) {
                Some(next) if round < 63 => (next, None),
                // A long step shows which coordinates must vanish.
                _ if value < P::Real::ZERO && !(t * t).is_finite() => {
                    (Float::of(256.0), Some(Search::Ran))
                }
                _ => (bracket.below(), Some(Search::Ran)),
            };
        }
        Search::Stuck
    }

    /// Takes in θ a last step that is too small for η to resolve, and tells whether the rows are
    /// then met. An equation whose terms all vanish, such as θ₁ = 0, is met relative to that step.
    #[cold]
    #[inline(never)]
    fn finish(&mut self, rows: &[Row<P::Real>], step: &P::Dual) -> bool {
        if !negligible(step, &self.eta) {
            return false;
        }
        let raised = self.raised(&self.eta);
        let base = raised.as_ref().unwrap_or(&self.eta);
        let mut x = self.g.curvature(base, &self.x, step).standard();
        let noise = P::Real::EPSILON * Float::of(1024.0);
        x.combine(&self.x, |change, x| {
            match (x + change).abs() <= noise * change.abs() {
                true => Float::ZERO,
                false => x + change,
            }
        });
        let solved = self.g.contains(&x) && worst(rows, &x) <= tolerance();
        if solved {
            self.x = x;
        }
        solved
    }
}

fn negligible_share<T: Float>() -> T {
    T::EPSILON / T::of(16.0)
}

#[inline(never)]
fn negligible<Q: Coordinates>(step: &Q, eta: &Q) -> bool {
    let [step, eta] = [step, eta].map(|x| x.clone().standard());
    let mut values = step.values().iter().zip(eta.values());
    values.all(|(step, eta)| {
        keep_shape();
        step.abs() <= eta.abs() * tolerance()
    })
}
