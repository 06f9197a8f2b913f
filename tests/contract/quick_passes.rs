//! Each quick pass on both sides of the bound at which it gives up, where its error is greatest.
//!
//! An input repeats two bins, which lines up the rounding errors of its sums.

use fastrand::Rng;
use oracle::{Precision, Score};

use crate::{assert_contract, scores};

/// `n` bins in which the two `kinds` alternate. Weights are about probabilities.
fn repeated(score: Score, kinds: [(f64, f64); 2], n: usize, precision: Precision) -> [Vec<f64>; 2] {
    let scale = if score.takes_logits() {
        1.0
    } else {
        1.0 / n as f64
    };
    let bins = kinds.iter().cycle().take(n);
    let (p, q) = bins
        .map(|bin| {
            (
                precision.round(bin.0 * scale),
                precision.round(bin.1 * scale),
            )
        })
        .unzip();
    [p, q]
}

/// Inputs from close to far apart, with an odd bin or without. The reduction is worst at 3/2.
#[test]
fn gaps_across_the_quick_passes() {
    let rng = &mut Rng::with_seed(8);
    for (score, precision) in scores() {
        let input = |w: f64| if score.takes_logits() { w.ln() } else { w };
        for step in 0..240 {
            let n = if score.takes_scalars() {
                1
            } else {
                rng.usize(2..700)
            };
            let ratio = 1.05 + (f64::from(step) / 130.0).powi(2);
            let (level, drift) = (0.2 + 0.2 * rng.f64(), 1.0 + 0.1 * rng.f64());
            let level = level * if score.takes_scalars() { 0.5 } else { 2.0 };
            let kinds = [(ratio, drift), (1.0, ratio)];
            let kinds = kinds.map(|(p, q)| (input(level * p), input(level * q)));
            let [mut p, mut q] = repeated(score, kinds, n, precision);
            let least = precision.round(input(precision.pick(1e-44, 1e-322)));
            match (step % 8, rng.usize(..n)) {
                (0, i) => p[i] = input(0.0),
                (1, i) => q[i] = input(0.0),
                (2, i) => (p[i], q[i]) = (input(0.0), input(0.0)),
                (3, i) => p[i] = least,
                (4, i) => q[i] = least,
                _ => {}
            }
            assert_contract(score, &p, &q, precision);
        }
    }
}

/// Checks the inputs that `family` makes of a length and a number from 0 to 1, and that the `measure`
/// of them, which is given their true score, comes within 5% of the `bound` on each side.
fn across(
    score: Score,
    bound: f64,
    family: impl Fn(usize, f64, Precision) -> [Vec<f64>; 2],
    measure: impl Fn(&[f64], &[f64], f64) -> f64,
) {
    let rng = &mut Rng::with_seed(9);
    for precision in Precision::ALL {
        let mut reached = [false; 2];
        for step in 0..400 {
            let n = 2 * [rng.usize(1..4), rng.usize(4..40), rng.usize(64..300)][step % 3];
            let [p, q] = family(n, rng.f64(), precision);
            assert_contract(score, &p, &q, precision);
            let share = measure(&p, &q, oracle::to_f64(score.exact(&p, &q))) / bound;
            reached[usize::from(share > 1.0)] |= (share - 1.0).abs() < 0.05;
        }
        assert_eq!(reached, [true; 2], "{score:?} misses {bound}");
    }
}

/// Two bins that trade places, at a ratio from `least` to `most`.
fn swapped(
    score: Score,
    [least, most]: [f64; 2],
) -> impl Fn(usize, f64, Precision) -> [Vec<f64>; 2] {
    move |n, x, precision| {
        let ratio = least + (most - least) * x;
        let [a, b] = [ratio, 1.0].map(|w| 2.0 * w / (ratio + 1.0));
        let [a, b] = [a, b].map(|w| if score.takes_logits() { w.ln() } else { w });
        repeated(score, [(a, b), (b, a)], n, precision)
    }
}

#[test]
fn kl_where_the_sides_are_just_apart() {
    across(
        Score::Kl,
        1.0 / 12.0,
        swapped(Score::Kl, [1.44, 1.6]),
        |_, _, kl| kl,
    );
}

/// The measure is the share of the extended divergence that the totals do not explain.
#[test]
fn kl_where_the_totals_explain_half() {
    let spread = |n, x: f64, precision| {
        let (gain, ratio) = (1.2, 1.15 + 0.08 * x);
        repeated(
            Score::Kl,
            [(ratio, gain), (1.0, gain * ratio)],
            n,
            precision,
        )
    };
    let share = |p: &[f64], q: &[f64], kl: f64| {
        kl * p.iter().sum::<f64>() / oracle::to_f64(Score::ExtendedKl.exact(p, q))
    };
    across(Score::Kl, 0.47, spread, share);
}

#[test]
fn itakura_saito_at_thirteen_bins_a_nat() {
    for score in [Score::ItakuraSaito, Score::GainInvariantItakuraSaito] {
        let bins_a_nat = |p: &[f64], _: &[f64], nats: f64| p.len() as f64 / nats;
        across(score, 13.0, swapped(score, [1.42, 1.56]), bins_a_nat);
    }
}

/// The measure is how far apart the totals are, in tolerances.
#[test]
fn jensen_shannon_where_it_needs_a_gain() {
    let family = |n, x: f64, precision: Precision| {
        let gain = 1.0 + (0.05 + 0.1 * x) * precision.tolerance();
        // The score's slope in the gain is greatest where q alone has a bin.
        let kinds = [(2.0, 1.9 * gain), (0.0, 0.1 * gain)];
        repeated(Score::JensenShannon, kinds, n, precision)
    };
    let gap = |p: &[f64], q: &[f64], _| {
        let gap = (q[0] - p[0] + q[1]) / p[0];
        gap / if gap > 1e-10 { 1e-5 } else { 2e-14 }
    };
    across(Score::JensenShannon, 0.1, family, gap);
}

/// One weight, and many that are each just too small to round the total up.
#[test]
fn entropy_at_half_a_nat() {
    let family = |n, x: f64, precision: Precision| {
        let mut p = vec![0.49 * precision.pick(f32::EPSILON.into(), f64::EPSILON); n];
        (p[0], p[1]) = (1.0, 0.21 + 0.08 * x);
        let p = Vec::from_iter(p.iter().map(|&w| precision.round(w)));
        [p.clone(), p]
    };
    across(Score::Entropy, 0.5, family, |_, _, entropy| entropy);
}

#[test]
fn logsumexp_at_a_third() {
    let family = |n, x: f64, precision: Precision| {
        let mut logits = vec![precision.round(((0.33 + 0.14 * x) / (n - 1) as f64).ln()); n];
        logits[0] = 0.0;
        [logits.clone(), logits]
    };
    across(Score::Logsumexp, 1.0 / 3.0, family, |_, _, value| value);
}

/// The measure is the first pass's bound on its error, in tolerances of `f32`. Here U = V.
#[test]
fn kl_logits_where_one_pass_is_enough() {
    let bound = |x: &[f64], _: &[f64], kl: f64| {
        let depth = 2.0 * (2.0 / (1.0 + (x[1] - x[0]).exp())).ln();
        (x.len().min(11) as f64 + 2.41 + depth) * (2.4 + 3.25 * kl) / (167.0 * kl)
    };
    across(
        Score::KlLogits,
        1.0,
        swapped(Score::KlLogits, [1.4, 2.6]),
        bound,
    );
}
