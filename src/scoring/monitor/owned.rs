//! The monitor of a fixed size, which owns its memory.

use core::marker::PhantomData;

use super::level::{Level, level};
use super::memory::{Engine, State, Trace, View};
use super::regime::{Bin, Summary};
use super::{DEFAULT_REGIMES, Gain, MAX_REGIMES, Power, Progress, Reading, model_length};
use crate::integer::{Fixed, NoiseFloor};
use crate::scoring::ranking::collect;
use crate::{Error, Float, MAX_LENGTH, Match, Result};

/// A monitor for power spectra of `N` bins, from a machine with up to `REGIMES` ways of running.
///
/// It [learns](Self::learn) the regimes from healthy frames, in one pass. Then it scores each
/// [new frame](Self::update) against the nearest, and adds up the evidence of a fault. A refused
/// call changes nothing. With `u32` powers, it runs no floating-point operation.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Monitor<T, const N: usize, const REGIMES: usize = DEFAULT_REGIMES> {
    state: State,
    summaries: [Summary; REGIMES],
    bins: [[Bin; N]; REGIMES],
    spare: [Bin; N],
    traces: [Trace; N],
    /// The bins in use, from 1 to `N`.
    n: usize,
    powers: PhantomData<T>,
}

impl<T: Power, const N: usize> Monitor<T, N> {
    /// A monitor that has learned nothing. Powers below `noise_floor` count as equal to it. With 0,
    /// every power counts, and empty bins are still ordinary.
    ///
    /// # Errors
    ///
    /// `noise_floor` is NaN, negative or infinite.
    pub fn new(noise_floor: T) -> Result<Self> {
        Self::with_regimes(noise_floor)
    }
}

impl<T: Power, const N: usize, const REGIMES: usize> Monitor<T, N, REGIMES> {
    /// The most bytes that [`save`](Self::save) writes.
    pub const MODEL_LENGTH: usize = model_length(N, REGIMES);

    /// [`new`](Monitor::new) for any number of regimes: `Monitor::<f32, 64, 3>::with_regimes(0.0)`.
    ///
    /// # Errors
    ///
    /// As `new`.
    pub fn with_regimes(noise_floor: T) -> Result<Self> {
        T::check(&[noise_floor])?;
        Ok(Self::above(noise_floor.level(0)))
    }

    /// [`with_regimes`](Self::with_regimes), for a length that is known only at run time. The monitor
    /// takes the first `bins` powers of each frame, and its model is one of that many bins.
    ///
    /// # Errors
    ///
    /// As `new`, or `bins` is not from 1 to `N`.
    pub fn with_bins(noise_floor: T, bins: usize) -> Result<Self> {
        if !(1..=N).contains(&bins) {
            return Err(Error::ParameterOutOfRange);
        }
        Ok(Self {
            n: bins,
            ..Self::with_regimes(noise_floor)?
        })
    }

    /// Learns from a healthy frame, and clears the evidence. Give the frames in order, with the
    /// overlap that they will have later. It adds to what was learned, loaded or restored before.
    ///
    /// # Errors
    ///
    /// A power is NaN, negative or infinite.
    pub fn learn(&mut self, frame: &[T; N]) -> Result<()> {
        self.engine().learn(frame, 0)
    }

    /// Whether the monitor is ready, or why not, and what it has learned.
    pub fn progress(&self) -> Progress {
        self.state.progress()
    }

    /// Scores a frame and adds its evidence.
    ///
    /// # Errors
    ///
    /// The monitor is not [ready](Self::progress), or a power is NaN, negative or infinite.
    pub fn update(&mut self, frame: &[T; N]) -> Result<Reading<T::Score>> {
        self.engine().update(frame, 0)
    }

    /// Clears the evidence and the alarm, and keeps what was learned.
    pub fn reset(&mut self) {
        self.engine().reset();
    }

    /// The `K` bins that are furthest from the nearest regime, greatest first, each with its part of
    /// the score. The spectrum judged is the geometric mean of the frames behind the evidence.
    ///
    /// # Errors
    ///
    /// The monitor is not ready.
    pub fn top_bins<const K: usize>(&self) -> Result<heapless::Vec<Match<T::Score>, K>> {
        collect(self.n, |top| self.view().top_bins::<T>(top))
    }

    /// Sets the sensitivity, in percent of the default: at 200, a change of half the divergence is
    /// evidence, and at 50 it takes twice. It has no effect on what is learned.
    ///
    /// # Errors
    ///
    /// `percent` is not from 10 to 1,000.
    pub fn set_sensitivity(&mut self, percent: u32) -> Result<()> {
        self.engine().set_sensitivity(percent)
    }

    /// Sets whether the overall gain counts, in the frames that are learned or judged from here on.
    pub fn set_gain(&mut self, gain: Gain) {
        self.engine().set_gain(gain);
    }

    /// Writes the regimes and the settings at the start of `bytes`, and returns that part. It is the
    /// same on every target, and a monitor of any type of power can [`load`](Self::load) it.
    ///
    /// # Errors
    ///
    /// The monitor is not ready, or `bytes` is too short: [`MODEL_LENGTH`](Self::MODEL_LENGTH) is enough.
    pub fn save<'a>(&self, bytes: &'a mut [u8]) -> Result<&'a [u8]> {
        let length = self.view().save(bytes)?;
        Ok(bytes.get(..length).unwrap_or_default())
    }

    /// Takes up the model and the settings at the start of `bytes`, with no evidence.
    ///
    /// # Errors
    ///
    /// The model is damaged or truncated, or has a later format, other bins or too many regimes.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.engine().load(bytes)
    }

    fn above(floor: Level) -> Self {
        const {
            assert!(N > 0 && N <= MAX_LENGTH, "a monitor has 1 to 2^24 bins");
            assert!(
                REGIMES > 0 && REGIMES <= MAX_REGIMES,
                "a monitor has 1 to 64 regimes"
            );
        };
        Self {
            state: State::new(floor),
            summaries: [Summary::default(); REGIMES],
            bins: [[Bin::default(); N]; REGIMES],
            spare: [Bin::default(); N],
            traces: [Trace::default(); N],
            n: N,
            powers: PhantomData,
        }
    }

    fn view(&self) -> View<'_> {
        View {
            state: &self.state,
            summaries: &self.summaries,
            bins: self.bins.as_flattened(),

            traces: self.traces.get(..self.n).unwrap_or_default(),
        }
    }

    fn engine(&mut self) -> Engine<'_> {
        Engine {
            state: &mut self.state,
            summaries: &mut self.summaries,
            bins: self
                .bins
                .as_flattened_mut()
                .get_mut(..REGIMES * self.n)
                .unwrap_or_default(),
            spare: self.spare.get_mut(..self.n).unwrap_or_default(),
            traces: self.traces.get_mut(..self.n).unwrap_or_default(),
        }
    }
}

impl<T: Float, const N: usize, const REGIMES: usize> Monitor<T, N, REGIMES> {
    /// Takes up one regime as plain numbers, such as version 0.1 saved, with no evidence.
    ///
    /// `calibration` is `[noise floor, allowance, threshold]`. A score is then the Itakura–Saito
    /// divergence from `baseline`, with both raised to the floor, and a frame adds
    /// (score − allowance) ÷ threshold to the evidence, until more is learned.
    ///
    /// # Errors
    ///
    /// A number is NaN, negative or infinite, or the noise floor or the threshold is 0.
    pub fn restore(&mut self, baseline: &[T; N], calibration: &[T; 3]) -> Result<()> {
        self.engine().restore(baseline, *calibration)
    }
}

/// Powers with a block exponent, as a Q15 or Q31 FFT gives them: each stands for itself times
/// 2^`exponent`.
impl<const N: usize, const REGIMES: usize> Monitor<u32, N, REGIMES> {
    /// [`with_regimes`](Self::with_regimes), for a floor with an exponent of its own.
    pub fn with_block_floor(floor: NoiseFloor) -> Self {
        Self::above(level(floor.level, floor.exponent.into()))
    }

    /// [`learn`](Self::learn) from `frame` · 2^`exponent`.
    ///
    /// # Errors
    ///
    /// None: every frame of integers is valid.
    pub fn block_learn(&mut self, frame: &[u32; N], exponent: i8) -> Result<()> {
        self.engine().learn(frame, exponent)
    }

    /// [`update`](Self::update) with `frame` · 2^`exponent`.
    ///
    /// # Errors
    ///
    /// The monitor is not ready.
    pub fn block_update(&mut self, frame: &[u32; N], exponent: i8) -> Result<Reading<Fixed>> {
        self.engine().update(frame, exponent)
    }
}
