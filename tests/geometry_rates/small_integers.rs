//! `both_pythagoras` on every pair of small integer weights, whose ties and symmetries put roots at
//! q, at infinity and on the boundary. Integer arithmetic says which have a true one.

use bregman::capi::*;
use oracle::Precision;

use crate::Draw;
use crate::model::Model;

/// Compares the solver with `exists` on every pair of `N` weights from 1 to `most`.
fn compare<const N: usize>(
    model: Model,
    most: i64,
    exists: impl Fn([i64; N], [i64; N]) -> Option<bool>,
) {
    let weights =
        |i: i64| -> [i64; N] { std::array::from_fn(|k| 1 + i / most.pow(k as u32) % most) };
    let count = most.pow(N as u32);
    let mut faults = Vec::new();
    for precision in Precision::ALL {
        let draw = Draw {
            model,
            precision,
            dimension: N - usize::from(model == Model::Multinoulli),
            spread: 0.0,
            random: fastrand::Rng::with_seed(0),
        };
        for (a, b) in (0..count * count).map(|i| (weights(i / count), weights(i % count))) {
            let [p, q] = [a, b].map(|x| draw.of_weights(&x.map(|x| x as f64)));
            let Some(exists) = exists(a, b).filter(|_| p != q) else {
                continue;
            };
            let (status, [r, _]) = draw.both_pythagoras(&p, &q);
            let right = || {
                let cosines = [true, false].map(|dual| model.cosine(&q, (&p, dual), (&r, !dual)));
                cosines.iter().all(|&cosine| draw.small(cosine)) && model.divergence(&r, &q) > 1e-6
            };
            match status {
                BREGMAN_OK if exists && right() => {}
                BREGMAN_ERROR_NO_SOLUTION if !exists => {}
                _ => faults.push(format!("{precision:?} {a:?} {b:?}: status {status}, {r:?}")),
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} such as {:#?}",
        faults.len(),
        &faults[..faults.len().min(20)]
    );
}

/// θ_r = θ_p·st(2 − s − t)/(s + t − 2st), with s = q₁/p₁ and t = q₂/p₂.
#[test]
fn itakura_saito_in_the_plane() {
    compare(Model::ItakuraSaito, 8, |[a, b], [c, d]| {
        let (above, below) = (2 * a * b - c * b - d * a, c * b + d * a - 2 * c * d);
        Some(a == c || b == d || (above * below > 0 && c * b != d * a))
    });
}

/// With v = ln(p/q), the θ-flat's far ends are the corners or edges of the simplex where its
/// direction is greatest or least. There is a second root if v·(η − η_q) has one sign at both.
#[test]
fn trinoulli() {
    compare(Model::Multinoulli, 6, |p: [i64; 3], q| {
        let [total_p, total_q] = [p, q].map(|x| x.iter().sum::<i64>());
        let change: [i64; 3] = std::array::from_fn(|i| p[i] * total_q - q[i] * total_p);
        if (0..3).any(|i| p[i] * q[(i + 1) % 3] == q[i] * p[(i + 1) % 3]) {
            // Two classes move together, so the flats touch at q and nowhere else.
            return Some(false);
        }
        let direction: [i64; 3] =
            std::array::from_fn(|i| change[(i + 1) % 3] - change[(i + 2) % 3]);
        let mean = |classes: &dyn Fn(usize) -> bool| {
            let weights = (0..3)
                .filter(|&i| classes(i))
                .map(|i| (q[i] as f64, p[i] as f64));
            let sums = weights.fold([0.0; 2], |[v, w], (q, p)| [v + q * (p / q).ln(), w + q]);
            sums[0] / sums[1]
        };
        let ends = [direction.iter().max(), direction.iter().min()]
            .map(|end| mean(&|i| Some(&direction[i]) == end) - mean(&|_| true));
        Some(ends[0] * ends[1] > 1e-12)
    });
}

/// Where p/q has two values the flats touch. By Jensen's inequality they meet again only if each
/// value has two classes.
#[test]
fn four_classes_in_two_groups() {
    compare(Model::Multinoulli, 3, |p: [i64; 4], q| {
        let peers = |i: usize| (0..4).filter(|&j| p[i] * q[j] == p[j] * q[i]).count();
        match [0, 1, 2, 3].map(peers) {
            [2, 2, 2, 2] => Some(true),
            sizes => sizes.contains(&3).then_some(false),
        }
    });
}
