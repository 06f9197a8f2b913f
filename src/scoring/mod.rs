#![doc = include_str!("../../docs/scoring.md")]
#![doc = include_str!("../../docs/codebooks.md")]

pub(crate) mod batch;
pub(crate) mod centroid;
mod codebook;
mod compact;
#[cfg(feature = "approx")]
mod compare;
mod dots;
pub(crate) mod k_means;
pub(crate) mod measure;
pub(crate) mod monitor;
mod ranking;
pub(crate) mod rows;
mod screen;
pub(crate) mod search;
pub(crate) mod table;

pub use centroid::RunningCentroid;
pub use codebook::{Codebook, nearest};
pub use k_means::{Fit, KMeansOptions, Start, k_means, k_means_with};
pub use measure::{AsMeasure, Measure, OnEta, OnTheta};
pub use monitor::*;
