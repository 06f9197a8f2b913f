//! Bregman k-means: Lloyd's iteration, which lowers the distortion under any Bregman divergence.

use super::Measure;
use super::centroid::Average;
use super::ranking::offer;
use super::rows::{Rows, row_mut};
use super::search::Book;
use super::seeding::{Random, farthest};
use super::table::{Summary, Table};
use crate::math::{Float, Sum, copy};
use crate::{Error, Match, Result};

/// How a run of [`k_means`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit<T> {
    /// The mean divergence between a point and its centroid.
    pub distortion: T,
    /// The times that the centroids were moved; fewer than the limit if they came to rest.
    pub iterations: u32,
}

/// Clusters `points` around `K` centroids, from k-means++ seeds that depend only on `seed`.
///
/// `assignments` receives each point's nearest centroid. A cluster that falls empty takes the point
/// farthest from its own centroid. With fewer than `K` distinct points, some centroids repeat.
///
/// # Errors
///
/// There are no points, `assignments` has another length, or the measure refuses a point.
pub fn k_means<T: Float, const N: usize, const K: usize>(
    measure: Measure,
    points: &[[T; N]],
    seed: u64,
    max_iterations: u32,
    centroids: &mut [[T; N]; K],
    assignments: &mut [Match<T>],
) -> Result<Fit<T>> {
    const { assert!(N > 0 && K > 0, "k-means needs a centroid and a bin") };
    let (mut weights, mut sums) = ([[T::ZERO; N]; K], [[T::ZERO; N]; 2]);
    let clustering = Clustering {
        measure,
        points: Rows::of(points)?,
        centroids: centroids.as_flattened_mut(),
        assignments,
        table: Table {
            weights: weights.as_flattened_mut(),
            summaries: &mut [Summary::default(); K],
        },
        sums: sums.as_flattened_mut(),
    };
    clustering.run(seed, max_iterations)
}

/// A problem and the memory to solve it in. The table's size gives k.
pub struct Clustering<'a, T> {
    pub measure: Measure,
    pub points: Rows<'a, T>,
    pub centroids: &'a mut [T],
    pub assignments: &'a mut [Match<T>],
    pub table: Table<'a, T>,
    /// The storage of one running centroid.
    pub sums: &'a mut [T],
}

impl<T: Float> Clustering<'_, T> {
    pub fn run(mut self, seed: u64, max_iterations: u32) -> Result<Fit<T>> {
        if self.assignments.len() != self.points.count() {
            return Err(Error::LengthMismatch);
        }
        self.measure.check_each(self.points)?;

        let (k, mut random) = (self.table.summaries.len(), Random(seed));
        self.assignments.fill(Match::VACANT);
        for cluster in 0..k {
            self.plant(cluster, random.draw(self.assignments))?;
        }
        let mut fit = Fit {
            distortion: self.distortion(),
            iterations: 0,
        };
        while fit.iterations < max_iterations {
            (0..k).try_for_each(|cluster| self.recentre(cluster))?;
            let moved = self.assign()? | self.fill_empty_clusters()?;
            let before = fit.distortion;
            fit = Fit {
                distortion: self.distortion(),
                iterations: fit.iterations + 1,
            };
            // Rounding can pass duplicates back and forth for ever, but not while lowering this.
            if !moved || (before.is_finite() && fit.distortion >= before) {
                break;
            }
        }
        Ok(fit)
    }

    /// Puts a centroid on a point, and gives it the points that are now nearest to it.
    fn plant(&mut self, cluster: usize, point: usize) -> Result<()> {
        let centroid = row_mut(self.centroids, cluster, self.points.width());
        if self.measure.normalises() {
            let mut average = Average::new(self.measure, T::ZERO, 0)?;
            average.add(self.sums, self.points.row(point))?;
            average.mean(self.sums, centroid)?;
        } else {
            copy(self.points.row(point), centroid);
        }
        for (assignment, point) in self.assignments.iter_mut().zip(self.points.iter()) {
            let divergence = self.measure.divergence(point, centroid)?;
            offer(
                core::slice::from_mut(assignment),
                Match::new(cluster, divergence),
            );
        }
        Ok(())
    }

    fn recentre(&mut self, cluster: usize) -> Result<()> {
        let mut average = Average::new(self.measure, T::ZERO, 0)?;
        for (assignment, point) in self.assignments.iter().zip(self.points.iter()) {
            if assignment.index == cluster && self.can_reach(assignment) {
                average.add(self.sums, point)?;
            }
        }
        match average.mean(
            self.sums,
            row_mut(self.centroids, cluster, self.points.width()),
        ) {
            Err(Error::TooFewFrames | Error::AllZero) => Ok(()),
            outcome => outcome,
        }
    }

    /// Under KL a mean is finitely far from all its points. Under Itakura–Saito, a point with other
    /// empty bins than the centroid's stays infinitely far, and would spoil it for the others.
    fn can_reach(&self, assignment: &Match<T>) -> bool {
        assignment.divergence.is_finite() || !self.measure.is_itakura_saito()
    }

    /// Gives each point its nearest centroid, and says whether any changed cluster.
    fn assign(&mut self) -> Result<bool> {
        let centroids = Rows::new(
            self.centroids,
            self.table.summaries.len(),
            self.points.width(),
        )?;
        self.table.prepare(self.measure, centroids)?;
        let book = Book {
            measure: self.measure,
            references: centroids,
            weights: self.table.weights,
            summaries: self.table.summaries,
        };
        let mut moved = false;
        for (assignment, point) in self.assignments.iter_mut().zip(self.points.iter()) {
            let nearest = book.nearest(point)?;
            moved |= nearest.index != assignment.index;
            *assignment = nearest;
        }
        Ok(moved)
    }

    fn fill_empty_clusters(&mut self) -> Result<bool> {
        let mut filled = false;
        for cluster in 0..self.table.summaries.len() {
            if self.assignments.iter().all(|point| point.index != cluster)
                && let (point, divergence) = farthest(self.assignments)
                && divergence > T::ZERO
            {
                self.plant(cluster, point)?;
                filled = true;
            }
        }
        Ok(filled)
    }

    fn distortion(&self) -> T {
        let count = T::from_count(self.assignments.len());
        Sum::of(
            self.assignments
                .iter()
                .map(|point| point.divergence / count),
        )
    }
}
