//! Bad input gets the error that names it, wherever it stands, and changes nothing.

use bregman::{Error, MAX_LENGTH};
use fastrand::Rng;
use oracle::{Case, Kind, Precision, Score};

use crate::{call, scores};

const INFINITY: f64 = f64::INFINITY;

#[test]
fn a_bad_element_at_each_position() {
    let rng = &mut Rng::with_seed(7);
    for (score, precision) in scores() {
        let mut bad = vec![
            (f64::NAN, Error::NotANumber),
            (-f64::NAN, Error::NotANumber),
        ];
        if !score.takes_logits() {
            let least = precision.pick(1e-45, 5e-324);
            bad.extend([-least, -1e-3, -3.0, -INFINITY].map(|x| (x, Error::Negative)));
            bad.push((INFINITY, Error::Infinite));
        }
        for (n, kind) in [1, 2, 3, 5, 8, 19, 37]
            .into_iter()
            .flat_map(|n| Kind::ALL.map(|kind| (n, kind)))
            .chain([(173, Kind::Independent); 4])
        {
            let case = Case::new(score, kind, n, precision, rng);
            for (i, &(value, error)) in
                (0..case.p.len()).flat_map(|i| bad.iter().map(move |bad| (i, bad)))
            {
                let Case { mut p, mut q } = case.clone();
                (p[i], q[i]) = (value, value);
                let pairs = [(&p, &case.q), (&p, &q), (&case.p, &q)];
                for (p, q) in &pairs[..if score.is_unary() { 1 } else { 3 }] {
                    let result = call(score, p, q, precision);
                    assert_eq!(
                        result,
                        Err(error),
                        "{score:?} in {precision:?} on {p:?}, {q:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_bad_element_at_each_position_of_a_buffer() {
    for (n, i) in [3, 12, 70]
        .into_iter()
        .flat_map(|n| (0..n).map(move |i| (n, i)))
    {
        let spoiled = |value| Vec::from_iter((0..n).map(|k| if k == i { value } else { 1.0_f32 }));
        let mut out = vec![7.0; n];
        for normalise in [bregman::softmax, bregman::log_softmax] {
            assert_eq!(
                normalise(&spoiled(f32::NAN), &mut out),
                Err(Error::NotANumber)
            );
        }
        assert_eq!(out, vec![7.0; n]);
        for smooth in [bregman::add_pseudo_count, bregman::apply_noise_floor] {
            assert_eq!(smooth(&mut spoiled(f32::NAN), 2.0), Err(Error::NotANumber));
            assert_eq!(smooth(&mut spoiled(-1e-45), 2.0), Err(Error::Negative));
            assert_eq!(
                smooth(&mut spoiled(f32::INFINITY), 2.0),
                Err(Error::Infinite)
            );
            assert_eq!(smooth(&mut spoiled(-0.0), 2.0), Ok(()));
        }
    }
}

#[test]
fn bad_lengths() {
    for (score, precision) in scores().filter(|(score, _)| !score.takes_scalars()) {
        assert_eq!(call(score, &[], &[], precision), Err(Error::Empty));
        if !score.is_unary() {
            let result = call(score, &[1.0, 2.0], &[1.0], precision);
            assert_eq!(result, Err(Error::LengthMismatch));
        }
    }
    let long = vec![0.0_f32; MAX_LENGTH + 1];
    assert_eq!(bregman::kl(&long, &long), Err(Error::TooLong));
    assert_eq!(bregman::extended_kl(&long[1..], &long[1..]), Ok(0.0));
}

#[test]
fn sides_that_are_no_distribution() {
    for (score, precision) in scores() {
        for n in [2, 40] {
            let sides: &[_] = match score {
                Score::Kl | Score::JensenShannon | Score::Jeffreys | Score::Entropy => {
                    &[(0.0, Error::AllZero)]
                }
                Score::KlLogits => &[
                    (-INFINITY, Error::AllMasked),
                    (INFINITY, Error::SeveralCertain),
                ],
                Score::BernoulliKl => &[(1.5, Error::AboveOne)],
                _ => &[],
            };
            for &(value, error) in sides {
                let (bad, good) = (vec![value; n], vec![0.5; n]);
                assert_eq!(call(score, &bad, &good, precision), Err(error));
                assert_eq!(call(score, &bad, &bad, precision), Err(error));
                assert!(score.is_unary() || call(score, &good, &bad, precision) == Err(error));
            }
        }
    }
}

#[test]
fn refused_calls_leave_their_output_alone() {
    let mut out = [7.0_f32; 9];
    let mut x = [1.0; 9];
    x[8] = f32::NAN;
    assert_eq!(bregman::softmax(&x, &mut out), Err(Error::NotANumber));
    assert_eq!(
        bregman::log_softmax(&[f32::INFINITY; 9], &mut out),
        Err(Error::SeveralCertain)
    );
    assert_eq!(
        bregman::softmax(&[f32::NEG_INFINITY; 9], &mut out),
        Err(Error::AllMasked)
    );
    assert_eq!(
        bregman::softmax(&x[..8], &mut out),
        Err(Error::LengthMismatch)
    );
    assert_eq!(
        bregman::add_pseudo_count(&mut out, -1.0),
        Err(Error::Negative)
    );
    assert_eq!(
        bregman::apply_noise_floor(&mut out, f32::NAN),
        Err(Error::NotANumber)
    );
    assert_eq!(out, [7.0; 9]);

    let mut weights = [1.0, f32::MAX];
    assert_eq!(
        bregman::add_pseudo_count(&mut weights, 1e32),
        Err(Error::Unrepresentable)
    );
    assert_eq!(weights, [1.0, f32::MAX]);
    let mut powers = [0.0, -1.0];
    assert_eq!(
        bregman::apply_noise_floor(&mut powers, 1.0),
        Err(Error::Negative)
    );
    assert_eq!(powers, [0.0, -1.0]);
}

#[test]
fn an_infinite_power_is_refused_among_ratios_whose_product_overflows() {
    for (precision, large) in [(Precision::Single, 1e30), (Precision::Double, 1e302)] {
        for (n, at) in [3, 16, 33, 89]
            .into_iter()
            .flat_map(|n| (0..n).map(move |at| (n, at)))
        {
            let (p, mut q) = (vec![large; n], vec![1.0; n]);
            q[at] = f64::INFINITY;
            assert_eq!(
                call(Score::ItakuraSaito, &p, &q, precision),
                Err(Error::Infinite)
            );
        }
    }
}
