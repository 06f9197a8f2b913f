//! The frame at hand: taking it in, and its overall level.

use super::level::{EMPTY, Level, mean};
use super::memory::{Engine, View};
use super::power::Power;
use super::regime::{FLOOR_DEPTH, Summary, UNIT};
use super::settings::Gain;
use crate::Result;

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
        T::check(powers)?;
        for (trace, power) in self.traces.iter_mut().zip(powers) {
            let level = power.level(exponent);
            trace.level = if level > floor { level } else { EMPTY };
        }
        Ok(())
    }
}

impl View<'_> {
    /// The frame at hand as a cluster of its own, unless nothing gives it a scale: it is all zeros,
    /// and the caller set no floor.
    #[inline(never)]
    pub(super) fn summarise(&self) -> Option<Summary> {
        let (mut sum, mut filled, mut least) = (0, 0u32, Level::MAX);
        for trace in self.traces.iter().filter(|trace| trace.level != EMPTY) {
            sum += i64::from(trace.level);
            filled += 1;
            least = least.min(trace.level);
        }
        let floor = match (self.state.floor, filled) {
            (EMPTY, 0) => return None,
            (EMPTY, _) => least - FLOOR_DEPTH,
            (given, _) => given,
        };
        Some(Summary {
            frames: 1,
            fed: self.state.clock,
            floor,
            flicker: floor,
            loudness: if filled > 0 {
                mean(sum, filled.into())
            } else {
                floor
            },
            typical: UNIT,
            deviation: 0,
            roughness: 0,
            lasting: 0,
        })
    }

    /// The loudness of the frame at hand, if its gain is to be ignored.
    #[inline(always)]
    pub(super) fn ignored_loudness(&self) -> Option<Level> {
        let frame = self.ignores_gain().then(|| self.summarise())??;
        Some(frame.loudness)
    }

    #[inline(always)]
    pub(super) fn ignores_gain(&self) -> bool {
        self.state.gain == Gain::Ignored as u32
    }
}

impl Summary {
    /// The gain to take off a spectrum before it is compared with this one, given its loudness if
    /// that is to be ignored.
    #[inline(always)]
    pub(super) fn gain(&self, ignored_loudness: Option<Level>) -> Level {
        ignored_loudness.map_or(0, |loudness| loudness - self.loudness)
    }
}
