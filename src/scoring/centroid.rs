//! A running centroid.

use super::measure::{AsMeasure, Mean, Measure, Rules};
use crate::{Error, Float, Result};

/// The reference of least mean divergence from the frames added so far.
///
/// That is their arithmetic mean, for every generator too; under a reverse measure their geometric
/// mean, or for Itakura–Saito their harmonic mean. KL normalises each frame and the result. The
/// sums have twice the precision of `T`, so an `f32` centroid still moves after billions of frames.
///
/// A geometric or harmonic mean is 0 in any bin that was ever empty, since no other reference is
/// finitely far from that frame.
///
/// Gain-invariant Itakura–Saito has no centroid that one pass can find. It gets the mean of the
/// frames, each at a geometric mean of 1, which minimises the mean of e^(divergence/bins).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RunningCentroid<T, const N: usize, M = Measure> {
    measure: M,
    average: Average<T>,
    storage: [[T; N]; 2],
}

impl<T: Float, const N: usize, M: AsMeasure<T, N>> RunningCentroid<T, N, M> {
    /// An empty centroid. Frame number t enters with the weight max(1/t, `forgetting`): 0 weighs
    /// all frames alike, and 0.01 remembers about the last hundred.
    ///
    /// # Errors
    ///
    /// `forgetting` is not in [0, 1).
    pub fn new(measure: M, forgetting: T) -> Result<Self> {
        const {
            assert!(
                N > 0 && N <= crate::MAX_LENGTH,
                "a centroid has 1 to 2^24 bins"
            )
        };
        Ok(Self {
            measure,
            average: Average::new(forgetting)?,
            storage: [[T::ZERO; N]; 2],
        })
    }

    /// Adds a frame.
    ///
    /// # Errors
    ///
    /// The measure refuses the frame.
    pub fn add(&mut self, frame: &[T; N]) -> Result<()> {
        let storage = self.storage.as_flattened_mut();
        self.measure
            .with_rules(|measure| self.average.add(measure, storage, frame))
    }

    /// The centroid.
    ///
    /// # Errors
    ///
    /// No frame was added; under reverse KL, every bin was empty in some frame; or the mean rounds
    /// to the boundary of a generator's domain.
    pub fn mean(&self) -> Result<[T; N]> {
        let (storage, mut mean) = (self.storage.as_flattened(), [T::ZERO; N]);
        self.measure
            .with_rules(|measure| self.average.mean(measure, storage, &mut mean))?;
        Ok(mean)
    }
}

/// A centroid apart from its storage, which holds n rounded means and then what each lost.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Average<T> {
    pub forgetting: T,
    pub frames: u32,
}

impl<T: Float> Average<T> {
    pub fn new(forgetting: T) -> Result<Self> {
        if !(T::ZERO..T::ONE).contains(&forgetting) {
            return Err(Error::ParameterOutOfRange);
        }
        Ok(Self {
            forgetting,
            frames: 0,
        })
    }

    pub fn add(&mut self, measure: &dyn Rules<T>, storage: &mut [T], frame: &[T]) -> Result<()> {
        let terms = measure.query_terms(frame)?;
        self.frames = self.frames.saturating_add(1);
        let step = (T::ONE / T::from_count(self.frames as usize)).max(self.forgetting);
        let (values, losses) = storage.split_at_mut(storage.len() / 2);
        let total = terms.screened.then_some(terms.total);
        measure.absorb(
            frame,
            total,
            Mean {
                values,
                losses,
                step,
                keep: T::ONE - step,
            },
        );
        Ok(())
    }

    pub fn mean(&self, measure: &dyn Rules<T>, storage: &[T], out: &mut [T]) -> Result<()> {
        let means = storage.get(..out.len()).filter(|_| self.frames > 0);
        measure.centre(means.ok_or(Error::TooFewFrames)?, out)
    }
}
