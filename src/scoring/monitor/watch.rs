//! Judging a frame, and adding up the evidence.

use super::level::{Level, count, quotient};
use super::memory::{Engine, View};
use super::power::Power;
use super::regime::{Summary, Total, UNIT, total};
use crate::Result;
use crate::integer::{Fixed, kernel};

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

/// A frame, as the regime that suits it sees it.
#[derive(Clone, Copy)]
struct Verdict {
    regime: usize,
    gain: Level,
    total: Total,
}

impl Engine<'_> {
    #[inline(always)]
    pub fn update<T: Power>(&mut self, powers: &[T], exponent: i8) -> Result<Reading<T::Score>> {
        self.view().check_ready()?;
        self.take(powers, exponent, self.view().floor_in_force())?;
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
        (state.evidence, state.lasting, state.run, state.nearest) = (0, 0, 0, 0);
        for trace in self.traces.iter_mut() {
            (trace.recent, trace.lasting) = (0, 0);
        }
    }

    /// Adds the evidence of the frame at hand, and returns its score.
    #[inline(never)]
    fn judge(&mut self) -> Fixed {
        if self.state.learning != 0 {
            self.state.learning = 0;
            self.reset();
        }
        let view = self.view();
        let (sensitivity, calibration) = (view.state.sensitivity, view.calibration());
        let Verdict {
            regime,
            gain,
            total,
        } = view.verdict();
        let summary = *view.slot(regime).summary;
        let limit = view.limit(regime);
        let (threshold, most) = match calibration {
            Some([_, threshold]) => (
                quotient(threshold, sensitivity.into()).saturating_mul(100),
                CEILING,
            ),
            None => (limit / 2, summary.greatest_step()),
        };

        let state = &mut *self.state;
        state.nearest = regime as u32;
        if total > limit {
            let step = share(total - limit, threshold).min(most);
            state.evidence = CEILING.min(state.evidence + step);
        } else if state.evidence > 0 {
            state.evidence = state
                .evidence
                .saturating_sub(share(limit - total, threshold));
        }
        self.add_to_recent(regime, gain);
        // The averages leave out what the evidence has seen, or they would prolong its alarm.
        if total <= limit && calibration.is_none() {
            let change = self.add_to_lasting(regime, gain);
            self.state.lasting = share(change.into(), summary.lasting_limit(sensitivity).into());
        }
        self.view().score(total)
    }
}

impl View<'_> {
    /// The total above which a frame in `regime` is evidence.
    #[inline(never)]
    fn limit(&self, regime: usize) -> Total {
        match self.calibration() {
            Some([allowance, _]) => allowance,
            None => total(
                self.slot(regime).summary.limit(self.state.sensitivity),
                self.traces.len(),
            ),
        }
    }

    /// A total, or one bin's term of it, as the caller is told it.
    #[inline(never)]
    pub(super) fn score(&self, total: Total) -> Fixed {
        match total {
            Total::MAX => Fixed::INFINITY,
            _ if self.calibration().is_some() => kernel::nats(total >> (32 - kernel::POINT)),
            _ => {
                let bins = count(self.traces.len()).into();
                Fixed::from_bits(quotient(total >> (32 - Fixed::FRACTION_BITS), bins))
            }
        }
    }

    #[inline(always)]
    fn verdict(&self) -> Verdict {
        let loudness = self.ignored_loudness();
        let latest = self.state.nearest as usize;
        let (comparison, limit) = (self.compare(latest, loudness), self.limit(latest));
        if let Some(total) = comparison.total_within(limit) {
            return Verdict {
                regime: latest,
                gain: comparison.gain,
                total,
            };
        }
        // After a change of speed, a low bound soon rules out all but the right regime.
        let fitting = self.nearest(loudness, limit);
        let verdict = fitting.or_else(|| self.nearest(loudness, Total::MAX));
        let verdict = verdict.unwrap_or(Verdict {
            regime: latest,
            gain: comparison.gain,
            total: Total::MAX,
        });
        let limit = self.limit(verdict.regime);
        if verdict.total <= limit || !comparison.lenient {
            return verdict;
        }
        // Any fault looks a little better at another gain. A change of gain looks much better, or
        // as good as the frames that were learned.
        let refitted = self.compare(verdict.regime, loudness).refitted();
        let typical = total(refitted.slot.summary.typical, self.traces.len());
        let bound = (verdict.total / 8 * 3).max(typical + (limit - typical) / 8 * 3);
        match refitted.total_within(bound.min(limit)) {
            Some(total) => Verdict {
                gain: refitted.gain,
                total,
                ..verdict
            },
            None => verdict,
        }
    }

    /// The regime with the least total, if that is within `bound`.
    #[inline(never)]
    fn nearest(&self, ignored_loudness: Option<Level>, mut bound: Total) -> Option<Verdict> {
        let mut nearest = None;
        for regime in 0..self.regimes() {
            let comparison = self.compare(regime, ignored_loudness);
            if let Some(total) = comparison.total_within(bound) {
                bound = total;
                nearest = Some(Verdict {
                    regime,
                    gain: comparison.gain,
                    total,
                });
            }
        }
        nearest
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
        (((1 << 28) / (typical * typical)) << 8).clamp(STEP, CEILING)
    }
}

/// `part` ÷ `whole` as evidence, up to the ceiling.
#[inline(never)]
fn share(part: u64, whole: u64) -> u32 {
    if part == 0 {
        return 0;
    }
    if part / 2 >= whole {
        return CEILING;
    }
    let excess = (Fixed::FRACTION_BITS + 1).saturating_sub(whole.leading_zeros());
    quotient(part >> excess << Fixed::FRACTION_BITS, whole >> excess) as u32
}
