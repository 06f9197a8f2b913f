//! Iterative proportional fitting, which rakes most tables sooner than Newton's method does. It is
//! given up as soon as it closes in slowly.

use super::constraint::{Constraint, LOWER};
use super::table::Table;
use super::{Matrix, goal, noise};
use crate::math::{Float, Lanes, Single, WIDE, copy, dot, keep_shape, two_sum};

/// Runs rounds, each of which gives the worst relative residual that it met, or `None` to give up.
/// Tells whether they met the margins.
#[inline(always)]
fn converges<T: Float>(mut round: impl FnMut() -> Option<T>) -> bool {
    let mut last = T::INFINITY;
    for rounds in 0..256 {
        keep_shape();
        let Some(worst) = round() else { break };
        if worst <= goal() || rounds >= 4 && worst > T::of(0.8) * last {
            return worst <= noise();
        }
        last = worst;
    }
    false
}

/// What brings a sum to its target, unless that is so far from 1 that cells may leave the range.
#[inline(always)]
fn factor<T: Float>(target: T, sum: T) -> Option<T> {
    let least = Single::<T>::power_of_two::<-40, -300>();
    let unusual = |x| Single::<T>::splat(x).outside(least, Lanes::power_of_two::<40, 300>());
    match target / sum {
        factor if !unusual(factor) && !unusual(sum) => Some(factor),
        _ => (target == T::ZERO).then_some(T::ZERO),
    }
}

/// Rakes rows and columns, as the seed times a factor for each, so that a round writes no cell.
/// `room` holds a number for each row and three for each column.
#[inline(never)]
pub fn scale_rows_and_columns<T: Float>(
    seed: &[T],
    [row_sums, column_sums]: [&[T]; 2],
    cells: &mut [T],
    mut room: &mut [T],
) -> Option<()> {
    let n = column_sums.len().max(1);
    let mut next = |length| room.split_off_mut(..length);
    let (of_rows, of_columns) = (next(row_sums.len())?, next(n)?);
    let (sums, block) = (next(n)?, next(n)?);
    for part in [&mut *sums, &mut *block] {
        keep_shape();
        part.fill(T::ZERO);
    }
    for (factor, &target) in of_columns.iter_mut().zip(column_sums) {
        *factor = if target == T::ZERO { T::ZERO } else { T::ONE };
        keep_shape();
    }
    let met = converges(|| {
        let mut rest = seed;
        for (index, (of_row, &target)) in of_rows.iter_mut().zip(row_sums).enumerate() {
            let row = rest.split_off(..n)?;
            *of_row = factor(target, short_dot(row, of_columns))?;
            for (sum, &cell) in block.iter_mut().zip(row) {
                *sum += *of_row * cell;
                keep_shape();
            }
            // Plain sums of 16 rows join compensated ones.
            if index % 16 == 15 {
                for (sum, block) in sums.iter_mut().zip(&mut *block) {
                    (*sum, *block) = two_sum(*sum, *block);
                    keep_shape();
                }
            }
        }
        let mut worst = T::ZERO;
        let columns = of_columns
            .iter_mut()
            .zip(column_sums)
            .zip(&mut *sums)
            .zip(&mut *block);
        for (((of_column, &target), sum), block) in columns {
            keep_shape();
            let new = factor(target, *sum + *block)?;
            // An empty column gives NaN, which `max` passes over.
            worst = worst.max(((new - *of_column) / new).abs());
            (*of_column, *sum, *block) = (new, T::ZERO, T::ZERO);
        }
        Some(worst)
    });
    for ((cells, row), &of_row) in cells
        .chunks_exact_mut(n)
        .zip(seed.chunks_exact(n))
        .zip(&*of_rows)
    {
        for ((cell, &seed), &of_column) in cells.iter_mut().zip(row).zip(&*of_columns) {
            *cell = seed * (of_row * of_column);
            keep_shape();
        }
    }
    met.then_some(())
}

/// Σ aᵢbᵢ, with no call for a row that is too short to repay one.
#[inline(always)]
fn short_dot<T: Float>(a: &[T], b: &[T]) -> T {
    if a.len() > if WIDE { 12 } else { 24 } {
        return dot(a, b);
    }
    let products = a.iter().zip(b).inspect(|_| keep_shape());
    products.fold(T::ZERO, |sum, (&a, &b)| sum + a * b)
}

/// Rakes any margins, by scaling the cells to each in turn.
#[inline(never)]
pub fn scale_in_turn<T: Float>(
    seed: &[T],
    table: &mut Table<T>,
    rows: &[Constraint<T>],
    cells: &mut [T],
) -> Option<()> {
    copy(seed, cells);
    // The most that a cell which underflowed could have grown back to, and the least target.
    let (mut lost, mut least) = (T::MIN_POSITIVE, T::INFINITY);
    let met = converges(|| {
        let (mut worst, mut margin) = (T::ZERO, 0);
        while let Some(rows) = table.block(margin).and_then(|range| rows.get(range)) {
            table.add_up(margin, rows.len(), cells);
            let mut greatest = T::ONE;
            for (sum, row) in table.sums.iter_mut().zip(rows) {
                keep_shape();
                let factor = factor(row[LOWER], *sum)?;
                if *sum != T::ZERO {
                    worst = worst.max((factor - T::ONE).abs());
                }
                if factor != T::ZERO {
                    least = least.min(row[LOWER]);
                }
                (*sum, greatest) = (factor, greatest.max(factor));
            }
            table.spread(margin, cells, |cell, factor| cell * factor);
            (lost, margin) = (lost * greatest, margin + 1);
        }
        Some(worst)
    });
    (met && lost <= least * T::EPSILON * T::EPSILON).then_some(())
}
