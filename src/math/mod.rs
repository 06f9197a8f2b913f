//! Arithmetic under the scores: the float trait, the lane types and the elementary kernels.

mod float;

pub use float::Float;
