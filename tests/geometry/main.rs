//! The geometry, through its Rust types. `geometry_rates` tries the solvers on harder problems.

mod erased;
mod found_by_fuzzing;
mod hard_projections;
mod known;
mod properties;
mod refusals;
mod units;
