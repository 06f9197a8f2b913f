//! The C functions of the generator layer.

mod callbacks;
mod conversions;
mod either;
mod families;
mod lease;
mod mahalanobis;
mod manifold;
mod methods;
mod potentials;
mod probabilities;
mod space;

pub use callbacks::*;
pub use conversions::*;
pub use mahalanobis::*;
pub use manifold::*;
pub use potentials::*;
pub use probabilities::*;
pub(super) use {
    conversions::{building, deliver},
    either::Either,
    lease::{Eta, Theta},
    methods::Real,
    space::{Output, Room, SHORT, Space},
};
