//! Scores on integer inputs, with no floating-point operation.
//!
//! Every score is a [`Fixed`], and has the same bits on every target. Its error is at most 1e-4 of
//! the value, plus 2e-5, which for Itakura–Saito is for each bin.
//!
//! ```
//! use bregman::integer::{self, Fixed};
//!
//! let score = integer::kl::<u16>(&[30, 10], &[20, 20])?;
//! assert!(score > Fixed::from_ratio(13, 100));
//! assert!((score.to_f32() - 0.130_812).abs() < 2e-5);
//! # Ok::<(), bregman::Error>(())
//! ```

mod chi_squared;
mod counts;
mod drift;
mod fixed;
pub(crate) mod kernel;
mod levels;
mod logits;
mod smoothing;
mod spectra;
mod sums;

pub use counts::{
    Count, Tally, entropy, jeffreys, kl, smoothed_entropy, smoothed_jeffreys, smoothed_kl,
};
pub use drift::{GTest, g_test, g_test_degrees, g_test_threshold};
pub use fixed::Fixed;
pub use logits::kl_logits;
#[cfg(feature = "capi")]
pub(crate) use spectra::search;
pub use spectra::{NoiseFloor, Power, block_itakura_saito, block_nearest, itakura_saito, nearest};
