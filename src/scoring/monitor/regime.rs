//! A regime: one way in which the healthy machine runs, as a mean and a spread for each bin.

use super::level::{EMPTY, LEVEL_BITS, Level, OCTAVE, count, level, quotient, scaled_power};

/// The frames that make a cluster a regime. Fewer are a candidate, which no frame is judged by.
pub const REGIME_FRAMES: u32 = 16;

/// The fractional bits of a spread.
pub const SPREAD_BITS: u32 = 12;
/// The fractional bits of a weight. With a divergence's 22 they make the 32 of a [`Total`].
pub const WEIGHT_BITS: u32 = 10;
/// A steadier bin counts as having this spread: the divergence of 1 dB, which is no fault.
const LEAST_SPREAD: u16 = 170;
/// An empty bin stands for any power too small to show, so it has a wide spread of its own.
pub const EMPTY_SPREAD: u16 = 6 << SPREAD_BITS;
/// Empty bins stand this far, 18 dB, under the least power that their regime has seen.
pub const FLOOR_DEPTH: Level = 6 * OCTAVE;

/// A mean, over the bins, of divergence ÷ spread, in which [`UNIT`] is 1.
pub type Score = u32;
/// What a regime's own frames score on average.
pub const UNIT: Score = 1 << 16;
/// The sum over the bins that a [`Score`] is the mean of, with 32 fractional bits.
pub type Total = u64;

/// No learned score counts as more than this.
pub const MAX_LEARNED_SCORE: Score = 16 * UNIT;
/// The least limit. The same machine on another day scores up to about this.
const LEAST_LIMIT: Score = 37 * UNIT / 20;
/// The least reach, which leaves room for the scores that raise a limit.
const LEAST_REACH: Score = 9 * UNIT / 4;
/// A limit is this many mean deviations above the typical score: about 5σ.
const DEVIATIONS: u32 = 6;

/// One bin of a regime.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Bin {
    /// The mean power, which is the Itakura–Saito centroid.
    pub level: Level,
    /// The mean divergence from it, in bits: log₂ of the mean less the mean of log₂.
    pub spread: u16,
    /// 1 ÷ the spread.
    pub weight: u16,
}

impl Bin {
    #[inline(always)]
    pub fn new(level: Level, spread: u16) -> Self {
        let weight = (1 << (SPREAD_BITS + WEIGHT_BITS)) / u32::from(spread.max(LEAST_SPREAD));
        Self {
            level,
            spread,
            weight: weight as u16,
        }
    }

    /// How far the levels of this bin's frames lie under the level of their mean, on average.
    #[inline(always)]
    pub fn sag(self) -> Level {
        Level::from(self.spread) << (LEVEL_BITS - SPREAD_BITS)
    }
}

/// What a regime or a candidate holds beside its bins.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Summary {
    /// The frames in it, or 0 for a free slot.
    pub frames: u32,
    /// [`State::clock`](super::memory::State::clock) at the latest of them, in its low bits.
    pub fed: u16,
    /// 1 if some bin is empty only at times, which shows that powers are multiples of a quantum.
    pub flickers: u16,
    /// The level that its empty bins stand at.
    pub floor: Level,

    /// The mean level of the bins that are not empty.
    pub loudness: Level,
    /// The mean score of its frames, each taken before the frame was learned.
    pub typical: Score,
    /// Their mean distance from `typical`.
    pub deviation: Score,
    /// Their mean distance from the score before.
    pub roughness: Score,
    /// The greatest [lasting change](super::lasting) among them.
    pub lasting: u32,
}

impl Summary {
    /// The level of a frame's bin above this regime's, if the frame is `gain` too loud.
    #[inline(always)]
    pub fn gap(&self, level: Level, gain: Level, bin: Bin) -> Level {
        match level {
            EMPTY => self.floor - bin.level,
            _ => level - gain - bin.level,
        }
    }

    /// Takes note of the score of a frame that is about to join, of the score before it, and of the
    /// lasting change.
    pub fn record(&mut self, score: Score, previous: Score, lasting: u32) {
        self.lasting = self.lasting.max(lasting);
        // Score number k has the weight k, since the early ones were taken against rough means.
        let share = (self.frames.saturating_sub(REGIME_FRAMES) / 2 + 2).min(1024);
        let blend =
            |mean: Score, x: Score| quotient((mean * (share - 1) + x + share / 2).into(), share);
        let score = score.min(MAX_LEARNED_SCORE);
        self.deviation = blend(self.deviation, score.abs_diff(self.typical));
        self.roughness = blend(
            self.roughness,
            score.abs_diff(previous.min(MAX_LEARNED_SCORE)),
        );
        self.typical = blend(self.typical, score);
    }

    /// The score above which a frame is evidence of a fault, at a sensitivity in percent.
    pub fn limit(&self, sensitivity: u16) -> Score {
        let limit = self
            .widen(LEAST_LIMIT, self.few_frames())
            .max(self.typical + DEVIATIONS * self.deviation);
        self.typical + quotient(((limit - self.typical) * 100).into(), sensitivity.into())
    }

    /// The score up to which a frame is learned as one of this regime's, given its [`noise`]. It does
    /// not follow the learned scores, or a slow sweep would drag one regime across every speed.
    pub fn reach(&self, noise: Score) -> Score {
        self.widen(LEAST_REACH.max(UNIT + noise), REGIME_FRAMES)
    }

    /// The frames that tell as much as 24 independent ones, at most 8 times as many.
    ///
    /// With a correlation ρ between neighbours, roughness² = 2 (1 − ρ) deviation², and about
    /// 1/(1 − ρ) frames tell as much as one. Their scores are then no guide to the error in the means.
    #[inline(always)]
    fn few_frames(&self) -> u32 {
        let ratio = quotient((16 * self.deviation).into(), self.roughness).min(32);
        (24 * 2 * ratio * ratio / 256).clamp(24, 8 * 24)
    }

    /// Allows for the error in means and spreads that come from few frames: `score` is twice as
    /// much up to `few` of them.
    #[inline(never)]
    fn widen(&self, score: Score, few: u32) -> Score {
        score + quotient((score * few).into(), self.frames.max(few))
    }
}

/// 7σ of the score of steady noise in `n` bins. A term has a variance of 2, so σ is √(2/n).
#[inline(always)]
pub fn noise(n: usize) -> Score {
    // 7 ln 2 is 310/64.
    (scaled_power((OCTAVE - level(count(n), 0)) / 2) >> 12) * 310
}

/// The total of `n` bins whose mean is `score`, or 255 if that is less.
#[inline(always)]
pub fn total(score: Score, n: usize) -> Total {
    (u64::from(score.min(255 * UNIT)) * u64::from(count(n))) << 16
}
