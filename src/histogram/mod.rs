#![doc = include_str!("../../docs/histograms.md")]

mod chernoff;
mod chi_square;
mod distances;
mod faint;
mod g_test;
mod overlap;
mod tilted;

pub use chernoff::chernoff;
pub use distances::{bhattacharyya, fisher_rao, hellinger};
pub use g_test::{GTest, g_test, g_test_degrees, g_test_threshold};
