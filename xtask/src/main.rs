//! Builds, checks and measures `bregman`.

fn main() {}
