//! Each pass against the oracle, at its own bound.

extern crate std;

use std::vec::Vec;

use fastrand::Rng;
use oracle::{Case, Kind, Precision, Score};

use super::estimate::{Estimate, RELATIVE_ERROR};
use super::{histogram, logits, spectrum};
use crate::math::Lanes;

type Pass = fn(&[f32], &[f32]) -> Option<Estimate>;

const PASSES: [(Score, Pass); 7] = [
    (Score::Kl, histogram::kl),
    (Score::Jeffreys, histogram::jeffreys),
    (Score::GainInvariantItakuraSaito, spectrum::gain_invariant),
    (Score::JensenShannon, histogram::jensen_shannon),
    (Score::ItakuraSaito, spectrum::itakura_saito),
    (Score::Entropy, |p, _| histogram::entropy(p)),
    (Score::Logsumexp, |x, _| logits::logsumexp(x)),
];

/// Checks the estimate against its bound, and what it proves against the contract. Tells whether it
/// proved anything.
fn check((score, pass): (Score, Pass), p: &[f32], q: &[f32]) -> bool {
    let Some(estimate) = pass(p, q) else {
        return false;
    };
    let [p, q] = [p, q].map(|side| Vec::from_iter(side.iter().map(|&x| f64::from(x))));
    let mut expected = score.expected(&p, &q, Precision::Single);
    if let Some(proven) = estimate.proven() {
        assert!(
            expected.usage(proven.into()) <= 1.0,
            "{score:?}: {p:?}, {q:?}"
        );
    }
    expected.allowed = libm::ldexp(estimate.error.into(), -38)
        + f64::from(RELATIVE_ERROR * estimate.size.total().abs());
    let usage = expected.usage(estimate.score.total().into());
    assert!(
        usage <= 1.0,
        "{score:?} is {usage} of its bound: {p:?}, {q:?}"
    );
    estimate.proven().is_some()
}

#[test]
fn hard_inputs_are_within_the_bounds() {
    let rng = &mut Rng::with_seed(1);
    for pass in PASSES {
        for (n, kind) in (1..=40).flat_map(|n| Kind::ALL.map(|kind| (n, kind))) {
            let Case { p, q } = Case::new(pass.0, kind, n, Precision::Single, rng);
            let [p, q] = [p, q].map(|side| Vec::from_iter(side.iter().map(|&x| x as f32)));
            check(pass, &p, &q);
        }
    }
}

/// Two bins, repeated, line up the rounding errors. The value falls through the least that is proved.
#[test]
fn the_least_values_that_are_proved_meet_the_contract() {
    let rng = &mut Rng::with_seed(2);
    for pass in PASSES {
        for step in 0..2000 {
            let gap = libm::exp2f(-step as f32 / 160.0);
            let [a, b, gain] = [(); 3].map(|()| 1.0 + rng.f32());
            let (p, q, repeats) = match pass.0 {
                Score::Entropy => ([a, b * gap * gap], [0.0; 2], 1),
                Score::Logsumexp => ([-gap * a, gap.ln() - b], [0.0; 2], 1),
                Score::ItakuraSaito => ([a, b * (1.0 + gap)], [a * (1.0 + gap), b], 3),
                _ => ([a, b], [gain * a * (1.0 + gap), gain * b], 3),
            };
            let proved = check(pass, &p.repeat(repeats), &q.repeat(repeats));
            assert!(proved || gap < 0.02, "{:?} refused a gap of {gap}", pass.0);
            assert!(!proved || gap > 3e-4, "{:?} took a gap of {gap}", pass.0);
        }
    }
}

/// Each faint weight is cut short in the totals, all in one direction.
#[test]
fn the_most_bins_are_within_the_bounds() {
    for pass in PASSES {
        let side = |first: f32, rest: f32| {
            let weights = core::iter::once(first).chain(core::iter::repeat(rest));
            Vec::from_iter(weights.take(super::total::MOST_BINS))
        };
        let faint = libm::exp2f(-47.01);
        check(pass, &side(1.0, faint), &side(1.0, 3.0 * faint));
        assert!(check(
            pass,
            &side(1.0, 2.0_f32.next_down()),
            &side(1e4, 1.0)
        ));
    }
}

#[test]
fn bad_input_is_refused_at_each_position() {
    for (score, pass) in PASSES {
        let weights_only = [-1.0, -1e-44, f32::NEG_INFINITY].into_iter();
        let weights_only = weights_only.filter(|_| !score.takes_logits());
        for bad in weights_only.chain([f32::NAN, -f32::NAN, f32::INFINITY]) {
            for i in 0..3 {
                let (mut spoilt, good) = ([1.0, 0.0, 4.0], [3.0, 0.0, 1.0]);
                spoilt[i] = bad;
                assert!(pass(&spoilt, &good).is_none(), "{score:?}: {spoilt:?}");
                assert!(score.is_unary() || pass(&good, &spoilt).is_none());
            }
        }
    }
}
