//! Models as bytes, and as the numbers that version 0.1 saved.

use bregman::Error;
use bregman::scoring::{Gain, Monitor};
use crc::{CRC_32_ISO_HDLC, Crc};
use fastrand::Rng;
use serde_json::{Value, from_value};

use crate::streams::{episode, released};
use crate::{fan, first_alarm, model, steady, taught, teach};

fn two_loads() -> Monitor<f32, 4> {
    let mut monitor = taught(&mut steady([1.0; 4]));
    teach(&mut monitor, &mut steady([10.0; 4]), 100);
    monitor
}

/// Gives an edited model the checksum that it should have.
fn seal(model: &mut [u8]) {
    let (body, checksum) = model.split_last_chunk_mut().unwrap();
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC)
        .checksum(body)
        .to_le_bytes();
}

#[test]
fn a_loaded_monitor_reads_the_same() {
    let mut stream = fan::<64>(0, 1);
    let mut monitor = taught(&mut fan(1, 1));
    teach(&mut monitor, &mut stream, 200);
    monitor.set_sensitivity(150).unwrap();
    monitor.set_gain(Gain::Ignored);
    let mut loaded = taught(&mut fan(2, 1));
    loaded
        .load(&[model(&monitor), vec![0xff; 99]].concat())
        .unwrap();
    assert_eq!(
        (model(&loaded), loaded.progress()),
        (model(&monitor), monitor.progress())
    );
    for frame in episode(&mut stream) {
        assert_eq!(loaded.update(&frame), monitor.update(&frame));
        assert_eq!(loaded.top_bins::<4>(), monitor.top_bins::<4>());
    }
}

#[test]
fn learning_goes_on_after_a_load_or_a_restore() {
    let mut monitors = [(); 2].map(|()| Monitor::new(0.0).unwrap());
    monitors[0]
        .load(&model(&taught(&mut steady([1.0; 4]))))
        .unwrap();
    monitors[1].restore(&[1.15; 4], &[1.0, 0.05, 0.1]).unwrap();
    for monitor in &mut monitors {
        teach(monitor, &mut steady([10.0; 4]), 100);
        assert_eq!(monitor.progress().regimes, 2);
        for gain in [1.0, 10.0] {
            assert_eq!(first_alarm(monitor, &mut steady([gain; 4]), 500), None);
            assert!(first_alarm(monitor, &mut steady([gain, gain, 0.0, gain]), 4).is_some());
        }
    }
}

#[test]
fn a_damaged_or_unsuitable_model_is_refused_and_changes_nothing() {
    let (saved, mut monitor) = (model(&two_loads()), taught(&mut steady([5.0; 4])));
    let before = format!("{monitor:?}");
    for length in 0..saved.len() {
        assert_eq!(monitor.load(&saved[..length]), Err(Error::DamagedModel));
    }
    for bit in 0..8 * saved.len() {
        let mut damaged = saved.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(monitor.load(&damaged), Err(Error::DamagedModel));
    }
    let mut later = saved.clone();
    later[4] = 2;
    seal(&mut later);
    assert_eq!(monitor.load(&later), Err(Error::UnknownFormat));
    assert_eq!(
        monitor.load(&model(&taught(&mut fan::<64>(0, 1)))),
        Err(Error::LengthMismatch)
    );
    assert_eq!(format!("{monitor:?}"), before);

    let mut small = Monitor::<f32, 4, 1>::with_regimes(0.0).unwrap();
    assert_eq!(small.load(&saved), Err(Error::BufferTooSmall));
    assert_eq!(
        two_loads().save(&mut vec![0; saved.len() - 1]),
        Err(Error::BufferTooSmall)
    );
}

#[test]
fn no_model_with_a_good_checksum_or_frame_of_extremes_overflows() {
    let (saved, mut rng, mut accepted) = (model(&two_loads()), Rng::with_seed(1), 0);
    let extremes = [0.0, 5e-324, 1e-300, 1.0, 1.1, 1e300, f64::MAX];
    let words = [
        0,
        1,
        u32::MAX,
        1 << 20,
        1 << 23,
        1100 << 18,
        (-1100 << 18) as u32,
    ];
    for _ in 0..3000 {
        let mut edited = saved.clone();
        for _ in 0..3 {
            let place = 4 * rng.usize(5..saved.len() / 4 - 1);
            edited[place..place + 4].copy_from_slice(&rng.choice(words).unwrap().to_le_bytes());
        }
        seal(&mut edited);
        let mut monitor = Monitor::<f64, 4, 2>::with_regimes(0.0).unwrap();
        if monitor.load(&edited).is_err() {
            continue;
        }
        accepted += 1;
        for _ in 0..5 {
            let frame = [(); 4].map(|()| rng.choice(extremes).unwrap());
            assert!((0.0..=2.0).contains(&monitor.update(&frame).unwrap().evidence));
            monitor.top_bins::<2>().unwrap();
            (0..rng.usize(..20)).for_each(|_| monitor.learn(&frame).unwrap());
            monitor.clone().load(&model(&monitor)).unwrap();
        }
    }
    assert!(accepted > 300);
}

/// Version 0.1.0 (commit 5790293) wrote `released.json`: what it saved after 500 frames of each
/// stream, and what it then made of an episode.
#[test]
fn a_baseline_of_version_0_1_scores_and_alarms_as_it_did() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("released.json")).unwrap();
    assert_eq!(cases.len(), released().len());
    for (mut case, mut stream) in cases.into_iter().zip(released()) {
        let mut restored = Monitor::<f32, 32>::new(0.0).unwrap();
        let (baseline, calibration) = (case["baseline"].take(), case["calibration"].take());
        restored
            .restore(
                &from_value(baseline).unwrap(),
                &from_value(calibration).unwrap(),
            )
            .unwrap();
        let mut monitor = Monitor::new(0.0).unwrap();
        monitor.load(&model(&restored)).unwrap();

        (0..500).for_each(|_| _ = stream.frame());
        let frames = episode(&mut stream);
        let readings: Vec<_> = frames
            .iter()
            .map(|frame| monitor.update(frame).unwrap())
            .collect();
        assert!(
            frames
                .iter()
                .zip(&readings)
                .all(|(frame, &reading)| restored.update(frame) == Ok(reading))
        );

        let changes = (1..500).filter(|&frame| readings[frame].alarm != readings[frame - 1].alarm);
        assert_eq!(Value::from_iter(changes), case["alarm_changes"]);
        let scores: Vec<f32> = from_value(case["every_50th_score"].take()).unwrap();
        for (reading, score) in readings.iter().step_by(50).zip(scores) {
            assert!(
                (reading.score / score - 1.0).abs() < 1e-3,
                "{} for {score}",
                reading.score
            );
        }
    }
}
