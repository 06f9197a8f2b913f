//! The inner loop of a search: one query against several rows of a table at once.
//!
//! The query is loaded, and in a reverse search transformed, once for all the rows.

use super::rows::Rows;
use crate::math::{Float, Kernel, Lanes, Map, dispatch};

/// The rows in a tile: as many sums as every processor keeps in registers.
pub const TILE: usize = 8;
/// The turns of the loop, of two vectors each, before their sum joins the total.
const BLOCK: usize = 128;

/// The most roundings that a product passes through on its way into a sum of `n`.
pub fn roundings(n: usize) -> usize {
    (n / 2).min(BLOCK) + n / (2 * BLOCK) + 10
}

/// Σ `feature`(queryᵢ) · rowᵢ for the [`TILE`] rows from `first`. The last row of the table stands
/// in for any beyond it.
#[inline(never)]
pub fn dots<T: Float>(
    feature: impl Map<T>,
    query: &[T],
    table: &Rows<T>,
    first: usize,
    out: &mut [T; TILE],
) {
    dispatch(
        query.len(),
        Dots {
            feature,
            query,
            table,
            first,
            out,
        },
    );
}

struct Dots<'a, T, F> {
    feature: F,
    query: &'a [T],
    table: &'a Rows<'a, T>,
    first: usize,
    out: &'a mut [T; TILE],
}

impl<T: Float, F: Map<T>> Kernel<T> for Dots<'_, T, F> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Lanes<Scalar = T>>(self) -> Option<()> {
        let Self {
            feature,
            query,
            table,
            first,
            out,
        } = self;
        let (n, step, zero) = (query.len(), 2 * L::WIDTH, L::of(0.0));
        let mut rows = [query; TILE];
        for (i, row) in rows.iter_mut().enumerate() {
            *row = table.row((first + i).min(table.count() - 1)).get(..n)?;
        }

        *out = [T::ZERO; TILE];
        let mut sums = [zero; TILE];
        let mut at = 0;
        loop {
            let end = n.min(at + BLOCK * step);
            while at + step <= end {
                let next = at + L::WIDTH;
                let x = feature.apply(L::load_at(query, at));
                let y = feature.apply(L::load_at(query, next));
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = *sum + y.mul_add(L::load_at(row, next), x * L::load_at(row, at));
                }
                at += step;
            }
            // The last vector ends with the query, and leaves out the bins already counted.
            while end == n && at < n {
                let start = at.min(n.checked_sub(L::WIDTH)?);
                let x = L::select(
                    L::first(at - start),
                    zero,
                    feature.apply(L::load_at(query, start)),
                );
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = x.mul_add(L::load_at(row, start), *sum);
                }
                at += L::WIDTH;
            }
            for (total, sum) in out.iter_mut().zip(&mut sums) {
                *total += sum.total();
                *sum = zero;
            }
            if at >= n {
                return Some(());
            }
        }
    }
}
