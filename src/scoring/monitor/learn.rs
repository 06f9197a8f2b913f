//! Finding the regimes in one pass.
//!
//! A frame joins the regime that it fits, or else a candidate, or else starts one. A candidate that
//! gathers enough frames becomes a regime. One that does not, a knock or a dropout, gives up its slot.

use core::mem::{replace, swap};

use super::level::{EMPTY, count, quotient};
use super::memory::{Engine, LEARNING};
use super::merge::{Bins, Cluster};
use super::power::Power;
use super::progress::Readiness;
use super::regime::{REGIME_FRAMES, Score, Summary, Total, UNIT, noise, total};
use super::score::Rule;
use crate::Result;
use crate::math::keep_shape;

/// A candidate that no frame has joined for this long may be dropped.
const PATIENCE: u16 = 32;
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
        if self.state.activity != LEARNING {
            self.reset();
            self.state.activity = LEARNING;
        }
        let (frame, mut readiness) = (self.summarise(), Readiness::Silent);
        if frame.frames > 0 {
            self.adopt_baseline();
            self.state.frames = self.state.frames.saturating_add(1);
            self.state.clock = self.state.clock.wrapping_add(1);
            let slot = self.place(&frame);
            let gain = self.gain(frame.loudness, slot);
            let (is_exact, clock) = (self.state.floor != EMPTY, self.state.clock);
            let (summary, bins, traces) = self.slot_mut(slot);
            let frame = Cluster {
                summary: &frame,
                bins: Bins::Frame(traces, is_exact),
            };
            frame.merge_into(gain, summary, bins, clock);
            self.tidy(slot);
            readiness = self.readiness();
        }
        if self.state.check_ready().is_err() {
            self.state.readiness = readiness as u8;
        }
    }

    /// The slot that the frame at hand is to join, which may have been freed for it.
    #[inline(never)]
    fn place(&mut self, frame: &Summary) -> usize {
        let (n, regimes) = (self.traces.len(), self.regimes());
        let noise = noise(n);
        let (mut home, mut least) = (None, Total::MAX);
        let (mut dispensable, mut fewest) = (None, u32::MAX);
        for slot in 0..self.slots() {
            // Any regime that the frame fits comes before a candidate.
            if slot == regimes && home.is_some() {
                break;
            }
            let summary = self.summary(slot);
            let bound = least.min(total(summary.reach(noise), n));
            if summary.frames > 0
                && let Some(total) =
                    self.total_within(slot, self.gain(frame.loudness, slot), Rule::Strict, bound)
            {
                (home, least) = (Some(slot), total);
            }
            let is_idle = summary.frames == 0
                || (self.state.clock as u16).wrapping_sub(summary.fed) > PATIENCE;
            if slot >= regimes && is_idle && summary.frames < fewest {
                (dispensable, fewest) = (Some(slot), summary.frames);
            }
        }

        if let Some(slot) = home {
            if slot < regimes {
                let score = quotient(least >> 16, count(n));
                let change = self
                    .add_to_lasting(slot, self.gain(frame.loudness, slot))
                    .unwrap_or(0);
                let previous = replace(&mut self.state.previous, score);
                self.slot_mut(slot).0.record(score, previous, change);
            }
            return slot;
        }
        if let Some(slot) = dispensable {
            self.slot_mut(slot).0.frames = 0;
            return slot;
        }
        // Noisy frames fit no cluster of one or two, so the closest of them are put together.
        let (first, second) = self.closest_pair(regimes, Some(frame));
        if second == self.slots() {
            return first;
        }
        self.merge(first, second);
        second
    }

    /// Promotes the candidates that have grown, and merges regimes that are alike or too many.
    #[inline(never)]
    fn tidy(&mut self, fed: usize) {
        if fed < self.regimes() && self.summary(fed).frames.is_multiple_of(REGIME_FRAMES) {
            self.merge_with_twin(fed);
        }
        for slot in self.regimes()..self.slots() {
            if self.summary(slot).frames >= REGIME_FRAMES {
                let regime = self.regimes();
                self.exchange(regime, slot);
                self.state.regimes += 1;
                self.merge_with_twin(regime);
            }
        }
        if self.regimes() == self.slots() {
            let (first, second) = self.closest_pair(0, None);
            self.merge_regimes(first, second);
        }
    }

    #[inline(never)]
    fn merge_with_twin(&mut self, regime: usize) {
        for other in 0..self.regimes() {
            if other != regime && self.resembles(regime, other) && self.resembles(other, regime) {
                return self.merge_regimes(regime.min(other), regime.max(other));
            }
        }
    }

    /// Whether the mean of `regime` is close to `other`. That mean becomes the frame at hand.
    #[inline(never)]
    fn resembles(&mut self, regime: usize, other: usize) -> bool {
        let gain = self.gain(self.summary(regime).loudness, other);
        let (summary, bins, traces) = self.slot_mut(regime);
        for (trace, bin) in traces.iter_mut().zip(bins) {
            trace.level = if bin.level > summary.floor {
                bin.level
            } else {
                EMPTY
            };
            keep_shape();
        }
        let bound = total(ALIKE, self.traces.len());
        self.total_within(other, gain, Rule::Strict, bound)
            .is_some()
    }

    /// Merges two regimes, and gives the number of the second to the last.
    #[inline(never)]
    fn merge_regimes(&mut self, first: usize, second: usize) {
        self.merge(first, second);
        self.state.regimes -= 1;
        self.exchange(second, self.regimes());
    }

    /// Moves all of slot `second` into the earlier slot `first`.
    #[inline(never)]
    fn merge(&mut self, first: usize, second: usize) {
        let (gain, clock) = (
            self.gain(self.summary(second).loudness, first),
            self.state.clock,
        );
        if let Some([(summary, bins), (added, added_bins)]) = self.pair_mut(first, second) {
            let cluster = Cluster {
                summary: added,
                bins: Bins::Learned(added_bins),
            };
            cluster.merge_into(gain, summary, bins, clock);
            added.frames = 0;
        }
    }

    #[inline(never)]
    fn exchange(&mut self, first: usize, second: usize) {
        if let Some([(a, a_bins), (b, b_bins)]) = self.pair_mut(first, second) {
            swap(a, b);
            for (a, b) in a_bins.iter_mut().zip(b_bins) {
                swap(a, b);
                keep_shape();
            }
        }
    }

    /// The two slots from `start` on, in order, that cost least to merge. The frame at hand, if its
    /// summary is given, counts as the slot after the last.
    #[inline(never)]
    fn closest_pair(&self, start: usize, frame: Option<&Summary>) -> (usize, usize) {
        let (mut pair, mut least) = ((start, self.slots()), u64::MAX);
        for second in start..self.slots() + usize::from(frame.is_some()) {
            let (summary, bins) = match frame {
                Some(frame) if second == self.slots() => (frame, Bins::Frame(self.traces, true)),
                _ => (self.summary(second), Bins::Learned(self.row(second))),
            };
            let cluster = Cluster { summary, bins };
            for first in start..second {
                let gain = self.gain(summary.loudness, first);
                let cost = cluster.distance(gain, self.summary(first), self.row(first));
                if cost < least {
                    (pair, least) = ((first, second), cost);
                }
                keep_shape();
            }
        }
        pair
    }
}
