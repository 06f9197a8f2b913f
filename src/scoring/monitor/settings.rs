//! What a caller may choose.

use super::memory::Engine;
use crate::{Error, Result};

/// The regimes that a monitor has room for, unless it is told otherwise.
pub const DEFAULT_REGIMES: usize = 8;
/// The most regimes that a monitor can have room for.
pub const MAX_REGIMES: usize = 64;
/// A new monitor's sensitivity, in percent.
pub const DEFAULT_SENSITIVITY: u32 = 100;

/// What a monitor makes of a change in the level of the whole spectrum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Gain {
    /// Up to 3 dB either way is no fault. More is.
    #[default]
    Watched = 0,
    /// Only the spectrum's shape counts, as after a sensor is remounted or a microphone moved.
    Ignored = 1,
}

pub fn is_sensitivity(percent: u32) -> bool {
    (10..=1000).contains(&percent)
}

impl Engine<'_> {
    pub fn set_sensitivity(&mut self, percent: u32) -> Result<()> {
        if !is_sensitivity(percent) {
            return Err(Error::ParameterOutOfRange);
        }
        (self.state.sensitivity, self.state.limit) = (percent as u16, 0);
        Ok(())
    }

    pub fn set_gain(&mut self, gain: Gain) {
        self.state.gain = gain as u8;
    }
}
