//! A static library that gives C the distributions on twelve classes, at that fixed dimension.
//! `examples/c/export.c` calls it:
//!
//! ```text
//! cargo build --example export --features capi
//! cc -Iinclude examples/c/export.c target/debug/examples/libexport.a -lm && ./a.out
//! ```
//!
//! A generator of your own goes in the same place as `Multinoulli::<11>`.

use bregman::{Multinoulli, export_to_c};

export_to_c!(months = Multinoulli::<11>, dimension 11, [f32], classes 12);
