//! Judging a frame, and adding up the evidence.

use super::level::{Level, count, quotient};
use super::memory::{Engine, FRESH, LEARNING, State, WATCHING};
use super::power::Power;
use super::regime::{self, Summary, Total, UNIT};
use super::score::Rule;
use crate::Result;
use crate::integer::{Fixed, kernel};
use crate::math::keep_shape;

/// The evidence that raises the alarm.
pub const ALARM: u32 = Fixed::ONE.to_bits() as u32;
/// Evidence stops here, so that the alarm clears soon after its cause does.
const CEILING: u32 = 2 * ALARM;
/// The most that a noisy frame adds: a knock or a change of speed is over within three frames.
const STEP: u32 = ALARM / 10 * 3;

/// What a [`Monitor`](super::Monitor) makes of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reading<T> {
    /// The mean, over the bins, of the Itakura–Saito divergence from the regime over its healthy
    /// value: about 1 for a healthy frame. For a restored baseline, the plain divergence.
    pub score: T,
    /// The evidence of a fault so far, from 0 to 2.
    pub evidence: T,
    /// Whether the evidence is at least 1. It clears by itself once the frames are healthy again.
    pub alarm: bool,
    /// The nearest regime, from 0. The latest one is kept for as long as the frames fit it.
    pub regime: usize,
}

/// A frame, as one regime sees it.
struct Verdict {
    regime: usize,
    gain: Level,
    total: Total,
    /// The total above which the frame is evidence.
    limit: Total,
}

impl Engine<'_> {
    #[inline(always)]
    pub fn update<T: Power>(&mut self, powers: &[T], exponent: i8) -> Result<Reading<T::Score>> {
        self.state.check_ready()?;
        self.take(powers, exponent, self.floor_in_force())?;
        let score = self.judge();
        let evidence = self.state.evidence.max(self.state.lasting);
        Ok(Reading {
            score: T::score(score),
            evidence: T::score(Fixed::from_bits(evidence.into())),
            alarm: evidence >= ALARM,
            regime: self.state.nearest as usize,
        })
    }

    #[inline(never)]
    pub fn reset(&mut self) {
        let state = &mut *self.state;
        (state.evidence, state.lasting, state.run, state.limit) = (0, 0, 0, 0);
        (state.nearest, state.turn, state.change, state.activity) = (0, 0, 0, FRESH);
        for trace in self.traces.iter_mut() {
            (trace.recent, trace.lasting) = (0, 0);
            keep_shape();
        }
    }

    /// Adds the evidence of the frame at hand, and returns its score.
    #[inline(never)]
    fn judge(&mut self) -> Fixed {
        if self.state.activity == LEARNING {
            self.reset();
        }
        let Verdict {
            regime,
            gain,
            total,
            limit,
        } = self.verdict();
        let state = &mut *self.state;
        (state.fitted_gain, state.activity) = (gain, WATCHING);

        if total > limit || state.evidence > 0 {
            self.add_evidence(regime, total, limit);
            self.add_to_recent(regime, gain);
        }
        // The averages leave out what the evidence has seen, or they would prolong its alarm.
        if total <= limit
            && self.state.calibration().is_none()
            && let Some(change) = self.add_to_lasting(regime, gain)
        {
            let limit = || self.summary(regime).lasting_limit(self.state.sensitivity);
            self.state.lasting = if change == 0 {
                0
            } else {
                share(change.into(), limit().into()).min(CEILING)
            };
        }
        self.state.score(total, self.traces.len())
    }

    /// Adds the distance of `total` from `limit`, over a threshold, to the evidence.
    #[inline(always)]
    fn add_evidence(&mut self, regime: usize, total: Total, limit: Total) {
        let (threshold, percent, most) = match self.state.calibration() {
            Some([_, threshold]) => (threshold, self.state.sensitivity, CEILING),
            None => (limit / 2, 100, self.summary(regime).greatest_step()),
        };
        let step = share(total.abs_diff(limit), threshold);
        let step = quotient(u64::from(step) * u64::from(percent), 100);
        self.state.evidence = match total > limit {
            true => CEILING.min(self.state.evidence + step.min(most)),
            false => self.state.evidence.saturating_sub(step),
        };
    }

    #[inline(always)]
    fn verdict(&mut self) -> Verdict {
        let loudness = if self.state.ignores_gain() {
            self.summarise().loudness
        } else {
            0
        };
        let mut regime = self.state.nearest as usize;
        if self.state.limit == 0 {
            self.choose(regime);
        }
        let mut bound = regime::total(self.state.limit, self.traces.len());
        if let Some(allowance) = self.state.calibration().map(|[allowance, _]| allowance) {
            let gain = self.gain(loudness, 0);
            let total = self
                .total_within(0, gain, Rule::Strict, Total::MAX)
                .unwrap_or(Total::MAX);
            return Verdict {
                regime,
                gain,
                total,
                limit: allowance,
            };
        }
        let gain = self.gain(loudness, regime);
        if let Some(total) = self.total_within(regime, gain, Rule::Lenient, bound) {
            return Verdict {
                regime,
                gain,
                total,
                limit: bound,
            };
        }

        // After a change of speed, a low bound soon rules out all but the right regime.
        for _ in 0..2 {
            let mut is_found = false;
            for other in 0..self.regimes() {
                if let Some(total) =
                    self.total_within(other, self.gain(loudness, other), Rule::Capped, bound)
                {
                    (regime, bound, is_found) = (other, total, true);
                }
            }
            if is_found {
                break;
            }
            bound = Total::MAX;
            keep_shape();
        }
        self.choose(regime);
        let gain = self.gain(loudness, regime);
        let limit = regime::total(self.state.limit, self.traces.len());
        let total = self
            .total_within(regime, gain, Rule::Lenient, Total::MAX)
            .unwrap_or(Total::MAX);
        let mut verdict = Verdict {
            regime,
            gain,
            total,
            limit,
        };
        if total > limit {
            // Any fault looks a little better at another gain. A change of gain looks much better, or
            // as good as the frames that were learned.
            let typical = regime::total(self.summary(regime).typical, self.traces.len());
            let bound = (total / 8 * 3)
                .max(typical + (limit - typical) / 8 * 3)
                .min(limit);
            let gain = self.refit(regime, gain);
            if let Some(total) = self.total_within(regime, gain, Rule::Lenient, bound) {
                (verdict.gain, verdict.total) = (gain, total);
            }
        }
        verdict
    }

    #[inline(never)]
    fn choose(&mut self, regime: usize) {
        self.state.nearest = regime as u8;
        self.state.limit = self.summary(regime).limit(self.state.sensitivity);
    }
}

impl State {
    /// A total of `n` bins, or one bin's term of it, as the caller is told it.
    #[inline(never)]
    pub(super) fn score(&self, total: Total, n: usize) -> Fixed {
        if total == Total::MAX {
            return Fixed::INFINITY;
        }
        if self.calibration().is_some() {
            return kernel::nats(total >> (32 - kernel::POINT));
        }
        // A quotient has 32 bits, which with 24 after the point hold a score of 256.
        let (mut total, mut scale) = (total >> (32 - Fixed::FRACTION_BITS), 1u32);
        while total >> 32 >= count(n).into() {
            (total, scale) = (total >> 1, scale << 1);
            keep_shape();
        }
        Fixed::from_bits(u64::from(quotient(total, count(n))) * u64::from(scale))
    }
}

impl Summary {
    /// The most evidence that one frame adds.
    ///
    /// A typical score well under 1 means that nearly every bin is steadier than the least spread.
    /// Such a frame is a long average already, and below a score of ¼ it can raise the alarm alone.
    #[inline(always)]
    fn greatest_step(&self) -> u32 {
        let typical = self.typical.clamp(UNIT / 8, UNIT) >> 8;
        quotient(1 << 36, typical * typical).clamp(STEP, CEILING)
    }
}

/// `part` ÷ `whole` as evidence, up to 32, which fills it at the least sensitivity.
#[inline(never)]
fn share(mut part: u64, mut whole: u64) -> u32 {
    while whole >> 24 != 0 {
        (part, whole) = (part >> 1, whole >> 1);
        keep_shape();
    }
    quotient(part.min(32 * whole) << Fixed::FRACTION_BITS, whole as u32)
}
