//! The G-test, its p-value and its threshold.

use bregman::Error;
use bregman::histogram::{g_test, g_test_degrees, g_test_threshold};
use fastrand::Rng;
use oracle::{Case, Exact, Expected, Kind, Score, to_f64};

use crate::definitions::{chi_square_survival, g};
use crate::{Real, in_both, narrow};

in_both!(the_statistic_meets_the_contract, tails_match_the_series);

fn the_statistic_meets_the_contract<T: Real>() {
    let rng = &mut Rng::with_seed(1);
    for n in (1..=24)
        .chain([2, 3].repeat(crate::rounds(20)))
        .chain([130])
    {
        for kind in Kind::ALL {
            let Case { p, q } = Case::new(Score::Kl, kind, n, T::PRECISION, rng);
            let mut expected = Expected::new(g(&p, &q), T::PRECISION, false);
            let floor = |side: &[f64]| side.iter().map(|x| x * T::PRECISION.floor(true)).sum();
            expected.allowed += f64::min(floor(&p), floor(&q));
            let (a, b) = (narrow::<T>(&p), narrow(&q));
            for test in [g_test(&a, &b).unwrap(), g_test(&b, &a).unwrap()] {
                let usage = expected.usage(test.statistic.into());
                oracle::report(usage);
                assert!(
                    usage <= 1.0,
                    "{test:?} is {usage} of the bound: {p:?} {q:?}"
                );
                assert!((0.0..=1.0).contains(&test.p_value.into()), "{test:?}");
                assert_eq!(g_test_degrees(&a, &b), Ok(test.degrees_of_freedom));
            }
            let same = g_test(&a, &a).unwrap();
            assert_eq!((same.statistic, same.p_value), (T::ZERO, T::ONE));
        }
    }
}

/// Asserts that `chance` is that of a statistic within the tolerance of this one, give or take `slack`.
fn assert_tail<T: Real>(degrees: usize, statistic: T, chance: T, slack: f64) {
    let at = |side: f64| {
        let statistic = statistic.into() * (1.0 + side * T::PRECISION.tolerance());
        chi_square_survival(degrees, statistic) * Exact::from(1.0 - side * slack)
    };
    let (least, most) = (to_f64(at(1.0)), to_f64(at(-1.0)));
    assert!(
        (least - 1e-37..=most + 1e-37).contains(&chance.into()),
        "{degrees} degrees at {statistic:?}: {chance:?} is not from {least:e} to {most:e}"
    );
}

fn tails_match_the_series<T: Real>() {
    for degrees in (1..=12).chain([31, 32, 33, 100, 1001, 20_000]) {
        for rate in [1e-30, 1e-9, 1e-3, 0.05, 0.1, 0.3, 0.5, 0.6, 0.9, 0.99999].map(T::of) {
            let threshold = g_test_threshold(degrees, rate).unwrap();
            assert_tail(degrees, threshold, rate, 0.0);

            // Two classes carry all of a G of about that size.
            let mut a = vec![threshold * T::of(2.5); degrees + 1];
            let mut b = a.clone();
            (a[0], b[1]) = (a[0] * T::of(2.0), b[1] * T::of(2.0));
            for scale in [T::of(0.5), T::of(1.2)] {
                let [a, b] = [&a, &b]
                    .map(|side| Vec::from_iter(side.iter().map(|&x| x * scale * T::of(0.5))));
                let test = g_test(&a, &b).unwrap();
                assert_eq!(test.degrees_of_freedom, degrees);
                assert_tail(
                    degrees,
                    test.statistic,
                    test.p_value,
                    T::PRECISION.tolerance(),
                );
            }
        }
    }
}

#[test]
fn false_alarms_come_at_the_rate_asked_for() {
    let rng = &mut Rng::with_seed(2);
    let threshold = g_test_threshold(9, 0.01_f32).unwrap();
    let mut sample = |size| {
        let mut counts = [0.0_f32; 12];
        for _ in 0..size {
            counts[(10.0 * rng.f32().powi(2)) as usize] += 1.0;
        }
        counts
    };
    for sizes in [[1000, 1000], [3000, 500]] {
        let alarms = (0..4000).filter(|_| {
            let test = g_test(&sample(sizes[0]), &sample(sizes[1])).unwrap();
            assert_eq!(test.degrees_of_freedom, 9);
            assert_eq!(test.statistic > threshold, test.p_value < 0.01);
            test.p_value < 0.01
        });
        // 40, give or take three deviations.
        let alarms = alarms.count();
        assert!((21..=59).contains(&alarms), "{alarms} alarms");
    }
}

#[test]
fn edges() {
    let one_class = g_test(&[0.0, 7.0], &[0.0, 3.0]).unwrap();
    assert_eq!((one_class.statistic, one_class.p_value), (0.0, 1.0));
    assert_eq!(
        g_test_degrees(&[0.0, 0.0], &[1.0, 1.0]),
        Err(Error::AllZero)
    );
    assert_eq!(g_test_threshold(0, 0.01), Ok(0.0));
    assert_eq!(g_test_threshold(3, 1.0), Ok(0.0));
    assert_eq!(g_test_threshold(3, 0.0), Ok(f64::INFINITY));
    assert_eq!(g_test_threshold(3, 1.5), Err(Error::AboveOne));
    assert_eq!(g_test_threshold(3, -0.5), Err(Error::Negative));
    assert_eq!(g_test_threshold(3, f64::NAN), Err(Error::NotANumber));
    assert_eq!(g_test_threshold(1 << 24, 0.5), Err(Error::TooLong));
    // The median is k − 2/3, to within 1/k.
    let most = (1 << 24) - 1;
    let median = most as f64 - 2.0 / 3.0;
    assert!((g_test_threshold(most, 0.5_f64).unwrap() - median).abs() < 1e-6);
    assert!((f64::from(g_test_threshold(most, 0.5_f32).unwrap()) - median).abs() < 10.0);
}
