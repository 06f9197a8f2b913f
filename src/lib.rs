#![doc = include_str!("../README.md")]
#![no_std]

mod error;
mod found;
mod math;

mod divergence;
mod generator;
pub mod geometry;
pub mod histogram;
pub mod integer;
pub mod scoring;

#[cfg(feature = "micromath")]
pub mod approximate;
#[cfg(feature = "capi")]
pub mod capi;

#[doc = include_str!("../docs/accuracy.md")]
pub mod contract {}

pub use divergence::*;
pub use error::{Error, Result};
pub use found::Match;
pub use generator::*;
pub use math::Float;

/// The most bins that any function takes: 2²⁴.
pub const MAX_LENGTH: usize = 1 << 24;

/// The manual's pages that are no module's, so that their examples are tested.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
#[doc = include_str!("../docs/choosing.md")]
#[doc = include_str!("../docs/fixed.md")]
#[doc = include_str!("../docs/integers.md")]
struct Manual;

/// What the first release documented, which still runs.
#[cfg(doctest)]
#[doc = include_str!("../tests/released/samples.md")]
struct Released;
