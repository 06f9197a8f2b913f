//! Whether a monitor has learned enough.

use super::memory::View;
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

impl View<'_> {
    pub fn progress(&self) -> Progress {
        use Readiness::{Ready, Silent, TooFewFrames, Unsettled};
        let is_current = |&readiness: &Readiness| readiness as u32 == self.state.readiness;
        let readiness = [Ready, Silent, Unsettled].into_iter().find(is_current);
        Progress {
            readiness: readiness.unwrap_or(TooFewFrames),
            frames: self.state.frames,
            regimes: self.regimes(),
        }
    }

    #[inline(always)]
    pub fn check_ready(&self) -> Result<()> {
        let is_ready = self.state.readiness == Readiness::Ready as u32;
        is_ready.then_some(()).ok_or(Error::TooFewFrames)
    }

    /// What the frames so far amount to.
    pub(super) fn readiness(&self) -> Readiness {
        let candidates = self.regimes()..self.slots();
        let waiting: u32 = candidates.map(|slot| self.slot(slot).summary.frames).sum();
        match self.state.frames {
            frames if frames < MIN_LEARNING_FRAMES as u32 => Readiness::TooFewFrames,
            frames if self.regimes() == 0 || waiting > frames / 2 => Readiness::Unsettled,
            _ => Readiness::Ready,
        }
    }
}
