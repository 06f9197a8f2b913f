//! The frame at hand: taking it in, and its overall level.

use super::level::{EMPTY, Level, MAX_LEVEL, mean};
use super::memory::Engine;
use super::power::Power;
use super::regime::{FLOOR_DEPTH, Summary, UNIT};
use crate::Result;
use crate::math::keep_shape;

impl Engine<'_> {
    /// Checks `powers` · 2^`exponent`, and makes it the frame at hand. A power that is not above
    /// `floor` is empty.
    #[inline(never)]
    pub(super) fn take<T: Power>(
        &mut self,
        powers: &[T],
        exponent: i8,
        floor: Level,
    ) -> Result<()> {
        T::check(powers.get(..self.traces.len()).unwrap_or(powers))?;
        for (trace, power) in self.traces.iter_mut().zip(powers) {
            let level = power.level(exponent);
            trace.level = if level > floor { level } else { EMPTY };
            keep_shape();
        }
        Ok(())
    }

    /// The frame at hand as a cluster of its own. It has no frames if nothing gives it a scale: it
    /// is all zeros, and the caller set no floor.
    #[inline(never)]
    pub(super) fn summarise(&self) -> Summary {
        let (mut sum, mut filled, mut least) = (0, 0, Level::MAX);
        for trace in self.traces.iter().filter(|trace| trace.level != EMPTY) {
            sum += i64::from(trace.level);
            filled += 1;
            least = least.min(trace.level);
            keep_shape();
        }
        let given = self.state.floor;
        let floor = if given == EMPTY {
            least - FLOOR_DEPTH
        } else {
            given
        };
        Summary {
            frames: u32::from(filled > 0 || given != EMPTY),
            floor,
            loudness: if filled > 0 {
                mean(sum, filled)
            } else {
                given.max(-MAX_LEVEL)
            },
            typical: UNIT,
            ..Summary::default()
        }
    }

    /// The gain to take off a spectrum of this `loudness` before it is compared with `slot`.
    #[inline(never)]
    pub(super) fn gain(&self, loudness: Level, slot: usize) -> Level {
        match self.summary(slot) {
            summary if self.state.ignores_gain() && summary.frames > 0 => {
                loudness - summary.loudness
            }
            _ => 0,
        }
    }
}
