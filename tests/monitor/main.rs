//! The monitor.

mod streams;

use std::collections::BTreeSet;

use approx::assert_relative_eq;
use bregman::Error;
use bregman::scoring::{MIN_LEARNING_FRAMES, Monitor};

use crate::streams::{BINS, FAULT, KINDS, Kind, Stream};

fn trained(kind: Kind, seed: u64) -> (Monitor<f32, BINS>, Stream) {
    let (mut monitor, mut stream) = (Monitor::new(0.0).unwrap(), Stream::new(kind, seed));
    (0..500).for_each(|_| monitor.learn(&stream.frame()).unwrap());
    (monitor, stream)
}

/// The number of the frame, up to `frames`, that raises the alarm.
fn first_alarm(
    monitor: &mut Monitor<f32, BINS>,
    stream: &mut Stream,
    frames: usize,
) -> Option<usize> {
    (1..=frames).find(|_| monitor.update(&stream.frame()).unwrap().alarm)
}

fn measure(streams: u64, healthy_frames: usize) {
    for kind in KINDS {
        let (mut quiet, mut delays) = (0, Vec::new());
        for seed in 0..streams {
            let (mut monitor, mut stream) = trained(kind, seed);
            quiet += u64::from(first_alarm(&mut monitor, &mut stream, healthy_frames).is_none());
            monitor.reset();
            stream.start_fault();
            delays.push(first_alarm(&mut monitor, &mut stream, 1000).unwrap());
        }
        delays.sort();
        let (median, worst) = (delays[delays.len() / 2], delays[delays.len() - 1]);
        println!("{kind:?}: {quiet} of {streams} streams with no false alarm");
        println!("    frames to the alarm: median {median}, worst {worst}");
        assert!(quiet * 10 >= streams * 9 && worst <= 20);
    }
}

#[test]
fn faults_are_caught_soon_and_healthy_frames_pass() {
    measure(10, 2000);
}

#[test]
#[ignore = "takes minutes; gives the table in docs/scoring.md"]
fn false_alarms_and_delay() {
    measure(100, 100_000);
}

#[test]
fn the_top_bins_are_the_faulty_ones_even_after_an_infinite_score() {
    for kind in KINDS {
        let (mut monitor, mut stream) = trained(kind, 1);
        let reading = monitor.update(&[f32::MAX; BINS]).unwrap();
        assert!(reading.alarm && reading.score == f32::INFINITY);
        stream.start_fault();
        (0..20).for_each(|_| assert!(monitor.update(&stream.frame()).unwrap().alarm));
        let bins = monitor.top_bins::<4>().unwrap();
        assert_eq!(
            BTreeSet::from_iter(bins.iter().map(|bin| bin.index)),
            FAULT.collect()
        );
        assert!(bins.is_sorted_by(|a, b| a.divergence >= b.divergence));
    }
}

#[test]
fn the_alarm_clears_after_an_infinite_score() {
    let (mut monitor, mut stream) = trained(Kind::Fresh, 2);
    monitor.update(&[f32::MAX; BINS]).unwrap();
    let readings = [(); 30].map(|()| monitor.update(&stream.frame()).unwrap());
    assert_eq!(readings[29].evidence, 0.0);
}

#[test]
fn a_restored_monitor_reads_the_same() {
    let (mut monitor, mut stream) = trained(Kind::SlidingWithEmptyBins, 3);
    let (baseline, calibration) = monitor.save().unwrap();
    assert_eq!(calibration[0], 1.0, "the floor is the quantum");
    let mut restored = Monitor::new(0.0).unwrap();
    restored.restore(&baseline, &calibration).unwrap();
    stream.start_fault();
    for frame in [(); 20].map(|()| stream.frame()) {
        assert_eq!(restored.update(&frame), monitor.update(&frame));
    }
    assert_eq!(restored.top_bins::<9>(), monitor.top_bins::<9>());
}

#[test]
fn units_do_not_matter() {
    let scores = [1.0, 1e-30, 1e30].map(|unit| {
        let (mut monitor, mut stream) = (
            Monitor::new(0.0).unwrap(),
            Stream::new(Kind::FreshWithEmptyBins, 4),
        );
        (0..100).for_each(|_| monitor.learn(&stream.frame().map(|x| x * unit)).unwrap());
        let [floor, allowance, threshold] = monitor.save().unwrap().1;
        [floor / unit, allowance, threshold]
    });
    assert_relative_eq!(scores[0][..], scores[1][..], max_relative = 1e-4);
    assert_relative_eq!(scores[0][..], scores[2][..], max_relative = 1e-4);
}

#[test]
fn a_noiseless_signal_is_scored_above_the_given_floor() {
    let mut monitor = Monitor::new(0.5).unwrap();
    (0..MIN_LEARNING_FRAMES).for_each(|_| monitor.learn(&[0.0, 3.0]).unwrap());
    assert!(!monitor.update(&[0.4, 3.001]).unwrap().alarm);
    let reading = monitor.update(&[1.0, 3.0]).unwrap();
    assert_relative_eq!(reading.score, 1.0 - 2f64.ln(), max_relative = 2e-14);
    assert!(reading.alarm);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    assert_eq!(Monitor::<f32, 1>::new(-1.0).err(), Some(Error::Negative));
    let mut monitor = Monitor::new(0.0).unwrap();
    (1..MIN_LEARNING_FRAMES).for_each(|_| monitor.learn(&[1.0]).unwrap());
    assert_eq!(monitor.update(&[1.0]), Err(Error::TooFewFrames));
    assert_eq!(monitor.save(), Err(Error::TooFewFrames));

    let (mut monitor, mut stream) = trained(Kind::Fresh, 5);
    let (before, mut frame) = (format!("{monitor:?}"), stream.frame());
    assert_eq!(
        monitor.restore(&frame, &[1.0, 1.0, 0.0]),
        Err(Error::ParameterOutOfRange)
    );
    assert_eq!(
        monitor.learn(&[f32::MAX; BINS]),
        Err(Error::Unrepresentable)
    );
    frame[BINS - 1] = f32::NAN;
    assert_eq!(monitor.learn(&frame), Err(Error::NotANumber));
    assert_eq!(monitor.update(&frame), Err(Error::NotANumber));
    assert_eq!(monitor.restore(&frame, &[1.0; 3]), Err(Error::NotANumber));
    assert_eq!(format!("{monitor:?}"), before);
}
