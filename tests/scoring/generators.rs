//! Codebooks and learning on generators, a user's own among them.

use std::array::from_fn;

use approx::assert_relative_eq;
use bregman::scoring::{
    AsMeasure, Codebook, Measure, OnEta, OnTheta, RunningCentroid, k_means, nearest,
};
use bregman::{
    Convex, Dual, Error, Eta, Generator, ItakuraSaito, Mahalanobis, Match, Theta, Trinoulli,
};
use fastrand::Rng;

/// F = Σ cosh θ, with only the methods that a generator must have.
#[derive(Clone, Copy)]
struct Catenary;

impl Generator<Theta<f32, 2>> for Catenary {}

impl Convex<Theta<f32, 2>> for Catenary {
    fn contains(&self, _: &Theta<f32, 2>) -> bool {
        true
    }
    fn value(&self, x: &Theta<f32, 2>) -> f32 {
        x.to_array().map(f32::cosh).iter().sum()
    }
    fn gradient(&self, x: &Theta<f32, 2>) -> Eta<f32, 2> {
        Eta::new(x.to_array().map(f32::sinh))
    }
    fn curvature(&self, x: &Theta<f32, 2>, _: &Eta<f32, 2>, v: &Theta<f32, 2>) -> Eta<f32, 2> {
        Eta::new(from_fn(|i| x.to_array()[i].cosh() * v.to_array()[i]))
    }
}

impl Convex<Eta<f32, 2>> for Catenary {
    fn contains(&self, _: &Eta<f32, 2>) -> bool {
        true
    }
    fn value(&self, y: &Eta<f32, 2>) -> f32 {
        y.to_array()
            .map(|y| y * y.asinh() - y.hypot(1.0))
            .iter()
            .sum()
    }
    fn gradient(&self, y: &Eta<f32, 2>) -> Theta<f32, 2> {
        Theta::new(y.to_array().map(f32::asinh))
    }
    fn curvature(&self, y: &Eta<f32, 2>, _: &Theta<f32, 2>, v: &Eta<f32, 2>) -> Theta<f32, 2> {
        Theta::new(from_fn(|i| v.to_array()[i] / y.to_array()[i].hypot(1.0)))
    }
}

/// Draws points from `low` to `high`, ever closer together, and ranks them by `score`.
fn agrees_with_brute_force(
    measure: impl AsMeasure<f32, 2> + Copy,
    [low, high]: [f32; 2],
    score: impl Fn([f32; 2], [f32; 2]) -> f32,
) {
    let mut rng = Rng::with_seed(1);
    for spread in (0..240).map(|i| 0.5_f32.powi(i % 24)) {
        let corner = [(); 2].map(|()| low + (high - low) * (1.0 - spread) * rng.f32());
        let mut draw = |_| corner.map(|x| x + (high - low) * spread * rng.f32());
        let (references, queries): ([_; 70], [_; 7]) = (from_fn(&mut draw), from_fn(&mut draw));
        let book = Codebook::new(measure, &references).unwrap();
        let mut matches = [Match::default(); 7];
        book.nearest_batch(&queries, &mut matches).unwrap();
        for (query, found) in queries.into_iter().zip(matches) {
            let mut all: [_; 70] = from_fn(|index| Match {
                index,
                divergence: score(query, references[index]),
            });
            all.sort_by(|a, b| a.divergence.total_cmp(&b.divergence));
            assert_eq!(found, all[0], "{query:?}");
            assert_eq!(book.top_k::<3>(&query).unwrap(), all[..3], "{query:?}");
        }
    }
}

fn on_both_sides(
    generator: impl Generator<Theta<f32, 2>> + Copy,
    thetas: [f32; 2],
    etas: [f32; 2],
) {
    agrees_with_brute_force(OnTheta(generator), thetas, |a, b| {
        generator
            .divergence(&Theta::new(a), &Theta::new(b))
            .unwrap()
    });
    agrees_with_brute_force(OnEta(generator), etas, |a, b| {
        Dual(generator)
            .divergence(&Eta::new(a), &Eta::new(b))
            .unwrap()
    });
}

#[test]
fn searches_agree_with_brute_force() {
    on_both_sides(Catenary, [-5.0, 60.0], [-1e3, 1e3]);
    on_both_sides(Trinoulli, [-30.0, 30.0], [1e-6, 0.499]);
    on_both_sides(ItakuraSaito::<2>, [1e-30, 1e-25], [-1e30, -1e-3]);
    on_both_sides(
        Mahalanobis::new([[4.0, 1.9], [1.9, 1.0]]).unwrap(),
        [-1e3, 1e3],
        [1e3, 2e3],
    );
}

#[test]
fn the_trinoulli_on_eta_is_kl() {
    let on_eta = nearest(OnEta(Trinoulli), &[[0.1, 0.3]], &[0.7, 0.2]).unwrap();
    let on_weights = nearest(Measure::Kl, &[[1.0, 3.0, 6.0]], &[7.0, 2.0, 1.0]).unwrap();
    assert_relative_eq!(
        on_eta.divergence,
        on_weights.divergence,
        max_relative = 1e-13
    );
}

#[test]
fn a_users_generator_learns_means() {
    let points = [
        [-3.0, 1.0],
        [4.0, -2.0],
        [-3.5, -1.0],
        [4.5, -3.0],
        [-2.5, 0.0],
    ];
    let (mut centroids, mut assignments) = ([[0.0; 2]; 2], [Match::default(); 5]);
    k_means(
        OnTheta(Catenary),
        &points,
        1,
        20,
        &mut centroids,
        &mut assignments,
    )
    .unwrap();
    assert_relative_eq!(centroids[assignments[0].index][..], [-3.0, 0.0][..]);
    assert_relative_eq!(centroids[assignments[1].index][..], [4.25, -2.5][..]);

    let mut centroid = RunningCentroid::new(OnEta(Catenary), 0.0).unwrap();
    points.iter().for_each(|point| centroid.add(point).unwrap());
    assert_relative_eq!(centroid.mean().unwrap()[..], [-0.1, -1.0][..]);
}

#[test]
fn a_point_outside_the_domain_is_refused() {
    let (measure, outside) = (OnEta(Trinoulli), [0.6_f32, 0.6]);
    let mut book = Codebook::new(measure, [[0.2, 0.2]; 4]).unwrap();
    assert_eq!(book.nearest(&outside), Err(Error::OutsideDomain));
    assert_eq!(book.replace(0, &outside), Err(Error::OutsideDomain));
    assert_eq!(book.nearest(&[f32::NAN, 0.1]), Err(Error::NotANumber));
    assert_eq!(
        RunningCentroid::new(measure, 0.0).unwrap().add(&outside),
        Err(Error::OutsideDomain)
    );
}
