//! The C functions of the scoring layer, in the order that the header gives them.

mod arrays;

mod measure;

mod codebook;

mod centroid;

mod k_means;

#[cfg(not(bregman_without = "geometry"))]
mod manifold;

pub use centroid::*;
pub use codebook::*;
pub use k_means::*;
#[cfg(not(bregman_without = "geometry"))]
pub use manifold::*;
pub use measure::*;
