//! Newton's direction for the multipliers, by conjugate gradients on the Hessian A diag(x) Aᵀ.
//!
//! Redundant constraints make that singular, so a multiple of its diagonal is added, which shrinks
//! with the residuals (Levenberg and Marquardt). A multiplier of an inequality that reaches 0 is held
//! there, and the iteration starts again (Polyak).

use super::constraint::*;
use super::rolled;
use super::solver::{Residuals, Solver};
use super::{Matrix, goal};
use crate::math::{Float, dot, keep_shape};

impl<T: Float, M: Matrix<T>> Solver<'_, '_, '_, T, M> {
    /// Sets each constraint's step, from the sums that were last measured.
    #[inline(never)]
    pub fn find_direction(&mut self, residuals: Residuals<T>, caution: T, stalled: bool) {
        for row in &mut *self.rows {
            keep_shape();
            damp(row, residuals, caution);
        }
        let forcing = residuals.eased * (T::of(0.25) * residuals.eased).min(T::of(1.0 / 16.0));
        // A proof of infeasibility needs every digit of the step.
        let wanted = T::of(0.25) * goal() + if stalled { T::ZERO } else { forcing };
        let mut last_square = T::INFINITY;
        for _ in 0..4 * self.rows.len() + 16 {
            let (mut square, mut met) = (T::ZERO, true);
            for row in self.rows.iter().filter(|row| row[FREEDOM] != T::ZERO) {
                keep_shape();
                square += row[REMAINING] * row[FREEDOM] * row[REMAINING];
                met &= row[REMAINING].abs() <= wanted * row.magnitude();
            }
            if met || square < T::MIN_POSITIVE {
                break;
            }
            let memory = square / last_square;
            for row in &mut *self.rows {
                row[DIRECTION] = row[REMAINING] * row[FREEDOM] + memory * row[DIRECTION];
                keep_shape();
            }
            let length = square / self.multiply();
            if !length.is_finite() {
                break;
            }
            let held = self.move_along(length);
            last_square = if held { T::INFINITY } else { square };
        }
    }

    /// Sets the products of the damped Hessian with the direction, and gives the direction's square.
    fn multiply(&mut self) -> T {
        let weights = &mut *self.weights;
        self.matrix
            .scatter_all(self.rows, weights.change, |row, a| row[DIRECTION] * a);
        for ((moved, &x), &change) in weights
            .spare
            .iter_mut()
            .zip(&*weights.x)
            .zip(&*weights.change)
        {
            *moved = x * change;
            keep_shape();
        }
        self.matrix
            .gather_all::<false>(self.rows, weights.spare, |row, [sum, ..]| {
                row[PRODUCT] = sum + row[DAMPING] * row[DIRECTION];
            });
        let damped =
            |sum, row: &Constraint<T>| sum + row[DAMPING] * row[DIRECTION] * row[DIRECTION];
        rolled(self.rows.iter()).fold(dot(weights.spare, weights.change), damped)
    }

    /// Adds up to `length` times the direction to the step. Tells whether a multiplier stopped it.
    fn move_along(&mut self, length: T) -> bool {
        let room = |row: &Constraint<T>| row.room(row[MULTIPLIER] + row[STEP], row[DIRECTION]);
        let taken = rolled(self.rows.iter()).map(room).fold(length, T::min);
        let mut held = false;
        for row in &mut *self.rows {
            keep_shape();
            let stops = room(row) <= taken;
            row[STEP] += taken * row[DIRECTION];
            row[REMAINING] -= taken * row[PRODUCT];
            if stops {
                (row[STEP], row[FREEDOM], held) = (-row[MULTIPLIER], T::ZERO, true);
            }
        }
        held
    }
}

/// Prepares a constraint for the iteration.
fn damp<T: Float>(row: &mut Constraint<T>, residuals: Residuals<T>, caution: T) {
    let (curvature, residual, magnitude) = (row[DAMPING], row.residual(), row.magnitude());
    // The diagonal as it will be once the weights have the size of the target.
    let typical_entry = T::ONE
        .min(curvature / row[SIZE])
        .max(T::EPSILON * T::EPSILON);
    // What no weights can mend is shared out as the damping is, so most of it goes where the slack is.
    let level = (residuals.eased * (row.eased_magnitude() / magnitude)).min(T::ONE);
    row[DAMPING] = caution * level * typical_entry * magnitude;
    let binds = row[LOWER] == row[UPPER] || residual != T::ZERO || row[MULTIPLIER] != T::ZERO;
    row[FREEDOM] = match binds && row[SCALE] != T::ZERO {
        true => T::ONE / (curvature + row[DAMPING]).max(T::MIN_POSITIVE),
        false => T::ZERO,
    };
    (row[REMAINING], row[STEP], row[DIRECTION]) = (residual, T::ZERO, T::ZERO);
}
