//! The rows of `benches/c/fixed.c`, through Rust.

pub fn run() {}
