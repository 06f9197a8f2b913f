//! The C functions of the scoring layer, in the order that the header gives them.

mod measure;

mod codebook;

mod centroid;

mod k_means;

pub use centroid::*;
pub use codebook::*;
pub use k_means::*;
pub use measure::*;
