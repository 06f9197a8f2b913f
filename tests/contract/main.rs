//! The scores against their contract. `BREGMAN_LANES` chooses the lanes that are tested.

mod accuracy;
mod bad_input;
mod half;
mod hard_inputs;
mod quick_passes;

use bregman::{Float, Result};
use oracle::{Precision, Score};

fn call_in<T: Float + Into<f64>>(score: Score, p: &[f64], q: &[f64]) -> Result<f64> {
    let (p, q) = (&narrow::<T>(p), &narrow::<T>(q));
    match score {
        Score::Kl => bregman::kl(p, q),
        Score::KlLogits => bregman::kl_logits(p, q),
        Score::ExtendedKl => bregman::extended_kl(p, q),
        Score::ItakuraSaito => bregman::itakura_saito(p, q),
        Score::JensenShannon => bregman::jensen_shannon(p, q),
        Score::Jeffreys => bregman::jeffreys(p, q),
        Score::Cosh => bregman::cosh(p, q),
        Score::GainInvariantItakuraSaito => bregman::gain_invariant_itakura_saito(p, q),
        Score::Entropy => bregman::entropy(p),
        Score::Logsumexp => bregman::logsumexp(p),
        Score::BernoulliKl => bregman::bernoulli_kl(p[0], q[0]),
        Score::BernoulliKlLogits => bregman::bernoulli_kl_logits(p[0], q[0]),
    }
    .map(T::into)
}

fn call(score: Score, p: &[f64], q: &[f64], precision: Precision) -> Result<f64> {
    match precision {
        Precision::Single => call_in::<f32>(score, p, q),
        Precision::Double => call_in::<f64>(score, p, q),
    }
}

fn narrow<T: Float>(values: &[f64]) -> Vec<T> {
    values.iter().map(|&x| T::of(x)).collect()
}

fn scores() -> impl Iterator<Item = (Score, Precision)> {
    let precisions = |(score, _)| Precision::ALL.map(|precision| (score, precision));
    Score::ALL.into_iter().flat_map(precisions)
}

/// Asserts the whole contract for one valid input.
#[track_caller]
fn assert_contract(score: Score, p: &[f64], q: &[f64], precision: Precision) {
    let expected = score.expected(p, q, precision);
    let result = call(score, p, q, precision);
    let usage = result.map_or(f64::INFINITY, |result| expected.usage(result));
    let negative = score != Score::Logsumexp && result.is_ok_and(f64::is_sign_negative);
    let shown = p.len().min(40);
    assert!(
        usage <= 1.0 && !negative,
        "{score:?} in {precision:?} on {} bins gave {result:?} for {:e}: {usage:.2} of the bound\np = {:?}\nq = {:?}",
        p.len(),
        oracle::to_f64(expected.value),
        &p[..shown],
        &q[..shown.min(q.len())],
    );
}
