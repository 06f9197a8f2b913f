//! The Rust side of `cargo xtask bench`, which passes the jobs and a filter in the environment and
//! reads the lines that `benches/c/main.c` describes.

mod geometry;
mod scores;
mod scoring;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Prints the time of one call, as a side of the row that `function`, `input` and `n` name. A side
/// of ours starts with "bregman".
fn measure<R>(function: &str, input: &str, n: usize, side: &str, mut call: impl FnMut() -> R) {
    if !function.contains(&std::env::var("BENCH_FILTER").unwrap_or_default()) {
        return;
    }
    let mut batch = |calls: u32| {
        let start = Instant::now();
        for _ in 0..calls {
            black_box(call());
        }
        start.elapsed()
    };
    let mut calls = 1;
    while batch(calls) < Duration::from_micros(200) {
        calls *= 2;
    }
    let least = (0..4).map(|_| batch(calls)).min().unwrap_or_default();
    let nanoseconds = least.as_nanos() as f64 / f64::from(calls);
    println!(
        "{function}|{input}|{n:x}|{side}|{:x}",
        nanoseconds.to_bits()
    );
}

fn main() {
    scores::run();
    if std::env::var_os("BENCH_SCORES_ONLY").is_none() {
        geometry::run();
        scoring::run();
    }
}
