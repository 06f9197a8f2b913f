//! Histograms with empty bins.

mod distances;
mod drift;
mod fit;
mod gaussian;
mod rake;
mod workspace;

pub use distances::*;
pub use drift::*;
pub use fit::*;
pub use gaussian::*;
pub use rake::*;
