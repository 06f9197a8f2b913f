//! A short sorted list, in the caller's memory.

use core::mem;

use crate::{Float, Match};

impl<T: Float> Match<T> {
    /// An empty place, which every match precedes.
    pub(super) const VACANT: Self = Self::new(usize::MAX, T::INFINITY);

    pub(super) const fn new(index: usize, divergence: T) -> Self {
        Self { index, divergence }
    }

    #[inline(always)]
    fn precedes(self, other: Self) -> bool {
        self.divergence <= other.divergence
            && (self.index < other.index || self.divergence < other.divergence)
    }
}

/// Inserts `candidate` in a sorted list of fixed length, and returns the one that has no place.
#[inline(always)]
pub(super) fn offer<T: Float>(list: &mut [Match<T>], candidate: Match<T>) -> Match<T> {
    let mut places = list.iter_mut().rev();
    let Some(mut place) = places.next().filter(|last| candidate.precedes(**last)) else {
        return candidate;
    };
    let dropped = mem::replace(place, candidate);
    for earlier in places.take_while(|earlier| candidate.precedes(**earlier)) {
        mem::swap(place, earlier);
        place = earlier;
    }
    dropped
}

/// The first `K` matches, or all `count` if there are fewer, as `fill` sorts them.
pub(super) fn collect<T: Float, const K: usize>(
    count: usize,
    fill: impl FnOnce(&mut [Match<T>]) -> crate::Result<()>,
) -> crate::Result<heapless::Vec<Match<T>, K>> {
    const { assert!(K > 0, "ask for at least one match") };
    let mut list = heapless::Vec::from_array([Match::VACANT; K]);
    list.truncate(count);
    fill(&mut list).map(|()| list)
}
