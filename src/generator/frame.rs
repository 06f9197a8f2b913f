//! The metric of a plane, as a change of axes.

use super::Coordinates;
use super::few::unpack;
use crate::math::{Float, Lanes, Single, two_difference};

/// A vector's components along two perpendicular axes of one scale.
pub type Cartesian<T> = [Single<T>; 2];

/// Axes in which the metric at a point of a plane is Euclid's, up to a positive factor.
///
/// The vector (v₁, v₂) has the components x = αv₁ + β(v₁ − v₂) and y = γv₂ along them. The
/// coefficients are not negative, so nothing cancels in them, however uneven the metric is.
/// [`Convex::frame`](super::Convex::frame) gives it to the triangle solvers.
#[derive(Clone, Copy)]
pub struct Frame<T: Float> {
    alpha: Single<T>,
    /// None for a diagonal metric, which saves its arithmetic.
    beta: Option<Single<T>>,
    gamma: Single<T>,
}

/// A vector in θ: v₁, v₂, and v₁ − v₂ to its own precision.
#[derive(Clone, Copy)]
pub struct Step<T: Float>(pub [Single<T>; 3]);

impl<T: Float> Frame<T> {
    /// For a metric that is a positive multiple of diag(α², γ²).
    #[inline(always)]
    pub fn diagonal([alpha, gamma]: [T; 2]) -> Self {
        Self::new(Lanes::splat(alpha), None, Lanes::splat(gamma))
    }

    #[inline(always)]
    pub(super) fn new(alpha: Single<T>, beta: Option<Single<T>>, gamma: Single<T>) -> Self {
        Self { alpha, beta, gamma }
    }

    /// `to` − `from`, in as much detail as this frame needs.
    #[inline(always)]
    pub(crate) fn step<P: Coordinates<Real = T>>(&self, from: &P, to: &P) -> Step<T> {
        let (from, to) = (unpack(from), unpack(to));
        if self.beta.is_none() {
            return Step([to[0] - from[0], to[1] - from[1], Lanes::of(0.0)]);
        }
        let (a, b) = (
            two_difference(to[0], from[0]),
            two_difference(to[1], from[1]),
        );
        Step([a.0, b.0, (a.0 - b.0) + (a.1 - b.1)])
    }

    /// The components of a vector.
    #[inline(always)]
    pub(crate) fn of(&self, step: Step<T>) -> Cartesian<T> {
        let [straight, sheared] = self.terms(step);
        let x = if self.beta.is_some() {
            straight + sheared
        } else {
            straight
        };
        [x, self.gamma * step.0[1]]
    }

    /// The greatest that x could be if its two terms did not cancel.
    #[inline(always)]
    pub(crate) fn reach_of_x(&self, step: Step<T>) -> Single<T> {
        let [straight, sheared] = self.terms(step);
        match self.beta {
            Some(_) => straight.abs() + sheared.abs(),
            None => straight,
        }
    }

    #[inline(always)]
    fn terms(&self, Step([first, _, between]): Step<T>) -> [Single<T>; 2] {
        let sheared = self.beta.map_or(between, |beta| beta * between);
        [self.alpha * first, sheared]
    }

    /// A positive multiple of the components of the vector with these η components. The implied
    /// one, which is minus the sum of the others, counts only with a β.
    #[inline(always)]
    pub(crate) fn of_dual<P: Coordinates<Real = T>>(&self, eta: &P) -> Cartesian<T> {
        let ([first, second, implied, _], even) = (unpack(eta), self.evened());
        let y = even.alpha * second;
        [
            even.gamma * first,
            even.beta.map_or(y, |beta| y - beta * implied),
        ]
    }

    /// A vector at a right angle to the one with these components.
    #[inline(always)]
    pub(crate) fn across(&self, [x, y]: Cartesian<T>) -> Step<T> {
        let (straight, turned) = (self.alpha * x, self.gamma * y);
        let zero = Single::<T>::of(-0.0);
        Step(match self.beta {
            Some(beta) => {
                let sheared = beta * x;
                [
                    turned - sheared,
                    zero - (straight + sheared),
                    straight + turned,
                ]
            }
            None => [turned, zero - straight, zero],
        })
    }

    /// The same axes, at the scale that keeps areas.
    #[inline(always)]
    pub(crate) fn evened(&self) -> Self {
        let first = self.beta.map_or(self.alpha, |beta| self.alpha + beta);
        self.over(first.sqrt() * self.gamma.sqrt())
    }

    /// The same axes, with this length as their unit.
    #[inline(always)]
    pub(crate) fn over(&self, unit: Single<T>) -> Self {
        Self::new(
            self.alpha / unit,
            self.beta.map(|beta| beta / unit),
            self.gamma / unit,
        )
    }
}
