//! A frame's score against a regime: each bin's Itakura–Saito divergence over that bin's spread.

use super::level::{EMPTY, Level, OCTAVE, divergence, mean, small_divergence};
use super::memory::{Slot, Trace, View};
use super::regime::Total;

/// The most that a bin adds for a change that the bins beside it explain.
const EXPLAINED: Total = 8 << 32;
/// A *stray* is a bin with a greater term, of whose change they explain less than half. Health has
/// few, so its term, up to this, counts 2½ times.
const MODERATE: Total = 24 << 32;
/// What lies more than this, 6 dB, beyond the neighbours counts in full.
const GROSS: Level = 2 * OCTAVE;
/// Fewer bins than this are bands, too wide for a tone to cross.
const FEWEST_NARROW_BINS: usize = 16;
/// A bin's neighbours reach one bin either way, and one more for each of these in its index: a
/// change of speed moves a tone in proportion to its frequency, and this allows for 2%.
const BINS_PER_NEIGHBOUR: usize = 48;
/// The reach stops here, so that a score's time stays linear in the bins.
const MAX_NEIGHBOURS: usize = 32;
/// The change in the overall gain that is no fault: 3 dB.
const GAIN_TOLERANCE: Level = OCTAVE;

/// The frame at hand beside one regime.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub slot: Slot<'a>,
    pub traces: &'a [Trace],
    /// What is taken off the frame's levels.
    pub gain: Level,
    /// Whether a large term depends on the bins beside it.
    pub lenient: bool,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn compare(&self, slot: usize, ignored_loudness: Option<Level>) -> Comparison<'a> {
        let slot = self.slot(slot);
        Comparison {
            slot,
            traces: self.traces,
            gain: slot.summary.gain(ignored_loudness),
            lenient: self.calibration().is_none() && self.state.learning == 0,
        }
    }
}

impl Comparison<'_> {
    /// The total of the terms, or `None` as soon as it passes `bound`: no term is negative.
    #[inline(never)]
    pub fn total_within(&self, bound: Total) -> Option<Total> {
        let (summary, gain) = (*self.slot.summary, self.gain);
        let (mut room, mut held) = (bound, EXPLAINED);
        for (index, (trace, &bin)) in self.traces.iter().zip(self.slot.bins).enumerate() {
            let gap = summary.gap(trace.level, gain, bin);
            let term = small_divergence(gap).map(|small| u64::from(small) * u64::from(bin.weight));
            room = room.checked_sub(match term {
                Some(term) if term < EXPLAINED => term,
                _ => self.large_term(index, gap, bin.weight, &mut held),
            })?;
        }
        Some(bound - room)
    }

    /// What a bin adds for a large `gap`. The greatest stray so far is `held` back, in place of
    /// [`EXPLAINED`]: a room has tones that come and go, and a fault seldom moves just one bin.
    #[cold]
    #[inline(never)]
    fn large_term(&self, index: usize, gap: Level, weight: u16, held: &mut Total) -> Total {
        let term = weigh(gap, weight);
        if term < EXPLAINED || !self.lenient || self.traces.len() < FEWEST_NARROW_BINS {
            return term;
        }
        let unexplained = self.unexplained(index, gap);
        let mut added = EXPLAINED;
        if 2 * unexplained.abs() > gap.abs() {
            let stray = term.min(MODERATE) * 5 / 2;
            (added, *held) = (stray.min(*held), stray.max(*held));
        }
        match unexplained - unexplained.clamp(-GROSS, GROSS) {
            0 => added,
            gross => added.max(weigh(gross, weight)),
        }
    }

    /// What is left of bin `index`'s `gap` if a tone has only moved among its neighbours.
    ///
    /// A rise is explained up to the regime's loudest neighbour. A fall is explained down to its
    /// quietest, and as far as the power is still to be found nearby.
    #[inline(never)]
    pub fn unexplained(&self, index: usize, gap: Level) -> Level {
        let reach = match self.traces.len() {
            ..FEWEST_NARROW_BINS => 0,
            _ => (1 + index / BINS_PER_NEIGHBOUR).min(MAX_NEIGHBOURS),
        };
        let (summary, bins) = (self.slot.summary, self.slot.bins);
        let own = bins.get(index).map_or(0, |bin| bin.level);
        let (mut loudest, mut quietest, mut found) = (own, own, own + gap);
        for near in index.saturating_sub(reach)..index + reach + 1 {
            if let (Some(trace), Some(&bin)) = (self.traces.get(near), bins.get(near))
                && bin.level > summary.floor
            {
                loudest = loudest.max(bin.level);
                quietest = quietest.min(bin.level);
                found = found.max(bin.level + summary.gap(trace.level, self.gain, bin));
            }
        }
        match gap {
            0.. => (own + gap - loudest).max(0),
            _ if own <= summary.flicker => 0,
            _ => (own + gap - quietest).min(found - own).min(0),
        }
    }

    /// The same comparison at the gain, within the tolerance, that suits the frame best.
    #[inline(never)]
    pub fn refitted(mut self) -> Self {
        let (mut sum, mut weights) = (0, 0);
        for (trace, &bin) in self.traces.iter().zip(self.slot.bins) {
            if trace.level != EMPTY {
                let gap = trace.level - self.gain - bin.level + bin.sag();
                // Coarse enough for a product in 32 bits.
                let gap = gap.clamp(-4 * OCTAVE, 4 * OCTAVE) >> 6;
                sum += i64::from(gap * i32::from(bin.weight));
                weights += u64::from(bin.weight);
            }
        }
        self.gain += (mean(sum, weights) << 6).clamp(-GAIN_TOLERANCE, GAIN_TOLERANCE);
        self
    }
}

/// The term of a bin, or the greatest total if it would pass 2³¹.
#[inline(never)]
pub fn weigh(gap: Level, weight: u16) -> Total {
    let divergence = divergence(gap);
    match divergence.leading_zeros() + weight.leading_zeros() {
        ..16 => Total::MAX,
        _ => divergence * u64::from(weight),
    }
}
