//! The state of a clustering: labels, centroids, and the means that lead from one to the other.

use core::ops::Range;

use super::points::Points;
use super::random::Random;
use crate::Match;
use crate::math::{Float, keep_shape, two_sum};
use crate::scoring::measure::Mean;
use crate::scoring::rows::row_mut;
use crate::scoring::table::Table;

/// A problem and the memory to solve it in.
///
/// The labels below k are the clusters. A [repair](super::repair) also uses k and k + 1, for the two
/// halves of one. Every vector here has been checked, so the measure refuses none.
pub struct Clusters<'a, T> {
    pub(super) points: Points<'a, T>,
    pub(super) k: usize,
    pub(super) assignments: &'a mut [Match<T>],
    /// While a mean is being taken, its centroid's row holds its losses.
    pub(super) centroids: &'a mut [T],
    /// Between searches it holds each cluster's running mean and its tally: its weight, what the
    /// rounding of that lost, and a hint for repairs.
    pub(super) table: Table<'a, T>,
    pub(super) halves: &'a mut [T],
    half_tallies: [[T; 3]; 2],
    pub(super) random: Random,
}

/// Where one cluster's numbers are.
pub(super) struct Slot<'a, T> {
    pub mean: &'a mut [T],
    pub centroid: &'a mut [T],
    pub tally: &'a mut [T; 3],
}

impl<'a, T: Float> Clusters<'a, T> {
    /// The table's size gives k, and `halves` has room for two centroids.
    #[inline(always)]
    pub fn new(
        points: Points<'a, T>,
        assignments: &'a mut [Match<T>],
        centroids: &'a mut [T],
        table: Table<'a, T>,
        halves: &'a mut [T],
    ) -> Self {
        let (k, half_tallies) = (table.summaries.len(), [[T::ZERO; 3]; 2]);
        Self {
            points,
            k,
            assignments,
            centroids,
            table,
            halves,
            half_tallies,
            random: Random(0),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn slot(&mut self, label: usize) -> Slot<'_, T> {
        let (at, centroids, tally) = match self.table.summaries.get_mut(label) {
            Some(tally) => (label, &mut *self.centroids, tally),
            None => (
                label - self.k,
                &mut *self.halves,
                &mut self.half_tallies[(label - self.k) % 2],
            ),
        };
        let n = self.points.rows.width();
        Slot {
            mean: row_mut(self.table.weights, at, n),
            centroid: row_mut(centroids, at, n),
            tally,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn centroid(&self, label: usize) -> &[T] {
        let (centroids, at) = match label.checked_sub(self.k) {
            Some(half) => (&*self.halves, half),
            None => (&*self.centroids, label),
        };
        let n = self.points.rows.width();
        centroids.get(at * n..(at + 1) * n).unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn weight(&mut self, label: usize) -> T {
        self.slot(label).tally[0]
    }

    /// The first point from this one on that has one of these labels, and its assignment.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn member(
        &self,
        labels: &Range<usize>,
        from: &mut usize,
    ) -> Option<(usize, Match<T>)> {
        while let Some(&found) = self.assignments.get(*from) {
            *from += 1;
            if found.index.wrapping_sub(labels.start) < labels.len() {
                return Some((*from - 1, found));
            }
            keep_shape();
        }
        None
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn set(&mut self, point: usize, label: usize, divergence: T) {
        if let Some(found) = self.assignments.get_mut(point) {
            *found = Match::new(label, divergence);
        }
    }

    /// Gives every point this label, unless that is `None`, and an unknown divergence.
    #[inline(never)]
    pub(super) fn forget(&mut self, label: Option<usize>) {
        for found in self.assignments.iter_mut() {
            *found = Match::new(label.unwrap_or(found.index), T::INFINITY);
            keep_shape();
        }
    }

    /// Moves these centroids to the means of their points, and tallies their weights. One that has
    /// no weight takes the farthest point; the result says whether any did.
    ///
    /// `scored` is whether the points hold divergences, and not separations.
    #[inline(never)]
    pub(super) fn recentre(&mut self, labels: &Range<usize>, scored: bool) -> bool {
        for label in labels.clone() {
            *self.slot(label).tally = [T::ZERO; 3];
            keep_shape();
        }
        let mut from = 0;
        while let Some((point, found)) = self.member(labels, &mut from) {
            let mut weight = self.points.weight(point);
            if scored {
                weight *= self
                    .points
                    .measure
                    .pull(self.points.rows.row(point), found.divergence);
            }
            self.add(found.index, weight, point);
        }
        let mut refilled = false;
        for label in labels.clone() {
            let is_empty = self.weight(label) == T::ZERO;
            if is_empty || !self.finish(label) {
                // Points that have no centroid are represented by one of them.
                let own = label..label + 1;
                let farthest = self.farthest(if is_empty { labels } else { &own });
                if !is_empty || farthest.divergence > T::ZERO {
                    self.plant(label, farthest.index);
                    self.set(farthest.index, label, T::ZERO);
                    refilled |= is_empty;
                }
            }
        }
        refilled
    }

    /// Makes a centroid that of one point, if there is such a point.
    #[inline(never)]
    pub(super) fn plant(&mut self, label: usize, point: usize) {
        if point < self.assignments.len() {
            *self.slot(label).tally = [T::ZERO; 3];
            self.add(label, self.points.weight(point), point);
            self.finish(label);
        }
    }

    /// Takes a point into a cluster's mean.
    #[cfg_attr(target_os = "none", inline(never))]
    fn add(&mut self, label: usize, weight: T, point: usize) {
        let (measure, point) = (self.points.measure, self.points.rows.row(point));
        if let Some(mean) = self.slot(label).taking(weight) {
            measure.absorb(point, None, mean);
        }
    }

    /// Turns a mean into its centroid. False if it has none.
    #[inline(never)]
    fn finish(&mut self, label: usize) -> bool {
        let (measure, slot) = (self.points.measure, self.slot(label));
        measure.centre(slot.mean, slot.centroid).is_ok()
    }

    /// The first point of greatest divergence, among those of some weight in these clusters.
    #[inline(never)]
    pub(super) fn farthest(&self, labels: &Range<usize>) -> Match<T> {
        let (mut farthest, mut from) = (Match::new(usize::MAX, -T::ONE), 0);
        while let Some((point, found)) = self.member(labels, &mut from) {
            if found.divergence > farthest.divergence && self.points.weight(point) > T::ZERO {
                farthest = Match::new(point, found.divergence);
            }
        }
        farthest
    }
}

impl<'a, T: Float> Slot<'a, T> {
    /// Tallies one more weight, and gives the mean that is to take its vector in, unless it is 0.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn taking(self, weight: T) -> Option<Mean<'a, T>> {
        let ([total, lost, _], values, losses) = (self.tally, self.mean, self.centroid);
        let before = *total;
        (weight > T::ZERO).then(|| {
            (*total, *lost) = two_sum(before, *lost + weight);
            Mean {
                values,
                losses,
                step: weight / *total,
                keep: before / *total,
            }
        })
    }
}
