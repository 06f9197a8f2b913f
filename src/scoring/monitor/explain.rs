//! Which bins are behind a reading.

use super::lasting;
use super::level::{LEVEL_BITS, Level, quotient};
use super::memory::{Engine, View, WATCHING};
use super::power::Power;
use super::score::weigh;
use super::watch::ALARM;
use crate::integer::Fixed;
use crate::math::keep_shape;
use crate::scoring::ranking::Ranking;
use crate::{Error, Match, Result};

/// The most frames that the recent gaps average.
const RECENT_FRAMES: u8 = 16;
/// The bits of a level that a mean lacks. It holds 96 dB, which is the most that one frame says.
const COARSER: u32 = LEVEL_BITS + 5 - 15;

impl Engine<'_> {
    /// Averages in the frame at hand, whose evidence has been added.
    #[inline(never)]
    pub(super) fn add_to_recent(&mut self, regime: usize, gain: Level) {
        let frames = self.state.run.min(RECENT_FRAMES - 1) + 1;
        self.state.run = if self.state.evidence > 0 { frames } else { 0 };
        let share = quotient(1 << 14, frames.into()) as i32;
        let (summary, bins, traces) = self.slot_mut(regime);
        for (trace, &bin) in traces.iter_mut().zip(&*bins) {
            let gap = summary.gap(trace.level, gain, bin) >> COARSER;
            let (gap, recent) = (
                gap.clamp(i16::MIN.into(), i16::MAX.into()),
                i32::from(trace.recent),
            );
            trace.recent = (recent + (((gap - recent) * share) >> 14)) as i16;
            keep_shape();
        }
    }
}

impl View<'_> {
    /// Fills `top` with the bins that add most to the score, greatest first.
    pub fn top_bins<T: Power>(&self, top: &mut [Match<T::Score>]) -> Result<()> {
        let state = self.state;
        state.check_ready()?;
        let (summary, bins) = self
            .regime(state.nearest as usize)
            .ok_or(Error::TooFewFrames)?;
        // A ranking puts the least first.
        let mut ranking = Ranking::with_vacant(top, T::reverse(T::score(Fixed::ZERO)));
        for (index, (trace, &bin)) in self.traces.iter().zip(bins).enumerate() {
            let gap = match state.run {
                _ if state.activity != WATCHING => 0,
                _ if state.lasting > state.evidence.max(ALARM / 2) => {
                    lasting::mean_gap(trace.lasting, bin)
                }
                0 => summary.gap(trace.level, state.fitted_gain, bin),
                _ => Level::from(trace.recent) << COARSER,
            };
            let divergence = T::score(state.score(weigh(gap, bin.weight), bins.len()));
            ranking.offer(Match::new(index, T::reverse(divergence)));
        }
        ranking.sort();
        top.iter_mut()
            .for_each(|bin| bin.divergence = T::reverse(bin.divergence));
        Ok(())
    }
}
