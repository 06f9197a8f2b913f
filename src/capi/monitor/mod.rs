//! The monitor, in the order that the header gives it.

mod types;

mod setup;

mod frames;

mod model;

mod handle;

pub use frames::*;
pub use model::*;
pub use setup::*;
pub use types::*;
