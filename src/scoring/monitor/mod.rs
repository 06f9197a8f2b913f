//! An alarm for a machine whose spectrum is like none that it had in health.
//!
//! Each type of power is turned into fixed-point logarithms, and all the rest is written once, on
//! those and on slices, for [`Monitor`] and for C alike.

mod baseline;
mod explain;
mod format;
mod frame;
mod lasting;
mod learn;
pub(crate) mod level;
pub(crate) mod memory;
mod merge;
mod owned;
pub(crate) mod power;
mod progress;
pub(crate) mod regime;
mod score;
mod settings;
mod watch;

pub use format::model_length;
pub use owned::Monitor;
pub use power::Power;
pub use progress::{MIN_LEARNING_FRAMES, Progress, Readiness};
pub use settings::{DEFAULT_REGIMES, DEFAULT_SENSITIVITY, Gain, MAX_REGIMES};
pub use watch::Reading;

#[cfg(feature = "approx")]
crate::generator::compare_by_numbers! {
    [] Reading<T>: |reading| [reading.score, reading.evidence], (reading.alarm, reading.regime);
}
