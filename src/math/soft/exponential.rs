//! The exponential in fixed point, from a table and 32-bit products.
//!
//! With x = (64k + j)·ln 2/64 + r, eˣ = 2ᵏ·2^(j/64)·(1 + r + r²/2 + r³/6).

use core::f64::consts::{LN_2, LOG2_E};

use super::logarithm::{OCTAVE, POINT};
use super::product;

/// The relative error of [`power`] in units of 2⁻³⁰, for |x| ≤ 1. It grows by 1 with each 8 of x.
pub const EXP_ERROR: u32 = 3;

/// 2^(j/64), with 30 fractional bits.
static TABLE: [i32; 64] = {
    let mut table = [0; 64];
    let mut j = 0;
    while j < 64 {
        let (x, mut power, mut k) = (j as f64 * LN_2 / 64.0, 1.0, 20.0);
        while k > 0.0 {
            power = 1.0 + power * x / k;
            k -= 1.0;
        }
        table[j] = (power * (1_u32 << 30) as f64 + 0.5) as i32;
        j += 1;
    }
    table
};

/// m and k with eˣ = 2ᵏ·m/2³⁰, where m/2³⁰ is from 0.99 to 2. `x` has [`POINT`] fractional bits,
/// and is within ±256.
#[inline(never)]
pub fn power(x: i64) -> (u32, i32) {
    const HALF_LOG2_E: i32 = (LOG2_E * (1_u32 << 29) as f64) as i32;
    const STEP: i32 = ((OCTAVE + 32) / 64) as i32;
    let steps = (product((x >> (POINT - 22)) as i32, HALF_LOG2_E) + (1 << 14)) >> 15;
    // r is small, so the high bits that both sides lose cancel.
    let r = (x as i32).wrapping_sub(steps.wrapping_mul(STEP));
    // These have 23, 46, 23 and 38 fractional bits.
    let short = r >> 15;
    let square = short * short;
    let third = (short * ((1 << 16) / 3)) >> 16;
    let growth = r + (square >> 9) + (((square >> 16) * third) >> 16);
    let base = TABLE[steps as usize % 64];
    let gain = (product(base >> 1, growth >> 1) + 32) >> 6;
    ((base + gain) as u32, steps >> 6)
}

#[test]
fn powers_are_within_the_bound() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1_000_000 {
        let x = rng.i64(-256 << POINT..256 << POINT) >> rng.u32(..12);
        let ((mantissa, k), x) = (power(x), libm::ldexp(x as f64, -(POINT as i32)));
        let error = libm::ldexp(f64::from(mantissa), k) / libm::exp(x) - f64::from(1_u32 << 30);
        assert!(
            error.abs() <= f64::from(EXP_ERROR) + (x.abs() / 8.0).floor(),
            "{x}"
        );
    }
}
