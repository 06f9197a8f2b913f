//! What is learned: regimes, through knocks and silence, and when it is enough.

use std::collections::BTreeSet;

use bregman::Error;
use bregman::scoring::{MIN_LEARNING_FRAMES, Monitor, Readiness};
use fastrand::Rng;

use crate::streams::{Kind, Stream, decibels};
use crate::{fan, first_alarm, model, steady, taught, teach};

#[test]
fn two_loads_do_not_hide_a_fault() {
    let mut monitor = Monitor::new(0.0).unwrap();
    for gain in [1.0, 10.0] {
        teach(&mut monitor, &mut steady([gain; 4]), 250);
    }
    assert_eq!(monitor.progress().regimes, 2);
    for gain in [1.0, 10.0] {
        assert_eq!(
            first_alarm(&mut monitor, &mut steady([gain; 4]), 2000),
            None
        );
    }
    for levels in [[1.0, 100.0, 1.0, 1.0], [3.2; 4]] {
        assert!(first_alarm(&mut monitor, &mut steady(levels), 4).is_some());
    }
}

#[test]
fn one_knock_or_dropout_does_no_harm_wherever_it_falls() {
    let knocks = [
        [100.0; 4],
        [0.0; 4],
        [1e-20; 4],
        [f32::MAX; 4],
        [1.0, 0.0, 1.0, 1e4],
    ];
    for (knock, before) in knocks
        .iter()
        .flat_map(|knock| [0, 1, 15, 250, 500].map(|at| (knock, at)))
    {
        let (mut monitor, mut stream) = (Monitor::new(0.0).unwrap(), steady([1.0; 4]));
        teach(&mut monitor, &mut stream, before);
        monitor.learn(knock).unwrap();
        teach(&mut monitor, &mut stream, 500 - before);
        assert_eq!(monitor.progress().regimes, 1);
        assert_eq!(first_alarm(&mut monitor, &mut stream, 200), None);
        assert_eq!(
            first_alarm(&mut monitor, &mut steady([1.0, 10.0, 1.0, 1.0]), 4),
            Some(1)
        );
    }
}

/// Learns `speeds` speeds, in turn or mixed, with 2% of knocks and dropouts.
fn check_speeds<const N: usize>(speeds: usize, mixed: bool) {
    let (mut monitor, mut rng) = (Monitor::<f32, N>::new(0.0).unwrap(), Rng::with_seed(1));
    let mut streams: Vec<_> = (0..speeds)
        .map(|speed| fan::<N>(speed, speed as u64))
        .collect();
    for frame in 0..200 * speeds {
        let frame = streams[if mixed {
            rng.usize(..speeds)
        } else {
            frame / 200
        }]
        .frame();
        let gain = if rng.f32() < 0.02 {
            decibels(120.0 * rng.f32() - 60.0)
        } else {
            1.0
        };
        monitor.learn(&frame.map(|power| power * gain)).unwrap();
    }
    assert_eq!(
        monitor.progress().regimes,
        speeds,
        "{N} bins, mixed: {mixed}"
    );

    let mut regimes = BTreeSet::new();
    for stream in &mut streams {
        let readings: Vec<_> = (0..200)
            .map(|_| monitor.update(&stream.frame()).unwrap())
            .collect();
        assert!(
            readings
                .iter()
                .all(|reading| !reading.alarm && reading.regime == readings[0].regime)
        );
        assert!(regimes.insert(readings[0].regime));
    }
    for stream in &mut streams {
        let band = N - N / 8..N;
        stream.levels[band.clone()]
            .iter_mut()
            .for_each(|level| *level *= decibels(8.0));
        assert!(first_alarm(&mut monitor, stream, 29).is_some());
        assert!(band.contains(&monitor.top_bins::<1>().unwrap()[0].index));
    }
}

#[test]
fn each_speed_becomes_a_regime_at_any_size() {
    for mixed in [false, true] {
        check_speeds::<32>(3, mixed);
        check_speeds::<64>(if mixed { 5 } else { 8 }, mixed);
        check_speeds::<257>(4, mixed);
    }
}

#[test]
fn more_speeds_than_regimes_are_merged_and_stay_healthy() {
    let mut monitor = Monitor::<f32, 64, 2>::with_regimes(0.0).unwrap();
    (0..4).for_each(|speed| teach(&mut monitor, &mut fan(speed, 1), 200));
    assert_eq!(monitor.progress().regimes, 2);
    for speed in 0..4 {
        assert_eq!(first_alarm(&mut monitor, &mut fan(speed, 2), 500), None);
    }
}

#[test]
fn a_knock_does_not_cost_a_full_monitor_a_regime() {
    let mut monitor = Monitor::<f32, 4, 2>::with_regimes(0.0).unwrap();
    for gain in [1.0, 10.0] {
        teach(&mut monitor, &mut steady([gain; 4]), 250);
    }
    monitor.learn(&[1e6; 4]).unwrap();
    teach(&mut monitor, &mut steady([1.0; 4]), 50);
    assert!(first_alarm(&mut monitor, &mut steady([3.2; 4]), 4).is_some());
}

#[test]
fn a_slow_sweep_is_covered_by_several_regimes() {
    let (mut monitor, mut stream) = (
        Monitor::new(0.0).unwrap(),
        Stream::<64>::sloping(Kind::Fresh(8), 1),
    );
    let levels = stream.levels;
    let at = |change: f32| levels.map(|level| level * decibels(change));
    for frame in 0..2000 {
        stream.levels = at(frame as f32 / 100.0);
        monitor.learn(&stream.frame()).unwrap();
    }
    for change in 0..=20 {
        stream.levels = at(change as f32);
        assert_eq!(first_alarm(&mut monitor, &mut stream, 100), None);
        stream.levels[20..28]
            .iter_mut()
            .for_each(|level| *level *= 10.0);
        assert!(first_alarm(&mut monitor, &mut stream, 10).is_some());
    }
}

#[test]
fn it_says_why_it_is_not_ready() {
    let (mut monitor, mut stream) = (Monitor::new(0.0).unwrap(), steady([1.0; 4]));
    assert_eq!(monitor.progress().readiness, Readiness::TooFewFrames);
    (0..500).for_each(|_| monitor.learn(&[0.0; 4]).unwrap());
    assert_eq!(
        (monitor.progress().readiness, monitor.progress().frames),
        (Readiness::Silent, 0)
    );

    teach(&mut monitor, &mut stream, MIN_LEARNING_FRAMES - 1);
    assert_eq!(monitor.progress().readiness, Readiness::TooFewFrames);
    assert_eq!(monitor.update(&[1.0; 4]), Err(Error::TooFewFrames));
    assert_eq!(monitor.save(&mut [0; 999]), Err(Error::TooFewFrames));
    teach(&mut monitor, &mut stream, 1);
    monitor.learn(&[0.0; 4]).unwrap();
    assert!(monitor.progress().is_ready());
    assert!(
        monitor.update(&[0.0; 4]).unwrap().alarm,
        "a dead sensor is a fault"
    );

    let mut monitor = Monitor::new(0.0).unwrap();
    (0..8).for_each(|speed| teach(&mut monitor, &mut fan::<64>(speed, 1), 10));
    assert_eq!(monitor.progress().readiness, Readiness::Unsettled);
}

/// The mean of a frame is 1.15 in each bin, and a drift of 1 dB would score about 1.
fn check_no_drift(frames: usize) {
    let (mut monitor, mut rng) = (Monitor::new(0.0).unwrap(), Rng::with_seed(1));
    for _ in 0..frames {
        monitor
            .learn(&[(); 4].map(|()| 1.0 + 0.3 * rng.f32()))
            .unwrap();
    }
    assert_eq!(monitor.progress().regimes, 1);
    let score = monitor.update(&[1.15f32; 4]).unwrap().score;
    assert!(score < 0.002, "{score} is more than 1% of drift");
}

#[test]
fn a_mean_does_not_drift() {
    check_no_drift(300_000);
}

#[test]
#[ignore = "takes a minute"]
fn a_mean_does_not_drift_in_a_hundred_million_frames() {
    check_no_drift(100_000_000);
}

#[test]
fn late_frames_still_count_and_early_ones_are_not_forgotten() {
    let mut monitor = Monitor::new(0.0).unwrap();
    for power in [1.0, 1.2] {
        (0..50_000).for_each(|_| monitor.learn(&[power; 4]).unwrap());
    }
    assert!(monitor.update(&[1.1f32; 4]).unwrap().score < 0.002);
}

#[test]
fn a_healthy_frame_scores_1_on_average() {
    for kind in [Kind::Fresh(1), Kind::Fresh(8)] {
        let (mut monitor, mut stream) =
            (Monitor::new(0.0).unwrap(), Stream::<64>::sloping(kind, 1));
        teach(&mut monitor, &mut stream, 5000);
        let scores = (0..1000).map(|_| monitor.update(&stream.frame()).unwrap().score);
        let mean = scores.sum::<f32>() / 1000.0;
        assert!((0.95..1.05).contains(&mean), "{kind:?}: {mean}");
    }
}

#[test]
fn every_type_learns_the_same_model() {
    let mut stream = Stream::<64>::sloping(Kind::Fresh(8), 1);
    stream.rounded = true;
    let (mut double, mut integer) = (
        Monitor::<f64, 64>::new(0.0).unwrap(),
        Monitor::new(0u32).unwrap(),
    );
    let mut single = taught(&mut stream.clone());
    let shifted = |frame: [f32; 64], shift: i8| frame.map(|power| (power as u32) << shift);
    for shift in (0..20).cycle().take(500) {
        let frame = stream.frame();
        double.learn(&frame.map(f64::from)).unwrap();
        integer.block_learn(&shifted(frame, shift), -shift).unwrap();
    }
    assert!(model(&single) == model(&double) && model(&single) == model(&integer));

    stream.start_fault();
    for frame in [(); 20].map(|()| stream.frame()) {
        let (float, fixed) = (
            single.update(&frame).unwrap(),
            integer.block_update(&shifted(frame, 3), -3).unwrap(),
        );
        assert_eq!(
            (float.score, float.alarm),
            (fixed.score.to_f32(), fixed.alarm)
        );
    }
    let bins = integer.top_bins::<64>().unwrap();
    assert!(
        bins.iter()
            .zip(single.top_bins::<64>().unwrap())
            .all(|(a, b)| a.index == b.index)
    );
}

#[test]
fn units_do_not_matter() {
    let scores = [0, -1040, 1000].map(|exponent| {
        let (mut monitor, mut stream) = (Monitor::<f64, 64>::new(0.0).unwrap(), fan::<64>(1, 1));
        stream.rounded = true;
        let mut frame = || {
            stream
                .frame()
                .map(|power| libm::ldexp(power.into(), exponent))
        };
        (0..100).for_each(|_| monitor.learn(&frame()).unwrap());
        monitor.update(&frame()).unwrap().score
    });
    assert_eq!(scores, [scores[0]; 3]);
}
