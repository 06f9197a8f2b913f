//! Lloyd's iteration, which lowers the distortion under any Bregman divergence.

use super::clusters::Clusters;
use super::random::Random;
use super::{Fit, Start};
use crate::math::{Float, all};
use crate::scoring::batch::check_each;
use crate::scoring::rows::Rows;
use crate::scoring::search::Book;
use crate::{Error, Result};

/// The most times that a run from seeds tries to [repair](super::repair) its clusters.
const REPAIRS: u32 = 8;
/// The iterations after seeding, or after a repair, before the clusters are worth judging.
const SETTLING: u32 = 2;
/// Every so many iterations the distortion is taken, in case rounding alone is moving the points.
const CHECK_EVERY: u32 = 32;

/// How much an assignment finds out.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// A centroid that is [nearly the nearest](crate::scoring::batch::Pending::nearly_nearest). A
    /// point that stays keeps its old divergence, and so costs no pairwise call.
    Labels,
    /// The nearest, and every divergence. A point that is infinitely far from all keeps its label.
    Divergences,
    /// As a search answers, which gives such a point the lowest index.
    Final,
}

impl<T: Float> Clusters<'_, T> {
    #[inline(never)]
    pub fn run(&mut self, start: Start, max_iterations: u32) -> Result<Fit<T>> {
        if self.assignments.len() != self.points.rows.count() {
            return Err(Error::LengthMismatch);
        }
        let whole = &(0..self.k);
        let (quickest, closed) = match self.points.measure.has_closed_form() {
            true => (Detail::Labels, true),
            false => (Detail::Divergences, false),
        };
        let (mut repairs, mut rough, mut scored) = (0, 0, true);
        if let Start::Seed(seed) = start {
            (self.random, repairs, rough, scored) = (Random(seed), REPAIRS, SETTLING, false);
            self.forget(Some(0));
            self.seed(whole, false);
        } else {
            check_each(self.points.measure, self.centroid_rows())?;
            self.forget(Some(self.k));
            self.assign(quickest)?;
        }

        let (mut iterations, mut next_repair, mut detail) = (0, SETTLING, quickest);
        let (mut moved, mut stalled, mut distortion) = (true, false, T::INFINITY);
        while iterations < max_iterations {
            let refilled = self.recentre(whole, scored);
            let resting = stalled || !(moved || refilled);
            if repairs > 0 && (resting || iterations == next_repair) {
                next_repair = iterations.saturating_mul(4);
                repairs -= 1;
                // At rest there is no later chance, so both ways to split are tried.
                if self.repair(repairs % 2 == 1) || (resting && self.repair(repairs % 2 == 0)) {
                    (rough, distortion, next_repair) =
                        (SETTLING, T::INFINITY, iterations.saturating_add(SETTLING));
                    detail = quickest;
                } else if resting {
                    break;
                }
                // A repair leaves separations where the divergences were.
                self.forget(None);
            } else if resting {
                break;
            }
            iterations += 1;
            if iterations == max_iterations {
                break;
            }

            // A centroid's empty bin bars every point that has it, wherever the point belongs. So
            // new clusters of sparse points first settle by separation, which nothing bars.
            (moved, stalled) = (true, false);
            if rough > 0 && !all(self.centroids, |bin| bin != T::ZERO) {
                (rough, scored) = (if self.regroup(whole) { rough - 1 } else { 0 }, false);
                continue;
            }
            (rough, scored) = (0, true);
            if detail == Detail::Labels && !refilled && iterations % CHECK_EVERY != 0 {
                if self.assign(detail)? {
                    continue;
                }
                detail = Detail::Divergences;
            }
            moved = self.assign(Detail::Divergences)?;
            let before =
                core::mem::replace(&mut distortion, self.points.distortion(self.assignments));
            if distortion.is_finite() {
                // Rounding can pass duplicates back and forth for ever, but not while lowering this.
                (moved, stalled) = (moved || !closed, distortion >= before);
            }
        }
        self.assign(Detail::Final)?;
        Ok(Fit {
            distortion: self.points.distortion(self.assignments),
            iterations,
        })
    }

    #[inline(always)]
    fn centroid_rows(&self) -> Rows<'_, T> {
        Rows::of_checked(self.centroids, self.k, self.points.rows.width())
    }

    /// Gives each point its nearest centroid, and says whether any changed cluster.
    #[inline(never)]
    fn assign(&mut self, detail: Detail) -> Result<bool> {
        let (points, centroids) = (&self.points, &*self.centroids);
        let (measure, references) = (
            points.measure,
            Rows::of_checked(centroids, self.k, points.rows.width()),
        );
        self.table.prepare(measure, references)?;
        let (weights, summaries) = (&*self.table.weights, self.table.summaries.as_flattened());
        let (book, mut moved) = (
            Book {
                measure,
                references,
                weights,
                summaries,
            },
            false,
        );
        book.screen_each(points.rows, self.assignments, |point, pending, old| {
            let quick = if detail == Detail::Labels {
                pending.nearly_nearest(*old)
            } else {
                None
            };
            let mut new = quick.map_or_else(|| pending.nearest(), Ok)?;
            if detail != Detail::Final && !new.divergence.is_finite() {
                new.index = match old.index < references.count() {
                    true => old.index,
                    false => points.closest(point, centroids).index,
                };
            }
            moved |= new.index != old.index;
            *old = new;
            Ok(())
        })?;
        Ok(moved)
    }
}
