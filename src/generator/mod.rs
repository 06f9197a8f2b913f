//! Convex generators and their coordinates.

mod arrays;
mod cholesky;
#[cfg(feature = "approx")]
mod compare;
mod convex;
mod coordinates;
mod dual;
pub(crate) mod few;
mod frame;
pub(crate) mod gaussian;
mod kernels;
mod magnitudes;
mod mahalanobis;
mod multinoulli;
mod pair;
mod positive;
mod separable;
mod vector;

#[cfg(feature = "approx")]
pub(crate) use compare::{compare_by_numbers, numbers};
pub use convex::Convex;
pub use coordinates::{Coordinates, Eta, Theta};
pub use dual::Dual;
pub use frame::Frame;
pub use gaussian::Gaussian;
pub use mahalanobis::Mahalanobis;
pub use multinoulli::{Bernoulli, Classes, Multinoulli, Trinoulli};
pub use pair::Generator;
pub use separable::{ExtendedKl, ItakuraSaito};

pub(crate) use cholesky::{Cholesky, by_cholesky};
pub(crate) use coordinates::{Entries, Storage};
pub(crate) use few::{add_up, is_few, lane, rolled, unpack};
pub(crate) use frame::{Cartesian, Step};
pub(crate) use pair::{check_all, check_each};
pub(crate) use vector::{Vector, check_finite};
#[cfg(feature = "capi")]
pub(crate) use {multinoulli::probabilities, pair::hessian_row};
