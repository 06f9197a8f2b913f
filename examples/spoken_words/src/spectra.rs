//! The spectra of a recording's loud frames.

use std::f32::consts::PI;

use anyhow::{Result, ensure};
use realfft::RealFftPlanner;

/// The samples a second that [`of`] takes.
pub const SAMPLE_RATE: u32 = 8000;
const FRAME: usize = 256;
const HOP: usize = 128;
/// The bands of a spectrum, each 125 Hz wide.
pub const BANDS: usize = 32;
/// A frame this far below the loudest is silence: 30 dB.
const SILENCE: f32 = 1e-3;
/// The least share of a frame that a band is taken to have.
const NOISE_FLOOR: f32 = 1e-4;

/// Band amplitudes that add up to 1, so that loudness does not matter.
pub type Spectrum = [f32; BANDS];

/// The spectra of the frames that are not silent.
pub fn of(samples: &[f32]) -> Result<Vec<Spectrum>> {
    let mut spectra = band_powers(samples)?;
    let power = |spectrum: &Spectrum| spectrum.iter().sum::<f32>();
    let loudest = spectra.iter().map(power).fold(0.0, f32::max);
    ensure!(loudest > 0.0, "the recording is silent");
    spectra.retain(|spectrum| power(spectrum) >= SILENCE * loudest);
    for spectrum in &mut spectra {
        // The square root keeps one strong formant from setting the level of every band.
        *spectrum = spectrum.map(f32::sqrt);
        let total: f32 = spectrum.iter().sum();
        *spectrum = spectrum.map(|band| band / total);
        bregman::apply_noise_floor(spectrum, NOISE_FLOOR)?;
    }
    Ok(spectra)
}

fn band_powers(samples: &[f32]) -> Result<Vec<Spectrum>> {
    ensure!(
        samples.len() >= FRAME,
        "the recording is shorter than {FRAME} samples"
    );
    let fft = RealFftPlanner::new().plan_fft_forward(FRAME);
    let mut bins = fft.make_output_vec();
    let hann = |(t, x): (usize, &f32)| x * (PI * t as f32 / FRAME as f32).sin().powi(2);
    let spectrum = |frame: &[f32]| {
        let mut windowed: Vec<f32> = frame.iter().enumerate().map(hann).collect();
        fft.process(&mut windowed, &mut bins)?;
        // The DC bin is left out.
        let (bands, _) = bins[1..].as_chunks::<{ FRAME / 2 / BANDS }>();
        Ok(std::array::from_fn(|band| {
            bands[band].iter().map(|bin| bin.norm_sqr()).sum()
        }))
    };
    samples.windows(FRAME).step_by(HOP).map(spectrum).collect()
}
