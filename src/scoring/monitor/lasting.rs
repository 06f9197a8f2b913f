//! Changes that are too narrow or too noisy to show in one frame's score, and that last.
//!
//! A mean over the bins hides one bin among hundreds, and in a raw periodogram 6 dB is lost in the
//! noise. So each bin's gap from its regime is averaged over time, and the *lasting change* is the
//! divergence, in bits, by which those averages lie outside −6 to +3 dB. It is a sum, not a mean.

use super::level::{LEVEL_BITS, Level, OCTAVE, divergence};
use super::memory::Engine;
use super::regime::{Bin, SPREAD_BITS, Summary, UNIT};
use super::score::Comparison;
use crate::integer::kernel::POINT;

/// An average forgets in 2⁵ frames, which brings a raw periodogram's noise down to 0.7 dB.
const MEMORY: u32 = 5;
/// The averages that count for nothing.
const LOW: Level = -2 * OCTAVE;
const HIGH: Level = OCTAVE;
/// The most that one frame says of a bin, 24 dB, and the bits that an average then has no room for.
const MAX_GAP: Level = 8 * OCTAVE - 1;
const COARSER: u32 = LEVEL_BITS + 3 - 15;
/// A bin with more spread than this, nearly twice that of raw noise, comes and goes in health.
const MAX_SPREAD: u16 = 3 << (SPREAD_BITS - 1);
/// The least change that is a fault: one bin up by 7 dB or down by 16, or four up by 4.7 dB.
const LEAST_LIMIT: u32 = 3 * UNIT;
/// No change counts as more than this.
pub const MAX_CHANGE: u32 = 128 * UNIT;

/// What an average of `gap` adds to the change, with 16 fractional bits.
#[inline(never)]
pub fn excess(gap: Level) -> u32 {
    let excess = divergence(gap).saturating_sub(divergence(gap.clamp(LOW, HIGH)));
    (excess >> (POINT - UNIT.ilog2())).min(MAX_CHANGE.into()) as u32
}

impl Summary {
    /// The lasting change that raises the alarm, at a sensitivity in percent.
    #[inline(always)]
    pub fn lasting_limit(&self, sensitivity: u32) -> u32 {
        let limit = (LEAST_LIMIT + 2 * self.lasting) * 100;
        limit.checked_div(sensitivity).unwrap_or(0)
    }
}

/// A bin's average as a level.
#[inline(always)]
pub fn gap(average: i16) -> Level {
    Level::from(average) << COARSER
}

impl Engine<'_> {
    /// Averages in the frame at hand, which fits `regime` at `gain`. Returns the lasting change.
    #[inline(never)]
    pub(super) fn add_to_lasting(&mut self, regime: usize, gain: Level) -> u32 {
        let (&mut summary, bins, traces) = self.slot_mut(regime);
        let mut change = 0;
        for (index, &bin) in bins.iter().enumerate() {
            let Some(trace) = traces.get(index) else {
                break;
            };
            let mut average = i32::from(trace.lasting);
            let mut latest = summary.gap(trace.level, gain, bin);
            if !(LOW >> COARSER..=HIGH >> COARSER).contains(&average) {
                let comparison = Comparison {
                    slot: super::memory::Slot {
                        summary: &summary,
                        bins,
                    },
                    traces,
                    gain,
                    lenient: true,
                };
                latest = comparison.in_earnest(index, latest, bin);
                change = MAX_CHANGE.min(change + excess(average << COARSER));
            }
            average += ((latest.clamp(-MAX_GAP, MAX_GAP) >> COARSER) - average) >> MEMORY;
            if let Some(trace) = traces.get_mut(index) {
                trace.lasting = average as i16;
            }
        }
        change
    }
}

impl Comparison<'_> {
    /// A bin's `gap` with all that may excuse it. Only an average that counts pays for this.
    #[cold]
    #[inline(never)]
    fn in_earnest(&self, index: usize, gap: Level, bin: Bin) -> Level {
        match bin.spread {
            ..=MAX_SPREAD => self.unexplained(index, gap + bin.sag()),
            _ => 0,
        }
    }
}
