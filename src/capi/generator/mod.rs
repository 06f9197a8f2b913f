//! The C functions of the generator layer.

mod conversions;
mod manifold;
mod potentials;
mod probabilities;
mod space;

pub use conversions::*;
pub use manifold::*;
pub use potentials::*;
pub use probabilities::*;
pub(super) use space::{Eta, Space, Theta, VECTORS};
