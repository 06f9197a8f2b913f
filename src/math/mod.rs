//! Arithmetic under the scores: the float trait, the lane types and the elementary kernels.
//!
//! A kernel is written once against [`Lanes`], and [`dispatch`] runs it on the widest lanes that
//! suit the processor and the input.

/// Marks each of a run of one-line methods `#[inline(always)]`.
macro_rules! inlined {
    ($(fn $name:ident $parameters:tt $(-> $output:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name $parameters $(-> $output)? $body)*
    };
}

/// `for i in 0..count`, written out for the given indices. A build for size would keep the loop, and
/// with it an array in memory, which takes more flash and stack.
macro_rules! written_out {
    ($i:ident < $count:expr, [$($index:literal)*], $body:block) => {
        $(let $i = $index;
        if $i < $count $body)*
    };
}

mod admits;
mod arch;
mod arctangent;
mod blocks;
mod coefficients;
mod compensated;
mod element;
mod elementwise;
mod exponential;
mod float;
mod interleaved;
mod lanes;
mod logarithm;
mod mask;
pub(crate) mod pairs;
mod pass;
mod quick;
mod reductions;
mod register;
pub(crate) mod soft;
mod sweep;
#[cfg(test)]
mod sweeps;
mod walk;

pub(crate) use admits::Admits;
pub(crate) use arch::{Kernel, VECTORS, WIDE, dispatch, dsp, keep_shape, single};
pub(crate) use arctangent::angle;
pub(crate) use blocks::accumulate;
pub(crate) use coefficients::Coefficients;
pub(crate) use compensated::{Sum, remainder, two_difference, two_sum};
pub(crate) use element::{Element, Vector};
pub(crate) use elementwise::{Map, Times, Unity, copy, map, map_to_shares};
pub(crate) use exponential::{
    Exp, Exponential, exp_or_zero, exp_remainder, exp_underflow, exp2, exponent,
};
pub use float::Float;
pub(crate) use interleaved::Interleaved;
pub(crate) use lanes::Lanes;
pub(crate) use logarithm::{LnOver, Ratio, huge, ln_1p, ln_ratio, split, tiny};
pub(crate) use mask::{Blend, Mask, choose, cold};
pub(crate) use pass::{Pass, sum};
pub(crate) use quick::{ROUNDINGS, quick_sums};
pub(crate) use reductions::{Total, all, dot, greatest, greatest_magnitude, greatest_on, position};
pub(crate) use sweep::leftovers;
pub(crate) use walk::{Tally, one_by_one, walk};

/// The lane type that holds one `T`, for calling a kernel on scalars.
pub(crate) type Single<T> = <T as arch::Registers>::Single;
