//! Seeded streams of spectra.

use std::array::from_fn;
use std::ops::Range;

use fastrand::Rng;

/// The bins that [`Stream::start_fault`] raises by 6 dB.
pub const FAULT: Range<usize> = 20..24;

/// How a frame is made from the powers of Gaussian noise, which are exponential.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The mean of this many fresh spectra.
    Fresh(usize),
    /// The mean of the last so many spectra.
    Sliding(usize),
    /// An exponential average with this time constant.
    Exponential(f32),
    /// No such noise: each level times 1 + 0.3u, with u uniform.
    Steady,
}

#[derive(Clone)]
pub struct Stream<const N: usize> {
    pub levels: [f32; N],
    /// The standard deviation, in dB, of a gain that wanders as AR(0.99).
    pub wander: f32,
    /// Whether powers are whole numbers, with no DC term.
    pub rounded: bool,
    kind: Kind,
    rng: Rng,
    window: Vec<[f32; N]>,
    gain: f32,
}

impl<const N: usize> Stream<N> {
    /// A slope of 36 dB, on which the top bins round to 0.
    pub fn sloping(kind: Kind, seed: u64) -> Self {
        let level = |bin| 200.0 * 0.875f32.powf(bin as f32 * 64.0 / N as f32);
        Self::new(from_fn(level), kind, seed)
    }

    pub fn new(levels: [f32; N], kind: Kind, seed: u64) -> Self {
        let length = match kind {
            Kind::Fresh(length) | Kind::Sliding(length) => length,
            _ => 1,
        };
        let (rng, window) = (Rng::with_seed(seed), vec![levels; length]);
        let mut stream = Self {
            levels,
            wander: 0.0,
            rounded: false,
            kind,
            rng,
            window,
            gain: 0.0,
        };
        for _ in 0..if matches!(kind, Kind::Fresh(_)) {
            0
        } else {
            200
        } {
            stream.frame();
        }
        stream
    }

    pub fn start_fault(&mut self) {
        self.levels[FAULT]
            .iter_mut()
            .for_each(|level| *level *= decibels(6.0));
    }

    pub fn frame(&mut self) -> [f32; N] {
        match self.kind {
            Kind::Fresh(count) => (0..count).for_each(|place| self.window[place] = self.noise()),
            Kind::Sliding(_) => {
                self.window.rotate_right(1);
                self.window[0] = self.noise();
            }
            Kind::Exponential(time) => {
                let (noise, mean) = (self.noise(), self.window[0]);
                self.window[0] = from_fn(|bin| mean[bin] + (noise[bin] - mean[bin]) / time);
            }
            Kind::Steady => {
                self.window[0] = self
                    .levels
                    .map(|level| level * (1.0 + 0.3 * self.rng.f32()))
            }
        }
        let normal = (0..12).map(|_| self.rng.f32()).sum::<f32>() - 6.0;
        self.gain = 0.99 * self.gain + 0.141 * normal;
        let scale = decibels(self.wander * self.gain) / self.window.len() as f32;
        let mut frame = from_fn(|bin| scale * self.window.iter().map(|x| x[bin]).sum::<f32>());
        if self.rounded {
            frame = frame.map(f32::round);
            frame[0] = 0.0;
        }
        frame
    }

    fn noise(&mut self) -> [f32; N] {
        self.levels
            .map(|level| -level * (1.0 - self.rng.f32()).ln())
    }
}

pub fn decibels(change: f32) -> f32 {
    10f32.powf(change / 10.0)
}

/// A fan's levels: noise that grows with `speed`, from 0, under six harmonics that move with it.
pub fn fan<const N: usize>(speed: usize) -> [f32; N] {
    let mut levels = [decibels(2.0 * speed as f32); N];
    for harmonic in 1..=6 {
        levels[harmonic * (8 + 2 * speed) * N / 160 % N] *= 300.0 / harmonic as f32;
    }
    levels
}

/// 300 healthy frames, 100 with the fault, and 100 healthy again.
pub fn episode<const N: usize>(stream: &mut Stream<N>) -> Vec<[f32; N]> {
    let healthy = stream.levels;
    let frame = |number| {
        match number {
            300 => stream.start_fault(),
            400 => stream.levels = healthy,
            _ => (),
        }
        stream.frame()
    };
    (0..500).map(frame).collect()
}

/// The streams that `released.json` was learned from.
pub fn released() -> [Stream<32>; 4] {
    let mut streams = [
        Kind::Fresh(8),
        Kind::Sliding(8),
        Kind::Fresh(8),
        Kind::Steady,
    ]
    .map(|kind| Stream::sloping(kind, 1));
    streams[2].rounded = true;
    streams
}
