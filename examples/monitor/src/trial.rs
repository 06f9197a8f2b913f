//! Learning a machine and trying the monitor on it, with floats or with integers.

use std::fmt;

use anyhow::{Context, Result, ensure};
use bregman::integer::Fixed;
use bregman::scoring::{Monitor, Power, Progress, Reading};

use crate::{Args, Machine};

/// The bins of a real FFT of 8,192 samples.
const MAX_BINS: usize = 4097;

/// A type of power, and how a frame of floats is given to a monitor of that type.
pub trait Input: Power + Default {
    fn learn(monitor: &mut Monitor<Self, MAX_BINS>, frame: &[f32]) -> bregman::Result<()>;
    fn update(
        monitor: &mut Monitor<Self, MAX_BINS>,
        frame: &[f32],
    ) -> bregman::Result<Reading<f32>>;
}

impl Input for f32 {
    fn learn(monitor: &mut Monitor<Self, MAX_BINS>, frame: &[f32]) -> bregman::Result<()> {
        monitor.learn(&padded(frame))
    }

    fn update(
        monitor: &mut Monitor<Self, MAX_BINS>,
        frame: &[f32],
    ) -> bregman::Result<Reading<f32>> {
        monitor.update(&padded(frame))
    }
}

impl Input for u32 {
    fn learn(monitor: &mut Monitor<Self, MAX_BINS>, frame: &[f32]) -> bregman::Result<()> {
        let (powers, exponent) = block(frame);
        monitor.block_learn(&padded(&powers), exponent)
    }

    fn update(
        monitor: &mut Monitor<Self, MAX_BINS>,
        frame: &[f32],
    ) -> bregman::Result<Reading<f32>> {
        let (powers, exponent) = block(frame);
        let Reading {
            score,
            evidence,
            alarm,
            regime,
        } = monitor.block_update(&padded(&powers), exponent)?;
        let [score, evidence] = [score, evidence].map(Fixed::to_f32);
        Ok(Reading {
            score,
            evidence,
            alarm,
            regime,
        })
    }
}

fn padded<T: Copy + Default>(frame: &[T]) -> [T; MAX_BINS] {
    let mut padded = [T::default(); MAX_BINS];
    padded[..frame.len()].copy_from_slice(frame);
    padded
}

/// A frame as a Q31 FFT would give it: integers, and the exponent that they share.
pub fn block(frame: &[f32]) -> (Vec<u32>, i8) {
    let loudest = frame.iter().copied().fold(0.0, f32::max);
    let exponent = (f64::from(loudest).log2().floor() - 31.0) as i8;
    let scale = f64::from(exponent).exp2();
    (
        frame
            .iter()
            .map(|&power| (f64::from(power) / scale) as u32)
            .collect(),
        exponent,
    )
}

/// A healthy recording, or one window of a faulty one. Each starts with no evidence.
pub struct Run<'a> {
    pub name: &'a str,
    pub is_faulty: bool,
    pub frames: &'a [Vec<f32>],
    pub readings: Vec<Reading<f32>>,
}

pub struct Outcome<'a> {
    pub progress: Progress,
    pub model: Vec<u8>,
    pub runs: Vec<Run<'a>>,
}

impl<'a> Outcome<'a> {
    pub fn of<T: Input>(machine: &'a Machine, args: &Args) -> Result<Self> {
        let bins = machine.bins;
        ensure!(
            bins <= MAX_BINS,
            "a spectrum has {bins} bins, and this program takes {MAX_BINS}"
        );
        let mut monitor = Box::new(Monitor::<T, MAX_BINS>::with_bins(T::default(), bins)?);
        monitor
            .set_sensitivity(args.sensitivity)
            .context("--sensitivity")?;
        monitor.set_gain(args.gain());
        for frame in machine
            .learning
            .iter()
            .flat_map(|recording| &recording.frames)
        {
            T::learn(&mut monitor, frame)?;
        }
        let progress = monitor.progress();
        ensure!(
            progress.is_ready(),
            "it needs more healthy frames to learn from: {progress:?}"
        );
        let model = monitor
            .save(&mut vec![0; Monitor::<T, MAX_BINS>::MODEL_LENGTH])?
            .to_vec();

        let mut runs = Vec::new();
        for (recordings, is_faulty) in [(&machine.healthy, false), (&machine.faulty, true)] {
            for recording in recordings {
                let (name, length) = (&recording.name, recording.frames.len());
                let window = if is_faulty {
                    length.min(args.window.into())
                } else {
                    length
                };
                for frames in recording.frames.chunks_exact(window) {
                    monitor.reset();
                    let readings = frames.iter().map(|frame| T::update(&mut monitor, frame));
                    let readings = readings.collect::<bregman::Result<_>>()?;
                    runs.push(Run {
                        name,
                        is_faulty,
                        frames,
                        readings,
                    });
                }
            }
        }
        Ok(Self {
            progress,
            model,
            runs,
        })
    }

    pub fn rates(&self) -> Rates {
        let (faulty, healthy): (Vec<_>, Vec<_>) = self.runs.iter().partition(|run| run.is_faulty);
        let frames = healthy
            .iter()
            .flat_map(|run| &run.readings)
            .map(|reading| reading.alarm);
        let windows = faulty
            .iter()
            .map(|run| run.readings.iter().any(|reading| reading.alarm));
        Rates {
            false_alarms: mean(frames.map(f64::from)),
            found: mean(windows.map(f64::from)),
        }
    }
}

/// The shares of healthy frames and of fault windows with an alarm, where there are any.
#[derive(Clone, Copy)]
pub struct Rates {
    false_alarms: Option<f64>,
    found: Option<f64>,
}

impl Rates {
    pub fn mean(all: impl Iterator<Item = Self> + Clone) -> Self {
        Self {
            false_alarms: mean(all.clone().filter_map(|rates| rates.false_alarms)),
            found: mean(all.filter_map(|rates| rates.found)),
        }
    }
}

impl fmt::Display for Rates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: Option<f64>| {
            share.map_or("not tried".into(), |share| format!("{:.2}%", 100.0 * share))
        };
        write!(
            f,
            "false {}, found {}",
            percent(self.false_alarms),
            percent(self.found)
        )
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}
