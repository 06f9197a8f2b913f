//! Prepares references for the [screen](super::screen), whose comment gives the formulas.

use super::Measure;
use super::dots::{BLOCK, PANEL};
use super::features::{Feature, Surprise, screened_total};
use super::rows::{Rows, row_mut};
use crate::math::{self, Float, Lanes, Map, Pass, Ratio, choose, copy, ln_ratio, tiny};
use crate::{Error, Result};

/// A reference's bias, its slope, and the magnitude to which the rounding of both is proportional.
pub type Summary<T> = [T; 3];

/// A table that is being written: the weights, in panels, and a summary for each reference.
pub struct Table<'a, T> {
    pub weights: &'a mut [T],
    pub summaries: &'a mut [Summary<T>],
}

#[cfg(feature = "capi")]
impl<'a, T> Table<'a, T> {
    /// The elements that `count` references of `n` bins need, saturating.
    pub fn length(count: usize, n: usize) -> usize {
        count.saturating_mul(n + size_of::<Summary<T>>() / size_of::<T>())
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
    /// Prepares every reference, or none if one is invalid.
    pub fn prepare(&mut self, measure: Measure, references: Rows<T>) -> Result<()> {
        measure.check_each(references)?;
        let mut references = references.iter().enumerate();
        references.try_for_each(|(index, reference)| self.prepare_one(measure, index, reference))
    }

    /// Prepares `reference` and copies it to row `index` of `references`, unless it is invalid.
    pub fn replace(
        &mut self,
        measure: Measure,
        references: &mut [T],
        index: usize,
        reference: &[T],
    ) -> Result<()> {
        self.prepare_one(measure, index, reference)?;
        copy(reference, row_mut(references, index, reference.len()));
        Ok(())
    }

    #[inline(never)]
    fn prepare_one(&mut self, measure: Measure, index: usize, reference: &[T]) -> Result<()> {
        let (count, n) = (self.summaries.len(), reference.len());
        let summary = self
            .summaries
            .get_mut(index)
            .ok_or(Error::IndexOutOfRange)?;
        let (feature, factor);
        (*summary, feature, factor) = match screened_total(measure, reference, n)? {
            Some(total) => (
                summarise(measure, reference, total),
                Feature::pair(measure, total).1,
                if measure == Measure::ReverseKl {
                    T::ONE / total
                } else {
                    T::ONE
                },
            ),
            None => ([T::ZERO, T::ZERO, T::INFINITY], Feature::Identity, T::ZERO),
        };

        let first = index - index % PANEL;
        let (mut at, width) = (first * n + index % PANEL, PANEL.min(count - first));
        let mut buffer = [T::ZERO; BLOCK];
        for bins in reference.chunks(BLOCK) {
            for &weight in feature.of(bins, &mut buffer) {
                *self.weights.get_mut(at).ok_or(Error::BufferTooSmall)? = weight * factor;
                at += width;
            }
        }
        Ok(())
    }
}

fn summarise<T: Float>(measure: Measure, reference: &[T], total: T) -> Summary<T> {
    match measure {
        Measure::Kl => [T::ZERO; 3],
        Measure::ExtendedKl => [total, ln_ratio(T::ONE, total), total],
        Measure::ItakuraSaito | Measure::ReverseItakuraSaito => {
            let [logs, magnitude] = math::sum(Logs, reference, reference);
            [
                if measure.is_reverse() { -logs } else { logs },
                T::ZERO,
                magnitude,
            ]
        }
        Measure::ReverseKl | Measure::ReverseExtendedKl => {
            let entropy = math::sum(Surprise(total), reference, reference)[0] / total;
            if measure.normalises() {
                return [-entropy, T::ZERO, entropy];
            }
            let ln_total = ln_ratio(total, T::ONE);
            let magnitude = ln_total.abs() + entropy + T::of(2.0);
            [ln_total - entropy - T::ONE, T::ONE, magnitude].map(|x| x * total)
        }
    }
}

/// Sums ln r and its magnitude, over the bins that are not empty.
#[derive(Clone, Copy)]
struct Logs;

impl<T: Float> Pass<T, 2> for Logs {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, r: L, _: L) -> [L; 2] {
        let ln = choose!(r.below(tiny()), L::of(0.0), Ratio::new(r, L::of(1.0)).ln());
        [ln, ln.abs()]
    }
}

/// Sums r ln(R/r), which is R times the entropy.
impl<T: Float> Pass<T, 1> for Surprise<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, r: L, _: L) -> [L; 1] {
        [r * self.apply(r)]
    }
}
