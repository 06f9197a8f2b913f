//! Searches over references whose number and length are known only at run time.

use super::Measure;
use super::dots::TILE;
use super::ranking::{Match, offer};
use super::rows::{Rows, copy, row_mut};
use super::screen::{Screen, Summary, prepare};
use crate::{Error, Float, Result};

/// The nearest reference, by one pairwise call each.
pub fn exhaustive<T: Float>(
    measure: Measure,
    references: Rows<T>,
    query: &[T],
) -> Result<Match<T>> {
    let mut best = [Match::VACANT];
    for (index, reference) in references.iter().enumerate() {
        offer(
            &mut best,
            Match::new(index, measure.divergence(query, reference)?),
        );
    }
    Ok(best[0])
}

/// A table that is being written: a row of weights and a summary for each reference.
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

impl<'a, T: Float> Table<'a, T> {
    /// Prepares every reference, or none if one is invalid.
    pub fn prepare(mut self, measure: Measure, references: Rows<'a, T>) -> Result<Book<'a, T>> {
        for reference in references.iter() {
            measure.survey(reference, references.width())?;
        }
        for (index, reference) in references.iter().enumerate() {
            self.prepare_one(measure, index, reference)?;
        }
        Book::new(measure, references, self.weights, self.summaries)
    }

    /// Prepares `reference` and copies it to row `index` of `references`, unless it is invalid.
    pub fn replace(
        mut self,
        measure: Measure,
        references: &mut [T],
        index: usize,
        reference: &[T],
    ) -> Result<()> {
        self.prepare_one(measure, index, reference)?;
        copy(reference, row_mut(references, index, reference.len()));
        Ok(())
    }

    fn prepare_one(&mut self, measure: Measure, index: usize, reference: &[T]) -> Result<()> {
        let summary = self
            .summaries
            .get_mut(index)
            .ok_or(Error::IndexOutOfRange)?;
        *summary = prepare(
            measure,
            reference,
            row_mut(self.weights, index, reference.len()),
        )?;
        Ok(())
    }
}

/// References with their prepared table.
pub struct Book<'a, T> {
    measure: Measure,
    references: Rows<'a, T>,
    weights: Rows<'a, T>,
    summaries: &'a [Summary<T>],
}

impl<'a, T: Float> Book<'a, T> {
    #[inline(always)]
    pub fn new(
        measure: Measure,
        references: Rows<'a, T>,
        weights: &'a [T],
        summaries: &'a [Summary<T>],
    ) -> Result<Self> {
        let weights = Rows::new(weights, references.count(), references.width())?;
        Ok(Self {
            measure,
            references,
            weights,
            summaries,
        })
    }

    #[inline(always)]
    pub fn nearest(&self, query: &[T]) -> Result<Match<T>> {
        let mut best = [Match::VACANT];
        self.top_k(query, &mut best).map(|()| best[0])
    }

    /// Fills `best`, which is no longer than the references are many, in order of divergence.
    #[inline(never)]
    pub fn top_k(&self, query: &[T], best: &mut [Match<T>]) -> Result<()> {
        let screen = Screen::new(self.measure, query, self.references.width())?;
        best.fill(Match::VACANT);
        if let Some(screen) = screen.filter(|_| best.len() < self.references.count()) {
            return self.screened(&screen, query, best);
        }
        for index in 0..self.references.count() {
            offer(best, self.settle(query, index)?);
        }
        Ok(())
    }

    /// Settles the references of least rank, and then any other that the bound cannot rule out.
    #[inline(always)]
    fn screened(&self, screen: &Screen<T>, query: &[T], best: &mut [Match<T>]) -> Result<()> {
        // Until it is settled, a match holds its rank.
        let mut least_dropped = T::INFINITY;
        self.each_rank(screen, query, |candidate| {
            let Match {
                index,
                divergence: rank,
            } = offer(best, candidate);
            if let Some(&summary) = self.summaries.get(index) {
                least_dropped = least_dropped.min(screen.lower(rank, summary));
            }
            Ok(())
        })?;

        // Rank − divergence is the same for every reference, so each settled one bounds it.
        let mut offset = T::INFINITY;
        let margin = T::by_precision(3e-5, 6e-14);
        let settle = |offset: &mut T,
                      Match {
                          index,
                          divergence: rank,
                      }| {
            let found = self.settle(query, index)?;
            if found.divergence.is_finite() {
                let upper = screen.upper(rank, self.summary(index));
                *offset = offset.min(upper - found.divergence * (T::ONE - margin));
            }
            Ok(found)
        };
        for settled in 1..=best.len() {
            if let Some(list @ [.., _]) = best.get_mut(..settled) {
                let candidate = core::mem::replace(&mut list[list.len() - 1], Match::VACANT);
                offer(list, settle(&mut offset, candidate)?);
            }
        }

        let ruled_out = |lower: T, offset: T, best: &[Match<T>]| {
            best.last()
                .is_none_or(|last| lower > offset + last.divergence * (T::ONE + margin))
        };
        if ruled_out(least_dropped, offset, best) {
            return Ok(());
        }
        self.each_rank(screen, query, |candidate| {
            let lower = screen.lower(candidate.divergence, self.summary(candidate.index));
            if !ruled_out(lower, offset, best) && best.iter().all(|m| m.index != candidate.index) {
                offer(best, settle(&mut offset, candidate)?);
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn each_rank(
        &self,
        screen: &Screen<T>,
        query: &[T],
        mut visit: impl FnMut(Match<T>) -> Result<()>,
    ) -> Result<()> {
        let mut dots = [T::ZERO; TILE];
        for (index, &summary) in self.summaries.iter().enumerate() {
            if index % TILE == 0 {
                screen.dots(self.measure, query, &self.weights, index, &mut dots);
            }
            visit(Match::new(index, screen.rank(dots[index % TILE], summary)))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn summary(&self, index: usize) -> Summary<T> {
        self.summaries.get(index).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn settle(&self, query: &[T], index: usize) -> Result<Match<T>> {
        let divergence = self.measure.divergence(query, self.references.row(index))?;
        Ok(Match::new(index, divergence))
    }

    /// The divergence of every reference. An invalid query fails on the first, before any is stored.
    pub fn scores(&self, query: &[T], scores: &mut [T]) -> Result<()> {
        for (score, reference) in scores.iter_mut().zip(self.references.iter()) {
            *score = self.measure.divergence(query, reference)?;
        }
        Ok(())
    }
}
