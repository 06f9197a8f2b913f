//! The rows of `benches/c/monitor.c`, through Rust.

pub fn run() {}
