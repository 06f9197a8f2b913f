//! The Rust side of `cargo xtask bench`, which passes the jobs and a filter in the environment and
//! reads the lines that `benches/c/main.c` describes.

mod geometry;
mod histogram;
mod integer;
mod monitor;
mod scores;
mod scoring;

use std::hint::black_box;
use std::time::{Duration, Instant};

const SIDE: &str = "bregman, Rust";

/// The C benchmark's numbers.
fn numbers() -> impl FnMut() -> u32 {
    let mut state = 1u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state
    }
}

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
    let parts = std::env::var("BREGMAN_PARTS").unwrap_or_default();
    let areas: [(&str, fn()); 6] = [
        ("scores", scores::run),
        ("integer", integer::run),
        ("histogram", histogram::run),
        ("scoring", scoring::run),
        ("monitor", monitor::run),
        ("geometry", geometry::run),
    ];
    for (part, run) in areas {
        if parts.is_empty() || parts.split(',').any(|wanted| wanted == part) {
            run();
        }
    }
}
