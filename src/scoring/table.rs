//! References, prepared for the [screen](super::screen).
//!
//! They are stored in panels of [`PANEL`], of which each reference is a column. A panel of weights
//! has a row for each bin, and a panel of summaries has the biases, the slopes and the magnitudes.

use super::compact::map;
use super::dots::{BLOCK, PANEL};
use super::measure::{Rules, Summary};
use super::rows::{Rows, row_mut};
use super::screen::unscreened;
use crate::math::{Float, Map, copy, keep_shape};
use crate::{Error, Result};

/// The numbers in a [`Summary`].
pub const SUMMARY: usize = 3;

/// A table that is being written.
pub struct Table<'a, T> {
    pub weights: &'a mut [T],
    /// One element for each reference, though not that reference's own numbers.
    pub summaries: &'a mut [[T; SUMMARY]],
}

#[cfg(feature = "capi")]
impl<'a, T> Table<'a, T> {
    /// The elements that `count` references of `n` bins need.
    pub fn length(count: usize, n: usize) -> usize {
        count * (n + SUMMARY)
    }

    /// The table in a buffer of that [length](Self::length).
    pub fn within(buffer: &'a mut [T], count: usize, n: usize) -> Self {
        let (weights, summaries) = buffer.split_at_mut_checked(count * n).unwrap_or_default();
        Self {
            weights,
            summaries: summaries.as_chunks_mut().0,
        }
    }
}

impl<T: Float> Table<'_, T> {
    /// Prepares every reference, up to the first that is invalid.
    #[inline(never)]
    pub fn prepare(&mut self, measure: &dyn Rules<T>, references: Rows<T>) -> Result<()> {
        for (index, reference) in references.iter().enumerate() {
            self.prepare_one(measure, index, reference)?;
            keep_shape();
        }
        Ok(())
    }

    /// Prepares `reference` and copies it to row `index` of `references`, unless it is invalid.
    pub fn replace(
        &mut self,
        measure: &dyn Rules<T>,
        references: &mut [T],
        index: usize,
        reference: &[T],
    ) -> Result<()> {
        if index >= self.summaries.len() {
            return Err(Error::IndexOutOfRange);
        }
        self.prepare_one(measure, index, reference)?;
        let row = row_mut(references, index, reference.len());
        if row.len() == reference.len() {
            row.copy_from_slice(reference);
        }
        Ok(())
    }

    #[inline(never)]
    fn prepare_one(&mut self, measure: &dyn Rules<T>, index: usize, reference: &[T]) -> Result<()> {
        let (count, n) = (self.summaries.len(), reference.len());
        let mut weights = Column::of(self.weights, index, count, n);
        let summary = measure.prepare(reference, &mut weights)?;
        let Summary {
            bias,
            slope,
            magnitude,
        } = summary.unwrap_or_else(|| {
            for _ in 0..n {
                weights.write(&[T::ZERO]);
                keep_shape();
            }
            unscreened()
        });
        Column::of(self.summaries.as_flattened_mut(), index, count, SUMMARY)
            .write(&[bias, slope, magnitude]);
        Ok(())
    }
}

/// The places of one reference in its panel, which are written in order.
pub struct Column<'a, T> {
    panels: &'a mut [T],
    next: usize,
    stride: usize,
}

impl<'a, T: Float> Column<'a, T> {
    #[inline(always)]
    fn of(panels: &'a mut [T], index: usize, count: usize, rows: usize) -> Self {
        let first = index - index % PANEL;
        Self {
            panels,
            next: first * rows + index % PANEL,
            stride: PANEL.min(count - first),
        }
    }

    #[inline(never)]
    pub fn write(&mut self, values: &[T]) {
        let mut next = self.next;
        for &value in values {
            let Some(place) = self.panels.get_mut(next) else {
                break;
            };
            *place = value;
            next += self.stride;
            keep_shape();
        }
        self.next = next;
    }

    #[inline(never)]
    pub fn write_images(&mut self, values: &[T], function: impl Map<T>) {
        let mut buffer = [T::ZERO; BLOCK];
        for values in values.chunks(BLOCK) {
            let images = copy(values, &mut buffer[..values.len().min(BLOCK)]);
            map(function, images);
            self.write(images);
        }
    }
}
