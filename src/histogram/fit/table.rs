//! Constraints that are margins of a table, whose features need no storage.

use core::ops::Range;

use super::constraint::Constraint;
use super::{Matrix, rolled};
use crate::math::{Float, Total, Unity, keep_shape, sum};
use crate::{Error, MAX_LENGTH, Result};

/// A table in row-major order, and for each of its margins the bits of the axes that it keeps.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    shape: &'a [usize],
    margins: &'a [u32],
    pub cells: usize,
    /// The sums in all the margins.
    pub count: usize,
}

impl<'a> Layout<'a> {
    pub fn new(shape: &'a [usize], margins: &'a [u32]) -> Result<Self> {
        let cells = rolled(shape.iter()).fold(1, |cells: usize, &side| cells.saturating_mul(side));
        let mut layout = Self {
            shape,
            margins,
            cells,
            count: 0,
        };
        match () {
            () if cells == 0 || shape.is_empty() || margins.is_empty() => return Err(Error::Empty),
            () if shape.len() > u32::BITS as usize => return Err(Error::DimensionTooLarge),
            () => {}
        }
        for &kept in rolled(margins.iter()) {
            if u64::from(kept) >> shape.len() != 0 {
                return Err(Error::IndexOutOfRange);
            }
            layout.count = layout.count.saturating_add(layout.size(kept));
        }
        match cells.max(layout.count) {
            ..=MAX_LENGTH => Ok(layout),
            _ => Err(Error::TooLong),
        }
    }

    pub fn of_rows_and_columns(shape: &'a [usize; 2]) -> Result<Self> {
        Self::new(shape, &[0b01, 0b10])
    }

    /// From the last axis to the first, its length and whether it is kept.
    fn axes(self, kept: u32) -> impl Iterator<Item = (usize, bool)> + Clone {
        let axes = self.shape.iter().enumerate().rev();
        axes.map(move |(axis, &side)| (side.max(1), kept.wrapping_shr(axis as u32) & 1 == 1))
    }

    /// The sums in a margin.
    fn size(self, kept: u32) -> usize {
        let sides = rolled(self.axes(kept)).filter(|axis| axis.1);
        sides.fold(1, |size: usize, axis| size.saturating_mul(axis.0))
    }

    /// The length of the runs of cells that are all in one sum of a margin or all in different ones,
    /// whether it is the latter, and the first sum of each run.
    #[inline(always)]
    fn runs(self, margin: usize) -> (usize, bool, impl Iterator<Item = usize>) {
        let axes = self.axes(self.margins.get(margin).copied().unwrap_or_default());
        let apart = axes.clone().next().is_some_and(|axis| axis.1);
        let inner = axes.clone().take_while(|axis| axis.1 == apart);
        let (depth, length) =
            inner.fold((0, 1), |(depth, length), axis| (depth + 1, length * axis.0));
        let first_sum = move |mut run: usize| {
            let (mut first, mut stride) = (0, if apart { length } else { 1 });
            for (side, kept) in axes.clone().skip(depth) {
                if kept {
                    (first, stride) = (first + stride * (run % side), stride * side);
                }
                run /= side;
            }
            first
        };
        (length.max(1), apart, (0..usize::MAX).map(first_sum))
    }
}

/// A layout, with room to work on one margin.
pub struct Table<'a, T> {
    pub layout: Layout<'a>,
    pub sums: &'a mut [T],
    /// What the rounding of each sum has lost.
    pub lost: &'a mut [T],
}

impl<T: Float> Table<'_, T> {
    /// Sets the first `size` sums to a margin of the cells, by Kahan's summation.
    #[inline(never)]
    pub fn add_up(&mut self, margin: usize, size: usize, cells: &[T]) {
        let add = |sum: &mut T, lost: &mut T, x: T| {
            let (term, before) = (x + *lost, *sum);
            *sum = before + term;
            *lost = term - (*sum - before);
            keep_shape();
        };
        for part in [&mut *self.sums, self.lost] {
            part.get_mut(..size).unwrap_or_default().fill(T::ZERO);
        }
        let (length, apart, firsts) = self.layout.runs(margin);
        for (run, first) in cells.chunks_exact(length).zip(firsts) {
            let [sums, lost] =
                [&mut *self.sums, self.lost].map(|part| part.get_mut(first..).unwrap_or_default());
            let terms = if apart {
                run
            } else {
                &sum(Total(Unity), run, run)
            };
            for ((sum, lost), &x) in sums.iter_mut().zip(lost).zip(terms) {
                add(sum, lost, x);
            }
        }
    }

    /// Replaces each cell by `combine` of it and the sum that it belongs to.
    #[inline(always)]
    pub fn spread(&self, margin: usize, cells: &mut [T], combine: impl Fn(T, T) -> T) {
        let (length, apart, firsts) = self.layout.runs(margin);
        for (run, first) in cells.chunks_exact_mut(length).zip(firsts) {
            let update = |(cell, &sum): (&mut T, &T)| {
                *cell = combine(*cell, sum);
                keep_shape();
            };
            match self.sums.get(first..).unwrap_or_default() {
                &[sum, ..] if !apart => run.iter_mut().for_each(|cell| update((cell, &sum))),
                sums => run.iter_mut().zip(sums).for_each(update),
            }
        }
    }

    #[inline(never)]
    fn add_to(&self, margin: usize, cells: &mut [T]) {
        self.spread(margin, cells, |cell, term| cell + term);
    }
}

impl<T: Float> Matrix<T> for Table<'_, T> {
    #[inline(never)]
    fn block(&self, block: usize) -> Option<Range<usize>> {
        let mut sizes = rolled(self.layout.margins.iter()).map(|&kept| self.layout.size(kept));
        let start = sizes.by_ref().take(block).sum();
        Some(start..start + sizes.next()?)
    }

    #[inline(always)]
    fn gather<const SIZES: bool>(
        &mut self,
        block: usize,
        rows: &mut [Constraint<T>],
        w: &[T],
        take: impl Fn(&mut Constraint<T>, [T; 3]),
    ) {
        self.add_up(block, rows.len(), w);
        for (row, &sum) in rows.iter_mut().zip(&*self.sums) {
            take(row, [sum; 3]);
            keep_shape();
        }
    }

    #[inline(always)]
    fn scatter(
        &mut self,
        block: usize,
        rows: &[Constraint<T>],
        out: &mut [T],
        term: impl Fn(&Constraint<T>, T) -> T,
    ) {
        for (sum, row) in self.sums.iter_mut().zip(rows) {
            *sum = term(row, T::ONE);
            keep_shape();
        }
        self.add_to(block, out);
    }
}
