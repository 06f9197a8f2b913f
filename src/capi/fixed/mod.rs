//! The three small families, at a fixed dimension.
