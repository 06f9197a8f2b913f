//! The one integer kernel: log₂ and 2ˣ, with 22 fractional bits.
//!
//! Each interpolates a table of 256 intervals, with one 32-bit multiplication. The compiler computes
//! the tables from power series.

use core::f64::consts::{LN_2, LOG2_E};

use super::Fixed;
use crate::math::dsp::VECTORS;
use crate::math::keep_shape;

/// The fractional bits of a logarithm, and of a score until [`nats`] converts it.
pub const POINT: u32 = 22;
/// 1, as a logarithm.
pub const ONE: i32 = 1 << POINT;

const INTERVALS: usize = 256;
const STEP_BITS: u32 = POINT - INTERVALS.ilog2();

type Table = [i32; INTERVALS + 1];

/// log₂(1 + x) on [0, 1].
static LOGARITHMS: Table = tables().0;
/// 2ˣ on [0, 1].
static POWERS: Table = tables().1;

const fn tables() -> (Table, Table) {
    let (mut logarithms, mut powers) = ([0; INTERVALS + 1], [0; INTERVALS + 1]);
    let mut i = 0;
    while i <= INTERVALS {
        // ln(1 + x) = Σ uᵏ/k with u = x/(1 + x) ≤ ½, and 2ˣ = Σ (x ln 2)ᵏ/k!, by Horner's rule.
        let x = i as f64 / INTERVALS as f64;
        let (mut ln, mut power, mut k) = (0.0, 1.0, 40.0);
        while k > 0.0 {
            ln = (ln + 1.0 / k) * x / (1.0 + x);
            power = 1.0 + power * x * LN_2 / k;
            k -= 1.0;
        }
        logarithms[i] = (ln / LN_2 * ONE as f64 + 0.5) as i32;
        powers[i] = (power * ONE as f64 + 0.5) as i32;
        i += 1;
    }
    (logarithms, powers)
}

/// The table's function at the fractional part of `x`.
#[inline(always)]
const fn interpolate(table: &Table, x: i32) -> i32 {
    let interval = (x >> STEP_BITS) as u8 as usize;
    let (left, right) = (table[interval], table[interval + 1]);
    left + (((right - left) * (x & ((1 << STEP_BITS) - 1))) >> STEP_BITS)
}

#[inline(always)]
fn leading_zeros(x: u32) -> u32 {
    static OF_BYTE: [u8; 256] = {
        let (mut zeros, mut byte) = ([0; 256], 0);
        while byte < 256 {
            zeros[byte] = (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        zeros
    };
    // The cores with no atomic exchange, Cortex-M0 and RV32IMC, also have no instruction for this,
    // and the toolchain's routine costs as much as the rest of a logarithm.
    if cfg!(target_has_atomic = "32") {
        return x.leading_zeros();
    }
    let of_byte = |byte: u32| u32::from(OF_BYTE[usize::from(byte as u8)]);
    match (x >> 24, x >> 16, x >> 8) {
        (_, 0, 0) => 24 + of_byte(x),
        (_, 0, byte) => 16 + of_byte(byte),
        (0, byte, _) => 8 + of_byte(byte),
        (byte, ..) => of_byte(byte),
    }
}

/// log₂ `x` for `x` > 0, within 3.5e-6. For 0 it is some small number.
// On those cores a call costs less than the registers that inlining would spill.
#[cfg_attr(target_has_atomic = "32", inline(always))]
#[cfg_attr(not(target_has_atomic = "32"), inline(never))]
pub fn log2(x: u32) -> i32 {
    let zeros = leading_zeros(x);
    let mantissa = x.wrapping_shl(zeros);
    (31 - zeros as i32) * ONE + interpolate(&LOGARITHMS, (mantissa >> (31 - POINT)) as i32)
}

/// [`log2`] of a total.
#[inline(never)]
pub fn log2_wide(x: &u128) -> i32 {
    let (mut x, mut dropped) = (*x, 0);
    while x > u32::MAX.into() {
        (x, dropped) = (x >> 8, dropped + 8);
        keep_shape();
    }
    log2(x as u32) + dropped * ONE
}

/// The least `x` that is too large for [`small_exp2`].
pub const SMALL: i32 = 9 * ONE;

/// [`exp2`] below [`SMALL`], with no 64-bit shift, which is a call on a small core.
#[inline(always)]
pub const fn small_exp2(x: i32) -> i32 {
    let shift = 8 - (x >> POINT);
    interpolate(&POWERS, x) << 8 >> if shift < 31 { shift } else { 31 }
}

/// 2 to the power `x`, with [`POINT`] fractional bits, rounded down and saturating. Before that
/// rounding it is within 1.3e-6 of its value.
#[inline(always)]
pub fn exp2(x: i32) -> u64 {
    match x >> POINT {
        _ if x < SMALL => small_exp2(x) as u64,
        whole @ ..=41 => (interpolate(&POWERS, x) as u64) << whole,
        _ => u64::MAX,
    }
}

/// log₂ log₂ e.
const SHIFT: i32 = (0.528_766_372_944_897_6 * ONE as f64) as i32;
const _: () = assert!((small_exp2(SHIFT) as f64 / ONE as f64 - LOG2_E).abs() < 2e-6);

/// With t = log₂(p/q), a bin adds 2ᵗ log₂ e − log₂ e − t bits. The factor goes into the exponent, so
/// there is nothing to multiply or divide.
#[inline(always)]
pub fn itakura_saito_term(t: i32) -> u64 {
    if t + SHIFT < SMALL {
        return (small_exp2(t + SHIFT) - tangent(t)).max(0) as u64;
    }
    large_term(t)
}

#[inline(never)]
fn large_term(t: i32) -> u64 {
    exp2(t + SHIFT) - tangent(t) as u64
}

#[inline(always)]
fn tangent(t: i32) -> i32 {
    (const { small_exp2(SHIFT) }) + t
}

/// The least t that is too large for [`split_term`].
pub const SPLIT_LIMIT: i32 = 30 * ONE - SHIFT;

/// [`itakura_saito_term`] as 2³⁰·high + low, in 32-bit words and with no branch.
#[inline(always)]
pub fn split_term(t: i32) -> (u32, i32) {
    let (power, whole) = (interpolate(&POWERS, t + SHIFT) as u32, (t + SHIFT) >> POINT);
    let (up, down) = (whole.max(0), (-whole).clamp(0, 31));
    let high = power >> (30 - up);
    let low = ((power << up >> down) & ((1 << 30) - 1)) as i32 - tangent(t);
    (high, if high == 0 { low.max(0) } else { low })
}

/// Keeps the loop that calls it from being unrolled, unless it is to be vector code.
#[inline(always)]
pub fn plain_loop() {
    if !VECTORS {
        keep_shape();
    }
}

/// The mean `sum` / `total`, which must be below 2⁴⁰, rounded towards 0. A `total` of 0 gives 0.
///
/// Here and around, 128-bit numbers go by reference, which takes less stack.
#[inline(never)]
pub fn mean(sum: &i128, total: &u128) -> i64 {
    // A 32-bit toolchain has no 128-bit division, and the low bits do not matter.
    let (mut magnitude, mut total) = (sum.unsigned_abs(), *total);
    while magnitude | total > u64::MAX.into() {
        (magnitude, total) = (magnitude >> 4, total >> 4);
        keep_shape();
    }
    let quotient = quotient(magnitude as u64, total as u64) as i64;
    if *sum < 0 { -quotient } else { quotient }
}

#[inline(always)]
fn quotient(rest: u64, divisor: u64) -> u64 {
    if cfg!(target_pointer_width = "64") || divisor == 0 {
        return rest.checked_div(divisor).unwrap_or(0);
    }
    long_division(rest, divisor)
}

/// A 32-bit toolchain's routine would take 750 bytes of flash and 48 of stack.
#[inline(always)]
fn long_division(mut rest: u64, mut divisor: u64) -> u64 {
    let (mut places, mut quotient) = (1, 0);
    while divisor <= rest >> 4 {
        (divisor, places) = (divisor << 4, places + 4);
        keep_shape();
    }
    while divisor <= rest >> 1 {
        (divisor, places) = (divisor << 1, places + 1);
        keep_shape();
    }
    for _ in 0..places {
        quotient <<= 1;
        if let Some(less) = rest.checked_sub(divisor) {
            (rest, quotient) = (less, quotient | 1);
        }
        divisor >>= 1;
        keep_shape();
    }
    quotient
}

/// KL(p̂ : q̂) from the mean of log₂(pᵢ/qᵢ) under p̂, and the totals of p and q.
#[inline(always)]
pub fn normalised_kl(mean_log_ratio: i64, p_total: &u128, q_total: &u128) -> Fixed {
    let bits = mean_log_ratio + i64::from(log2_wide(q_total) - log2_wide(p_total));
    nats(bits.max(0) as u64)
}

/// A score in bits, in nats.
#[inline(never)]
pub fn nats(bits: u64) -> Fixed {
    const FACTOR: u64 = (LN_2 * (1u64 << 32) as f64) as u64;
    let nats = (bits >> 32) * FACTOR + (((bits & 0xffff_ffff) * FACTOR) >> 32);
    Fixed::from_bits(nats.saturating_mul(1 << (Fixed::FRACTION_BITS - POINT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_division_is_exact() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let [a, b] = [(); 2].map(|()| rng.u64(..) >> rng.u32(..64));
            assert_eq!(long_division(a, b.max(1)), a / b.max(1));
        }
    }

    #[test]
    fn a_split_term_is_the_term() {
        for t in (-290 * ONE..SPLIT_LIMIT).step_by(997).chain(-9999..9999) {
            let (high, low) = split_term(t);
            let term = (i64::from(high) << 30) + i64::from(low);
            assert_eq!(term as u64, itakura_saito_term(t), "{t}");
        }
    }

    #[test]
    fn every_fraction_is_within_the_stated_bounds() {
        let one = f64::from(ONE);
        for fraction in 0..ONE {
            // The last mantissa with this fraction loses the most to truncation.
            let x = 1 << 31 | (fraction as u32) << 9 | 511;
            assert!((f64::from(log2(x)) / one - libm::log2(x.into())).abs() < 3.5e-6);
            let power = libm::exp2(f64::from(fraction) / one);
            assert!((exp2(fraction) as f64 / one / power - 1.0).abs() < 1.3e-6);
        }
    }
}
