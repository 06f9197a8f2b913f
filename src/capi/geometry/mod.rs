//! The C functions of the geometry layer. Points are always in θ, which loses no rare class.

mod ball;
mod centre;
mod flat;
mod geodesic;
mod projection;
mod triangle;

pub use ball::*;
pub use centre::*;
pub use flat::*;
pub use geodesic::*;
pub use projection::*;
pub use triangle::*;
