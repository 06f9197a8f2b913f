//! Searches over references whose number and length are known only at run time.

use core::mem;

use super::Measure;
use super::dots::PANEL;
use super::ranking::offer;
use super::rows::Rows;
use super::screen::Screen;
use super::table::Summary;
use crate::{Float, Match, Result};

/// References with their prepared table.
pub struct Book<'a, T> {
    pub measure: Measure,
    pub references: Rows<'a, T>,
    pub weights: &'a [T],
    pub summaries: &'a [Summary<T>],
}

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

impl<T: Float> Book<'_, T> {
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
        // Screening costs about one pairwise call, so it must be able to save more.
        if let Some(screen) = screen.filter(|_| best.len() + 1 < self.references.count()) {
            return self.screened(&screen, query, best);
        }
        for index in 0..self.references.count() {
            offer(best, self.settle(query, index)?);
        }
        Ok(())
    }

    /// The divergence of every reference. An invalid query fails on the first, before any is stored.
    pub fn scores(&self, query: &[T], scores: &mut [T]) -> Result<()> {
        for (score, reference) in scores.iter_mut().zip(self.references.iter()) {
            *score = self.measure.divergence(query, reference)?;
        }
        Ok(())
    }

    /// Settles the references of least rank, and then any other that its bound does not rule out.
    #[inline(always)]
    fn screened(&self, screen: &Screen<T>, query: &[T], best: &mut [Match<T>]) -> Result<()> {
        let panels = self.references.count().div_ceil(PANEL);
        let mut bounds = [T::ZERO; PANEL];

        // Until it is settled, a match holds the lower bound on its rank.
        let mut least_dropped = T::INFINITY;
        for panel in 0..panels {
            self.bound(screen, panel, &mut bounds);
            for candidate in self.candidates(panel, &bounds) {
                if candidate.divergence < least_dropped {
                    least_dropped = offer(best, candidate).divergence;
                }
            }
        }

        // Rank − divergence is the same for every reference, so each settled one bounds it.
        let mut offset = T::INFINITY;
        // The pairwise scores have errors of their own.
        let margin = T::by_precision(3e-5, 6e-14);
        let settle = |offset: &mut T,
                      Match {
                          index,
                          divergence: lower,
                      }| {
            let found = self.settle(query, index)?;
            if let Some(summary) = self
                .summaries
                .get(index)
                .filter(|_| found.divergence.is_finite())
            {
                let upper = screen.upper_bound(lower, summary);
                *offset = offset.min(upper - found.divergence * (T::ONE - margin));
            }
            Ok(found)
        };
        for settled in 1..=best.len() {
            if let Some(list) = best.get_mut(..settled)
                && let Some(last) = list.last_mut()
            {
                let found = settle(&mut offset, mem::replace(last, Match::VACANT))?;
                offer(list, found);
            }
        }

        let ruled_out = |lower: T, offset: T, best: &[Match<T>]| {
            best.last()
                .is_none_or(|last| lower > offset + last.divergence * (T::ONE + margin))
        };
        // Backward, since the last panel's bounds are still at hand.
        for panel in (0..panels).rev() {
            if ruled_out(least_dropped, offset, best) {
                break;
            }
            if panel + 1 < panels {
                self.bound(screen, panel, &mut bounds);
            }
            for candidate in self.candidates(panel, &bounds) {
                if !ruled_out(candidate.divergence, offset, best)
                    && best.iter().all(|m| m.index != candidate.index)
                {
                    offer(best, settle(&mut offset, candidate)?);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn bound(&self, screen: &Screen<T>, panel: usize, bounds: &mut [T; PANEL]) {
        let first = panel * PANEL;
        let weights = self
            .weights
            .get(first * self.references.width()..)
            .unwrap_or_default();
        let summaries = self.summaries.get(first..).unwrap_or_default();
        screen.lower_bounds(
            weights,
            summaries,
            &mut bounds[..summaries.len().min(PANEL)],
        );
    }

    #[inline(always)]
    fn candidates(&self, panel: usize, bounds: &[T; PANEL]) -> impl Iterator<Item = Match<T>> {
        let indices = panel * PANEL..self.references.count();
        indices
            .zip(bounds)
            .map(|(index, &lower)| Match::new(index, lower))
    }

    #[inline(always)]
    fn settle(&self, query: &[T], index: usize) -> Result<Match<T>> {
        let divergence = self.measure.divergence(query, self.references.row(index))?;
        Ok(Match::new(index, divergence))
    }
}
