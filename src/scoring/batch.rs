//! Many queries at once, in tiles that share each load of the references.

use super::dots::{PANEL, TILE};
use super::measure::Rules;
use super::rows::Rows;
use super::screen::{Lead, Screen};
use super::search::{Book, exhaustive};
use crate::{Error, Float, Match, Result};

/// Checks that the measure takes every row.
#[inline(never)]
pub fn check_each<T: Float>(measure: &dyn Rules<T>, rows: Rows<T>) -> Result<()> {
    rows.iter()
        .try_for_each(|row| measure.query_terms(row).map(drop))
}

/// A query that has been screened, and not yet scored.
pub struct Pending<'a, T> {
    book: &'a Book<'a, T>,
    screen: &'a Screen<'a, T>,
    lead: Lead<T>,
    bounds: &'a mut [T; PANEL],
}

impl<T: Float> Pending<'_, T> {
    /// The reference of least bound, if no other can be nearer by a hundredth of its divergence.
    ///
    /// `last` is the query's match in a book whose references have since moved to means that it was
    /// part of. If that is the reference, it is still finitely far, and is not scored again.
    #[inline(always)]
    pub fn nearly_nearest(&self, last: Match<T>) -> Option<Match<T>> {
        let Lead { first, second } = self.lead;
        let found = match last.index == first.index && last.divergence.is_finite() {
            _ if !self.screen.terms.screened => return None,
            true => last,
            false => self.book.score(self.screen.query, first.index).ok()?,
        };
        let doubt = self.book.upper_bound(self.screen, first) - second;
        (found.divergence.is_finite() && doubt < found.divergence * T::of(0.01)).then_some(found)
    }

    #[inline(always)]
    pub fn nearest(self) -> Result<Match<T>> {
        let Self {
            book,
            screen,
            lead,
            bounds,
        } = self;
        if !screen.terms.screened {
            return exhaustive(book.measure, book.references, screen.query);
        }
        book.confirm_lead(screen, &lead, bounds)
    }
}

impl<T: Float> Book<'_, T> {
    /// Writes the nearest reference of every query, or of none if one is invalid.
    pub fn nearest_each(&self, queries: Rows<T>, matches: &mut [Match<T>]) -> Result<()> {
        if matches.len() != queries.count() {
            return Err(Error::LengthMismatch);
        }
        check_each(self.measure, queries)?;
        self.screen_each(queries, matches, |_, pending, found| {
            *found = pending.nearest()?;
            Ok(())
        })
    }

    /// Screens each query, and hands it on with its number and its place in `matches`.
    #[inline(always)]
    pub fn screen_each(
        &self,
        queries: Rows<T>,
        matches: &mut [Match<T>],
        mut take: impl FnMut(usize, Pending<T>, &mut Match<T>) -> Result<()>,
    ) -> Result<()> {
        let mut bounds = [[T::ZERO; PANEL]; TILE];
        for (tile, matches) in matches.chunks_mut(TILE).enumerate() {
            // A short tile is filled up with its first query.
            let mut screens = [Screen::new(self.measure, queries.row(tile * TILE))?; TILE];
            for (i, screen) in (1..matches.len()).zip(&mut screens[1..]) {
                *screen = Screen::new(self.measure, queries.row(tile * TILE + i))?;
            }
            let leads = match screens.iter().any(|screen| screen.terms.screened) {
                true => self.leads(&screens, &mut bounds),
                false => [Lead::OPEN; TILE],
            };
            for (i, (found, bounds)) in matches.iter_mut().zip(&mut bounds).enumerate() {
                #[allow(clippy::modulo_one, reason = "a microcontroller has tiles of one")]
                let (screen, lead) = (&screens[i % TILE], leads[i % TILE]);
                take(
                    tile * TILE + i,
                    Pending {
                        book: self,
                        screen,
                        lead,
                        bounds,
                    },
                    found,
                )?;
            }
        }
        Ok(())
    }
}
