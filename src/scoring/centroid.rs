//! A running centroid.
//!
//! The point that minimises the mean D(x : c) is the arithmetic mean, for every Bregman divergence.
//! For D(c : x) it is the mean of the gradients, ln x or 1/x, mapped back.

use super::Measure;
use crate::divergence::{Bins, Scale};
use crate::math::{Exp, Float, copy, keep_shape, ln_ratio, map, two_sum};
use crate::{Error, Result, softmax};

/// The reference of least mean divergence from the frames added so far.
///
/// That is their arithmetic mean; under a reverse measure their geometric mean, or for
/// Itakura–Saito their harmonic mean. KL normalises each frame and the result. The sums have twice
/// the precision of `T`, so an `f32` centroid still moves after billions of frames.
///
/// A geometric or harmonic mean stays 0 in any bin that was ever empty, so give a reverse measure
/// frames that have a [noise floor](crate::apply_noise_floor). A harmonic mean takes a power whose
/// reciprocal overflows as empty.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RunningCentroid<T, const N: usize> {
    average: Average<T>,
    storage: [[T; N]; 2],
}

impl<T: Float, const N: usize> RunningCentroid<T, N> {
    /// An empty centroid. Frame number t enters with the weight max(1/t, `forgetting`): 0 weighs
    /// all frames alike, and 0.01 remembers about the last hundred.
    ///
    /// # Errors
    ///
    /// `forgetting` is not in [0, 1).
    pub fn new(measure: Measure, forgetting: T) -> Result<Self> {
        const {
            assert!(
                N > 0 && N <= crate::MAX_LENGTH,
                "a centroid has 1 to 2^24 bins"
            )
        };
        Ok(Self {
            average: Average::new(measure, forgetting, 0)?,
            storage: [[T::ZERO; N]; 2],
        })
    }

    /// Adds a frame.
    ///
    /// # Errors
    ///
    /// The measure refuses the frame.
    pub fn add(&mut self, frame: &[T; N]) -> Result<()> {
        self.average.add(self.storage.as_flattened_mut(), frame)
    }

    /// The centroid.
    ///
    /// # Errors
    ///
    /// No frame was added, or under reverse KL every bin was empty in some frame.
    pub fn mean(&self) -> Result<[T; N]> {
        let mut mean = [T::ZERO; N];
        self.average
            .mean(self.storage.as_flattened(), &mut mean)
            .map(|()| mean)
    }
}

/// A centroid apart from its storage, which holds n rounded means and then what each lost.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Average<T> {
    measure: Measure,
    forgetting: T,
    pub frames: u32,
}

impl<T: Float> Average<T> {
    pub fn new(measure: Measure, forgetting: T, frames: u32) -> Result<Self> {
        if !(T::ZERO..T::ONE).contains(&forgetting) {
            return Err(Error::ParameterOutOfRange);
        }
        Ok(Self {
            measure,
            forgetting,
            frames,
        })
    }

    pub fn add(&mut self, storage: &mut [T], frame: &[T]) -> Result<()> {
        let survey = self.measure.survey(frame, storage.len() / 2)?;
        if self.frames == 0 {
            storage.fill(T::ZERO);
        }
        self.frames = self.frames.saturating_add(1);
        let step = (T::ONE / T::from_count(self.frames as usize)).max(self.forgetting);
        match self.measure {
            Measure::Kl if survey.has_extremes || !survey.total.is_finite() => {
                let scale = Scale::of(Bins::new(frame, frame)?)?;
                blend(storage, frame, step, |x| x * scale.factor / scale.total);
            }
            Measure::Kl => {
                let factor = T::ONE / survey.total;
                blend(storage, frame, step, |x| x * factor);
            }
            Measure::ItakuraSaito | Measure::ExtendedKl => blend(storage, frame, step, |x| x),
            Measure::ReverseItakuraSaito => blend(storage, frame, step, |x| T::ONE / x.abs()),
            Measure::ReverseKl | Measure::ReverseExtendedKl => blend(storage, frame, step, ln),
        }
        Ok(())
    }

    pub fn mean(&self, storage: &[T], out: &mut [T]) -> Result<()> {
        let means = storage.get(..out.len()).filter(|_| self.frames > 0);
        let means = means.ok_or(Error::TooFewFrames)?;
        if self.measure == Measure::ReverseKl {
            return softmax(means, out).or(Err(Error::AllZero));
        }
        let out = copy(means, out);
        match self.measure {
            Measure::ReverseItakuraSaito => out.iter_mut().for_each(|x| *x = T::ONE / *x),
            Measure::ReverseExtendedKl => map(Exp, out),
            _ => {}
        }
        out.iter_mut().for_each(|x| *x = x.max(T::ZERO).min(T::MAX));
        Ok(())
    }
}

#[inline(always)]
fn ln<T: Float>(x: T) -> T {
    if x > T::ZERO {
        ln_ratio(x, T::ONE)
    } else {
        -T::INFINITY
    }
}

/// Moves each mean a `step` of the way to its bin's coordinate. An infinite one is final.
#[inline(always)]
fn blend<T: Float>(storage: &mut [T], frame: &[T], step: T, coordinate: impl Fn(T) -> T) {
    let (means, losses) = storage.split_at_mut(storage.len() / 2);
    for ((mean, lost), &x) in means.iter_mut().zip(losses).zip(frame) {
        keep_shape();
        let x = coordinate(x);
        let moved = two_sum(*mean, *lost + (x - *mean - *lost) * step);
        (*mean, *lost) = if moved.1.is_finite() {
            moved
        } else {
            (*mean + x, T::ZERO)
        };
    }
}
