//! The best few of many matches, in the caller's memory.

use core::mem;

use crate::math::keep_shape;
use crate::{Float, Match};

impl<T: Float> Match<T> {
    /// An empty place, which every match precedes.
    pub(super) const VACANT: Self = Self::new(usize::MAX, T::INFINITY);
}

impl<T: Copy + PartialOrd> Match<T> {
    pub(super) const fn new(index: usize, divergence: T) -> Self {
        Self { index, divergence }
    }

    #[inline(always)]
    pub(super) fn precedes(self, other: Self) -> bool {
        self.divergence <= other.divergence
            && (self.index < other.index || self.divergence < other.divergence)
    }
}

/// A binary heap of fixed length, with the worst match at its root.
pub(super) struct Ranking<'a, T>(&'a mut [Match<T>]);

impl<'a, T: Float> Ranking<'a, T> {
    /// A ranking with every place vacant.
    #[inline(always)]
    pub fn new(places: &'a mut [Match<T>]) -> Self {
        Self::with_vacant(places, T::INFINITY)
    }

    #[inline(always)]
    pub fn worst(&self) -> Match<T> {
        self.0.first().copied().unwrap_or(Match::VACANT)
    }
}

impl<'a, T: Copy + PartialOrd> Ranking<'a, T> {
    /// A ranking with every place vacant, given a score that no match exceeds.
    #[inline(always)]
    pub fn with_vacant(places: &'a mut [Match<T>], worst: T) -> Self {
        for place in places.iter_mut() {
            *place = Match::new(usize::MAX, worst);
            keep_shape();
        }
        Self(places)
    }

    /// A ranking of these matches.
    #[inline(always)]
    pub fn of(matches: &'a mut [Match<T>]) -> Self {
        (0..matches.len() / 2)
            .rev()
            .for_each(|parent| sink(matches, parent));
        Self(matches)
    }

    /// Takes `candidate` in, and returns the match that then has no place.
    #[inline(always)]
    pub fn offer(&mut self, candidate: Match<T>) -> Match<T> {
        let Some(worst) = self
            .0
            .first_mut()
            .filter(|worst| candidate.precedes(**worst))
        else {
            return candidate;
        };
        let dropped = mem::replace(worst, candidate);
        sink(self.0, 0);
        dropped
    }

    /// Leaves the matches in order, best first.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn sort(self) {
        let mut heap = self.0;
        while let [worst, .., last] = heap {
            mem::swap(worst, last);
            heap = heap
                .split_last_mut()
                .map(|(_, rest)| rest)
                .unwrap_or_default();
            sink(heap, 0);
        }
    }
}

/// Moves a match down the heap until no child is worse.
#[inline(never)]
fn sink<T: Copy + PartialOrd>(heap: &mut [Match<T>], mut parent: usize) {
    let Some(&sinking) = heap.get(parent) else {
        return;
    };
    while let Some(mut worse) = heap.get(2 * parent + 1) {
        let mut child = 2 * parent + 1;
        if let Some(right) = heap.get(child + 1).filter(|right| worse.precedes(**right)) {
            (child, worse) = (child + 1, right);
        }
        let worse = *worse;
        match heap.get_mut(parent) {
            Some(hole) if sinking.precedes(worse) => (*hole, parent) = (worse, child),
            _ => break,
        }
    }
    if let Some(hole) = heap.get_mut(parent) {
        *hole = sinking;
    }
}

/// The first `K` matches, or all `count` if there are fewer, as `fill` sorts them.
pub(super) fn collect<T: Copy + Default, const K: usize>(
    count: usize,
    fill: impl FnOnce(&mut [Match<T>]) -> crate::Result<()>,
) -> crate::Result<heapless::Vec<Match<T>, K>> {
    const { assert!(K > 0, "ask for at least one match") };
    let mut list = heapless::Vec::from_array([Match::default(); K]);
    list.truncate(count);
    fill(&mut list).map(|()| list)
}
