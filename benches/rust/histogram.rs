//! The rows of `benches/c/histogram.c`, through Rust.

pub fn run() {}
