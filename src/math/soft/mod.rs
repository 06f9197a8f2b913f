//! Arithmetic for processors with no FPU, or with one for `f32` alone.

#[cfg(bregman_soft_float)]
mod arithmetic;
pub mod double;
#[cfg(bregman_soft_float)]
pub mod single;

/// `a`·`b`/2³⁰, less up to 2, from 32-bit products alone. Both are within ±2³⁰.
#[inline(always)]
fn product(a: i32, b: i32) -> i32 {
    let cross = (a >> 15) * (b & 0x7fff) + (a & 0x7fff) * (b >> 15);
    (a >> 15) * (b >> 15) + (cross >> 15)
}
