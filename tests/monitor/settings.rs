//! The sensitivity and the gain.

use bregman::scoring::{Gain, Monitor};
use fastrand::Rng;

use crate::streams::decibels;
use crate::{fan, first_alarm, taught, teach};

#[test]
fn twice_the_sensitivity_finds_half_the_divergence() {
    let mut monitor = Monitor::new(0.0).unwrap();
    (0..500).for_each(|_| monitor.learn(&[1.0f32; 4]).unwrap());
    // The score of the first frame that is evidence, as two bins rise and two fall.
    let [half, whole, double] = [50, 100, 200].map(|percent| {
        monitor.set_sensitivity(percent).unwrap();
        monitor.reset();
        let changes = (1..3000).map(|step| decibels(step as f32 / 1000.0));
        let mut readings = changes.map(|x| monitor.update(&[x, x, 1.0 / x, 1.0 / x]).unwrap());
        readings
            .find(|reading| reading.evidence > 0.0)
            .unwrap()
            .score
    });
    assert!((half / whole - 2.0).abs() < 0.02 && (whole / double - 2.0).abs() < 0.02);
}

#[test]
fn a_watched_gain_may_change_by_3_decibels_and_an_ignored_one_by_any() {
    let mut monitor = taught(&mut fan::<64>(1, 1));
    for (gain, change, is_fault) in [
        (Gain::Watched, 2.5, false),
        (Gain::Watched, -2.5, false),
        (Gain::Watched, 6.0, true),
        (Gain::Watched, -6.0, true),
        (Gain::Ignored, 60.0, false),
        (Gain::Ignored, -60.0, false),
    ] {
        monitor.set_gain(gain);
        let mut stream = fan::<64>(1, 2);
        stream.levels = stream.levels.map(|level| level * decibels(change));
        assert_eq!(
            first_alarm(&mut monitor, &mut stream, 500).is_some(),
            is_fault,
            "{change} dB"
        );
        stream.levels[30..38]
            .iter_mut()
            .for_each(|level| *level *= 10.0);
        assert!(first_alarm(&mut monitor, &mut stream, 10).is_some());
    }
}

#[test]
fn an_ignored_gain_may_differ_in_every_frame_that_is_learned() {
    let (mut monitor, mut rng) = (Monitor::new(0.0).unwrap(), Rng::with_seed(1));
    monitor.set_gain(Gain::Ignored);
    for speed in 0..3 {
        let mut stream = fan::<64>(speed, 1);
        stream.levels[0] = 0.0;
        let levels = stream.levels;
        for _ in 0..200 {
            let gain = decibels(60.0 * rng.f32());
            stream.levels = levels.map(|level| level * gain);
            teach(&mut monitor, &mut stream, 1);
        }
        assert_eq!(first_alarm(&mut monitor, &mut stream, 500), None);
    }
    assert_eq!(monitor.progress().regimes, 3);
    assert!(first_alarm(&mut monitor, &mut fan(5, 1), 10).is_some());
}
