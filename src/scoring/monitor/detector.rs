//! The drift monitor on spectra whose length is known only at run time.

use super::calibration::Statistics;
use super::{MIN_LEARNING_FRAMES, Reading};
use crate::divergence::{ItakuraSaitoTerms, check_weights};
use crate::math::{self, Float, Lanes, Pass, Single, copy, greatest};
use crate::scoring::Measure;
use crate::scoring::ranking::offer;
use crate::{Error, Match, Result};

/// The frames that only shape the baseline, before any is scored against it.
const WARM_UP: f64 = 16.0;
/// A learned floor is at most this far below the loudest bin. Lower powers are rounding noise.
const DYNAMIC_RANGE: f64 = 1e-12;
/// Evidence stops at this many thresholds, so the alarm clears soon after its cause does.
const CEILING: f64 = 2.0;
/// The most frames that the recent spectrum averages.
const RECENT_FRAMES: f64 = 16.0;

/// A monitor apart from its storage, which holds the baseline and then the recent spectrum.
///
/// It is all numbers of one type, so that C can hold it as an array. A count stops at 2²⁴ in `f32`.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Detector<T> {
    /// The caller's noise floor, or 0.
    given_floor: T,
    learned_frames: T,
    /// The least positive power learned, which for quantised spectra is the quantum.
    least_power: T,
    statistics: Statistics<T>,
    floor: T,
    allowance: T,
    /// 0 until enough frames are learned.
    threshold: T,
    evidence: T,
    /// The frames in the recent spectrum that the next one joins.
    run: T,
}

impl<T: Float> Detector<T> {
    pub fn new(noise_floor: T) -> Result<Self> {
        check_weights(&[noise_floor])?;
        Ok(Self {
            given_floor: noise_floor,
            least_power: T::INFINITY,
            ..Self::default()
        })
    }

    pub fn learn(&mut self, storage: &mut [T], frame: &[T]) -> Result<()> {
        let (baseline, recent) = halves(storage);
        Measure::ItakuraSaito.survey(frame, baseline.len())?;
        let least_positive = |least: T, &x: &T| if x > T::ZERO { least.min(x) } else { least };
        let least_power = frame.iter().fold(self.least_power, least_positive);
        if !least_power.is_finite() && self.given_floor == T::ZERO {
            // Silence before the first signal has no scale to learn.
            return Ok(());
        }
        if self.learned_frames >= T::of(WARM_UP) {
            let statistics = self.statistics.with(self.score(frame, baseline));
            self.statistics = statistics.ok_or(Error::Unrepresentable)?;
        }

        self.learned_frames += T::ONE;
        blend(baseline, frame, self.learned_frames);
        self.least_power = least_power;
        self.floor = match self.given_floor {
            given if given > T::ZERO => given,
            _ => least_power.max(greatest(baseline) * T::of(DYNAMIC_RANGE)),
        };
        (self.allowance, self.threshold) = self.statistics.allowance_and_threshold();
        if self.learned_frames < T::from_count(MIN_LEARNING_FRAMES) {
            self.threshold = T::ZERO;
        }
        copy(baseline, recent);
        self.reset();
        Ok(())
    }

    pub fn update(&mut self, storage: &mut [T], frame: &[T]) -> Result<Reading<T>> {
        let (baseline, recent) = halves(storage);
        self.check_ready()?;
        Measure::ItakuraSaito.survey(frame, baseline.len())?;
        let score = self.score(frame, baseline);
        let gain = (score - self.allowance) / self.threshold;
        self.evidence = (self.evidence + gain).max(T::ZERO).min(T::of(CEILING));

        self.run = (self.run + T::ONE).min(T::of(RECENT_FRAMES));
        blend(recent, frame, self.run);
        // A frame that fills the evidence alone needs no averaging, and would linger in a mean.
        if self.evidence == T::ZERO || gain >= T::of(CEILING) {
            self.run = T::ZERO;
        }
        Ok(Reading {
            score,
            evidence: self.evidence,
            alarm: self.evidence >= T::ONE,
        })
    }

    pub fn reset(&mut self) {
        (self.evidence, self.run) = (T::ZERO, T::ZERO);
    }

    pub fn top_bins(&self, storage: &[T], bins: &mut [Match<T>]) -> Result<()> {
        self.check_ready()?;
        let (baseline, recent) = storage.split_at(storage.len() / 2);
        // The list is sorted upward, so the terms enter it negated.
        bins.fill(Match::VACANT);
        for (index, (&p, &q)) in recent.iter().zip(baseline).enumerate() {
            let [term] = Floored(self.floor).terms(Single::<T>::splat(p), Single::<T>::splat(q));
            offer(bins, Match::new(index, -term.total()));
        }
        bins.iter_mut()
            .for_each(|bin| bin.divergence = -bin.divergence);
        Ok(())
    }

    pub fn save(&self, storage: &[T], baseline: &mut [T]) -> Result<[T; 3]> {
        self.check_ready()?;
        copy(storage, baseline);
        Ok([self.floor, self.allowance, self.threshold])
    }

    pub fn restore(
        &mut self,
        storage: &mut [T],
        baseline: &[T],
        calibration: [T; 3],
    ) -> Result<()> {
        Measure::ItakuraSaito.survey(baseline, storage.len() / 2)?;
        check_weights(&calibration)?;
        let [floor, allowance, threshold] = calibration;
        if floor == T::ZERO || threshold == T::ZERO {
            return Err(Error::ParameterOutOfRange);
        }
        *self = Self {
            floor,
            allowance,
            threshold,
            ..Self::new(self.given_floor)?
        };
        let (stored, recent) = halves(storage);
        copy(baseline, stored);
        copy(baseline, recent);
        Ok(())
    }

    fn check_ready(&self) -> Result<()> {
        if self.threshold > T::ZERO {
            Ok(())
        } else {
            Err(Error::TooFewFrames)
        }
    }

    /// Itakura–Saito on valid spectra, both raised to the floor.
    fn score(&self, p: &[T], q: &[T]) -> T {
        let [score] = math::sum(Floored(self.floor), p, q);
        T::INFINITY.min(score).max(T::ZERO)
    }
}

#[derive(Clone, Copy)]
struct Floored<T>(T);

impl<T: Float> Pass<T, 1> for Floored<T> {
    #[inline(always)]
    fn terms<L: Lanes<Scalar = T>>(self, p: L, q: L) -> [L; 1] {
        ItakuraSaitoTerms.terms(p.max(L::splat(self.0)), q.max(L::splat(self.0)))
    }
}

fn halves<T>(storage: &mut [T]) -> (&mut [T], &mut [T]) {
    storage.split_at_mut(storage.len() / 2)
}

/// Makes `mean` the mean of `count` frames, of which `frame` is the last.
fn blend<T: Float>(mean: &mut [T], frame: &[T], count: T) {
    if count == T::ONE {
        copy(frame, mean);
        return;
    }
    let step = T::ONE / count;
    mean.iter_mut()
        .zip(frame)
        .for_each(|(mean, &x)| *mean += (x - *mean) * step);
}
