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
mod buffers;
mod generator;
mod geometry;
mod integer;
mod pointer;
mod scores;
mod scoring;
mod status;

pub use generator::*;
pub use geometry::*;
pub use integer::*;
pub use scores::*;
pub use scoring::*;
pub use status::*;

/// The most bins that any function takes: 2^24.
pub const BREGMAN_MAX_LENGTH: usize = 16777216;
const _: () = assert!(BREGMAN_MAX_LENGTH == crate::MAX_LENGTH);
