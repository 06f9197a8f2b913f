use std::array::from_fn;

use approx::assert_relative_eq;
use bregman::Error;
use bregman::scoring::{Measure, RunningCentroid};

fn mean_of<const N: usize>(measure: Measure, forgetting: f32, frames: &[[f32; N]]) -> [f32; N] {
    let mut centroid = RunningCentroid::new(measure, forgetting).unwrap();
    frames.iter().for_each(|frame| centroid.add(frame).unwrap());
    centroid.mean().unwrap()
}

#[test]
fn each_measure_has_its_own_mean_at_any_scale() {
    for scale in [1.0, 1e-30, 2e37] {
        let frames = [[1.0, 9.0, 0.0], [4.0, 16.0, 0.0], [2.0, 12.0, 6.0]]
            .map(|frame| frame.map(|x| x * scale));
        for (measure, unit, expected) in [
            (Measure::Kl, 1.0, [0.4 / 3.0, 2.3 / 3.0, 0.1]),
            (Measure::ItakuraSaito, scale, [7.0 / 3.0, 37.0 / 3.0, 2.0]),
            (Measure::ExtendedKl, scale, [7.0 / 3.0, 37.0 / 3.0, 2.0]),
            (Measure::ReverseKl, 1.0, [1.0 / 7.0, 6.0 / 7.0, 0.0]),
            (
                Measure::ReverseItakuraSaito,
                scale,
                [12.0 / 7.0, 432.0 / 37.0, 0.0],
            ),
            (Measure::ReverseExtendedKl, scale, [2.0, 12.0, 0.0]),
        ] {
            let mean = mean_of(measure, 0.0, &frames).map(|x| x / unit);
            assert_relative_eq!(mean[..], expected[..], max_relative = 1e-5);
        }
    }
}

#[test]
fn gains_on_frames_do_not_move_a_gain_invariant_mean() {
    for gain in [1.0, 1e-36, 3e30] {
        let frames = [[2.0, 2.0, 0.0], [gain, 100.0 * gain, 0.0]];
        let mean = mean_of(Measure::GainInvariantItakuraSaito, 0.0, &frames);
        assert_relative_eq!(mean[..], [0.55, 5.5, 0.0][..], max_relative = 2e-5);
    }
}

#[test]
fn a_harmonic_mean_holds_across_the_whole_range() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let frames: [[f32; 9]; 3] =
            from_fn(|_| from_fn(|_| (260.0 * rng.f64() - 132.1).exp2() as f32));
        let exact = from_fn(|i| 3.0 / frames.iter().map(|x| 1.0 / f64::from(x[i])).sum::<f64>());
        let exact: [f32; 9] = exact.map(|x| x as f32);
        let mean = mean_of(Measure::ReverseItakuraSaito, 0.0, &frames);
        assert_relative_eq!(mean[..], exact[..], epsilon = 1e-44, max_relative = 2e-5);
    }
}

#[test]
fn forgetting_weighs_frames_exponentially() {
    assert_eq!(
        mean_of(Measure::ItakuraSaito, 0.5, &[[16.0], [0.0], [0.0], [2.0]]),
        [3.0]
    );
}

#[test]
fn f32_still_moves_after_millions_of_frames() {
    // Each late frame moves the mean by less than a hundredth of an ulp.
    const HALF: usize = 3_000_000;
    let frames = [vec![[1.0]; HALF], vec![[1.0 + 1.0 / 512.0]; HALF]].concat();
    let [mean] = mean_of(Measure::ItakuraSaito, 0.0, &frames);
    assert_relative_eq!(mean, 1.0 + 1.0 / 1024.0);
    let [mean] = mean_of(Measure::ItakuraSaito, 1e-6, &frames);
    assert_relative_eq!(mean, 1.0 + (1.0 - (-3f32).exp()) / 512.0);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    for forgetting in [-0.1, 1.0, f32::NAN] {
        let refusal = RunningCentroid::<f32, 2>::new(Measure::Kl, forgetting).err();
        assert_eq!(refusal, Some(Error::ParameterOutOfRange));
    }
    let mut centroid = RunningCentroid::new(Measure::ReverseKl, 0.0).unwrap();
    assert_eq!(centroid.add(&[0.0, 0.0]), Err(Error::AllZero));
    assert_eq!(centroid.mean(), Err(Error::TooFewFrames));
    centroid.add(&[5.0, 0.0]).unwrap();
    assert_eq!(centroid.add(&[0.0, f64::NAN]), Err(Error::NotANumber));
    assert_eq!(centroid.mean(), Ok([1.0, 0.0]));
    centroid.add(&[0.0, 5.0]).unwrap();
    assert_eq!(centroid.mean(), Err(Error::AllZero));
}
