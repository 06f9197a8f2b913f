//! The scoring layer, through Rust.

pub fn run() {}
