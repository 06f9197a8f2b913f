#![doc = include_str!("../../docs/scoring.md")]
#![doc = include_str!("../../docs/codebooks.md")]

pub(crate) mod centroid;
mod codebook;
#[cfg(feature = "approx")]
mod compare;
mod dots;
mod features;
pub(crate) mod k_means;
mod measure;
pub(crate) mod monitor;
mod ranking;
pub(crate) mod rows;
mod screen;
pub(crate) mod search;
mod seeding;
pub(crate) mod table;

pub use centroid::RunningCentroid;
pub use codebook::{Codebook, nearest};
pub use k_means::{Fit, k_means};
pub use measure::Measure;
pub use monitor::*;
