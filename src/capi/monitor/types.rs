//! The monitor's structs and constants.

use duplicate::duplicate_item;

use crate::scoring::{
    DEFAULT_REGIMES, DEFAULT_SENSITIVITY, Gain, MAX_REGIMES, MIN_LEARNING_FRAMES, Readiness,
};

/// The fewest frames that make a monitor ready. A few hundred of each regime make it more sensitive.
pub const BREGMAN_MIN_LEARNING_FRAMES: usize = 64;
/// The regimes that a monitor has room for, unless it is told otherwise.
pub const BREGMAN_DEFAULT_REGIMES: usize = 8;
/// The most regimes that a monitor can have room for.
pub const BREGMAN_MAX_REGIMES: usize = 64;
/// A new monitor's sensitivity, in percent.
pub const BREGMAN_DEFAULT_SENSITIVITY: u32 = 100;

/// What a monitor makes of a change in the level of the whole spectrum: a `BREGMAN_GAIN_*` constant.
pub type bregman_gain = u32;
/// Up to 3 dB either way is no fault. More is. This is the default.
pub const BREGMAN_GAIN_WATCHED: bregman_gain = 0;
/// Only the spectrum's shape counts, as after a sensor is remounted or a microphone moved.
pub const BREGMAN_GAIN_IGNORED: bregman_gain = 1;

/// Whether a monitor can judge frames and, if not, why: a `BREGMAN_READINESS_*` constant.
pub type bregman_readiness = u32;
/// It has learned fewer than `BREGMAN_MIN_LEARNING_FRAMES`.
pub const BREGMAN_READINESS_TOO_FEW_FRAMES: bregman_readiness = 0;
/// The latest frame was all zeros, which teach nothing: check the sensor.
pub const BREGMAN_READINESS_SILENT: bregman_readiness = 1;
/// Most frames so far resemble too few others to make a regime: go on learning.
pub const BREGMAN_READINESS_UNSETTLED: bregman_readiness = 2;
/// It can judge frames, and be saved. Once ready, it stays so.
pub const BREGMAN_READINESS_READY: bregman_readiness = 3;

const _: () = {
    assert!(BREGMAN_MIN_LEARNING_FRAMES == MIN_LEARNING_FRAMES);
    assert!(BREGMAN_DEFAULT_REGIMES == DEFAULT_REGIMES && BREGMAN_MAX_REGIMES == MAX_REGIMES);
    assert!(BREGMAN_DEFAULT_SENSITIVITY == DEFAULT_SENSITIVITY);
    assert!(BREGMAN_GAIN_WATCHED == Gain::Watched as u32);
    assert!(BREGMAN_GAIN_IGNORED == Gain::Ignored as u32);
    assert!(BREGMAN_READINESS_TOO_FEW_FRAMES == Readiness::TooFewFrames as u32);
    assert!(BREGMAN_READINESS_SILENT == Readiness::Silent as u32);
    assert!(BREGMAN_READINESS_UNSETTLED == Readiness::Unsettled as u32);
    assert!(BREGMAN_READINESS_READY == Readiness::Ready as u32);
};

/// A monitor for a machine's power spectra. It learns the machine's regimes, such as its speeds,
/// from healthy frames. Then it scores each new frame against the nearest, and adds up the evidence
/// of a fault. The `_u32` functions run no floating-point operation, and give the same bits on every
/// target. Only the library writes the fields.
#[duplicate_item(
    name Element;
    [bregman_monitor_f32] [f32];
    [bregman_monitor_f64] [f64];
    [bregman_monitor_u32] [u32]
)]
#[repr(C)]
pub struct name {
    /// The caller's storage.
    storage: *mut Element,
    /// The bins in a frame.
    n: usize,
    /// The regimes that there is room for.
    regimes: usize,
    /// Private.
    state: [u32; 24],
}

/// How far a monitor's learning has come.
#[repr(C)]
pub struct bregman_progress {
    /// Whether it is ready, or why not.
    pub readiness: bregman_readiness,
    /// The frames that it has learned. Silent ones do not count.
    pub frames: u32,
    /// The regimes that it has found.
    pub regimes: u32,
}

/// What a monitor makes of a frame. With `_u32`, the score and the evidence are in fixed point.
#[duplicate_item(
    name Score;
    [bregman_reading_f32] [f32];
    [bregman_reading_f64] [f64];
    [bregman_reading_u32] [u64]
)]
#[repr(C)]
pub struct name {
    /// The mean, over the bins, of the Itakura-Saito divergence from the regime over its healthy
    /// value: about 1 for a healthy frame. For a restored baseline, the plain divergence.
    pub score: Score,
    /// The evidence of a fault so far: from 0 to 2.
    pub evidence: Score,
    /// 1 while the evidence is at least 1, otherwise 0.
    pub alarm: u32,
    /// The nearest regime, from 0. The latest one is kept for as long as the frames fit it.
    pub regime: u32,
}

/// A bin, and its part of a score in fixed point.
#[repr(C)]
pub struct bregman_match_u32 {
    /// The position, from 0.
    pub index: usize,
    /// In fixed point.
    pub divergence: u64,
}
