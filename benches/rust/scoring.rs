//! The scoring layer, through Rust. The rows are those of `benches/c/scoring.c` and `integer.c`.

use std::array::from_fn;
use std::hint::black_box;

use bregman::Match;
use bregman::integer::{self, Fixed};
use bregman::scoring::{self, Codebook, Measure, Monitor, RunningCentroid};

use crate::measure;

const SIDE: &str = "bregman, Rust";

pub fn run() {
    floats::<32>();
    floats::<3>();
    floats::<257>();
    for n in [65, 12, 4099] {
        integers(n);
    }
}

/// The C benchmark's numbers.
fn numbers() -> impl FnMut() -> u32 {
    let mut state = 1u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state
    }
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

    let mut monitor = Monitor::new(0.0).unwrap();
    monitor.restore(&rows[0], &[1e-9, 1.0, 1e6]).unwrap();
    measure("monitor_update_f32", "independent", N, SIDE, || {
        monitor.update(query()).unwrap()
    });
    measure("monitor_top_bins_f32", "independent", N, SIDE, || {
        monitor.top_bins::<3>().unwrap()
    });
    measure("monitor_learn_f32", "independent", N, SIDE, || {
        monitor.learn(query()).unwrap()
    });
}

fn integers(n: usize) {
    let powers = Vec::from_iter(
        std::iter::repeat_with(numbers())
            .take(2 * n)
            .map(|x| x >> 8 | 1),
    );
    let counts = Vec::from_iter(powers.iter().map(|x| (x >> 8 | 1) as u16));
    let logits = Vec::from_iter(counts.iter().map(|x| ((x >> 8) ^ 128) as i8));
    let scale = Fixed::from_ratio(1, 16);
    let time = |function, score: &dyn Fn() -> bregman::Result<Fixed>| {
        measure(function, "independent", n, SIDE, || {
            black_box(score)().unwrap()
        });
    };
    time("kl_u16", &|| integer::kl(&counts[..n], &counts[n..]));
    time("entropy_u16", &|| integer::entropy(&counts[..n]));
    time("kl_logits_i8", &|| {
        integer::kl_logits(&logits[..n], scale, &logits[n..], scale)
    });
    time("itakura_saito_u32", &|| {
        integer::itakura_saito(&powers[..n], &powers[n..])
    });
}
