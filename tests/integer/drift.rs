//! The G-test and the population stability index.

use bregman::integer::{self, Fixed};
use bregman::{Error, MAX_LENGTH};
use fastrand::Rng;
use oracle::Exact;

use crate::{assert_within, exact_kl, log_softmax, narrow, pair, real};

/// 2 Σ O ln(O/E) in 237 bits, over classes that each occur `repeats` times.
fn exact_g(a: &[u32], b: &[u32], repeats: u32) -> f64 {
    let total = |side: &[u32]| Exact::from(side.iter().map(|&x| u64::from(x)).sum::<u64>());
    let (totals, mut sum) = ([total(a), total(b)], Exact::ZERO);
    for (&a, &b) in a.iter().zip(b) {
        let share = (Exact::from(a) + Exact::from(b)) / (totals[0] + totals[1]);
        for (count, total) in [a, b].into_iter().zip(totals).filter(|side| side.0 > 0) {
            sum += Exact::from(count) * (Exact::from(count) / (share * total)).ln();
        }
    }
    oracle::to_f64(sum) * 2.0 * f64::from(repeats)
}

/// The upper tail of χ² by its finite sum, whose terms are Poisson's, with erfc for odd degrees.
fn exact_tail(degrees: usize, statistic: f64) -> f64 {
    let x = statistic / 2.0;
    if x <= 0.0 {
        return 1.0;
    }
    let orders = (1..=degrees / 2).map(|i| degrees as f64 / 2.0 - i as f64);
    let terms = orders.map(|s| (s * x.ln() - x - libm::lgamma(s + 1.0)).exp());
    terms.sum::<f64>() + (degrees % 2) as f64 * libm::erfc(x.sqrt())
}

#[track_caller]
fn check_g_test(a: &[u32], b: &[u32], repeats: u32) {
    let test = integer::g_test(&a.repeat(repeats as usize), &b.repeat(repeats as usize)).unwrap();
    let classes = a.iter().zip(b).filter(|(a, b)| **a > 0 || **b > 0).count();
    assert_eq!(test.degrees_of_freedom, classes * repeats as usize - 1);
    let exact = exact_g(a, b, repeats);
    assert_within(test.statistic, exact, 2e-5);
    let statistic = match test.degrees_of_freedom {
        ..10_000 => exact,
        _ => real(test.statistic),
    };
    if test.degrees_of_freedom > 0 {
        assert_within(
            test.p_value,
            exact_tail(test.degrees_of_freedom, statistic),
            1e-7,
        );
    }
}

#[test]
fn the_g_test_meets_the_contract() {
    let mut rng = Rng::with_seed(6);
    for bits in [1, 2, 4, 8, 16, 32].repeat(25) {
        let (a, b) = pair(&mut rng, bits);
        let n = a.len().min(rng.usize(1..40));
        let (mut a, mut b) = (a[..n].to_vec(), b[..n].to_vec());
        check_g_test(&a, &b, 1);
        let test = integer::g_test(&a, &b);
        assert_eq!(test, integer::g_test(&b, &a));
        assert_eq!(
            test.map(|test| test.degrees_of_freedom),
            integer::g_test_degrees(&a, &b)
        );
        if bits <= 16 {
            assert_eq!(test, integer::g_test::<u16>(&narrow(&a), &narrow(&b)));
        }
        a.push(0);
        b.push(0);
        assert_eq!(test, integer::g_test(&a, &b));
    }
}

/// Gaps of about a standard deviation, where the p-value is neither 0 nor 1, at every size of count.
#[test]
fn p_values_keep_their_digits_with_many_counts_and_classes() {
    let mut rng = Rng::with_seed(7);
    for step in 0..400 {
        let (level, noise) = (f64::from(4_u32 << (step % 29)), 8.0 * rng.f64());
        let n = rng.usize(2..12);
        let mut side = |gain: f64| {
            let count = |_| level * gain + noise * level.sqrt() * rng.f64();
            Vec::from_iter((0..n).map(count).map(|x| x as u32))
        };
        check_g_test(&side(1.0), &side(if step % 2 == 0 { 1.0 } else { 0.3 }), 1);
    }
    // Each class adds gap²/2·10⁸ to G.
    for (repeats, gaps) in [
        (50, 9000..20_000),
        (5000, 13_600..14_700),
        (500_000, 14_110..14_190),
    ] {
        for _ in 0..8 {
            let (low, high) = (100_000_000, 100_000_000 + rng.u32(gaps.clone()));
            check_g_test(&[low, high], &[high, low], repeats);
        }
    }
}

#[test]
fn counts_in_proportion_and_a_single_class_show_no_drift() {
    for (a, b) in [
        ([3, 0, 7], [3_000_000, 0, 7_000_000]),
        ([0, 5, 0], [0, u32::MAX, 0]),
    ] {
        let test = integer::g_test(&a, &b).unwrap();
        assert_eq!((test.statistic, test.p_value), (Fixed::ZERO, Fixed::ONE));
    }
    // The least gap that there can be, and the greatest.
    check_g_test(&[u32::MAX, u32::MAX - 1], &[u32::MAX - 1, u32::MAX - 2], 1);
    check_g_test(&[u32::MAX, 0], &[0, u32::MAX], 1000);
    check_g_test(&[u32::MAX, 0], &[0, 1], 1);
}

#[test]
fn thresholds_meet_the_contract() {
    let one = Fixed::ONE.to_bits();
    for degrees in (1..=30).chain([99, 1000, 65_537]) {
        for rate in [
            1,
            17,
            one / 1000,
            one / 100,
            one / 8,
            one / 2,
            one - 99,
            one - 1,
        ] {
            let rate = Fixed::from_bits(rate);
            let threshold = real(integer::g_test_threshold(degrees, rate).unwrap());
            let slack = 1e-4 * threshold + 2e-5;
            let tails = [slack, -slack].map(|slack| exact_tail(degrees, threshold + slack));
            assert!(
                (tails[0]..tails[1]).contains(&real(rate)),
                "{degrees}, {rate}"
            );
        }
    }
    assert_eq!(
        integer::g_test_threshold(0, Fixed::from_ratio(1, 2)),
        Ok(Fixed::ZERO)
    );
    assert_eq!(integer::g_test_threshold(5, Fixed::ONE), Ok(Fixed::ZERO));
    // The median is the degrees less ⅔.
    let median = integer::g_test_threshold(MAX_LENGTH - 1, Fixed::from_ratio(1, 2)).unwrap();
    assert!((real(median) - (MAX_LENGTH as f64 - 5.0 / 3.0)).abs() < 2.0);
}

#[test]
fn one_source_raises_the_false_alarms_asked_for() {
    let (mut rng, rate) = (Rng::with_seed(8), Fixed::from_ratio(1, 100));
    let mut sample = || {
        let mut counts = [0_u16; 12];
        (0..1000).for_each(|_| counts[rng.usize(..10).min(rng.usize(..11))] += 1);
        counts
    };
    let threshold = integer::g_test_threshold(9, rate).unwrap();
    let alarms = (0..5000).filter(|_| {
        let test = integer::g_test(&sample(), &sample()).unwrap();
        assert_eq!(test.statistic > threshold, test.p_value < rate);
        test.p_value < rate
    });
    // 50, with a standard deviation of 7.
    assert!((29..=71).contains(&alarms.count()));
}

#[test]
fn jeffreys_meets_the_contract() {
    let exact = |p: &[u32], q: &[u32], extra: f64| {
        let shares = |side: &[u32]| {
            Vec::from_iter(log_softmax(
                side.iter().map(|&c| (f64::from(c) + extra).ln()),
            ))
        };
        let kl = |p, q| exact_kl(shares(p).into_iter(), shares(q).into_iter());
        kl(p, q) + kl(q, p)
    };
    let mut rng = Rng::with_seed(9);
    for bits in [3, 16, 24, 32].repeat(500) {
        let (p, q) = pair(&mut rng, bits);
        let score = integer::jeffreys(&p, &q);
        assert_within(score.unwrap(), exact(&p, &q, 0.0), 2e-5);
        assert_eq!(score, integer::jeffreys(&q, &p));
        assert_eq!(score, integer::smoothed_jeffreys(&p, &q, Fixed::ZERO));
        assert_eq!(integer::jeffreys(&p, &p), Ok(Fixed::ZERO));
        if bits <= 16 {
            assert_eq!(score, integer::jeffreys::<u16>(&narrow(&p), &narrow(&q)));
        }
        let extra = Fixed::from_bits((rng.u64(..1 << 40) >> rng.u32(0..32)).max(256));
        let score = integer::smoothed_jeffreys(&p, &q, extra).unwrap();
        assert_within(score, exact(&p, &q, real(extra)), 2e-5);
    }
    // The longest input, with the greatest logarithms.
    let (p, q, least) = ([u32::MAX, 0], [0, u32::MAX], Fixed::from_bits(256));
    let [long_p, long_q] = [p, q].map(|side| side.repeat(MAX_LENGTH / 2));
    let score = integer::smoothed_jeffreys(&long_p, &long_q, least).unwrap();
    assert_within(score, exact(&p, &q, real(least)), 2e-5);
}

#[test]
fn bad_input_is_named() {
    assert_eq!(integer::g_test::<u32>(&[], &[]), Err(Error::Empty));
    assert_eq!(
        integer::g_test::<u32>(&[1], &[1, 2]),
        Err(Error::LengthMismatch)
    );
    assert_eq!(
        integer::g_test::<u32>(&[1, 2], &[0, 0]),
        Err(Error::AllZero)
    );
    assert_eq!(
        integer::jeffreys::<u32>(&[0, 0], &[1, 2]),
        Err(Error::AllZero)
    );
    let threshold = |degrees, bits| integer::g_test_threshold(degrees, Fixed::from_bits(bits));
    assert_eq!(threshold(3, 0), Err(Error::ParameterOutOfRange));
    assert_eq!(threshold(MAX_LENGTH, 1), Err(Error::ParameterOutOfRange));
    assert_eq!(threshold(3, Fixed::ONE.to_bits() + 1), Err(Error::AboveOne));
}
