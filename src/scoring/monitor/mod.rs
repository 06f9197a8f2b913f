//! An alarm for a spectrum that drifts from its healthy self.

mod calibration;
pub(crate) mod detector;

use self::detector::Detector;
use super::ranking::collect;
use crate::{Float, Match, Result};

/// The fewest frames from which a [`Monitor`] sets a threshold. Several hundred set a better one.
pub const MIN_LEARNING_FRAMES: usize = 64;

/// What a [`Monitor`] makes of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reading<T> {
    /// The Itakura–Saito divergence from the baseline, with both raised to the noise floor.
    pub score: T,
    /// The evidence of drift so far, as a multiple of the threshold: from 0 to 2.
    pub evidence: T,
    /// Whether the evidence is at least 1. It clears by itself once the frames are healthy again.
    pub alarm: bool,
}

/// A drift monitor for power spectra of `N` bins.
///
/// It [learns](Self::learn) a baseline, a noise floor and a threshold from healthy frames. Then it
/// adds up by how much each [new frame](Self::update) scores above the healthy ones (a CUSUM).
/// A refused frame changes nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Monitor<T, const N: usize> {
    detector: Detector<T>,
    storage: [[T; N]; 2],
}

impl<T: Float, const N: usize> Monitor<T, N> {
    /// A monitor that has learned nothing. Powers below `noise_floor` count as equal to it. Give 0
    /// to have it learned: it is then the least positive power in the healthy frames.
    ///
    /// # Errors
    ///
    /// `noise_floor` is NaN, negative or infinite.
    pub fn new(noise_floor: T) -> Result<Self> {
        const {
            assert!(
                N > 0 && N <= crate::MAX_LENGTH,
                "a monitor has 1 to 2^24 bins"
            )
        };
        Ok(Self {
            detector: Detector::new(noise_floor)?,
            storage: [[T::ZERO; N]; 2],
        })
    }

    /// Learns from a healthy frame, and clears the evidence. Give the frames in order, with the
    /// overlap that they will have later. After [`restore`](Self::restore), it starts afresh.
    ///
    /// # Errors
    ///
    /// A power is NaN, negative or infinite, or the frame is too far from the others to average.
    pub fn learn(&mut self, frame: &[T; N]) -> Result<()> {
        self.detector.learn(self.storage.as_flattened_mut(), frame)
    }

    /// Scores a frame and adds its evidence.
    ///
    /// # Errors
    ///
    /// Fewer than [`MIN_LEARNING_FRAMES`] were learned, or a power is NaN, negative or infinite.
    pub fn update(&mut self, frame: &[T; N]) -> Result<Reading<T>> {
        self.detector.update(self.storage.as_flattened_mut(), frame)
    }

    /// Clears the evidence and the alarm, and keeps what was learned.
    pub fn reset(&mut self) {
        self.detector.reset();
    }

    /// The `K` bins that contribute most, greatest first, each with its term of the divergence. The
    /// spectrum judged is the mean of the latest frames since the evidence began to grow.
    ///
    /// # Errors
    ///
    /// Too few frames were learned.
    pub fn top_bins<const K: usize>(&self) -> Result<heapless::Vec<Match<T>, K>> {
        collect(N, |bins| {
            self.detector.top_bins(self.storage.as_flattened(), bins)
        })
    }

    /// What was learned: the baseline, and the calibration `[noise floor, allowance, threshold]`.
    /// A frame adds its score less the allowance to the evidence, in nats.
    ///
    /// # Errors
    ///
    /// Too few frames were learned.
    pub fn save(&self) -> Result<([T; N], [T; 3])> {
        let mut baseline = [T::ZERO; N];
        let calibration = self
            .detector
            .save(self.storage.as_flattened(), &mut baseline)?;
        Ok((baseline, calibration))
    }

    /// Takes up what [`save`](Self::save) gave, or numbers of your own, with no evidence.
    ///
    /// # Errors
    ///
    /// A number is NaN, negative or infinite, or the noise floor or the threshold is 0.
    pub fn restore(&mut self, baseline: &[T; N], calibration: &[T; 3]) -> Result<()> {
        self.detector
            .restore(self.storage.as_flattened_mut(), baseline, *calibration)
    }
}

#[cfg(feature = "approx")]
crate::generator::compare_by_numbers! {
    [] Reading<T>: |reading| [reading.score, reading.evidence], reading.alarm;
}
