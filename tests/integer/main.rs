//! The integer contract, against textbook formulas in `f64`, whose error is far below its bound.

mod drift;

use bregman::integer::{self, Fixed, NoiseFloor};
use bregman::{Error, MAX_LENGTH};
use fastrand::Rng;

const TOO_LARGE: f64 = (1u64 << 40) as f64;

fn real(fixed: Fixed) -> f64 {
    fixed.to_bits() as f64 / 16_777_216.0
}

#[track_caller]
fn assert_within(score: Fixed, exact: f64, floor: f64) {
    if score == Fixed::INFINITY {
        assert!(exact > TOO_LARGE * (1.0 - 1e-4), "infinite, not {exact}");
    } else {
        let error = (real(score) - exact).abs();
        assert!(exact.is_finite(), "{score:?}, not infinite");
        oracle::report(error / (1e-4 * exact + floor));
        assert!(error <= 1e-4 * exact + floor, "{score:?}, not {exact}");
    }
}

fn log_softmax(logits: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = f64> {
    let top = logits.clone().fold(f64::MIN, f64::max);
    let log_total = logits.clone().map(|x| (x - top).exp()).sum::<f64>().ln();
    logits.map(move |x| x - top - log_total)
}

fn log_shares(counts: &[u16], extra: f64) -> impl Iterator<Item = f64> {
    log_softmax(counts.iter().map(move |&c| (f64::from(c) + extra).ln()))
}

fn exact_kl(log_p: impl Iterator<Item = f64>, log_q: impl Iterator<Item = f64>) -> f64 {
    let present = log_p.zip(log_q).filter(|(p, _)| p.is_finite());
    present.map(|(p, q)| p.exp() * (p - q)).sum()
}

fn exact_entropy(log_p: impl Iterator<Item = f64>) -> f64 {
    -exact_kl(log_p, std::iter::repeat(0.0))
}

fn exact_itakura_saito(
    p: &[u32],
    p_exponent: i8,
    q: &[u32],
    q_exponent: i8,
    floor: NoiseFloor,
) -> f64 {
    let power = |x: u32, exponent: i8| f64::from(x) * 2f64.powi(exponent.into());
    let floor = power(floor.level, floor.exponent);
    let term = |(&p, &q)| match (
        power(p, p_exponent).max(floor),
        power(q, q_exponent).max(floor),
    ) {
        (0.0, 0.0) => 0.0,
        (0.0, _) | (_, 0.0) => f64::INFINITY,
        (p, q) => p / q - (p / q).ln() - 1.0,
    };
    p.iter().zip(q).map(term).sum()
}

/// Two vectors of at most `bits` bits, not all zero: independent, close or proportional.
fn pair(rng: &mut Rng, bits: u32) -> (Vec<u32>, Vec<u32>) {
    let (n, most) = (rng.usize(1..=130), u32::MAX >> (32 - bits));
    let (spread, least, kind) = (rng.u32(0..bits), rng.u32(0..8).min(1), rng.u8(0..3));
    let draw = |rng: &mut Rng| (rng.u32(..=most) >> rng.u32(0..=spread)).max(least);
    let mut p: Vec<u32> = (0..n).map(|_| draw(rng)).collect();
    let partner = |&p: &u32| match kind {
        0 => draw(rng),
        1 => p.saturating_add(rng.u32(0..3)).min(most),
        _ => p.div_ceil(3),
    };
    let mut q: Vec<u32> = p.iter().map(partner).collect();
    (p[0], q[0]) = (p[0].max(1), q[0].max(1));
    (p, q)
}

fn narrow<T: TryFrom<u32, Error: std::fmt::Debug>>(values: &[u32]) -> Vec<T> {
    values.iter().map(|&x| x.try_into().unwrap()).collect()
}

#[test]
fn kl_and_entropy_meet_the_contract() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let (p, q) = pair(&mut rng, 16);
        let (p, q) = (narrow::<u16>(&p), narrow::<u16>(&q));
        let exact = exact_kl(log_shares(&p, 0.0), log_shares(&q, 0.0));
        assert_within(integer::kl(&p, &q).unwrap(), exact, 2e-5);
        assert_within(
            integer::entropy(&p).unwrap(),
            exact_entropy(log_shares(&p, 0.0)),
            2e-5,
        );
        assert_eq!(integer::kl(&p, &p), Ok(Fixed::ZERO));

        let extra = Fixed::from_bits((rng.u64(..1 << 40) >> rng.u32(0..32)).max(256));
        let shares = |counts| log_shares(counts, real(extra));
        let exact = exact_kl(shares(&p), shares(&q));
        assert_within(integer::smoothed_kl(&p, &q, extra).unwrap(), exact, 2e-5);
        let exact = exact_entropy(shares(&p));
        assert_within(integer::smoothed_entropy(&p, extra).unwrap(), exact, 2e-5);
    }
}

#[test]
fn a_certain_class_has_no_entropy() {
    for count in 1..=u16::MAX {
        assert_eq!(integer::entropy(&[0, count]), Ok(Fixed::ZERO));
    }
}

#[test]
fn narrow_elements_give_the_same_bits() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (p, q) = pair(&mut rng, 8);
        let (p16, q16) = (narrow::<u16>(&p), narrow::<u16>(&q));
        assert_eq!(
            integer::kl::<u8>(&narrow(&p), &narrow(&q)),
            integer::kl(&p16, &q16)
        );
        assert_eq!(
            integer::itakura_saito(&p16, &q16),
            integer::itakura_saito(&p, &q)
        );
    }
}

#[test]
fn itakura_saito_meets_the_contract() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..5000 {
        let (p, q) = pair(&mut rng, 32);
        let bound = 2e-5 * p.len() as f64;
        let exact = exact_itakura_saito(&p, 0, &q, 0, NoiseFloor::NONE);
        assert_within(integer::itakura_saito(&p, &q).unwrap(), exact, bound);
        assert_eq!(integer::itakura_saito(&p, &p), Ok(Fixed::ZERO));

        let shift = rng.u32(0..6);
        let [a, b, exponent] = [(); 3].map(|()| rng.i8(..) >> shift);
        let level = rng.u32(0..2) * rng.u32(..1000);
        let floor = NoiseFloor { level, exponent };
        let score = integer::block_itakura_saito(&p, a, &q, b, floor).unwrap();
        assert_within(score, exact_itakura_saito(&p, a, &q, b, floor), bound);
    }
}

fn check_logits(x: &[i8], x_scale: Fixed, y: &[i8], y_scale: Fixed) {
    let scaled = |scale| move |&x: &i8| f64::from(x) * real(scale);
    let log_p = log_softmax(x.iter().map(scaled(x_scale)));
    let exact = exact_kl(log_p, log_softmax(y.iter().map(scaled(y_scale))));
    assert_within(
        integer::kl_logits(x, x_scale, y, y_scale).unwrap(),
        exact,
        2e-5,
    );
}

#[test]
fn kl_logits_meets_the_contract_at_every_scale() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..5000 {
        let mut scale = || Fixed::from_bits((rng.u64(..=1 << 30) >> rng.u32(0..22)).max(256));
        let (scale, other_scale) = (scale(), scale());
        let (p, q) = pair(&mut rng, 8);
        let [x, y] = [p, q].map(|v| v.iter().map(|&x| (x ^ 128) as i8).collect::<Vec<_>>());
        check_logits(&x, scale, &y, scale);
        check_logits(&x, scale, &y, other_scale);
        assert_eq!(integer::kl_logits(&x, scale, &x, scale), Ok(Fixed::ZERO));
    }
}

#[test]
fn the_longest_inputs_overflow_nothing() {
    let (mut p, mut q) = (vec![u16::MAX; MAX_LENGTH], vec![1; MAX_LENGTH]);
    (p[0], q[0]) = (1, u16::MAX);
    let exact = exact_kl(log_shares(&p, 0.0), log_shares(&q, 0.0));
    assert_within(integer::kl(&p, &q).unwrap(), exact, 2e-5);
    let most = Fixed::from_bits(1 << 40);
    p[0] = u16::MAX;
    assert_within(
        integer::smoothed_entropy(&p, most).unwrap(),
        24.0 * 2f64.ln(),
        2e-5,
    );

    // A crowd of classes, each too faint for a 32-bit weight, that the reference rules out.
    let (mut x, mut y) = (vec![0; MAX_LENGTH], vec![i8::MIN; MAX_LENGTH]);
    (x[0], y[0]) = (25, i8::MAX);
    check_logits(&x, Fixed::ONE, &y, Fixed::from_ratio(64, 1));
    check_logits(&x, Fixed::from_bits(256), &y, Fixed::from_ratio(64, 1));
}

#[test]
fn nearest_is_the_first_least_divergence() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let mut spectrum = || [(); 3].map(|()| rng.u16(0..5));
        let (references, query) = ([(); 9].map(|()| spectrum()), spectrum());
        let exponents = [(); 9].map(|()| rng.i8(-1..=1));
        let floor = NoiseFloor {
            level: 1,
            exponent: -1,
        };
        let least = |score: &dyn Fn(usize) -> bregman::Result<Fixed>| {
            (0..9)
                .map(|index| bregman::Match {
                    index,
                    divergence: score(index).unwrap(),
                })
                .min_by_key(|found| found.divergence)
        };
        assert_eq!(
            integer::nearest(&references, &query).ok(),
            least(&|i| integer::itakura_saito(&query, &references[i]))
        );
        assert_eq!(
            integer::block_nearest(&references, &exponents, &query, 1, floor).ok(),
            least(&|i| integer::block_itakura_saito(
                &query,
                1,
                &references[i],
                exponents[i],
                floor
            ))
        );
    }
}

#[test]
fn bad_input_is_named() {
    let (one, plain_one) = (Fixed::ONE, Fixed::from_bits(1));
    assert_eq!(integer::kl::<u8>(&[], &[]), Err(Error::Empty));
    assert_eq!(integer::kl::<u8>(&[1], &[1, 2]), Err(Error::LengthMismatch));
    assert_eq!(integer::kl::<u8>(&[1, 1], &[0, 0]), Err(Error::AllZero));
    assert_eq!(
        integer::entropy::<u8>(&vec![1; MAX_LENGTH + 1]),
        Err(Error::TooLong)
    );
    assert_eq!(integer::nearest::<u16, 1>(&[], &[1]), Err(Error::Empty));
    let out_of_range = Err(Error::ParameterOutOfRange);
    assert_eq!(
        integer::smoothed_kl::<u8>(&[1], &[1], plain_one),
        out_of_range
    );
    assert_eq!(
        integer::kl_logits(&[1], one, &[1], Fixed::ZERO),
        out_of_range
    );
    assert_eq!(
        integer::kl_logits(&[1], Fixed::from_ratio(65, 1), &[1], one),
        out_of_range
    );
}

#[test]
fn fixed_point_conversions_round_to_nearest() {
    assert_eq!(Fixed::from_ratio(2, 3).to_bits(), 11_184_811);
    assert_eq!(Fixed::from_f32(0.1).to_bits(), 1_677_722);
    assert_eq!(Fixed::from_f32(f32::INFINITY).to_f32(), f32::INFINITY);
}
