//! Finding the regimes in one pass.
//!
//! A frame joins the regime that it fits, or else a candidate, or else starts one. A candidate that
//! gathers enough frames becomes a regime. One that does not, a knock or a dropout, gives up its slot.

use core::mem::{replace, swap, take};
use core::ops::Range;

use super::level::{EMPTY, Level, count, quotient};
use super::memory::{Engine, View};
use super::merge::{Bins, Cluster};
use super::power::Power;
use super::progress::Readiness;
use super::regime::{REGIME_FRAMES, Score, Summary, Total, UNIT, total};
use crate::Result;

/// A candidate that no frame has joined for this long may be dropped.
const PATIENCE: u32 = 32;
/// Two regimes are one if the mean of each scores less than this against the other.
const ALIKE: Score = UNIT / 2;

impl Engine<'_> {
    #[inline(always)]
    pub fn learn<T: Power>(&mut self, powers: &[T], exponent: i8) -> Result<()> {
        self.take(powers, exponent, self.state.floor)?;
        self.learn_frame();
        Ok(())
    }

    #[inline(never)]
    fn learn_frame(&mut self) {
        if self.state.learning == 0 {
            self.state.learning = 1;
            self.reset();
        }
        let readiness = match self.view().summarise() {
            Some(frame) => {
                self.adopt_baseline();
                self.state.frames = self.state.frames.saturating_add(1);
                self.state.clock = self.state.clock.wrapping_add(1);
                let slot = self.place(&frame);
                self.add_frame(&frame, slot);
                self.tidy(slot);
                self.view().readiness()
            }
            None => Readiness::Silent,
        };
        if self.view().check_ready().is_err() {
            self.state.readiness = readiness as u32;
        }
    }

    /// The slot that the frame at hand is to join, which may have been freed for it.
    #[inline(never)]
    fn place(&mut self, frame: &Summary) -> usize {
        let view = self.view();
        let loudness = view.ignores_gain().then_some(frame.loudness);
        let (regimes, candidates) = (0..view.regimes(), view.regimes()..view.slots());
        if let Some((regime, total)) = view.home(regimes, loudness) {
            let gain = view.slot(regime).summary.gain(loudness);
            let score = quotient(total >> 16, count(view.traces.len()).into()) as Score;
            let change = self.add_to_lasting(regime, gain);
            let previous = replace(&mut self.state.previous, score);
            let (summary, ..) = self.slot_mut(regime);
            summary.record(score, previous);
            summary.lasting = summary.lasting.max(change);
            return regime;
        }
        if let Some((candidate, _)) = view.home(candidates.clone(), loudness) {
            return candidate;
        }
        if let Some(slot) = view.dispensable() {
            *self.slot_mut(slot).0 = Summary::default();
            return slot;
        }
        // Noisy frames fit no cluster of one or two, so the closest of them are put together.
        let (first, second) = view.closest_pair(candidates, Some(frame));
        if second == view.slots() {
            return first;
        }
        self.merge(first, second);
        second
    }

    #[inline(always)]
    fn add_frame(&mut self, frame: &Summary, slot: usize) {
        let (ignores_gain, state) = (self.view().ignores_gain(), *self.state);
        let (summary, bins, traces) = self.slot_mut(slot);
        let gain = summary.gain((ignores_gain && summary.frames > 0).then_some(frame.loudness));
        let frame = Cluster {
            summary: *frame,
            bins: Bins::Frame(traces, state.floor != EMPTY),
        };
        frame.merge_into(gain, summary, bins, state.clock);
    }

    /// Promotes the candidates that have grown, and merges regimes that are alike or too many.
    #[inline(never)]
    fn tidy(&mut self, fed: usize) {
        let view = self.view();
        if fed < view.regimes() && view.slot(fed).summary.frames.is_multiple_of(REGIME_FRAMES) {
            self.merge_with_twin(fed);
        }
        for slot in self.view().regimes()..self.view().slots() {
            if self.view().slot(slot).summary.frames >= REGIME_FRAMES {
                let regime = self.view().regimes();
                self.exchange(regime, slot);
                self.state.regimes += 1;
                self.merge_with_twin(regime);
            }
        }
        let view = self.view();
        if view.regimes() == view.slots() {
            let (first, second) = view.closest_pair(0..view.regimes(), None);
            self.merge_regimes(first, second);
        }
    }

    #[inline(never)]
    fn merge_with_twin(&mut self, regime: usize) {
        let regimes = self.view().regimes();
        let is_twin = |&other: &usize| {
            other != regime && self.resembles(regime, other) && self.resembles(other, regime)
        };
        if let Some(twin) = (0..regimes).find(is_twin) {
            self.merge_regimes(regime.min(twin), regime.max(twin));
        }
    }

    /// Whether the mean of `regime` is close to `other`. That mean becomes the frame at hand.
    #[inline(never)]
    fn resembles(&mut self, regime: usize, other: usize) -> bool {
        let (&mut summary, bins, traces) = self.slot_mut(regime);
        for (trace, bin) in traces.iter_mut().zip(bins) {
            trace.level = if bin.level > summary.floor {
                bin.level
            } else {
                EMPTY
            };
        }
        let view = self.view();
        let comparison = view.compare(other, view.ignores_gain().then_some(summary.loudness));
        comparison
            .total_within(total(ALIKE, view.traces.len()))
            .is_some()
    }

    /// Merges two regimes, and gives the number of the second to the last.
    #[inline(never)]
    fn merge_regimes(&mut self, first: usize, second: usize) {
        self.merge(first, second);
        self.state.regimes -= 1;
        self.exchange(second, self.view().regimes());
    }

    /// Moves all of slot `second` into the earlier slot `first`.
    #[inline(never)]
    fn merge(&mut self, first: usize, second: usize) {
        let (ignores_gain, clock) = (self.view().ignores_gain(), self.state.clock);
        if let Some([(summary, bins), (added, added_bins)]) = self.pair_mut(first, second) {
            let gain = summary.gain(ignores_gain.then_some(added.loudness));
            let added = Cluster {
                summary: take(added),
                bins: Bins::Learned(added_bins),
            };
            added.merge_into(gain, summary, bins, clock);
        }
    }

    #[inline(never)]
    fn exchange(&mut self, first: usize, second: usize) {
        if let Some([(a, a_bins), (b, b_bins)]) = self.pair_mut(first, second) {
            swap(a, b);
            a_bins.iter_mut().zip(b_bins).for_each(|(a, b)| swap(a, b));
        }
    }
}

impl View<'_> {
    /// The nearest of `slots` that has the frame at hand within its reach, and the total there.
    #[inline(never)]
    fn home(&self, slots: Range<usize>, ignored_loudness: Option<Level>) -> Option<(usize, Total)> {
        let (n, mut home, mut least) = (self.traces.len(), None, Total::MAX);
        for slot in slots {
            let comparison = self.compare(slot, ignored_loudness);
            let summary = comparison.slot.summary;
            if summary.frames > 0
                && let Some(total) = comparison.total_within(least.min(total(summary.reach(n), n)))
            {
                (home, least) = (Some((slot, total)), total);
            }
        }
        home
    }

    /// A free slot, or else the smallest of the candidates that have stopped growing.
    #[inline(always)]
    fn dispensable(&self) -> Option<usize> {
        let (mut smallest, mut least) = (None, u32::MAX);
        for slot in self.regimes()..self.slots() {
            let Summary { frames, fed, .. } = *self.slot(slot).summary;
            if frames < least && (frames == 0 || self.state.clock.wrapping_sub(fed) > PATIENCE) {
                (smallest, least) = (Some(slot), frames);
            }
        }
        smallest
    }

    /// The two of `slots`, in order, that cost least to merge. The frame at hand, if its summary is
    /// given, counts as the slot after them.
    #[inline(never)]
    fn closest_pair(&self, slots: Range<usize>, frame: Option<&Summary>) -> (usize, usize) {
        let (mut pair, mut least) = ((slots.start, slots.end), u64::MAX);
        for second in slots.start..slots.end + usize::from(frame.is_some()) {
            let slot = self.slot(second);
            let (summary, bins) = match frame {
                Some(&frame) if second == slots.end => (frame, Bins::Frame(self.traces, true)),
                _ => (*slot.summary, Bins::Learned(slot.bins)),
            };
            for first in slots.start..second {
                let other = self.slot(first);
                let gain = other
                    .summary
                    .gain(self.ignores_gain().then_some(summary.loudness));
                let cost = Cluster { summary, bins }.distance(gain, other.summary, other.bins);
                if cost < least {
                    (pair, least) = ((first, second), cost);
                }
            }
        }
        pair
    }
}
