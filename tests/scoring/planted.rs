//! k-means must find well-separated clusters for 95 seeds of 100. `--nocapture` prints each rate.

use std::array::from_fn;
use std::collections::BTreeSet;

use approx::assert_relative_eq;
use bregman::scoring::Measure;
use fastrand::Rng;

use crate::k_means::cluster;

const KL: [Measure; 2] = [Measure::Kl, Measure::ExtendedKl];
const LEVELS: [Measure; 2] = [Measure::ItakuraSaito, Measure::ReverseItakuraSaito];

/// Draws `size(c)` points of each cluster c, in any order, anew for every tenth seed.
fn finds<const N: usize, const K: usize>(
    name: &str,
    measures: &[Measure],
    size: fn(usize) -> usize,
    draw: impl Fn(&mut Rng, usize) -> [f32; N],
) {
    for &measure in measures {
        let (mut rng, mut found) = (Rng::with_seed(1), 0);
        for set in 0..10 {
            let mut planted = Vec::from_iter((0..K).flat_map(|c| vec![c; size(c)]));
            rng.shuffle(&mut planted);
            let points = Vec::from_iter(planted.iter().map(|&c| draw(&mut rng, c)));
            for seed in 10 * set..10 * set + 10 {
                let (_, labels, _) = cluster::<N, K>(measure, &points, seed);
                let pairs = BTreeSet::from_iter(planted.iter().zip(&labels));
                found += u32::from(pairs.len() == K && BTreeSet::from_iter(&labels).len() == K);
            }
        }
        println!("{name}, {measure:?}: {found}");
        assert!(found >= 95, "{name}, {measure:?}: {found} of 100");
    }
}

fn histogram<const N: usize>(counts: usize, mut bin: impl FnMut() -> usize) -> [f32; N] {
    let mut histogram = [0.0; N];
    (0..counts).for_each(|_| histogram[bin()] += 1.0);
    histogram
}

/// The mean of this many periodograms of unit power.
fn noise(rng: &mut Rng, averaged: usize) -> f32 {
    (0..averaged)
        .map(|_| -(1e-9 + rng.f32() * 0.999).ln())
        .sum::<f32>()
        / averaged as f32
}

#[test]
fn points_that_are_all_infinitely_far_apart() {
    let points = [0, 4].map(|main| {
        [1, 2, 3].map(|other| {
            from_fn(|i| {
                if i == main {
                    9.0
                } else {
                    f32::from(i == other)
                }
            })
        })
    });
    for seed in 0..100 {
        for (measure, distortion) in [
            (Measure::Kl, 0.1 * 3_f32.ln()),
            (Measure::ExtendedKl, 3_f32.ln()),
            (Measure::ReverseKl, -0.9_f32.ln()),
            (Measure::ReverseExtendedKl, 1.0),
        ] {
            let fit = cluster::<5, 2>(measure, points.as_flattened(), seed).2;
            assert_relative_eq!(fit.distortion, distortion, max_relative = 1e-5);
        }
    }
}

#[test]
fn corners_of_the_simplex() {
    let points = [
        [9, 1, 0],
        [8, 2, 0],
        [10, 0, 0],
        [0, 9, 1],
        [0, 10, 0],
        [1, 8, 0],
        [0, 1, 9],
        [0, 0, 10],
        [1, 0, 9],
    ];
    let points = points.map(|point: [u8; 3]| point.map(f32::from));
    for (measure, seed) in KL
        .into_iter()
        .flat_map(|m| (0..100).map(move |seed| (m, seed)))
    {
        let (_, labels, _) = cluster::<3, 3>(measure, &points, seed);
        assert!(
            labels.chunks(3).all(|group| group == [group[0]; 3]),
            "{measure:?}, seed {seed}"
        );
        assert_eq!(BTreeSet::from_iter(labels).len(), 3);
    }
}

#[test]
fn sparse_histograms() {
    // Two points of one cluster often share no bin.
    finds::<160, 4>(
        "few counts",
        &KL,
        |_| 40,
        |rng, c| histogram(10, || 40 * c + rng.usize(..40)),
    );
    // Many points have a stray count that no other point of their cluster has.
    finds::<160, 8>(
        "stray counts",
        &KL,
        |c| 6 + 3 * c,
        |rng, c| {
            histogram(30, || {
                if rng.f32() < 0.1 {
                    rng.usize(..160)
                } else {
                    8 * c + rng.usize(..10)
                }
            })
        },
    );
    finds::<64, 16>(
        "unequal totals",
        &[Measure::Kl],
        |c| 5 + c,
        |rng, c| histogram(rng.usize(15..400), || 4 * c + rng.usize(..4)),
    );
}

#[test]
fn spectra_of_very_unequal_level() {
    finds::<64, 4>(
        "20 dB apart",
        &LEVELS,
        |_| 30,
        |rng, c| from_fn(|_| 100_f32.powi(c as i32) * noise(rng, 2)),
    );
    // A machine at rest, and at seven speeds that differ only in their harmonics.
    finds::<64, 8>(
        "speeds",
        &LEVELS,
        |c| 10 + 4 * c,
        |rng, c| {
            from_fn(|bin| {
                noise(rng, 4)
                    * if c == 0 {
                        1e-6
                    } else if bin % 7 == c - 1 {
                        3e4
                    } else {
                        1e3
                    }
            })
        },
    );
    finds::<64, 2>(
        "one small cluster",
        &LEVELS,
        |c| 5 + 145 * c,
        |rng, c| from_fn(|bin| noise(rng, 4) * if c == 0 && bin < 16 { 50.0 } else { 1.0 }),
    );
}

#[test]
fn shapes_at_any_gain() {
    let measures = [
        Measure::GainInvariantItakuraSaito,
        Measure::Kl,
        Measure::ReverseKl,
    ];
    finds::<64, 8>(
        "any gain",
        &measures,
        |c| 10 + 2 * c,
        |rng, c| {
            let gain = (40.0 * rng.f32() - 20.0).exp();
            from_fn(|bin| gain * noise(rng, 8) * if bin / 8 == c { 20.0 } else { 1.0 })
        },
    );
}
