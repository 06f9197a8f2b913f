//! Sets a CUSUM's allowance and threshold from the scores of healthy frames.

use crate::Float;

// The scores have a mean μ, a deviation σ, and a correlation time τ: that many frames in a row tell
// no more than one. They are nearly gamma-distributed, so their tail falls off on the scale σ²/μ,
// which matters when the bins are few. A CUSUM's false alarms fall off exponentially in
// allowance · threshold/τ. The factors were chosen on simulated noise spectra of 8 to 257 bins.

/// The allowance is μ + `SPREAD`·σ + `TAIL`·σ²/μ.
const SPREAD: f64 = 2.0;
const TAIL: f64 = 5.0;
/// The threshold is (`SPIKE` + `RUN`·τ)·σ.
const SPIKE: f64 = 9.0;
const RUN: f64 = 1.75;
/// The least deviation, in nats, for a signal with no noise: a change of 4.5% in one bin.
const LEAST_DEVIATION: f64 = 1e-3;

/// Moments of the scores so far. Score number t has the weight t, since the early ones were taken
/// against a rough baseline.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Statistics<T> {
    count: T,
    mean: T,
    variance: T,
    /// The mean square of the change from one score to the next.
    roughness: T,
    last: T,
}

impl<T: Float> Statistics<T> {
    /// These and one more score, unless its square overflows.
    pub fn with(self, score: T) -> Option<Self> {
        let count = self.count + T::ONE;
        let step = T::of(2.0) / (count + T::ONE);
        let gap = score - self.mean;
        let change = if count > T::ONE {
            score - self.last
        } else {
            T::ZERO
        };
        (score * score * T::of(16.0)).is_finite().then_some(Self {
            count,
            mean: self.mean + step * gap,
            variance: (T::ONE - step) * (self.variance + step * gap * gap),
            roughness: self.roughness + step * (change * change - self.roughness),
            last: score,
        })
    }

    /// The score above which a frame adds evidence, and the evidence that raises the alarm.
    pub fn allowance_and_threshold(self) -> (T, T) {
        let deviation = self.variance.sqrt().max(T::of(LEAST_DEVIATION));
        // τ = (1 + ρ)/(1 − ρ) for a correlation ρ between neighbours, and roughness = 2σ²(1 − ρ).
        let tau = T::ONE.max(T::of(4.0) * self.variance / self.roughness - T::ONE);
        let tail = T::ZERO.max(self.variance / self.mean);
        let allowance = self.mean + T::of(SPREAD) * deviation + T::of(TAIL) * tail;
        (
            allowance,
            (T::of(SPIKE) + T::of(RUN) * tau.min(self.count)) * deviation,
        )
    }
}
