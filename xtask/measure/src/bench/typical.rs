//! Inputs as applications have them.

use std::f64::consts::TAU;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use oracle::Case;
use realfft::RealFftPlanner;

pub fn normalised(side: Vec<f64>) -> Vec<f64> {
    let total: f64 = side.iter().sum();
    side.into_iter().map(|x| x / total).collect()
}

fn draw(n: usize, rng: &mut Rng, weight: impl Fn(f64) -> f64) -> Vec<f64> {
    normalised((0..n).map(|_| weight(rng.f64())).collect())
}

/// Uniform weights, divided by their total.
pub fn independent(n: usize, rng: &mut Rng) -> Case {
    let (p, q) = (draw(n, rng, |u| 1.0 - u), draw(n, rng, |u| 1.0 - u));
    Case { p, q }
}

/// pᵢ = `factor`·qᵢ(1 + `gap`·uᵢ), with u uniform in ±1.
pub fn close(n: usize, gap: f64, factor: f64, rng: &mut Rng) -> Case {
    let q = draw(n, rng, |u| 1.0 - u);
    let p = q
        .iter()
        .map(|q| factor * q * (1.0 + gap * (2.0 * rng.f64() - 1.0)))
        .collect();
    Case { p, q }
}

/// As [`independent`], with a quarter of the bins empty on both sides.
pub fn zeros(n: usize, rng: &mut Rng) -> Case {
    let Case { mut p, mut q } = independent(n, rng);
    for i in (1..n).filter(|_| rng.u8(..4) == 0) {
        (p[i], q[i]) = (0.0, 0.0);
    }
    Case {
        p: normalised(p),
        q: normalised(q),
    }
}

/// The softmax of logits that are uniform in ±20, and of the same with noise of ±2.
pub fn peaked(n: usize, rng: &mut Rng) -> Case {
    let p = draw(n, rng, |u| (40.0 * u).exp());
    let q = normalised(p.iter().map(|p| p * (4.0 * rng.f64()).exp()).collect());
    Case { p, q }
}

/// The power spectra, divided by their totals, of two Hann frames from the middle of a recording.
/// One that is too short is repeated.
pub fn speech(n: usize, path: &Path) -> Result<Case> {
    let samples = spoken_words::wav::read(path)?.samples;
    let length = 2 * n;
    let fft = RealFftPlanner::new().plan_fft_forward(length);
    let spectrum = |start| -> Result<_> {
        let hann = |i| 0.5 - 0.5 * (TAU * i as f64 / length as f64).cos();
        let frame = samples.iter().cycle().skip(start).take(length).enumerate();
        let mut frame = Vec::from_iter(frame.map(|(i, &sample)| hann(i) * f64::from(sample)));
        let mut bins = fft.make_output_vec();
        fft.process(&mut frame, &mut bins)?;
        Ok(normalised(
            bins[1..].iter().map(|bin| bin.norm_sqr()).collect(),
        ))
    };
    Ok(Case {
        p: spectrum(samples.len() / 3)?,
        q: spectrum(samples.len() / 2)?,
    })
}
