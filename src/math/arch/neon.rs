//! AArch64, where every processor has NEON.

use core::arch::aarch64::*;

use super::Kernel;
use super::vector::{mask, register};
use crate::math::register::Ieee;
use crate::math::{Float, Lanes};

/// The vector types of a float.
pub trait Vectors: Sized {
    type Neon: Lanes<Scalar = Self>;
}

impl Vectors for f32 {
    type Neon = Ieee<float32x4_t>;
}

impl Vectors for f64 {
    type Neon = Ieee<float64x2_t>;
}

/// Runs the kernel on vectors, or gives it back if the input is too short for them.
#[inline(always)]
pub fn dispatch<T: Float, K: Kernel<T>>(n: usize, kernel: K) -> Result<K::Output, K> {
    if n < 4 {
        Err(kernel)
    } else {
        Ok(vectors(kernel))
    }
}

/// Out of line, so that every caller of a kernel shares one copy.
#[inline(never)]
fn vectors<T: Float, K: Kernel<T>>(kernel: K) -> K::Output {
    kernel.run::<T::Neon>()
}

mask! {
    uint32x4_t, |a, b| and: vandq_u32(a, b), or: vorrq_u32(a, b),
    not: vmvnq_u32(a), any: vmaxvq_u32(a) != 0,
}

mask! {
    uint64x2_t, |a, b| and: vandq_u64(a, b), or: vorrq_u64(a, b),
    not: veorq_u64(a, vdupq_n_u64(!0)), any: vmaxvq_u32(vreinterpretq_u32_u64(a)) != 0,
}

register! {
    float32x4_t: [f32; 4], uint32x4_t,
    splat: vdupq_n_f32, load: vld1q_f32, store: vst1q_f32,
    add: vaddq_f32, sub: vsubq_f32, mul: vmulq_f32, div: vdivq_f32,
    sqrt: vsqrtq_f32, max: vmaxq_f32, min: vminq_f32,
    lt: vcltq_f32, le: vcleq_f32, eq: vceqq_f32,
    to_bits: vreinterpretq_s32_f32, from_bits: vreinterpretq_f32_s32, and_bits: vandq_s32,
    add_bits: vaddq_s32, sub_bits: vsubq_s32, shift_up: vshlq_n_s32::<23>,
    |a, b, c|
    select: vbslq_f32(a, b, c),
    fused: Some(vfmaq_f32(c, a, b)),
    exponent_to_float: (vcvtq_n_f32_s32::<23>(a), 1.0),
}

register! {
    float64x2_t: [f64; 2], uint64x2_t,
    splat: vdupq_n_f64, load: vld1q_f64, store: vst1q_f64,
    add: vaddq_f64, sub: vsubq_f64, mul: vmulq_f64, div: vdivq_f64,
    sqrt: vsqrtq_f64, max: vmaxq_f64, min: vminq_f64,
    lt: vcltq_f64, le: vcleq_f64, eq: vceqq_f64,
    to_bits: vreinterpretq_s64_f64, from_bits: vreinterpretq_f64_s64, and_bits: vandq_s64,
    add_bits: vaddq_s64, sub_bits: vsubq_s64, shift_up: vshlq_n_s64::<52>,
    |a, b, c|
    select: vbslq_f64(a, b, c),
    fused: Some(vfmaq_f64(c, a, b)),
    exponent_to_float: (vcvtq_n_f64_s64::<52>(a), 1.0),
}
