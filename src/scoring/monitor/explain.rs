//! Which bins are behind a reading.

use super::lasting;
use super::level::{LEVEL_BITS, Level, OCTAVE};
use super::memory::{Engine, View};
use super::power::Power;
use super::score::weigh;
use crate::{Match, Result};

/// The most frames that the recent gaps average.
const RECENT_FRAMES: u32 = 16;
/// The most that one frame says of a bin, 96 dB, and the bits that a mean then has no room for.
const MAX_GAP: Level = 32 * OCTAVE - 1;
const COARSER: u32 = LEVEL_BITS + 5 - 15;

impl Engine<'_> {
    /// Averages in the frame at hand, whose evidence has been added.
    #[inline(never)]
    pub(super) fn add_to_recent(&mut self, regime: usize, gain: Level) {
        let frames = self.state.run.min(RECENT_FRAMES - 1) + 1;
        self.state.run = if self.state.evidence > 0 { frames } else { 0 };
        let share = (1 << 14) / frames as i32;
        let (&mut summary, bins, traces) = self.slot_mut(regime);
        for (trace, &bin) in traces.iter_mut().zip(&*bins) {
            let gap = summary.gap(trace.level, gain, bin).clamp(-MAX_GAP, MAX_GAP) >> COARSER;
            let recent = i32::from(trace.recent);
            trace.recent = (recent + (((gap - recent) * share) >> 14)) as i16;
        }
    }
}

impl View<'_> {
    /// Fills `top` with the bins that add most to the score, greatest first.
    pub fn top_bins<T: Power>(&self, top: &mut [Match<T::Score>]) -> Result<()> {
        self.check_ready()?;
        let is_lasting = self.state.lasting > self.state.evidence;
        let bins = self.slot(self.state.nearest as usize).bins;
        let mut filled = 0;
        for (index, (trace, bin)) in self.traces.iter().zip(bins).enumerate() {
            let gap = match is_lasting {
                true => lasting::gap(trace.lasting),
                false => Level::from(trace.recent) << COARSER,
            };
            let mut entry = Match {
                index,
                divergence: T::score(self.score(weigh(gap, bin.weight))),
            };
            for (rank, place) in top.iter_mut().enumerate() {
                if rank >= filled || entry.divergence > place.divergence {
                    core::mem::swap(place, &mut entry);
                }
            }
            filled += 1;
        }
        Ok(())
    }
}
