//! Through Rust: the distances and the G-test on the kind of input that `benches/c/histogram.c` has,
//! and the Gaussians' KL beside its textbook loop.

use std::array::from_fn;
use std::hint::black_box;

use bregman::{Gaussian, Generator, Result, histogram};

use crate::{SIDE, measure, numbers};

type Score = fn(&[f32], &[f32]) -> Result<f32>;

pub fn run() {
    let scores: [(&str, Score); 5] = [
        ("histogram_bhattacharyya_f32", histogram::bhattacharyya),
        ("histogram_hellinger_f32", histogram::hellinger),
        ("histogram_fisher_rao_f32", histogram::fisher_rao),
        ("histogram_chernoff_f32", histogram::chernoff),
        ("g_test_f32", |a, b| Ok(histogram::g_test(a, b)?.p_value)),
    ];
    let mut next = numbers();
    let mut uniform = || (next() >> 8) as f32 / 16_777_216.0;
    for n in [12, 65, 257, 4099] {
        let p = Vec::from_iter((0..n).map(|_| (1000.0 * uniform().powi(2)).floor()));
        let q = Vec::from_iter(p.iter().map(|p| (p * (2.7 + 0.6 * uniform())).floor()));
        for (function, score) in scores {
            measure(function, "counts 10% apart", n, SIDE, || {
                score(black_box(&p), black_box(&q)).unwrap()
            });
        }
    }
    gaussians::<12, 24>(&mut uniform);
    gaussians::<65, 130>(&mut uniform);
}

fn gaussians<const N: usize, const D: usize>(mut uniform: impl FnMut() -> f32) {
    let normals: [[[f32; N]; 2]; 2] = from_fn(|_| from_fn(|_| from_fn(|_| 0.5 + uniform())));
    let g = Gaussian::<D>;
    let [p, q] = normals.map(|[means, variances]| g.normal_to_theta(&means, &variances).unwrap());
    measure("gaussian_kl_f32", "features", N, SIDE, || {
        g.divergence(black_box(&q), black_box(&p)).unwrap()
    });
    measure("gaussian_kl_f32", "features", N, "textbook", || {
        let [[m, v], [n, w]] = black_box(&normals);
        let term = |i: usize| {
            assert!(v[i] > 0.0 && w[i] > 0.0 && (m[i] + n[i] + v[i] + w[i]).is_finite());
            (v[i] + (m[i] - n[i]).powi(2)) / w[i] - 1.0 - (v[i] / w[i]).ln()
        };
        0.5 * (0..N).map(term).sum::<f32>()
    });
}
