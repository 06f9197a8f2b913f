//! First clusters, by the measure's separation, which unlike its divergence is always finite.

use core::ops::Range;

use super::clusters::Clusters;
use crate::{Float, Match};

impl<T: Float> Clusters<'_, T> {
    /// Puts these centroids on their own points, and gives each the points of least separation from
    /// it, with that in place of a divergence.
    ///
    /// This is k-means++, except that a point is drawn by the *square* of its separation from the
    /// seeds before it, which leaves far fewer clusters without one. With `greedy`, each seed after
    /// the first is the farthest point.
    #[inline(never)]
    pub(super) fn seed(&mut self, labels: &Range<usize>, greedy: bool) {
        for label in labels.clone() {
            let first = label == labels.start;
            let farthest = self.farthest(labels);
            let seed = match greedy && !first {
                true => farthest.index,
                false => self.draw(labels, if first { T::ZERO } else { farthest.divergence }),
            };
            self.plant(label, seed);
            let mut from = 0;
            while let Some((point, found)) = self.member(labels, &mut from) {
                let separation = self.points.separation(point, self.centroid(label));
                if first || separation < found.divergence {
                    self.set(point, label, separation);
                }
            }
        }
    }

    /// Gives each point of these clusters the one of least separation, and that in place of a
    /// divergence. Says whether any changed cluster.
    #[inline(never)]
    pub(super) fn regroup(&mut self, labels: &Range<usize>) -> bool {
        let (mut moved, mut from) = (false, 0);
        while let Some((point, found)) = self.member(labels, &mut from) {
            let centroids = if labels.start < self.k {
                &*self.centroids
            } else {
                &*self.halves
            };
            let closest = self.points.closest(point, centroids);
            moved |= labels.start + closest.index != found.index;
            self.set(point, labels.start + closest.index, closest.divergence);
        }
        moved
    }

    /// Draws a point of these clusters by its weight times the square of its separation, which
    /// counts up to `most`.
    #[inline(always)]
    fn draw(&mut self, labels: &Range<usize>, most: T) -> usize {
        let target = self.accumulate(labels, most, T::INFINITY).divergence * self.random.fraction();
        self.accumulate(labels, most, target).index
    }

    /// Adds up the chances until they pass `target`. Gives the last point that had any, and the sum.
    #[inline(never)]
    fn accumulate(&self, labels: &Range<usize>, most: T, target: T) -> Match<T> {
        let (mut drawn, mut from) = (Match::new(usize::MAX, T::ZERO), 0);
        while drawn.divergence <= target
            && let Some((point, found)) = self.member(labels, &mut from)
        {
            let share = if found.divergence < most {
                found.divergence / most
            } else {
                T::ONE
            };
            let chance = self.points.weight(point) * share * share;
            if chance > T::ZERO {
                drawn = Match::new(point, drawn.divergence + chance);
            }
        }
        drawn
    }
}
