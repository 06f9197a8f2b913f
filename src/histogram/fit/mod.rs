//! The weights nearest a prior that meet linear constraints.
//!
//! They are x = prior · exp(Aᵀλ), for the multipliers λ that maximise a concave dual function. The
//! solver needs only products with A and Aᵀ, so its memory is linear in the bins and constraints.

mod centring;
mod closest;
mod constraint;
mod dense;
mod direction;
mod proof;
mod rake;
mod scaling;
mod solver;
mod step;
mod table;
mod weights;

pub use closest::{
    closest_weights, closest_weights_within, maximum_entropy, weights_workspace_length,
};
pub use rake::{rake, rake_margins, rake_workspace_length};

pub(crate) use {closest::most_uniform, constraint::FIELDS, weights::VECTORS};
#[cfg(all(feature = "capi", not(bregman_without = "histogram")))]
pub(crate) use {
    closest::{nearest, split, write_multipliers},
    rake::raked,
    table::Layout,
};

use core::ops::Range;

use crate::math::{Float, keep_shape};
use constraint::Constraint;

/// The matrix A, in blocks of rows that share no bin. Its entries are from −1 to 1 on the bins that
/// may have weight.
trait Matrix<T> {
    /// The rows of a block, or `None` past the last.
    fn block(&self, block: usize) -> Option<Range<usize>>;

    /// Gives each of a block's `rows` its sum of a·w, and with `SIZES` those of |a|·w and a²·w.
    fn gather<const SIZES: bool>(
        &mut self,
        block: usize,
        rows: &mut [Constraint<T>],
        w: &[T],
        take: impl Fn(&mut Constraint<T>, [T; 3]),
    );

    /// Adds `term`(row, a) to the bin of each entry a of a block's `rows`. It must be 0 for a = 0.
    fn scatter(
        &mut self,
        block: usize,
        rows: &[Constraint<T>],
        out: &mut [T],
        term: impl Fn(&Constraint<T>, T) -> T,
    );

    /// [`gather`](Self::gather) for every block.
    #[inline(always)]
    fn gather_all<const SIZES: bool>(
        &mut self,
        rows: &mut [Constraint<T>],
        w: &[T],
        take: impl Fn(&mut Constraint<T>, [T; 3]),
    ) {
        let mut block = 0;
        while let Some(rows) = self.block(block).and_then(|range| rows.get_mut(range)) {
            self.gather::<SIZES>(block, rows, w, &take);
            block += 1;
        }
    }

    /// Sets each bin to the sum of its terms in [`scatter`](Self::scatter), over every block.
    #[inline(always)]
    fn scatter_all(
        &mut self,
        rows: &[Constraint<T>],
        out: &mut [T],
        term: impl Fn(&Constraint<T>, T) -> T,
    ) where
        T: Float,
    {
        out.fill(T::ZERO);
        let mut block = 0;
        while let Some(rows) = self.block(block).and_then(|range| rows.get(range)) {
            self.scatter(block, rows, out, &term);
            block += 1;
        }
    }
}

/// The same items, in a loop that a microcontroller's build leaves rolled.
#[inline(always)]
fn rolled<I: Iterator>(items: I) -> core::iter::Inspect<I, impl FnMut(&I::Item) + Copy> {
    items.inspect(|_| keep_shape())
}

/// The greatest relative residual of a solution. It is a quarter of the contract's, since a centred
/// row may be three times the size of the given one, and carries the residual of the total.
#[inline(always)]
fn tolerance<T: Float>() -> T {
    T::by_precision(2.4e-5, 2.4e-10)
}

/// The relative residual at which a solver stops.
#[inline(always)]
fn goal<T: Float>() -> T {
    T::by_precision(5e-7, 2e-15)
}

/// A relative residual that may be all rounding, of the targets or of the sums.
#[inline(always)]
fn noise<T: Float>() -> T {
    T::by_precision(2e-6, 1e-13)
}
