//! The three small families, at a fixed dimension.

mod export;
#[doc(hidden)]
pub mod fixed_calls;

use crate::{Bernoulli, ItakuraSaito, Trinoulli, export_to_c};

export_to_c!(bregman_trinoulli = Trinoulli, dimension 2, [f32, f64], classes 3, triangles, three_right_angles);
export_to_c!(bregman_bernoulli = Bernoulli, dimension 1, [f32, f64], classes 2);
export_to_c!(bregman_itakura_saito2 = ItakuraSaito::<2>, dimension 2, [f32, f64], triangles);
