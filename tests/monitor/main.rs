//! The monitor. Unless a test says otherwise, it learns 500 frames.

mod learning;
mod saving;
mod settings;
mod streams;
mod watching;

use bregman::scoring::Monitor;

use streams::{Kind, Stream};

fn teach<const N: usize, const R: usize>(
    monitor: &mut Monitor<f32, N, R>,
    stream: &mut Stream<N>,
    frames: usize,
) {
    (0..frames).for_each(|_| monitor.learn(&stream.frame()).unwrap());
}

fn taught<const N: usize>(stream: &mut Stream<N>) -> Monitor<f32, N> {
    let mut monitor = Monitor::new(0.0).unwrap();
    teach(&mut monitor, stream, 500);
    monitor
}

/// The number of the frame, up to `frames`, that raises the alarm, starting with no evidence.
fn first_alarm<const N: usize, const R: usize>(
    monitor: &mut Monitor<f32, N, R>,
    stream: &mut Stream<N>,
    frames: usize,
) -> Option<usize> {
    monitor.reset();
    (1..=frames).find(|_| monitor.update(&stream.frame()).unwrap().alarm)
}

/// Four bins of each level times 1 + 0.3u.
fn steady(levels: [f32; 4]) -> Stream<4> {
    Stream::new(levels, Kind::Steady, levels[0].to_bits().into())
}

fn fan<const N: usize>(speed: usize, seed: u64) -> Stream<N> {
    Stream::new(streams::fan(speed), Kind::Fresh(8), seed)
}

fn model<T: bregman::scoring::Power, const N: usize, const R: usize>(
    monitor: &Monitor<T, N, R>,
) -> Vec<u8> {
    monitor
        .save(&mut vec![0; Monitor::<T, N, R>::MODEL_LENGTH])
        .unwrap()
        .to_vec()
}
