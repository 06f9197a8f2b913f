//! Codebooks and learning.

mod centroid;
mod codebook;
mod generators;
mod k_means;
mod planted;

use bregman::scoring::Measure;
use bregman::{Float, extended_kl, gain_invariant_itakura_saito, itakura_saito, kl};

const MEASURES: [Measure; 7] = [
    Measure::Kl,
    Measure::ItakuraSaito,
    Measure::ExtendedKl,
    Measure::ReverseKl,
    Measure::ReverseItakuraSaito,
    Measure::ReverseExtendedKl,
    Measure::GainInvariantItakuraSaito,
];

/// What each measure means, in terms of the pairwise scores.
fn divergence<T: Float>(measure: Measure, query: &[T], reference: &[T]) -> T {
    let score = match measure {
        Measure::Kl => kl(query, reference),
        Measure::ItakuraSaito => itakura_saito(query, reference),
        Measure::ExtendedKl => extended_kl(query, reference),
        Measure::ReverseKl => kl(reference, query),
        Measure::ReverseItakuraSaito => itakura_saito(reference, query),
        Measure::ReverseExtendedKl => extended_kl(reference, query),
        _ => gain_invariant_itakura_saito(query, reference),
    };
    score.unwrap()
}
