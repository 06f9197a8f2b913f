//! The sensitivity, the gain and the bins.

use bregman::scoring::{Gain, Monitor};
use fastrand::Rng;

use crate::streams::decibels;
use crate::{fan, first_alarm, model, taught, teach};

#[test]
fn a_monitor_may_use_only_its_first_bins() {
    let (mut whole, mut part) = (
        Monitor::new(0.0).unwrap(),
        Monitor::<f32, 64>::with_bins(0.0, 32).unwrap(),
    );
    for speed in 0..10 {
        let mut stream = fan::<32>(speed, 1);
        for frame in [(); 40].map(|()| stream.frame()) {
            whole.learn(&frame).unwrap();
            part.learn(&std::array::from_fn(|bin| {
                *frame.get(bin).unwrap_or(&f32::NAN)
            }))
            .unwrap();
        }
    }
    assert_eq!(model(&part), model(&whole));
    assert_eq!(part.top_bins::<64>().unwrap().len(), 32);
    assert!(
        [0, 65]
            .iter()
            .all(|&bins| Monitor::<f32, 64>::with_bins(0.0, bins).is_err())
    );
}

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
