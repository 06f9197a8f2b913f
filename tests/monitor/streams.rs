//! Seeded streams of noise spectra, on a slope of 36 dB.

use std::array::from_fn;
use std::ops::Range;

use fastrand::Rng;

pub const BINS: usize = 64;
/// The bins that a fault raises by 6 dB.
pub const FAULT: Range<usize> = 20..24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Each frame is the mean of 8 fresh spectra.
    Fresh,
    /// Each frame is the mean of the last 8 spectra.
    Sliding,
    /// `Fresh` in whole numbers, with no DC term. The top bins are mostly or always 0.
    FreshWithEmptyBins,
    /// `Sliding` likewise.
    SlidingWithEmptyBins,
}

pub const KINDS: [Kind; 4] = [
    Kind::Fresh,
    Kind::Sliding,
    Kind::FreshWithEmptyBins,
    Kind::SlidingWithEmptyBins,
];

#[derive(Clone)]
pub struct Stream {
    kind: Kind,
    rng: Rng,
    levels: [f32; BINS],
    window: [[f32; BINS]; 8],
}

impl Stream {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let levels = from_fn(|bin| 200.0 * 0.875f32.powi(bin as i32));
        let mut stream = Self {
            kind,
            rng: Rng::with_seed(seed),
            levels,
            window: [[0.0; BINS]; 8],
        };
        (0..8).for_each(|_| stream.advance());
        stream
    }

    pub fn start_fault(&mut self) {
        self.levels[FAULT]
            .iter_mut()
            .for_each(|level| *level *= 10f32.powf(0.6));
    }

    pub fn frame(&mut self) -> [f32; BINS] {
        let slides = matches!(self.kind, Kind::Sliding | Kind::SlidingWithEmptyBins);
        (0..if slides { 1 } else { 8 }).for_each(|_| self.advance());
        let mut frame = from_fn(|bin| self.window.iter().map(|x| x[bin]).sum::<f32>() / 8.0);
        if matches!(
            self.kind,
            Kind::FreshWithEmptyBins | Kind::SlidingWithEmptyBins
        ) {
            frame = frame.map(f32::round);
            frame[0] = 0.0;
        }
        frame
    }

    /// The power of Gaussian noise in a bin is exponential.
    fn advance(&mut self) {
        self.window.rotate_left(1);
        self.window[7] = self
            .levels
            .map(|level| -level * (1.0 - self.rng.f32()).ln());
    }
}
