//! A frame's score against a regime: each bin's Itakura–Saito divergence over that bin's spread.

use super::level::{EMPTY, Level, OCTAVE, divergence, mean, small_divergence};
use super::memory::{Engine, Trace};
use super::regime::{Bin, FLOOR_DEPTH, Summary, Total};
use crate::math::keep_shape;

/// The most that a bin adds for a change that the bins beside it explain.
const EXPLAINED: Total = 8 << 32;
/// A *stray* is a bin with a greater term, of whose change they explain less than half. Health has
/// few, so its term, up to this, counts 2½ times.
const MODERATE: Total = 24 << 32;
/// What lies more than this, 6 dB, beyond the neighbours counts in full.
const GROSS: Level = 2 * OCTAVE;
/// The most that a bin adds while the nearest regime is sought.
const MOST_TELLING: Total = 64 << 32;
/// Fewer bins than this are bands, too wide for a tone to cross.
const FEWEST_NARROW_BINS: usize = 16;
/// A bin's neighbours reach one bin either way, and one more for each of these in its index: a
/// change of speed moves a tone in proportion to its frequency, and this allows for 2%.
const BINS_PER_NEIGHBOUR: usize = 48;
/// The reach stops here, so that a score's time stays linear in the bins.
const MAX_NEIGHBOURS: usize = 32;
/// The change in the overall gain that is no fault: 3 dB.
const GAIN_TOLERANCE: Level = OCTAVE;

/// How a bin with a large term counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// In full. This decides what is learned together, and is the plain divergence of a baseline.
    Strict,
    /// Up to [`MOST_TELLING`], so that the bins that a fault has left alone tell the regime.
    Capped,
    /// By what the bins beside it explain. This decides what is a fault.
    Lenient,
}

/// The frame at hand beside one regime.
pub struct Comparison<'a> {
    pub summary: &'a Summary,
    pub bins: &'a [Bin],
    pub traces: &'a [Trace],
    /// What is taken off the frame's levels.
    pub gain: Level,
}

impl Engine<'_> {
    /// The total of the frame at hand, less `gain`, against `slot`, if that is within `bound`.
    #[inline(never)]
    pub(super) fn total_within(
        &self,
        slot: usize,
        gain: Level,
        rule: Rule,
        bound: Total,
    ) -> Option<Total> {
        let (summary, bins, traces) = (self.summary(slot), self.row(slot), &*self.traces);
        let comparison = Comparison {
            summary,
            bins,
            traces,
            gain,
        };
        let (mut total, mut held, mut index) = (0, EXPLAINED, 0);
        loop {
            // No term is negative, and the small ones of 2²⁴ bins cannot overflow.
            let (small, next) = comparison.small_terms(index);
            total = small.saturating_add(total);
            if total > bound {
                return None;
            }
            let (Some(trace), Some(&bin)) = (traces.get(next), bins.get(next)) else {
                return Some(total);
            };
            let gap = summary.gap(trace.level, gain, bin);
            let term = weigh(gap, bin.weight);
            total = total.saturating_add(match rule {
                Rule::Capped => term.min(MOST_TELLING),
                Rule::Lenient if term >= EXPLAINED && bins.len() >= FEWEST_NARROW_BINS => {
                    comparison.lenient_term(next, gap, bin.weight, term, &mut held)
                }
                _ => term,
            });
            index = next + 1;
        }
    }

    /// The gain, within the tolerance of `gain`, at which the frame at hand suits `regime` best.
    #[inline(never)]
    pub(super) fn refit(&self, regime: usize, gain: Level) -> Level {
        let (mut sum, mut weights) = (0, 0);
        for (trace, &bin) in self.traces.iter().zip(self.row(regime)) {
            if trace.level != EMPTY {
                // Coarse enough for a product, and the weights of 2²⁴ bins, in 32 bits.
                let weight = u32::from(bin.weight >> 7);
                let gap = trace.level - gain - bin.level + bin.sag();
                sum += i64::from(gap.clamp(-4 * OCTAVE, 4 * OCTAVE - 1) * weight as i32);
                weights += weight;
            }
            keep_shape();
        }
        gain + mean(sum, weights).clamp(-GAIN_TOLERANCE, GAIN_TOLERANCE - 1)
    }
}

impl Comparison<'_> {
    /// The sum of the terms from bin `start` up to the first that is large or empty, and its index.
    #[inline(never)]
    fn small_terms(&self, start: usize) -> (Total, usize) {
        let traces = self.traces.get(start..).unwrap_or_default();
        let bins = self.bins.get(start..).unwrap_or_default();
        let (mut total, mut left) = (0, traces.len().min(bins.len()));
        let end = start + left;
        for (trace, bin) in traces.iter().zip(bins) {
            // An empty level wraps to a gap that is not small.
            let Some(small) = small_divergence(trace.level.wrapping_sub(self.gain + bin.level))
            else {
                break;
            };
            let term = u64::from(small) * u64::from(bin.weight);
            if term >= EXPLAINED {
                break;
            }
            total += term;
            left -= 1;
            keep_shape();
        }
        (total, end - left)
    }

    /// What a bin adds for a large `term`. The greatest stray so far is `held` back, in place of
    /// [`EXPLAINED`]: a room has tones that come and go, and a fault seldom moves just one bin.
    #[inline(always)]
    fn lenient_term(
        &self,
        index: usize,
        gap: Level,
        weight: u16,
        term: Total,
        held: &mut Total,
    ) -> Total {
        let unexplained = self.unexplained(index, gap);
        let mut added = EXPLAINED;
        if 2 * unexplained.unsigned_abs() > gap.unsigned_abs() {
            let moderate = term.min(MODERATE);
            let stray = 2 * moderate + moderate / 2;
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
        let (summary, bins) = (self.summary, self.bins);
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
            keep_shape();
        }
        match gap {
            0.. => (own + gap - loudest).max(0),
            // Within 6 dB of the quantum, a bin is empty now and then by chance.
            _ if summary.flickers != 0 && own <= summary.floor + FLOOR_DEPTH + 2 * OCTAVE => 0,
            _ => (own + gap - quietest).min(found - own).min(0),
        }
    }
}

/// The term of a bin, or the greatest total for a rise of 77 dB or more.
#[inline(never)]
pub fn weigh(gap: Level, weight: u16) -> Total {
    match divergence(gap) {
        small @ ..0x1_0000_0000_0000 => small * u64::from(weight),
        _ => Total::MAX,
    }
}
