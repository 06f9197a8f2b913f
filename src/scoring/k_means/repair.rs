//! The way out of a local minimum, in which two centroids share a cluster and one holds two.
//!
//! Each cluster in turn is split in two, and then the cheapest pair of the k + 1 is merged. Mostly
//! that is the two halves, and nothing changes. Merging clusters of weights A and B, with centroids
//! a and b, into one with centroid m costs exactly A·D(a : m) + B·D(b : m). Pairs are chosen by
//! Ward's estimate of that, AB/(A + B) times their separation.

use core::mem;

use super::clusters::{Clusters, Slot};
use crate::Match;
use crate::math::{Float, keep_shape};

/// The most iterations that two halves get.
const TURNS: usize = 3;
/// A merge must cost less than this share of what the split gains. Nearer ties are not worth the
/// iterations that follow.
const CLEAR: f64 = 0.75;
/// Where in a tally a cluster's cheapest merge is kept. It is a hint, which may be out of date.
const CHEAPEST: usize = 2;

impl<T: Float> Clusters<'_, T> {
    /// Tries each cluster, given centroids that are their means. Says whether anything changed.
    /// `greedy` is as for [`seed`](Self::seed): it finds a small cluster, but an outlier misleads it.
    #[inline(never)]
    pub(super) fn repair(&mut self, greedy: bool) -> bool {
        let (k, mut repaired) = (self.k, false);
        if k < 2 {
            return false;
        }
        for cluster in 0..k {
            self.partner(cluster, cluster);
        }
        for split in 0..k {
            self.split(split, greedy);
            let Some([from, into]) = self.better_merge(split) else {
                self.relabel(k, split);
                self.relabel(k + 1, split);
                continue;
            };
            // The halves that are left take the labels that are free.
            self.relabel(from, into);
            self.relabel(if from == k { k + 1 } else { k }, split);
            self.relabel(k + 1, from);
            let changed = [into, split, from];
            let changed = &changed[..if from < k { 3 } else { 2 }];
            for &cluster in changed {
                self.recentre(&(cluster..cluster + 1), false);
                keep_shape();
            }
            for &cluster in changed {
                self.partner(cluster, cluster);
                keep_shape();
            }
            repaired = true;
        }
        repaired
    }

    /// Shares a cluster's points between the halves.
    #[inline(always)]
    fn split(&mut self, cluster: usize, greedy: bool) {
        let halves = &(self.k..self.k + 2);
        self.relabel(cluster, self.k);
        self.seed(halves, greedy);
        for turn in 0..=TURNS {
            self.recentre(halves, false);
            if turn == TURNS || !self.regroup(halves) {
                break;
            }
            keep_shape();
        }
    }

    /// A pair that is clearly cheaper to merge than the halves. Its second is not a half.
    #[inline(always)]
    fn better_merge(&mut self, split: usize) -> Option<[usize; 2]> {
        let k = self.k;
        let mut hinted = Match::new(k, T::INFINITY);
        for (cluster, tally) in self.table.summaries.iter().enumerate() {
            if cluster != split && tally[CHEAPEST] < hinted.divergence {
                hinted = Match::new(cluster, tally[CHEAPEST]);
            }
            keep_shape();
        }
        if self.weight(k) == T::ZERO || self.weight(k + 1) == T::ZERO {
            return None;
        }
        let (mut pair, mut estimate) = (None, T::INFINITY);
        for cluster in k..k + 3 {
            let cluster = if cluster < k + 2 {
                cluster
            } else {
                hinted.index
            };
            let partner = self.partner(cluster, split);
            if partner.divergence < estimate {
                (pair, estimate) = (Some([cluster, partner.index]), partner.divergence);
            }
            keep_shape();
        }
        let [from, into] = pair?;
        let (mut gain, mut cost) = (self.merging_cost(k, k + 1), self.merging_cost(from, into));
        if !(gain + cost).is_finite() {
            (gain, cost) = (self.estimate(k, k + 1), estimate);
        }
        pair.filter(|_| cost < gain * T::of(CLEAR))
    }

    #[inline(never)]
    fn relabel(&mut self, from: usize, to: usize) {
        for found in self.assignments.iter_mut() {
            if found.index == from {
                found.index = to;
            }
            keep_shape();
        }
    }

    /// The whole cluster, apart from `except`, that is cheapest to merge with this one, and the
    /// estimate of that, which is kept as its hint.
    #[inline(never)]
    fn partner(&mut self, cluster: usize, except: usize) -> Match<T> {
        let mut partner = Match::VACANT;
        for other in 0..self.k {
            if other != cluster && other != except {
                let estimate = self.estimate(cluster, other);
                if estimate < partner.divergence {
                    partner = Match::new(other, estimate);
                }
            }
            keep_shape();
        }
        self.slot(cluster).tally[CHEAPEST] = partner.divergence;
        partner
    }

    #[inline(never)]
    fn estimate(&mut self, a: usize, b: usize) -> T {
        let (a_weight, b_weight) = (self.weight(a), self.weight(b));
        let weight = a_weight * (b_weight / (a_weight + b_weight + T::MIN_POSITIVE));
        T::MAX.min(
            weight
                * self
                    .points
                    .measure
                    .separation(self.centroid(a), self.centroid(b)),
        )
    }

    /// The rise in the total divergence. The first two rows of the table are its scratch.
    #[inline(never)]
    fn merging_cost(&mut self, a: usize, b: usize) -> T {
        let (measure, weights) = (self.points.measure, [self.weight(a), self.weight(b)]);
        let table = mem::take(&mut self.table.weights);
        let (n, mut cost) = (self.points.rows.width(), T::INFINITY);
        if let Some((mean, rest)) = table.split_at_mut_checked(n)
            && let Some(centroid) = rest.get_mut(..n)
        {
            let (tally, pair) = (&mut [T::ZERO; 3], [self.centroid(a), self.centroid(b)]);
            for (vector, weight) in pair.iter().zip(&weights) {
                if let Some(mean) = (Slot {
                    mean,
                    centroid,
                    tally,
                })
                .taking(*weight)
                {
                    measure.absorb(vector, None, mean);
                }
            }
            if measure.centre(mean, centroid).is_ok() {
                let divergence =
                    |vector| measure.divergence(vector, centroid).unwrap_or(T::INFINITY);
                cost = weights[0] * divergence(pair[0]) + weights[1] * divergence(pair[1]);
            }
        }
        self.table.weights = table;
        cost
    }
}
