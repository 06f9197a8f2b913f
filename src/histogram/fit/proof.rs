//! The proof that no weights meet the constraints (Farkas's lemma).
//!
//! For any y, with b the lower bound where y is positive and the upper where it is negative, weights
//! that meet the constraints have (Aᵀy)·x ≥ y·b. So there are none if Aᵀy ≤ 0 and y·b > 0. When that
//! is so, Newton's step tends to such a y.

use super::Matrix;
use super::constraint::*;
use super::rolled;
use super::solver::Solver;
use crate::math::{Float, keep_shape};

impl<T: Float, M: Matrix<T>> Solver<'_, '_, '_, T, M> {
    /// Whether the step proves that the constraints cannot be met, even to a relative `margin`.
    #[inline(never)]
    pub fn is_refuted(&mut self, margin: T) -> bool {
        // A row of one sign limits its weights: here, each such row adds at most 1 to spare·x.
        let mut limits = T::ZERO;
        for row in &mut *self.rows {
            keep_shape();
            let limit = match row[SCALE] != T::ZERO {
                true if row[LEAST] >= T::ZERO => row[UPPER] + row[SLACK],
                true if row[MOST] <= T::ZERO => row[LOWER] - row[SLACK],
                _ => T::INFINITY,
            };
            row[DIRECTION] = T::ZERO;
            if limit.is_finite() && limit.abs() >= T::MIN_POSITIVE.sqrt() {
                (row[DIRECTION], limits) = (T::ONE / limit, limits + T::ONE);
            }
        }
        self.matrix
            .scatter_all(self.rows, self.weights.spare, |row, a| row[DIRECTION] * a);
        // The constraints that play no part in a proof still take steps the size of their rounding.
        let longest = rolled(self.rows.iter()).fold(T::ZERO, |most, row| most.max(row[STEP].abs()));
        [T::ZERO, T::EPSILON.sqrt()]
            .iter()
            .any(|&fraction| self.refutes(fraction * longest, limits, margin))
    }

    /// The same for the steps that are longer than `least`.
    fn refutes(&mut self, least: T, limits: T, margin: T) -> bool {
        let mut excess = T::ZERO;
        for row in &mut *self.rows {
            keep_shape();
            let y = row[STEP];
            let bound = if y > T::ZERO { row[LOWER] } else { row[UPPER] };
            row[DIRECTION] = T::ZERO;
            if y.abs() > least && bound.is_finite() {
                let allowed = margin * bound.abs().max(row[SIZE]) + row[SLACK];
                (row[DIRECTION], excess) = (y, excess + (y * bound - y.abs() * allowed));
            }
        }
        if excess <= T::ZERO {
            return false;
        }
        // A sum that is positive only by the rounding of its terms and of y counts as 0. Every margin
        // is wider, so weights that meet the constraints cannot owe the excess to that.
        self.matrix
            .scatter_all(self.rows, self.weights.change, |row, a| {
                let term = row[DIRECTION] * a;
                term - term.abs() * (T::of(16.0) * T::EPSILON)
            });
        let weights = &*self.weights;
        let mut bins = weights
            .change
            .iter()
            .zip(&*weights.spare)
            .zip(&*weights.exponents);
        bins.all(|((&sum, &cover), &exponent)| {
            keep_shape();
            sum <= T::ZERO || exponent == -T::INFINITY || sum * limits < excess * cover
        })
    }
}
