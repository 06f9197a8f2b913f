//! Stands in for an accelerometer on a machine.

use core::f32::consts::TAU;

use fastrand::Rng;

pub const SAMPLE_RATE: usize = 6400;

pub struct Machine {
    /// Whether a worn gear whines, at 1,850 Hz.
    pub worn: bool,
    time: usize,
    noise: Rng,
}

impl Machine {
    pub fn new() -> Self {
        Self {
            worn: false,
            time: 0,
            noise: Rng::with_seed(1),
        }
    }

    pub fn sample(&mut self) -> f32 {
        self.time = (self.time + 1) % SAMPLE_RATE;
        let tone =
            |hertz| libm::sinf(TAU * (hertz * self.time % SAMPLE_RATE) as f32 / SAMPLE_RATE as f32);
        let whine = if self.worn { 0.15 * tone(1850) } else { 0.0 };
        tone(300) + whine + self.noise.f32() - 0.5
    }
}
