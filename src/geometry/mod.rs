#![doc = include_str!("../../docs/geometry.md")]

mod apex;
mod ball;
mod basis;
mod bernoulli_bound;
mod centroid;
mod certificate;
mod chernoff;
#[cfg(feature = "approx")]
mod compare;
mod connection;
mod corner;
mod edge;
mod equation;
mod equations;
mod fisher_rao;
mod flat;
#[cfg(feature = "capi")]
pub(crate) mod foresight;
mod gaussian_distance;
mod geodesic;
mod intersection;
mod jensen;
mod level;
mod maximum_entropy;
mod newton;
mod paired;
mod plane;
mod plane_apex;
mod polish;
mod projection;
mod pythagoras;
mod root;
mod spurious;
mod system;
mod tangent;
mod three_right_angles;
mod triangle;
mod two_right_angles;

pub use ball::Ball;
pub use bernoulli_bound::{bernoulli_lower_bound, bernoulli_upper_bound};
pub use centroid::centroid;
pub use chernoff::{chernoff_information, chernoff_point};
pub use connection::Connection;
pub use fisher_rao::FisherRao;
pub use flat::{Flat, bisector, dual_bisector, dual_right_angle_flat, right_angle_flat};
pub use geodesic::Geodesic;
pub use intersection::Intersection;
pub use jensen::{bhattacharyya, skew_jensen};
pub use projection::project;
pub use pythagoras::both_pythagoras;
pub use tangent::Tangent;
pub use three_right_angles::three_right_angles;
pub use triangle::Triangle;
pub use two_right_angles::two_right_angles;

/// The algorithms under the functions above, for borrowed rows of a run-time dimension.
#[cfg(feature = "capi")]
pub(crate) mod engine {
    pub use super::ball::boundary_along;
    pub use super::centroid::mean_along;
    pub use super::equations::{Row, check_row, residual_of_values};
    pub use super::flat::{careful_flat, ordinary_flat};
    pub(crate) use super::foresight;
    pub use super::geodesic::check_distinct;
    pub use super::intersection::{intersect_rows, line_through};
    pub use super::paired::convert;
    pub use super::plane_apex::meet;
    pub use super::projection::project_rows;
    pub use super::two_right_angles::careful_apex;
}

use crate::Float;
pub(crate) use paired::Paired;

/// The greatest cosine or relative residual of a solution: the contract's, less room for the
/// rounding of the check itself.
#[inline(always)]
fn tolerance<T: Float>() -> T {
    T::by_precision(0.97e-4, 0.99e-9)
}

/// The residual at which a solver that could go on stops.
#[inline(always)]
fn goal<T: Float>() -> T {
    T::by_precision(1e-6, 4e-15)
}
