//! A model given as a baseline and `[noise floor, allowance, threshold]`.
//!
//! It is one regime whose bins all weigh 1 and are excused nothing, so its total is the plain
//! divergence, and the evidence grows by (total − allowance) ÷ threshold. The first frame that is
//! learned makes it a regime like any other.

use super::level::{EMPTY, Level, count, quotient};
use super::memory::{Engine, State};
use super::power::{Convert, parts};
use super::progress::Readiness;
use super::regime::{Bin, EMPTY_SPREAD, FLOOR_DEPTH, SPREAD_BITS, Summary, Total, WEIGHT_BITS};
use crate::math::keep_shape;
use crate::{Error, Float, Result};

/// The frames that a baseline counts as, when more are learned.
const FRAMES: u32 = 256;

impl State {
    /// The allowance and the threshold, if the model is a baseline.
    #[inline(always)]
    pub(super) fn calibration(&self) -> Option<[Total; 2]> {
        let calibration = self
            .calibration
            .map(|[low, high]| u64::from(high) << 32 | u64::from(low));
        (calibration[1] != 0).then_some(calibration)
    }
}

impl Engine<'_> {
    /// The floor under the frames that are judged.
    #[inline(always)]
    pub(super) fn floor_in_force(&self) -> Level {
        match (self.state.calibration(), self.summaries.first()) {
            (Some(_), Some(baseline)) => baseline.floor,
            _ => self.state.floor,
        }
    }
    pub fn restore<T: Float>(&mut self, baseline: &[T], calibration: [T; 3]) -> Result<()> {
        let baseline = baseline.get(..self.traces.len()).unwrap_or(baseline);
        T::check(baseline)?;
        T::check(&calibration)?;
        let [floor, allowance, threshold] = calibration;
        let floor = floor.level(0);
        if floor == EMPTY || threshold.level(0) == EMPTY {
            return Err(Error::ParameterOutOfRange);
        }
        let (allowance, threshold) = (total(allowance), total(threshold).max(1));
        self.start(State {
            sensitivity: self.state.sensitivity,
            gain: self.state.gain,
            frames: FRAMES,
            regimes: 1,
            readiness: Readiness::Ready as u8,
            calibration: [allowance, threshold].map(|total| [total as u32, (total >> 32) as u32]),
            ..State::new(self.state.floor)
        });

        // An allowance is about 1½ healthy divergences, and nothing tells one bin's from another's.
        let spread = quotient(
            allowance >> (32 - SPREAD_BITS),
            count(baseline.len()) * 3 / 2,
        );
        let spread = spread.min(u32::from(EMPTY_SPREAD) - 1) as u16;
        self.take(baseline, 0, floor - 1)?;
        let frame = self.summarise();
        let (summary, bins, traces) = self.slot_mut(0);
        *summary = Summary {
            frames: FRAMES,
            floor,
            loudness: frame.loudness.max(floor),
            ..frame
        };
        for (bin, trace) in bins.iter_mut().zip(traces) {
            *bin = match trace.level {
                EMPTY => Bin::unweighted(floor, EMPTY_SPREAD),
                level => Bin::unweighted(level, spread),
            };
        }
        Ok(())
    }

    /// Makes a baseline, if that is the model, a regime that can learn.
    #[inline(always)]
    pub(super) fn adopt_baseline(&mut self) {
        if self.state.calibration().is_none() {
            return;
        }
        self.state.calibration = Default::default();
        let given = self.state.floor;
        let (summary, bins, _) = self.slot_mut(0);
        summary.floor = if given == EMPTY {
            summary.floor - FLOOR_DEPTH
        } else {
            given
        };
        for bin in bins {
            let level = if bin.spread == EMPTY_SPREAD {
                EMPTY
            } else {
                bin.level
            };
            *bin = Bin::new(level.max(summary.floor), bin.spread);
            keep_shape();
        }
    }
}

impl Bin {
    pub(super) fn unweighted(level: Level, spread: u16) -> Self {
        Self {
            level,
            spread,
            weight: 1 << WEIGHT_BITS,
        }
    }
}

/// A number of nats as a total, which is in bits. It stops short of the total that means infinity.
#[inline(never)]
fn total<T: Float>(nats: T) -> Total {
    const LOG2_E: u64 = (core::f64::consts::LOG2_E * (1u64 << 31) as f64) as u64;
    let (mantissa, exponent) = parts(nats);
    match -(exponent + 1) {
        ..0 => Total::MAX - 1,
        shift => (u64::from(mantissa) * LOG2_E)
            .checked_shr(shift as u32)
            .unwrap_or(0),
    }
}
