//! Raking: the table nearest a seed that has given margins.

use super::Matrix;
use super::constraint::*;
use super::rolled;
use super::scaling::{scale_in_turn, scale_rows_and_columns};
use super::solver::Solver;
use super::table::{Layout, Table};
use super::weights::{VECTORS, Weights};
use crate::divergence::check_weights;
use crate::error::check_lengths;
use crate::math::{Float, all, copy, keep_shape};
use crate::{Error, Result};

/// The elements of workspace that [`rake`] and [`rake_margins`] need for a table of `n` cells whose
/// margins have `count` sums in all.
pub const fn rake_workspace_length(count: usize, n: usize) -> usize {
    n.saturating_mul(VECTORS)
        .saturating_add(count.saturating_mul(FIELDS + 2))
}

/// Writes to `out` the [`closest_weights`](super::closest_weights) to the table `seed`, which is
/// stored row by row, among those with these sums. This is iterative proportional fitting.
///
/// # Errors
///
/// As [`closest_weights`](super::closest_weights). A sum must not be negative.
pub fn rake<T: Float>(
    seed: &[T],
    row_sums: &[T],
    column_sums: &[T],
    out: &mut [T],
    workspace: &mut [T],
) -> Result<()> {
    check_lengths(seed, out)?;
    let shape = [row_sums.len(), column_sums.len()];
    let layout = Layout::of_rows_and_columns(&shape)?;
    copy(
        raked(seed, layout, [row_sums, column_sums], workspace)?,
        out,
    );
    Ok(())
}

/// [`rake`] for a table of any `shape`, whose last index runs fastest.
///
/// Each of the `margins` has bit i set if it keeps axis i, and is summed over the other axes. `sums`
/// holds them end to end, each laid out as the table is.
///
/// # Errors
///
/// As [`rake`]; there are more than 32 axes; or a margin keeps an axis that the table lacks.
pub fn rake_margins<T: Float>(
    seed: &[T],
    shape: &[usize],
    margins: &[u32],
    sums: &[T],
    out: &mut [T],
    workspace: &mut [T],
) -> Result<()> {
    check_lengths(seed, out)?;
    copy(
        raked(seed, Layout::new(shape, margins)?, [sums, &[]], workspace)?,
        out,
    );
    Ok(())
}

/// The raked table, in the workspace. The sums are those of the rows and of the columns, or else all
/// in the first slice.
#[inline(never)]
pub fn raked<'a, T: Float>(
    seed: &[T],
    layout: Layout,
    targets: [&[T]; 2],
    workspace: &'a mut [T],
) -> Result<&'a [T]> {
    let count = layout.count;
    if seed.len() != layout.cells || targets[0].len() + targets[1].len() != count {
        return Err(Error::LengthMismatch);
    }
    for weights in [seed, targets[0], targets[1]] {
        keep_shape();
        if !all(weights, |x| (x >= T::ZERO) & (x <= T::MAX)) {
            check_weights(weights)?;
        }
    }
    let mut workspace = workspace;
    let mut next = |length| {
        workspace
            .split_off_mut(..length)
            .ok_or(Error::BufferTooSmall)
    };
    let (sums, lost, rows) = (next(count)?, next(count)?, next(count * FIELDS)?);
    let room = next(VECTORS * seed.len())?;
    let (mut table, cells) = (
        Table { layout, sums, lost },
        room.get_mut(..seed.len()).unwrap_or_default(),
    );
    let is_two_way = !targets[1].is_empty();
    let mut scaled = is_two_way && scale_rows_and_columns(seed, targets, cells, rows).is_some();
    let rows = rows.as_chunks_mut().0;
    if !scaled {
        for (row, &target) in rows.iter_mut().zip(targets.into_iter().flatten()) {
            keep_shape();
            *row = [T::ZERO; FIELDS];
            (row[LOWER], row[UPPER], row[MOST], row[SCALE]) = (target, target, T::ONE, T::ONE);
        }
        scaled = !is_two_way && scale_in_turn(seed, &mut table, rows, cells).is_some();
    }
    if scaled {
        return Ok(room.get(..seed.len()).unwrap_or_default());
    }

    let mut weights = Weights::new(seed, room)?;
    empty_cells(&mut table, rows, &mut weights)?;
    let solver = Solver {
        matrix: &mut table,
        rows,
        weights: &mut weights,
    };
    solver.solve()?;
    Ok(weights.finish()?)
}

/// Empties the cells of every sum that is 0.
fn empty_cells<T: Float>(
    table: &mut Table<T>,
    rows: &mut [Constraint<T>],
    weights: &mut Weights<T>,
) -> Result<()> {
    let is_zero = |row: &Constraint<T>, _| T::from_count(usize::from(row[LOWER] == T::ZERO));
    table.scatter_all(rows, weights.spare, is_zero);
    for (exponent, open) in weights.exponents.iter_mut().zip(&mut *weights.spare) {
        if *open != T::ZERO {
            *exponent = -T::INFINITY;
        }
        *open = T::from_count(usize::from(*exponent == T::ZERO));
        keep_shape();
    }
    table.gather_all::<false>(rows, weights.spare, |row, [open, ..]| {
        row[SCALE] = open.min(T::ONE)
    });
    match rolled(rows.iter()).any(|row| row[SCALE] == T::ZERO && row[LOWER] != T::ZERO) {
        true => Err(Error::Infeasible),
        false => Ok(()),
    }
}
