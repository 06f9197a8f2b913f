use std::array::from_fn;
use std::collections::BTreeSet;

use approx::assert_relative_eq;
use bregman::scoring::{Fit, Measure, k_means, nearest};
use bregman::{Error, Match};
use fastrand::Rng;

use crate::{MEASURES, divergence};

const LIMIT: u32 = 100;

/// Clusters the points, and checks what holds of every result.
fn cluster<const N: usize, const K: usize>(
    measure: Measure,
    points: &[[f32; N]],
    seed: u64,
) -> ([[f32; N]; K], Vec<usize>, Fit<f32>) {
    let (mut centroids, mut assignments) = ([[0.0; N]; K], vec![Match::default(); points.len()]);
    let fit = k_means(
        measure,
        points,
        seed,
        LIMIT,
        &mut centroids,
        &mut assignments,
    )
    .unwrap();
    assert!(fit.iterations < LIMIT);
    let mut total = 0.0;
    for (point, &assignment) in points.iter().zip(&assignments) {
        assert_eq!(nearest(measure, &centroids, point), Ok(assignment));
        total += f64::from(assignment.divergence);
    }
    assert_relative_eq!(
        fit.distortion,
        (total / points.len() as f64) as f32,
        max_relative = 1e-6
    );
    (
        centroids,
        assignments.iter().map(|m| m.index).collect(),
        fit,
    )
}

#[test]
fn separate_clusters_are_found_and_their_centroids_are_optimal() {
    let mut rng = Rng::with_seed(1);
    let mut point =
        |i: usize| from_fn(|bin| (1.0 + 0.1 * rng.f32()) * if bin == i % 4 { 20.0 } else { 1.0 });
    let points: Vec<[f32; 4]> = (0..200).map(&mut point).collect();
    for measure in MEASURES {
        let (centroids, labels, _) = cluster::<4, 4>(measure, &points, 7);
        assert_eq!(BTreeSet::from_iter(&labels[..4]).len(), 4);
        assert!(labels.chunks(4).all(|group| group == &labels[..4]));

        let cost = |centre: [f32; 4]| {
            points
                .iter()
                .step_by(4)
                .map(|x| divergence(measure, x, &centre))
                .sum::<f32>()
        };
        let centre = centroids[labels[0]];
        for (bin, factor) in (0..4).flat_map(|bin| [(bin, 0.998), (bin, 1.002)]) {
            assert!(
                cost(centre) < cost(from_fn(|i| centre[i] * if i == bin { factor } else { 1.0 }))
            );
        }
    }
}

#[test]
fn the_seed_decides_the_result() {
    let mut rng = Rng::with_seed(2);
    let points: Vec<[f32; 3]> = (0..100).map(|_| from_fn(|_| rng.f32())).collect();
    let run = |seed| cluster::<3, 8>(Measure::Kl, &points, seed);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn no_cluster_is_left_empty() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..2000 {
        let points: [[f32; 2]; 12] = from_fn(|_| from_fn(|_| (8.0 * rng.f32()).exp()));
        let (_, labels, _) = cluster::<2, 5>(MEASURES[seed % 6], &points, seed as u64);
        assert_eq!(BTreeSet::from_iter(labels).len(), 5, "seed {seed}");
    }
}

#[test]
fn duplicates_and_empty_bins_give_valid_centroids() {
    let distinct = [[0.3, 0.0, 7.0], [0.0, 0.1, 0.0], [1.0, 1.1, 1.3]];
    for (measure, seed) in MEASURES
        .into_iter()
        .flat_map(|measure| (0..20).map(move |seed| (measure, seed)))
    {
        assert!(
            cluster::<3, 5>(measure, &distinct.repeat(7), seed)
                .2
                .distortion
                < 1e-10
        );
        assert!(cluster::<3, 5>(measure, &distinct[..1], seed).2.distortion < 1e-10);
        assert!(
            cluster::<3, 2>(measure, &distinct.repeat(7), seed)
                .2
                .distortion
                > 0.01
        );
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut centroids, mut assignments) = ([[7.0]], [Match::default(); 2]);
    let mut run =
        |points: &[[f64; 1]]| k_means(Measure::Kl, points, 0, 9, &mut centroids, &mut assignments);
    assert_eq!(run(&[]), Err(Error::Empty));
    assert_eq!(run(&[[1.0]]), Err(Error::LengthMismatch));
    assert_eq!(run(&[[1.0], [-1.0]]), Err(Error::Negative));
    assert_eq!((centroids, assignments), ([[7.0]], [Match::default(); 2]));
}
