#![doc = include_str!("../../docs/histograms.md")]

mod chernoff;
mod chi_square;
mod distances;
mod faint;
pub(crate) mod fit;
mod g_test;
mod overlap;
mod sides;
mod tilted;

pub use chernoff::chernoff;
pub(crate) use distances::arc;
pub use distances::{bhattacharyya, fisher_rao, hellinger};
pub use fit::{
    closest_weights, closest_weights_within, maximum_entropy, rake, rake_margins,
    rake_workspace_length, weights_workspace_length,
};
pub use g_test::{GTest, g_test, g_test_degrees, g_test_threshold};
