//! Whether a monitor has learned enough.

use super::memory::{Engine, State};
use crate::math::keep_shape;
use crate::{Error, Result};

/// The fewest frames that make a [`Monitor`](super::Monitor) ready. A few hundred of each regime
/// make it more sensitive.
pub const MIN_LEARNING_FRAMES: usize = 64;

/// Whether a monitor can judge frames and, if not, why. Once ready, it stays so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Readiness {
    /// It has learned fewer than [`MIN_LEARNING_FRAMES`].
    TooFewFrames = 0,
    /// The latest frame was all zeros, which teach nothing: check the sensor.
    Silent = 1,
    /// Most frames so far resemble too few others to make a regime: go on learning.
    Unsettled = 2,
    /// It can judge frames, and be saved.
    Ready = 3,
}

/// How far a monitor's learning has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Progress {
    /// Whether it is ready, or why not.
    pub readiness: Readiness,
    /// The frames that it has learned. Silent ones do not count.
    pub frames: u32,
    /// The regimes that it has found.
    pub regimes: usize,
}

impl Progress {
    /// Whether the monitor can judge frames, and be saved.
    pub fn is_ready(self) -> bool {
        self.readiness == Readiness::Ready
    }
}

impl State {
    pub fn progress(&self) -> Progress {
        use Readiness::{Ready, Silent, TooFewFrames, Unsettled};
        let is_current = |&readiness: &Readiness| readiness as u8 == self.readiness;
        let readiness = [Ready, Silent, Unsettled].into_iter().find(is_current);
        Progress {
            readiness: readiness.unwrap_or(TooFewFrames),
            frames: self.frames,
            regimes: self.regimes as usize,
        }
    }

    #[inline(always)]
    pub fn check_ready(&self) -> Result<()> {
        let is_ready = self.readiness == Readiness::Ready as u8;
        is_ready.then_some(()).ok_or(Error::TooFewFrames)
    }
}

impl Engine<'_> {
    /// What the frames so far amount to.
    #[inline(always)]
    pub(super) fn readiness(&self) -> Readiness {
        let mut waiting = 0;
        for candidate in self.regimes()..self.slots() {
            waiting += self.summary(candidate).frames;
            keep_shape();
        }
        match self.state.frames {
            frames if frames < MIN_LEARNING_FRAMES as u32 => Readiness::TooFewFrames,
            frames if self.regimes() == 0 || waiting > frames / 2 => Readiness::Unsettled,
            _ => Readiness::Ready,
        }
    }
}
