use std::array::from_fn;
use std::collections::BTreeSet;

use approx::assert_relative_eq;
use bregman::scoring::{Fit, KMeansOptions, Measure, Start, k_means, k_means_with, nearest};
use bregman::{Error, Match};
use fastrand::Rng;

use crate::{MEASURES, divergence};

const LIMIT: u32 = 100;

/// Clusters the points, and checks what holds of every result.
pub fn cluster<const N: usize, const K: usize>(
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
    for seed in 0..700 {
        let points: [[f32; 2]; 12] = from_fn(|_| from_fn(|_| (8.0 * rng.f32()).exp()));
        let (_, labels, _) = cluster::<2, 5>(MEASURES[seed % 7], &points, seed as u64);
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
fn copies_of_one_extreme_point_have_no_distortion() {
    for measure in [
        Measure::Kl,
        Measure::ReverseKl,
        Measure::ItakuraSaito,
        Measure::ReverseItakuraSaito,
    ] {
        for point in [
            [1e-25, 1e25, 1.0],
            [1.0, 1e-39, 1.0],
            [1e-45, f32::MAX, f32::MAX],
            [1e-45; 3],
        ] {
            for copies in [1, 2, 7] {
                let distortion = cluster::<3, 1>(measure, &vec![point; copies], 0)
                    .2
                    .distortion;
                assert!(distortion < 1e-13, "{measure:?}, {point:?}: {distortion}");
            }
        }
    }
}

#[test]
fn a_bin_of_one_point_does_not_underflow_in_the_mean() {
    let mut points = vec![[1.0, 0.0]; 100];
    for place in [0, 50, 99] {
        points[place][1] = 1e-45;
        for measure in [Measure::Kl, Measure::ExtendedKl] {
            assert!(cluster::<2, 1>(measure, &points, 0).2.distortion < 1e-13);
        }
        points[place][1] = 0.0;
    }
}

/// The spectra are so unlike that no mean in closed form comes near.
#[test]
fn a_gain_invariant_centroid_is_optimal_whatever_the_gains() {
    let (measure, mut rng) = (Measure::GainInvariantItakuraSaito, Rng::with_seed(4));
    let points: [[f32; 3]; 30] =
        from_fn(|_| from_fn(|bin| (2.0 * bin as f32 * rng.f32().powi(3)).exp()));
    let louder = points.map(|point| {
        let gain = (60.0 * rng.f32() - 30.0).exp();
        point.map(|x| x * gain)
    });
    let ([centre], _, fit) = cluster::<3, 1>(measure, &louder, 0);
    let cost = |centre: [f32; 3]| {
        points
            .iter()
            .map(|x| divergence(measure, x, &centre))
            .sum::<f32>()
            / 30.0
    };
    assert_relative_eq!(fit.distortion, cost(centre), max_relative = 1e-5);
    for (bin, factor) in (0..3).flat_map(|bin| [(bin, 0.99), (bin, 1.01)]) {
        assert!(cost(centre) < cost(from_fn(|i| centre[i] * if i == bin { factor } else { 1.0 })));
    }
}

/// From the first points, with these weights.
fn from_first(
    measure: Measure,
    points: &[[f64; 3]],
    weights: Option<&[f64]>,
    first: [[f64; 3]; 4],
) -> ([[f64; 3]; 4], f64) {
    let (mut centroids, mut assignments) = (first, vec![Match::default(); points.len()]);
    let options = KMeansOptions {
        weights,
        start: Start::Centroids,
        ..Default::default()
    };
    let fit = k_means_with(measure, points, options, &mut centroids, &mut assignments).unwrap();
    for (point, &assignment) in points.iter().zip(&assignments) {
        assert_eq!(nearest(measure, &centroids, point), Ok(assignment));
    }
    (centroids, fit.distortion)
}

#[test]
fn a_weight_counts_as_copies_at_any_scale() {
    let mut rng = Rng::with_seed(5);
    for (measure, unit) in MEASURES
        .into_iter()
        .flat_map(|m| [1.0, 1e-310, 1e307].map(|unit| (m, unit)))
    {
        let points: [[f64; 3]; 40] = from_fn(|_| from_fn(|_| 0.1 + rng.f64()));
        let counts: [usize; 40] = from_fn(|i| rng.usize(usize::from(i < 4)..5));
        let copies = Vec::from_iter(
            points
                .iter()
                .zip(counts)
                .flat_map(|(&x, count)| vec![x; count]),
        );
        let (weights, first) = (
            counts.map(|count| count as f64 * unit),
            from_fn(|i| points[i]),
        );
        let (weighted, copied) = (
            from_first(measure, &points, Some(&weights), first),
            from_first(measure, &copies, None, first),
        );
        assert_relative_eq!(
            weighted.0.as_flattened(),
            copied.0.as_flattened(),
            max_relative = 1e-6
        );
        assert_relative_eq!(weighted.1, copied.1, max_relative = 1e-9);
    }
}

#[test]
fn very_unequal_weights_give_the_weighted_mean_in_either_order() {
    for (points, weights) in [
        ([[1e10], [1.0]], [1e-10, 1.0]),
        ([[1.0], [1e10]], [1.0, 1e-10]),
    ] {
        let options = KMeansOptions {
            weights: Some(&weights),
            ..Default::default()
        };
        let (mut centroids, mut assignments) = ([[0.0_f32]], [Match::default(); 2]);
        k_means_with(
            Measure::ItakuraSaito,
            &points,
            options,
            &mut centroids,
            &mut assignments,
        )
        .unwrap();
        assert_relative_eq!(centroids[0][0], 2.0, max_relative = 1e-6);
    }
}

#[test]
fn given_centroids_keep_their_order_though_infinitely_far() {
    let points = [
        [9.0, 1.0, 0.0],
        [7.0, 1.0, 0.0],
        [0.0, 1.0, 9.0],
        [0.0, 1.0, 7.0],
    ];
    let (mut centroids, mut assignments) =
        ([[0.0, 0.0, 5.0], [5.0, 0.0, 0.0]], [Match::default(); 4]);
    let options = KMeansOptions {
        start: Start::Centroids,
        ..Default::default()
    };
    k_means_with(
        Measure::ExtendedKl,
        &points,
        options,
        &mut centroids,
        &mut assignments,
    )
    .unwrap();
    assert_eq!(centroids, [[0.0, 1.0, 8.0], [8.0, 1.0, 0.0]]);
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

    for (weights, first, error) in [
        (&[1.0][..], 7.0, Error::LengthMismatch),
        (&[1.0, -1.0], 7.0, Error::Negative),
        (&[f64::NAN, 1.0], 7.0, Error::NotANumber),
        (&[1.0, f64::INFINITY], 7.0, Error::Infinite),
        (&[0.0, 0.0], 7.0, Error::AllZero),
        (&[1.0, 1.0], -7.0, Error::Negative),
    ] {
        let options = KMeansOptions {
            weights: Some(weights),
            start: Start::Centroids,
            max_iterations: 9,
        };
        centroids = [[first]];
        let outcome = k_means_with(
            Measure::Kl,
            &[[1.0]; 2],
            options,
            &mut centroids,
            &mut assignments,
        );
        assert_eq!(
            (outcome, centroids, assignments),
            (Err(error), [[first]], [Match::default(); 2])
        );
    }
}
