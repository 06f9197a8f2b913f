//! Changes that are too narrow or too noisy to show in one frame's score, and that last.
//!
//! A mean over the bins hides one bin among hundreds, and in a raw periodogram 6 dB is lost in the
//! noise. So each bin's gap from its regime is averaged over time, and the *lasting change* is the
//! divergence, in bits, by which those averages lie outside −6 to +3 dB. It is a sum, not a mean.

use super::level::{EMPTY, LEVEL_BITS, Level, OCTAVE, divergence, quotient};
use super::memory::{Engine, Trace};
use super::regime::{Bin, SPREAD_BITS, Summary, UNIT};
use super::score::Comparison;
use crate::integer::kernel::POINT;
use crate::math::keep_shape;

/// The bins are in this many parts, which take turns, so that a frame pays for one.
const PARTS: u8 = 4;
/// An average forgets in 2⁴ turns, which brings a raw periodogram's noise down to 1 dB.
const MEMORY: u32 = 4;
/// The averages that count for nothing.
const LOW: Level = -2 * OCTAVE;
const HIGH: Level = OCTAVE;
/// The bits of a level that an average lacks. It holds 24 dB, which is the most that one frame says.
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
    pub fn lasting_limit(&self, sensitivity: u16) -> u32 {
        quotient(
            ((LEAST_LIMIT + 2 * self.lasting) * 100).into(),
            sensitivity.into(),
        )
    }
}

#[inline(always)]
fn gap(average: i16) -> Level {
    Level::from(average) << COARSER
}

/// The gap of a bin's mean power. An average that does not count is of levels, which lie under it.
#[inline(always)]
pub fn mean_gap(average: i16, bin: Bin) -> Level {
    match gap(average) {
        _ if bin.spread > MAX_SPREAD => 0,
        gap @ HIGH.. => gap,
        gap => gap + bin.sag(),
    }
}

impl Engine<'_> {
    /// Averages in the frame at hand, which fits `regime` at `gain`. Returns the lasting change
    /// when every bin has had its turn.
    #[inline(never)]
    pub(super) fn add_to_lasting(&mut self, regime: usize, gain: Level) -> Option<u32> {
        let (turn, mut change) = (self.state.turn, self.state.change);
        let (summary, bins, traces) = self.slot_mut(regime);
        let length = bins.len().div_ceil(PARTS.into());
        let mut index = length * usize::from(turn);
        let so_far = bins.get(..index + length).unwrap_or(bins);
        loop {
            index = average_quiet_bins(traces, so_far, index, gain, summary.floor);
            let (Some(trace), Some(&bin)) = (traces.get(index), so_far.get(index)) else {
                break;
            };
            change = MAX_CHANGE.min(change + excess(gap(trace.lasting)));
            // Only an average that counts pays for all that may excuse the bin.
            let latest = summary.gap(trace.level, gain, bin) + bin.sag();
            let latest = match bin.spread {
                ..=MAX_SPREAD => Comparison {
                    summary,
                    bins,
                    traces,
                    gain,
                }
                .unexplained(index, latest),
                _ => 0,
            };
            if let Some(trace) = traces.get_mut(index) {
                trace.lasting = average(trace.lasting, latest);
            }
            index += 1;
        }
        let is_last = turn + 1 >= PARTS;
        (self.state.turn, self.state.change) = if is_last { (0, 0) } else { (turn + 1, change) };
        is_last.then_some(change)
    }
}

/// Averages in the bins from `start` up to the first whose average counts, and returns its index.
#[inline(never)]
fn average_quiet_bins(
    traces: &mut [Trace],
    bins: &[Bin],
    start: usize,
    gain: Level,
    floor: Level,
) -> usize {
    let traces = traces.get_mut(start..).unwrap_or_default();
    let bins = bins.get(start..).unwrap_or_default();
    let mut left = traces.len().min(bins.len());
    let end = start + left;
    for (trace, bin) in traces.iter_mut().zip(bins) {
        if !(LOW >> COARSER..HIGH >> COARSER).contains(&i32::from(trace.lasting)) {
            break;
        }
        let level = if trace.level == EMPTY {
            floor
        } else {
            trace.level - gain
        };
        trace.lasting = average(trace.lasting, level - bin.level);
        left -= 1;
        keep_shape();
    }
    end - left
}

#[inline(always)]
fn average(average: i16, latest: Level) -> i16 {
    let latest = (latest >> COARSER).clamp(i16::MIN.into(), i16::MAX.into());
    (i32::from(average) + ((latest - i32::from(average)) >> MEMORY)) as i16
}
