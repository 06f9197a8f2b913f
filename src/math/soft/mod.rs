//! Arithmetic in integers: for processors with no FPU or with one for `f32` alone, and for the
//! functions that promise no floating-point operation.

mod arithmetic;
#[cfg(bregman_soft_double)]
pub mod double;
mod elementary;
pub mod exponential;
pub mod functions;
pub mod logarithm;
mod series;
mod single;

pub use series::Series;
pub use single::Soft;

/// Lets generic code hand `f32` to a pass that works on its bits.
pub trait Singles: Sized {
    /// The slice, if this type is `f32`.
    #[inline(always)]
    fn as_singles(_values: &[Self]) -> Option<&[f32]> {
        None
    }
}

impl Singles for f32 {
    #[inline(always)]
    fn as_singles(values: &[f32]) -> Option<&[f32]> {
        Some(values)
    }
}

impl Singles for f64 {}

/// `a`·`b`/2³⁰, less up to 2, from 32-bit products alone. Both are within ±2³⁰.
#[inline(always)]
pub fn product(a: i32, b: i32) -> i32 {
    let cross = (a >> 15) * (b & 0x7fff) + (a & 0x7fff) * (b >> 15);
    (a >> 15) * (b >> 15) + (cross >> 15)
}
