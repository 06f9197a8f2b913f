//! The C functions of the generator layer.

mod callbacks;
mod conversions;
mod either;
mod families;
mod lease;
mod manifold;
mod methods;
mod potentials;
mod probabilities;
mod space;

pub use callbacks::*;
pub use conversions::*;
pub use manifold::*;
pub use potentials::*;
pub use probabilities::*;
pub(super) use {
    conversions::{building, deliver},
    either::Either,
    lease::{Eta, Theta},
    manifold::Manifold,
    methods::Real,
    space::{Room, SHORT, Space},
};
