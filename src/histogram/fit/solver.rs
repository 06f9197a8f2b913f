//! The solver's loop: Bregman's cyclic projections while some constraint is far from met, and
//! damped Newton steps on all the multipliers at once.

use super::constraint::*;
use super::weights::Weights;
use super::{Matrix, goal, noise, tolerance};
use crate::math::{Float, keep_shape, ln_ratio};
use crate::{Error, Result};

const MOST_ROUNDS: usize = 400;
/// Cyclic projections never rest on constraints that contradict each other, so they stop here.
const SWEEPING_ROUNDS: usize = 24;

pub(super) struct Solver<'a, 'p, 'w, T, M> {
    pub matrix: &'a mut M,
    pub rows: &'a mut [Constraint<T>],
    pub weights: &'a mut Weights<'p, 'w, T>,
}

/// The greatest relative residual, and the greatest when each is allowed its slack.
#[derive(Clone, Copy)]
pub struct Residuals<T> {
    pub worst: T,
    pub eased: T,
}

impl<T: Float, M: Matrix<T>> Solver<'_, '_, '_, T, M> {
    /// Moves the weights from the prior to the solution.
    pub fn solve(mut self) -> Result<()> {
        self.weights.start(self.rows)?;
        let (mut best, mut stalled, mut caution) = (T::INFINITY, 0, T::of(1.0 / 16.0));
        for round in 0..MOST_ROUNDS {
            let mut residuals = measure(self.matrix, self.rows, self.weights.x);
            if round < SWEEPING_ROUNDS && residuals.worst > far_off() {
                self.sweep();
                residuals = measure(self.matrix, self.rows, self.weights.x);
            }
            stalled += 1;
            if residuals.worst < T::of(0.75) * best {
                (best, stalled) = (residuals.worst, 0);
            }
            let patience = if residuals.worst <= noise() { 1 } else { 4 };
            if residuals.worst <= goal() || residuals.eased <= tolerance() && stalled >= patience {
                return Ok(());
            }
            self.find_direction(residuals, caution, stalled > 2);
            // A solution within the tolerance is worth more than a proof that there is no exact one.
            let margin = tolerance::<T>() * T::of(if stalled < 16 { 0.5 } else { 0.125 });
            if stalled > 0 && residuals.eased > tolerance() && self.is_refuted(margin) {
                return Err(Error::Infeasible);
            }
            let step = self.step(residuals);
            if step.is_last {
                return Ok(());
            }
            // Along a redundancy the step is 1/caution, and its rounding reaches the weights.
            caution *= T::of(if step.length >= T::ONE { 0.25 } else { 4.0 });
            caution = caution.max(T::by_precision(1.0 / 512.0, 1e-6)).min(T::ONE);
        }
        Err(Error::NoConvergence)
    }

    /// Projects on each constraint that is far from met, in turn.
    #[inline(never)]
    fn sweep(&mut self) {
        let mut block = 0;
        while let Some(rows) = self
            .matrix
            .block(block)
            .and_then(|range| self.rows.get_mut(range))
        {
            self.matrix
                .gather::<true>(block, rows, self.weights.x, record);
            let mut moves = false;
            for row in &mut *rows {
                keep_shape();
                row[STEP] = projection(row);
                row[MULTIPLIER] += row[STEP];
                moves |= row[STEP] != T::ZERO;
            }
            if moves {
                self.weights.change.fill(T::ZERO);
                self.matrix
                    .scatter(block, rows, self.weights.change, |row, a| row[STEP] * a);
                self.weights.advance(T::ONE);
            }
            block += 1;
        }
    }
}

/// The relative residual beyond which a Newton step, which takes eᵗ for 1 + t, is a poor guess.
#[inline(always)]
fn far_off<T: Float>() -> T {
    T::of(0.7)
}

#[inline(always)]
fn record<T: Float>(row: &mut Constraint<T>, sums: [T; 3]) {
    [row[VALUE], row[SIZE], row[DAMPING]] = sums;
}

/// Records each constraint's sums at `x`.
#[inline(never)]
pub(super) fn measure<T: Float>(
    matrix: &mut impl Matrix<T>,
    rows: &mut [Constraint<T>],
    x: &[T],
) -> Residuals<T> {
    matrix.gather_all::<true>(rows, x, record);
    let (mut worst, mut eased) = (T::ZERO, T::ZERO);
    for row in rows {
        let residual = T::MAX.min(row.residual().abs());
        worst = worst.max(residual / row.magnitude());
        eased = eased.max(residual / row.eased_magnitude());
        keep_shape();
    }
    Residuals { worst, eased }
}

/// The change in a multiplier that generalised iterative scaling takes. It never passes the exact
/// projection, and for a row of zeros and ones it is that.
fn projection<T: Float>(row: &Constraint<T>) -> T {
    if row.residual().abs() <= far_off::<T>() * row.eased_magnitude() {
        return T::ZERO;
    }
    // The terms of a·x − target of each sign. The lesser may be lost in the rounding of the greater.
    let mixed = row[LEAST] < T::ZERO && row[MOST] > T::ZERO;
    let floor = T::MIN_POSITIVE
        + if mixed {
            row[SIZE] * T::EPSILON * T::of(16.0)
        } else {
            T::ZERO
        };
    let [falling, rising] = [-T::ONE, T::ONE].map(|sign| {
        let weighted = T::of(0.5) * (row[SIZE] + sign * row[VALUE]);
        weighted.max(floor) + (-sign * row.target()).max(T::ZERO)
    });
    let change = ln_ratio(falling, rising) / (row[MOST].max(T::ZERO) - row[LEAST].min(T::ZERO));
    match row.room(row[MULTIPLIER], change) <= T::ONE {
        true => -row[MULTIPLIER],
        false => change,
    }
}
