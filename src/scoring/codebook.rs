//! The nearest of several references.

use core::borrow::{Borrow, BorrowMut};

use super::measure::{AsMeasure, Measure};
use super::ranking::collect;
use super::rows::Rows;
use super::search::{Book, exhaustive};
use super::table::{SUMMARY, Table};
use crate::{Float, Match, Result};

/// The reference nearest to `query`, by one pairwise call each, with no table in RAM.
/// A [`Codebook`] gives the same answer many times faster.
///
/// # Errors
///
/// There are no references or no bins, or the measure refuses the query or a reference.
pub fn nearest<T: Float, const N: usize>(
    measure: impl AsMeasure<T, N>,
    references: &[[T; N]],
    query: &[T; N],
) -> Result<Match<T>> {
    measure.with_rules(|measure| exhaustive(measure, Rows::of(references)?, query))
}

/// `COUNT` references of `N` bins, prepared so that a search costs about one dot product each.
///
/// The dot products only rule references out, under an error bound. Those that remain are scored
/// pairwise, so every answer is the one that scoring them all would give. Among equal divergences,
/// +∞ included, the lowest index comes first.
///
/// `R` is the array of references, or a borrow of it, which may lie in flash. `M` is a [`Measure`], or
/// a generator in [`OnTheta`](super::OnTheta) or [`OnEta`](super::OnEta).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Codebook<T, const N: usize, const COUNT: usize, R = [[T; N]; COUNT], M = Measure> {
    measure: M,
    references: R,
    weights: [[T; N]; COUNT],
    summaries: [[T; SUMMARY]; COUNT],
}

impl<T: Float, const N: usize, const COUNT: usize, R: Borrow<[[T; N]; COUNT]>, M: AsMeasure<T, N>>
    Codebook<T, N, COUNT, R, M>
{
    /// Prepares the references.
    ///
    /// # Errors
    ///
    /// The measure refuses a reference.
    pub fn new(measure: M, references: R) -> Result<Self> {
        const { assert!(N > 0 && COUNT > 0, "a codebook needs a reference and a bin") };
        let (weights, summaries) = ([[T::ZERO; N]; COUNT], [[T::ZERO; SUMMARY]; COUNT]);
        let mut book = Self {
            measure,
            references,
            weights,
            summaries,
        };
        let mut table = Table {
            weights: book.weights.as_flattened_mut(),
            summaries: &mut book.summaries,
        };
        let references = Rows::of(book.references.borrow())?;
        book.measure
            .with_rules(|measure| table.prepare(measure, references))?;
        Ok(book)
    }

    /// The references.
    pub fn references(&self) -> &[[T; N]; COUNT] {
        self.references.borrow()
    }

    /// The reference of least divergence.
    ///
    /// # Errors
    ///
    /// The measure refuses the query.
    pub fn nearest(&self, query: &[T; N]) -> Result<Match<T>> {
        self.search(|book| book.nearest(query))
    }

    /// Writes the [`nearest`](Self::nearest) reference of each query to `matches`. On an application
    /// processor that takes about 60% of the time of one call each.
    ///
    /// # Errors
    ///
    /// There are no queries, `matches` has another length, or the measure refuses a query.
    pub fn nearest_batch(&self, queries: &[[T; N]], matches: &mut [Match<T>]) -> Result<()> {
        self.search(|book| book.nearest_each(Rows::of(queries)?, matches))
    }

    /// The `K` references of least divergence, or all if there are fewer, nearest first.
    ///
    /// # Errors
    ///
    /// The measure refuses the query.
    pub fn top_k<const K: usize>(&self, query: &[T; N]) -> Result<heapless::Vec<Match<T>, K>> {
        collect(COUNT, |best| self.search(|book| book.top_k(query, best)))
    }

    /// The divergence of every reference, at the cost of a pairwise call each.
    ///
    /// # Errors
    ///
    /// The measure refuses the query.
    pub fn scores(&self, query: &[T; N]) -> Result<[T; COUNT]> {
        let mut scores = [T::ZERO; COUNT];
        self.search(|book| book.scores(query, &mut scores))
            .map(|()| scores)
    }

    /// Replaces one reference, and prepares it alone.
    ///
    /// # Errors
    ///
    /// `index` is not below `COUNT`, or the measure refuses the reference.
    pub fn replace(&mut self, index: usize, reference: &[T; N]) -> Result<()>
    where
        R: BorrowMut<[[T; N]; COUNT]>,
    {
        let mut table = Table {
            weights: self.weights.as_flattened_mut(),
            summaries: &mut self.summaries,
        };
        let references = self.references.borrow_mut().as_flattened_mut();
        self.measure
            .with_rules(|measure| table.replace(measure, references, index, reference))
    }

    fn search<A>(&self, call: impl FnOnce(&Book<T>) -> Result<A>) -> Result<A> {
        let references = Rows::of(self.references())?;
        let (weights, summaries) = (self.weights.as_flattened(), self.summaries.as_flattened());
        self.measure.with_rules(|measure| {
            call(&Book {
                measure,
                references,
                weights,
                summaries,
            })
        })
    }
}
