//! How far to go along Newton's direction, and the last step to a solution on the boundary.

use super::constraint::*;
use super::solver::{Residuals, Solver, measure};
use super::{Matrix, noise};
use crate::math::{
    Exponential, Float, Lanes, Pass, Single, copy, exp_underflow, keep_shape, sum, tiny,
};

/// A step that was taken.
pub struct Step<T> {
    /// As a multiple of Newton's.
    pub length: T,
    /// Whether it ended at the solution.
    pub is_last: bool,
}

/// A weight that shrinks or grows by less than the exponential of this is standing still.
const MOVING: f64 = 0.3;

impl<T: Float, M: Matrix<T>> Solver<'_, '_, '_, T, M> {
    #[inline(never)]
    pub fn step(&mut self, residuals: Residuals<T>) -> Step<T> {
        self.matrix
            .scatter_all(self.rows, self.weights.change, |row, a| row[STEP] * a);
        let (length, vanishing) = (self.length(residuals), self.is_vanishing(residuals));
        for row in &mut *self.rows {
            keep_shape();
            let stops = row.room(row[MULTIPLIER], row[STEP]) <= length;
            row[MULTIPLIER] = if stops {
                T::ZERO
            } else {
                row[MULTIPLIER] + length * row[STEP]
            };
        }
        self.weights.advance(length);
        Step {
            length,
            is_last: vanishing && self.try_the_boundary(),
        }
    }

    /// A multiple of the step that raises the dual function, less the damping, by enough.
    fn length(&self, residuals: Residuals<T>) -> T {
        let (mut slope, mut damped, mut most) = (T::ZERO, T::ZERO, T::of(1024.0));
        for row in &*self.rows {
            keep_shape();
            slope += row.residual() * row[STEP];
            damped += T::of(0.5) * row[DAMPING] * row[STEP] * row[STEP];
            most = most.min(row.room(row[MULTIPLIER], row[STEP]).max(T::ONE));
        }
        // No weight may leap past the range in which the search sees it.
        let (weights, faint) = (&*self.weights, tiny::<Single<T>>().total());
        for (bin, (&x, &change)) in weights.x.iter().zip(&*weights.change).enumerate() {
            let mut rise = T::of(32.0);
            if change * most > rise && weights.may_have_weight(bin) {
                if x < faint {
                    rise = rise.max(T::by_precision(-40.0, -630.0) - weights.ln(bin));
                }
                most = most.min(rise / change);
            }
            keep_shape();
        }
        let gain = |t: T| t * (slope - t * damped) - sum(Bend(t), weights.x, weights.change)[0];
        let mut t = most.min(T::ONE);
        let mut gained = gain(t);
        for _ in 0..40 {
            keep_shape();
            if gained >= T::of(0.125) * t * slope {
                break;
            }
            t *= T::of(0.5);
            gained = gain(t);
        }
        // Weights that are far too large shrink by only a factor e in a full step, which then gains
        // 1 − 1/e of the slope where a quadratic would gain half.
        if t == T::ONE && residuals.eased > T::of(0.125) && gained > T::of(0.6) * slope {
            while t + t <= most && gain(t + t) > gained * T::of(1.0 + 1e-4) {
                (t, gained) = (t + t, gain(t + t));
            }
        }
        t
    }

    /// Whether the step only shrinks some weights, as it does for ever if the constraints together
    /// force them to 0. The far tail of a distribution also shrinks, but its bulk decides the step.
    fn is_vanishing(&self, residuals: Residuals<T>) -> bool {
        let [mut shrinking, mut others, mut mass] = [T::ZERO; 3];
        for (&x, &change) in self.weights.x.iter().zip(&*self.weights.change) {
            match change {
                _ if change < T::of(-MOVING) => shrinking += x * change * change,
                _ if change > T::of(MOVING) && x > T::ZERO => return false,
                _ => (others, mass) = (others + x * change * change, mass + x),
            }
            keep_shape();
        }
        // A constraint on vanishing weights alone keeps a large relative residual.
        let bulk_is_still = residuals.eased > T::of(0.01) && others <= mass * noise();
        shrinking > T::ZERO && (shrinking > T::of(16.0) * others || bulk_is_still)
    }

    /// Sets the shrinking weights to 0, if that meets the constraints.
    fn try_the_boundary(&mut self) -> bool {
        let weights = &mut *self.weights;
        for ((limit, &x), &change) in weights
            .spare
            .iter_mut()
            .zip(&*weights.x)
            .zip(&*weights.change)
        {
            *limit = if change < T::of(-MOVING) { T::ZERO } else { x };
            keep_shape();
        }
        let met = measure(self.matrix, self.rows, weights.spare).worst <= noise();
        if met {
            copy(weights.spare, weights.x);
        }
        met
    }
}

/// Sums x(eᶻ − 1 − z), for z this times the change: what the dual function loses to its curvature.
#[derive(Clone, Copy)]
struct Bend<T>(T);

impl<T: Float> Pass<T, 1> for Bend<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, x: L, change: L) -> [L; 1] {
        let (zero, z) = (L::of(0.0), change * L::splat(self.0));
        let reached = z.max(exp_underflow()).min(zero - exp_underflow());
        [x * (Exponential::remainder(reached) + (reached - z).max(zero))]
    }
}
