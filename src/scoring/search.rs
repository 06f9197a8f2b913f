//! Searches over references whose number and length are known only at run time.

use core::array;

use super::dots::PANEL;
use super::measure::Rules;
use super::ranking::Ranking;
use super::rows::Rows;
use super::screen::{Lead, Panel, Screen};
use super::table::SUMMARY;
use crate::math::keep_shape;
use crate::{Float, Match, Result};

/// References with their prepared table. A query has as many bins as they do.
pub struct Book<'a, T> {
    pub measure: &'a dyn Rules<T>,
    pub references: Rows<'a, T>,
    pub weights: &'a [T],
    pub summaries: &'a [T],
}

/// The nearest reference, by one pairwise call each.
#[inline(never)]
pub fn exhaustive<T: Float>(
    measure: &dyn Rules<T>,
    references: Rows<T>,
    query: &[T],
) -> Result<Match<T>> {
    let mut best = Match::new(0, T::INFINITY);
    for (index, reference) in references.iter().enumerate() {
        let divergence = measure.divergence(query, reference)?;
        if divergence < best.divergence {
            best = Match::new(index, divergence);
        }
        keep_shape();
    }
    Ok(best)
}

impl<'a, T: Float> Book<'a, T> {
    #[inline(always)]
    pub fn nearest(&self, query: &[T]) -> Result<Match<T>> {
        let screen = Screen::new(self.measure, query)?;
        if !self.repays(&screen, 1) {
            return exhaustive(self.measure, self.references, query);
        }
        let mut bounds = [[T::ZERO; PANEL]];
        let [lead] = self.leads(array::from_ref(&screen), &mut bounds);
        self.confirm_lead(&screen, &lead, &mut bounds[0])
    }

    /// Fills `best`, which is no longer than the references are many, in order of divergence.
    #[inline(never)]
    pub fn top_k(&self, query: &[T], best: &mut [Match<T>]) -> Result<()> {
        let screen = Screen::new(self.measure, query)?;
        let repays = self.repays(&screen, best.len());
        let mut ranking = Ranking::new(best);
        if !repays {
            for index in 0..self.references.count() {
                ranking.offer(self.score(query, index)?);
                keep_shape();
            }
            ranking.sort();
            return Ok(());
        }
        let (mut bounds, mut least_dropped) = ([T::ZERO; PANEL], T::INFINITY);
        for panel in self.panels() {
            self.bound(&screen, panel, &mut bounds);
            for candidate in candidates(panel, &bounds) {
                if candidate.divergence < least_dropped {
                    least_dropped = ranking.offer(candidate).divergence;
                }
                keep_shape();
            }
        }
        self.confirm(&screen, best, least_dropped, &mut bounds)
    }

    /// The divergence of every reference. An invalid query fails on the first, before any is stored.
    pub fn scores(&self, query: &[T], scores: &mut [T]) -> Result<()> {
        for (index, score) in scores.iter_mut().enumerate() {
            *score = self.score(query, index)?.divergence;
            keep_shape();
        }
        Ok(())
    }

    /// The lead of each query. The last panel's bounds are left in `bounds`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn leads<const Q: usize>(
        &self,
        screens: &[Screen<T>; Q],
        bounds: &mut [[T; PANEL]; Q],
    ) -> [Lead<T>; Q] {
        let mut leads = [Lead::OPEN; Q];
        for panel in self.panels() {
            Screen::lower_bounds(self.measure, screens, panel, bounds, &mut leads);
        }
        leads
    }

    /// The nearest reference, given the query's lead and the last panel's bounds.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn confirm_lead(
        &self,
        screen: &Screen<T>,
        lead: &Lead<T>,
        bounds: &mut [T; PANEL],
    ) -> Result<Match<T>> {
        let mut best = [lead.first];
        self.confirm(screen, &mut best, lead.second, bounds)
            .map(|()| best[0])
    }

    /// Scores the references of least bound, which `best` holds with the worst first, and then any
    /// other that its bound does not rule out. `bounds` holds the last panel's.
    #[inline(never)]
    fn confirm(
        &self,
        screen: &Screen<T>,
        best: &mut [Match<T>],
        least_dropped: T,
        bounds: &mut [T; PANEL],
    ) -> Result<()> {
        let (cut, several) = (best.first().copied().unwrap_or_default(), best.len() > 1);
        let is_scored =
            |other: Match<T>| other.index == cut.index || (several && other.precedes(cut));

        // Rank − divergence is the same for every reference, so each scored one bounds it above.
        let mut offset = T::INFINITY;
        for candidate in best.iter_mut() {
            *candidate = self.score_candidate(screen, *candidate, &mut offset)?;
        }
        let mut ranking = Ranking::of(best);
        let ruled_out = |lower, offset, worst: Match<T>| {
            lower > offset + worst.divergence * (T::ONE + margin())
        };
        for (passed, panel) in self.panels().rev().enumerate() {
            if ruled_out(least_dropped, offset, ranking.worst()) {
                break;
            }
            if passed > 0 {
                self.bound(screen, panel, bounds);
            }
            for candidate in candidates(panel, bounds) {
                if !ruled_out(candidate.divergence, offset, ranking.worst())
                    && !is_scored(candidate)
                {
                    ranking.offer(self.score_candidate(screen, candidate, &mut offset)?);
                }
            }
        }
        ranking.sort();
        Ok(())
    }

    /// A number that the rank of a candidate, which holds its lower bound, is not above.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn upper_bound(&self, screen: &Screen<T>, candidate: Match<T>) -> T {
        let panel = self.panel(candidate.index / PANEL);
        screen.upper_bound(candidate.divergence, &panel, candidate.index % PANEL)
    }

    /// Screening costs about one pairwise call, so it must be able to save more.
    #[inline(always)]
    fn repays(&self, screen: &Screen<T>, wanted: usize) -> bool {
        screen.terms.screened && wanted + 1 < self.references.count()
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn score_candidate(
        &self,
        screen: &Screen<T>,
        candidate: Match<T>,
        offset: &mut T,
    ) -> Result<Match<T>> {
        let found = self.score(screen.query, candidate.index)?;
        if found.divergence.is_finite() {
            let upper = self.upper_bound(screen, candidate);
            *offset = offset.min(upper - found.divergence * (T::ONE - margin()));
        }
        Ok(found)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn score(&self, query: &[T], index: usize) -> Result<Match<T>> {
        let divergence = self.measure.divergence(query, self.references.row(index))?;
        Ok(Match::new(index, divergence))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bound(&self, screen: &Screen<T>, panel: Panel<T>, bounds: &mut [T; PANEL]) {
        let (screens, bounds) = (array::from_ref(screen), array::from_mut(bounds));
        Screen::lower_bounds(self.measure, screens, panel, bounds, &mut [Lead::closed()]);
    }

    #[inline(always)]
    fn panels(&self) -> impl DoubleEndedIterator<Item = Panel<'a, T>> {
        (0..self.references.count().div_ceil(PANEL)).map(|number| self.panel(number))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn panel(&self, number: usize) -> Panel<'a, T> {
        let first = number * PANEL;
        Panel {
            first,
            width: PANEL.min(self.references.count() - first),
            weights: self
                .weights
                .get(first * self.references.width()..)
                .unwrap_or_default(),
            summaries: self.summaries.get(first * SUMMARY..).unwrap_or_default(),
        }
    }
}

/// The relative error allowed to a pairwise score: the contract's, and as much again for the
/// roundings of the comparison. The contract's floor is far below the error of any rank.
#[inline(always)]
fn margin<T: Float>() -> T {
    T::TOLERANCE + T::TOLERANCE
}

/// A panel's references, each with its lower bound in place of its divergence.
#[inline(always)]
fn candidates<T: Float>(panel: Panel<T>, bounds: &[T; PANEL]) -> impl Iterator<Item = Match<T>> {
    let indices = panel.first..panel.first + panel.width;
    indices
        .zip(bounds)
        .map(|(index, &lower)| Match::new(index, lower))
}
