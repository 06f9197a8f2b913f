//! The C interface: pointer checks, then one call into the layers above.
//!
//! `cargo xtask header` turns these items and their comments into `include/bregman.h`.
//!
//! # Safety
//!
//! One rule holds for every function: a pointer is null, or is aligned and valid for the number of
//! elements that the function's comment gives, and no other thread writes them during the call.

#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::missing_safety_doc, reason = "the rule is stated once, above")]

mod archive;
pub(crate) mod buffers;
pub(crate) mod connection;
mod found;
pub(crate) mod pointer;
pub(crate) mod roster;
mod status;

// `BREGMAN_PARTS` leaves parts out of an archive, which then builds sooner.
#[cfg(not(bregman_without = "fixed"))]
mod fixed;
#[cfg(not(bregman_without = "geometry"))]
mod generator;
#[cfg(not(bregman_without = "geometry"))]
mod geometry;
#[cfg(not(bregman_without = "histogram"))]
mod histogram;
#[cfg(not(bregman_without = "integer"))]
mod integer;
#[cfg(not(bregman_without = "monitor"))]
mod monitor;
#[cfg(not(bregman_without = "scores"))]
mod scores;
#[cfg(not(bregman_without = "scoring"))]
mod scoring;

pub use connection::*;
#[cfg(not(bregman_without = "fixed"))]
pub use fixed::*;
pub use found::*;
#[cfg(not(bregman_without = "geometry"))]
pub use generator::*;
#[cfg(not(bregman_without = "geometry"))]
pub use geometry::*;
#[cfg(not(bregman_without = "histogram"))]
pub use histogram::*;
#[cfg(not(bregman_without = "integer"))]
pub use integer::*;
#[cfg(not(bregman_without = "monitor"))]
pub use monitor::*;
#[cfg(not(bregman_without = "scores"))]
pub use scores::*;
#[cfg(not(bregman_without = "scoring"))]
pub use scoring::*;
pub use status::*;

/// The most bins that any function takes: 2^24.
pub const BREGMAN_MAX_LENGTH: usize = 16777216;
const _: () = assert!(BREGMAN_MAX_LENGTH == crate::MAX_LENGTH);
