//! Results against the oracle.

use bregman::Float;
use fastrand::Rng;
use oracle::{Case, Expected, Kind, Precision, Score};

use crate::{assert_contract, call, narrow, scores};

fn each_kind(lengths: impl Iterator<Item = usize> + Clone, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    for (score, precision) in scores() {
        for (n, kind) in lengths
            .clone()
            .flat_map(|n| Kind::ALL.map(|kind| (n, kind)))
        {
            let Case { p, q } = Case::new(score, kind, n, precision, rng);
            assert_contract(score, &p, &q, precision);
        }
    }
}

#[test]
fn every_length_to_65() {
    each_kind(1..=65, 1);
}

#[test]
fn every_length_from_66_to_130() {
    each_kind(66..=130, 2);
}

#[test]
fn many_short_inputs() {
    each_kind((1..=4).cycle().take(200), 3);
}

#[test]
fn long_inputs() {
    each_kind([257, 1031, 4099, 65_536].into_iter(), 4);
}

#[test]
fn identical_inputs_give_exactly_zero() {
    let rng = &mut Rng::with_seed(5);
    for (score, precision) in scores().filter(|(score, _)| !score.is_unary()) {
        for (n, kind) in (1..=70).flat_map(|n| Kind::ALL.map(|kind| (n, kind))) {
            let Case { p, .. } = Case::new(score, kind, n, precision, rng);
            let bits = call(score, &p, &p, precision).map(f64::to_bits);
            assert_eq!(bits, Ok(0), "{score:?} in {precision:?} on {p:?}");
        }
    }
}

/// Equal terms round the same way, and small ones vanish beside a first large one.
#[test]
fn rounding_errors_that_line_up() {
    for (score, precision) in scores().filter(|(score, _)| !score.takes_scalars()) {
        let ulp = precision.pick(f32::EPSILON.into(), f64::EPSILON);
        for (n, tail) in [(17, 0.49), (64, 0.51), (1000, 0.49), (20_000, 1e3)] {
            let side = |first: f64, second: f64| -> Vec<f64> {
                let weights = [first, second]
                    .into_iter()
                    .chain(std::iter::repeat(tail * ulp));
                let input = |w: f64| precision.round(if score.takes_logits() { w.ln() } else { w });
                weights.take(n).map(input).collect()
            };
            for second in [0.09, 0.11, 0.3, 1.0] {
                assert_contract(score, &side(1.0, second), &side(1.0, 0.1), precision);
            }
        }
    }
}

/// Close weights that the kernels' reduction takes to different powers of two.
#[test]
fn close_weights_on_either_side_of_a_reduction() {
    for (score, precision) in
        scores().filter(|(score, _)| !score.takes_logits() && !score.takes_scalars())
    {
        for scale in [1.0, 2_f64.powi(-130), 2_f64.powi(120)] {
            let [p, q] = [[1.499, 1.501], [1.501, 1.499]]
                .map(|side| side.map(|x| precision.round(x * scale)));
            assert_contract(score, &p, &q, precision);
            assert_contract(score, &p[..1], &q[..1], precision);
        }
    }
}

/// The floor of the gain-invariant score does not grow with the length.
#[test]
fn a_million_bins_that_match_but_for_a_gain() {
    for precision in Precision::ALL {
        let p = vec![precision.round(0.7); 1 << 20];
        let q = vec![precision.round(0.3); 1 << 20];
        for score in [
            Score::GainInvariantItakuraSaito,
            Score::Kl,
            Score::JensenShannon,
        ] {
            assert_contract(score, &p, &q, precision);
        }
    }
}

fn softmaxes<T: Float + Into<f64>>(precision: Precision) {
    let rng = &mut Rng::with_seed(6);
    for (n, kind) in (1..=40)
        .chain([130])
        .flat_map(|n| Kind::ALL.map(|kind| (n, kind)))
    {
        let Case { p: x, .. } = Case::new(Score::KlLogits, kind, n, precision, rng);
        let (mut probabilities, mut logarithms) = (vec![T::NAN; n], vec![T::NAN; n]);
        bregman::softmax(&narrow(&x), &mut probabilities).unwrap();
        bregman::log_softmax(&narrow(&x), &mut logarithms).unwrap();
        let exact = oracle::softmax(&x)
            .into_iter()
            .chain(oracle::log_softmax(&x));
        for (result, exact) in probabilities.into_iter().chain(logarithms).zip(exact) {
            let usage = Expected::new(exact, precision, false).usage(result.into());
            assert!(usage <= 1.0, "{result:?} is {usage} of the bound on {x:?}");
        }
    }
}

#[test]
fn softmax_and_log_softmax() {
    softmaxes::<f32>(Precision::Single);
    softmaxes::<f64>(Precision::Double);
}

#[test]
fn smoothing_touches_each_bin_once() {
    for n in 1..=70 {
        let weights: Vec<f32> = (0..n).map(|i| (i % 5) as f32).collect();
        let (mut counted, mut floored) = (weights.clone(), weights.clone());
        bregman::add_pseudo_count(&mut counted, 0.5).unwrap();
        bregman::apply_noise_floor(&mut floored, 1.5).unwrap();
        assert!(
            counted
                .iter()
                .zip(&weights)
                .all(|(&new, &old)| new == old + 0.5)
        );
        assert!(
            floored
                .iter()
                .zip(&weights)
                .all(|(&new, &old)| new == old.max(1.5))
        );
    }
}
