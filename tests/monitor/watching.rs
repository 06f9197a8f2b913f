//! What raises the alarm, and what does not.

use std::collections::BTreeSet;

use bregman::Error;
use bregman::scoring::Monitor;

use crate::streams::{FAULT, Kind, Stream, decibels};
use crate::{fan, first_alarm, steady, taught, teach};

/// Each kind of stream, whether it is rounded, and the most frames that its fault may take.
const STREAMS: [(Kind, bool, usize); 5] = [
    (Kind::Fresh(8), false, 10),
    (Kind::Fresh(8), true, 10),
    (Kind::Sliding(8), false, 30),
    (Kind::Sliding(8), true, 30),
    (Kind::Fresh(1), false, 500),
];

fn measure(streams: u64, healthy_frames: usize) {
    for (kind, rounded, most) in STREAMS {
        let (mut quiet, mut delays) = (0, Vec::new());
        for seed in 0..streams {
            let mut stream = Stream::<64>::sloping(kind, seed);
            stream.rounded = rounded;
            let mut monitor = taught(&mut stream);
            quiet += u64::from(first_alarm(&mut monitor, &mut stream, healthy_frames).is_none());
            stream.start_fault();
            delays.push(first_alarm(&mut monitor, &mut stream, 1000).unwrap());
        }
        delays.sort();
        let (median, worst) = (delays[delays.len() / 2], delays[delays.len() - 1]);
        println!("{kind:?}, rounded {rounded}: {quiet} of {streams} streams with no false alarm");
        println!("    frames to the alarm: median {median}, worst {worst}");
        let least = if matches!(kind, Kind::Fresh(_)) {
            streams
        } else {
            streams * 9 / 10
        };
        assert!(quiet >= least && worst <= most);
    }
}

#[test]
fn faults_are_caught_soon_and_healthy_frames_pass() {
    measure(10, 1000);
}

#[test]
#[ignore = "takes minutes"]
fn false_alarms_and_delay() {
    measure(20, 100_000);
}

#[test]
fn steady_noise_is_quiet_for_100_000_frames() {
    let mut stream = Stream::<64>::sloping(Kind::Fresh(8), 100);
    assert_eq!(
        first_alarm(&mut taught(&mut stream), &mut stream, 100_000),
        None
    );
}

#[test]
fn a_wandering_gain_and_long_averages_raise_no_false_alarm() {
    let cases = [
        (Kind::Fresh(8), 0.5, 64),
        (Kind::Fresh(8), 0.5, 500),
        (Kind::Steady, 0.5, 64),
        (Kind::Steady, 0.5, 500),
        (Kind::Sliding(32), 0.0, 64),
        (Kind::Exponential(64.0), 0.0, 500),
    ];
    for ((kind, wander, frames), seed) in cases
        .into_iter()
        .flat_map(|case| (0..5).map(move |seed| (case, seed)))
    {
        let (mut monitor, mut stream) = (
            Monitor::new(0.0).unwrap(),
            Stream::<64>::sloping(kind, seed),
        );
        stream.wander = wander;
        teach(&mut monitor, &mut stream, frames);
        assert_eq!(
            first_alarm(&mut monitor, &mut stream, 2000),
            None,
            "{kind:?}, {frames} frames"
        );
    }
}

#[test]
fn half_a_decibel_is_no_fault_even_with_no_noise() {
    let (mut monitor, levels) = (Monitor::new(0.0).unwrap(), [200.0f32, 40.0, 9.0, 3.0]);
    (0..500).for_each(|_| monitor.learn(&levels).unwrap());
    for frame in [levels.map(|level| level * 1.08), [216.0, 37.0, 9.0, 3.24]] {
        assert!((0..1000).all(|_| monitor.update(&frame).unwrap().evidence == 0.0));
    }
    assert!(monitor.update(&[200.0, 40.0, 9.0, 0.0]).unwrap().alarm);
}

#[test]
fn a_bin_that_dies_or_wakes_is_a_fault() {
    let cases = [
        ([1.0; 4], [1.0, 1.0, 0.0, 1.0]),
        ([0.0, 40.0, 9.0, 5.0], [5.0, 45.0, 10.0, 0.0]),
        ([640.0, 640.0, 640.0, 10.0], [640.0, 640.0, 640.0, 0.0]),
        ([0.0, 40.0, 9.0, 5.0], [40.0, 40.0, 9.0, 5.0]),
    ];
    for (healthy, faulty) in cases {
        let mut monitor = taught(&mut steady(healthy));
        assert!(
            first_alarm(&mut monitor, &mut steady(faulty), 4).is_some(),
            "{faulty:?}"
        );
    }
}

#[test]
fn one_bin_among_hundreds_is_found() {
    let mut healthy = Stream::<257>::sloping(Kind::Fresh(8), 1);
    let mut monitor = taught(&mut healthy);
    for (bin, factor) in [
        (0, 0.0),
        (100, 0.0),
        (256, 0.0),
        (100, 0.01),
        (100, 10.0),
        (256, 1e4),
    ] {
        let mut stream = healthy.clone();
        stream.levels[bin] *= factor;
        assert!(
            first_alarm(&mut monitor, &mut stream, 200).is_some(),
            "bin {bin} times {factor}"
        );
        assert_eq!(monitor.top_bins::<1>().unwrap()[0].index, bin);
    }
}

#[test]
fn a_tone_may_move_to_the_next_bin_but_not_vanish_or_appear() {
    let mut healthy = fan::<64>(0, 1);
    healthy.levels[40] = 1000.0;
    let mut monitor = taught(&mut healthy);
    let mut is_found = |tones: [(usize, f32); 2]| {
        let mut stream = healthy.clone();
        tones
            .into_iter()
            .for_each(|(bin, level)| stream.levels[bin] = level);
        first_alarm(&mut monitor, &mut stream, 500).is_some()
    };
    assert!(!is_found([(40, 1.0), (41, 1000.0)]));
    assert!(is_found([(40, 1.0), (41, 1.0)]));
    assert!(is_found([(40, 1000.0), (44, 30.0)]));
}

#[test]
fn three_knocks_in_a_row_pass_and_the_alarm_clears_after_more() {
    let mut stream = fan::<64>(0, 1);
    let mut monitor = taught(&mut stream);
    let readings = [(); 100].map(|()| monitor.update(&[f32::MAX; 64]).unwrap());
    assert!(!readings[2].alarm && readings[3].alarm && readings[99].score == f32::INFINITY);
    let readings = [(); 5].map(|()| monitor.update(&stream.frame()).unwrap());
    assert_eq!(readings[4].evidence, 0.0);
}

#[test]
fn the_top_bins_are_the_faulty_ones() {
    for (kind, rounded, _) in STREAMS {
        let mut stream = Stream::<64>::sloping(kind, 1);
        stream.rounded = rounded;
        let mut monitor = taught(&mut stream);
        stream.start_fault();
        first_alarm(&mut monitor, &mut stream, 500).unwrap();
        (0..20).for_each(|_| _ = monitor.update(&stream.frame()).unwrap());
        let bins = monitor.top_bins::<4>().unwrap();
        assert_eq!(
            BTreeSet::from_iter(bins.iter().map(|bin| bin.index)),
            FAULT.collect()
        );
        assert!(bins.is_sorted_by(|a, b| a.divergence >= b.divergence));
    }
}

#[test]
fn the_score_is_the_divergence_over_that_of_one_decibel_where_there_is_no_noise() {
    let divergence = |ratio: f32| ratio - ratio.ln() - 1.0;
    let mut monitor = Monitor::new(0.5).unwrap();
    (0..64).for_each(|_| monitor.learn(&[0.0, 3.0, 3.0, 3.0]).unwrap());
    assert_eq!(monitor.update(&[0.4, 3.0, 3.0, 3.0]).unwrap().score, 0.0);
    let score = monitor.update(&[2.0, 3.0, 3.0, 1.0]).unwrap().score;
    let expected = (divergence(4.0) + divergence(1.0 / 3.0)) / 4.0 / divergence(decibels(1.0));
    assert!(
        (score / expected - 1.0).abs() < 0.01,
        "{score} for {expected}"
    );
    let parts: f32 = monitor
        .top_bins::<4>()
        .unwrap()
        .iter()
        .map(|bin| bin.divergence)
        .sum();
    assert!((parts / score - 1.0).abs() < 0.01);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    assert_eq!(Monitor::<f32, 4>::new(-1.0).err(), Some(Error::Negative));
    let mut monitor = taught(&mut steady([1.0; 4]));
    let before = format!("{monitor:?}");
    for (power, error) in [
        (f32::NAN, Error::NotANumber),
        (-1e-45, Error::Negative),
        (f32::INFINITY, Error::Infinite),
    ] {
        let frame = [2.0, -0.0, 2.0, power];
        assert_eq!(monitor.learn(&frame), Err(error));
        assert_eq!(monitor.update(&frame), Err(error));
        assert_eq!(monitor.restore(&frame, &[1.0; 3]), Err(error));
        assert_eq!(monitor.restore(&[1.0; 4], &[1.0, power, 1.0]), Err(error));
    }
    for calibration in [[0.0, 1.0, 1.0], [1.0, 1.0, 0.0]] {
        assert_eq!(
            monitor.restore(&[1.0; 4], &calibration),
            Err(Error::ParameterOutOfRange)
        );
    }
    for percent in [0, 9, 1001] {
        assert_eq!(
            monitor.set_sensitivity(percent),
            Err(Error::ParameterOutOfRange)
        );
    }
    assert_eq!(format!("{monitor:?}"), before);
}
