//! The geometry layer, through Rust.

pub fn run() {}
