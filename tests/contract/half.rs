//! Half-precision input, against the oracle on the same numbers.

use bregman::{Error, Result, f16};
use fastrand::Rng;
use oracle::{Case, Precision, Score};

const SCORES: [Score; 5] = [
    Score::Kl,
    Score::JensenShannon,
    Score::Entropy,
    Score::Logsumexp,
    Score::KlLogits,
];
const INFINITY: u16 = 0x7c00;
const SIGN: u16 = 0x8000;

fn call(score: Score, p: &[u16], q: &[u16]) -> Result<f32> {
    match score {
        Score::Kl => f16::kl(p, q),
        Score::JensenShannon => f16::jensen_shannon(p, q),
        Score::Entropy => f16::entropy(p),
        Score::Logsumexp => f16::logsumexp(p),
        _ => f16::kl_logits(p, q),
    }
}

/// By the standard's definition.
fn value(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
    let magnitude = match exponent {
        0 => fraction * 2_f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    if bits & SIGN == 0 {
        magnitude
    } else {
        -magnitude
    }
}

/// Beside masked logits, log-sum-exp gives the number back, on scalars and on each kind of vector.
#[test]
fn every_number_is_widened_exactly() {
    for (bits, n) in (0..=u16::MAX).flat_map(|bits| [1, 5, 9, 35].map(|n| (bits, n))) {
        let mut logits = [SIGN | INFINITY; 35];
        logits[usize::from(bits) % n] = bits;
        let (got, want) = (f16::logsumexp(&logits[..n]).map(f64::from), value(bits));
        let right = match got {
            Ok(got) => got == want || (got - want).abs() <= 1e-6 * want.abs(),
            Err(error) => error == Error::NotANumber && want.is_nan(),
        };
        assert!(right, "{bits:#06x} among {n} gave {got:?}");
    }
}

#[test]
fn the_contract_holds() {
    let rng = &mut Rng::with_seed(10);
    for (score, n) in SCORES
        .into_iter()
        .flat_map(|score| (1..=70).chain([257, 1031]).map(move |n| (score, n)))
    {
        // The ranges of bits: subnormal, probabilities, all; and the gap between the sides, in ulps.
        for (range, gap) in [
            (0..0x500, 9),
            (0x1c00..0x2400, 2),
            (0x1c00..0x2400, 2000),
            (0..0x7400, 2000),
        ] {
            let mut bin = || {
                let sign = if score.takes_logits() {
                    SIGN * rng.u16(..2)
                } else {
                    0
                };
                let (p, empty) = (
                    rng.u16(range.clone()),
                    if score.takes_logits() {
                        SIGN | INFINITY
                    } else {
                        0
                    },
                );
                match rng.u8(..12) {
                    0 if gap > 9 => (empty, empty),
                    _ => (sign | p, sign | (p + rng.u16(..gap))),
                }
            };
            let distinct: [_; 16] = std::array::from_fn(|_| bin());
            let (a, b): (Vec<_>, Vec<_>) = (0..n).map(|_| distinct[rng.usize(..16)]).unzip();
            let [p, q] = [&a, &b].map(|side| Vec::from_iter(side.iter().map(|&x| value(x))));
            let case = Case { p, q };
            if case.is_valid(score) {
                let expected = score.expected(&case.p, &case.q, Precision::Single);
                let usage = expected.usage(call(score, &a, &b).unwrap().into());
                assert!(usage <= 1.0, "{score:?}: {usage} of the bound on {case:?}");
                assert!(score.is_unary() || call(score, &a, &a).map(f32::to_bits) == Ok(0));
            }
        }
    }
}

#[test]
fn bad_input_is_named() {
    for (score, n) in SCORES
        .into_iter()
        .flat_map(|score| [1, 6, 37].map(|n| (score, n)))
    {
        let good = vec![0x3400; n];
        let faults = [
            (0x7e00, Error::NotANumber),
            (SIGN | 1, Error::Negative),
            (INFINITY, Error::Infinite),
        ];
        for &(bits, error) in &faults[..if score.takes_logits() { 1 } else { 3 }] {
            for i in 0..n {
                let mut bad = good.clone();
                bad[i] = bits;
                assert_eq!(call(score, &bad, &good), Err(error));
                assert!(score.is_unary() || call(score, &good, &bad) == Err(error));
            }
        }
        assert_eq!(call(score, &[], &[]), Err(Error::Empty));
        assert!(score.is_unary() || call(score, &good, &[0; 2]) == Err(Error::LengthMismatch));
    }
}
