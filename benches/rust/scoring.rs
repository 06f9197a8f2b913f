//! The scoring layer, through Rust. The rows are those of `benches/c/scoring.c`.

use std::array::from_fn;
use std::hint::black_box;

use bregman::Match;
use bregman::scoring::{self, Codebook, Measure, RunningCentroid};

use crate::{SIDE, measure, numbers};

pub fn run() {
    floats::<32>();
    floats::<3>();
    floats::<257>();
}

fn floats<const N: usize>() {
    let mut next = numbers();
    let mut distribution = || {
        let weights: [f32; N] = from_fn(|_| ((next() >> 24) + 8) as f32);
        let total: f32 = weights.iter().sum();
        weights.map(|weight| weight / total)
    };
    let (rows, query): ([_; 64], _) = (from_fn(|_| distribution()), distribution());
    let query = || black_box(&query);

    let book = Codebook::new(Measure::Kl, &rows).unwrap();
    measure("codebook_nearest_f32", "64, KL", N, SIDE, || {
        book.nearest(query()).unwrap()
    });
    measure("codebook_top_k_f32", "64, KL", N, SIDE, || {
        book.top_k::<5>(query()).unwrap()
    });
    measure("codebook_scores_f32", "64, KL", N, SIDE, || {
        book.scores(query()).unwrap()
    });
    measure("nearest_f32", "64, KL", N, SIDE, || {
        scoring::nearest(Measure::Kl, &rows, query()).unwrap()
    });

    let mut centroid = RunningCentroid::new(Measure::Kl, 0.0).unwrap();
    measure("running_centroid_add_f32", "KL", N, SIDE, || {
        centroid.add(query()).unwrap()
    });
    let (mut centroids, mut assignments) = ([[0.0; N]; 4], [Match::default(); 64]);
    measure("k_means_f32", "64 in 4, one turn", N, SIDE, || {
        scoring::k_means(
            Measure::ItakuraSaito,
            &rows,
            1,
            1,
            &mut centroids,
            &mut assignments,
        )
        .unwrap()
    });
}
