//! The one integer kernel: log₂ and 2ˣ, with 22 fractional bits.
//!
//! On [0, 1] both functions are a straight line and a small bow: log₂(1 + x) = x + bow, and
//! 2ˣ = 1 + x − bow. Each bow is below 1/8, so a `u16` holds it to 2⁻²⁰, and interpolating over 256
//! intervals takes one 32-bit multiplication. The compiler computes the tables from power series.

use core::f64::consts::LN_2;

use super::Fixed;

/// The fractional bits of a logarithm, and of a score until [`nats`] converts it.
pub const POINT: u32 = 22;
/// 1, as a logarithm.
pub const ONE: i32 = 1 << POINT;

const INTERVALS: usize = 256;
const BOW_POINT: u32 = 19;
const STEP_BITS: u32 = POINT - INTERVALS.ilog2();

type Bow = [u16; INTERVALS + 1];

static LOG_BOW: Bow = bows().0;
static EXP_BOW: Bow = bows().1;

const fn bows() -> (Bow, Bow) {
    let (mut log_bow, mut exp_bow) = ([0; INTERVALS + 1], [0; INTERVALS + 1]);
    let mut i = 0;
    while i <= INTERVALS {
        // ln(1 + x) = Σ uᵏ/k with u = x/(1 + x) ≤ ½, and 2ˣ − 1 = Σ (x ln 2)ᵏ/k!, by Horner's rule.
        let x = i as f64 / INTERVALS as f64;
        let (mut ln, mut exp_m1, mut k) = (0.0, 0.0, 40.0);
        while k > 0.0 {
            ln = (ln + 1.0 / k) * x / (1.0 + x);
            exp_m1 = (exp_m1 + 1.0) * x * LN_2 / k;
            k -= 1.0;
        }
        log_bow[i] = ((ln / LN_2 - x) * (1 << BOW_POINT) as f64 + 0.5) as u16;
        exp_bow[i] = ((x - exp_m1) * (1 << BOW_POINT) as f64 + 0.5) as u16;
        i += 1;
    }
    (log_bow, exp_bow)
}

#[inline(always)]
const fn interpolate(bow: &Bow, fraction: i32) -> i32 {
    let interval = (fraction >> STEP_BITS) as u8 as usize;
    let (left, right) = (bow[interval] as i32, bow[interval + 1] as i32);
    let step = fraction & ((1 << STEP_BITS) - 1);
    ((left << STEP_BITS) + (right - left) * step) >> (STEP_BITS + BOW_POINT - POINT)
}

/// log₂ `x` for `x` > 0, within 4.2e-6.
#[inline(always)]
pub fn log2(x: u32) -> i32 {
    let zeros = (x | 1).leading_zeros();
    let fraction = (x << zeros << 1 >> (32 - POINT)) as i32;
    (31 - zeros as i32) * ONE + fraction + interpolate(&LOG_BOW, fraction)
}

/// [`log2`] of a total.
pub fn log2_wide(x: u128) -> i32 {
    let (mut x, mut dropped) = (x, 0);
    while x > u32::MAX.into() {
        (x, dropped) = (x >> 8, dropped + 8);
    }
    log2(x as u32) + dropped * ONE
}

/// 2 to the power `x`, with [`POINT`] fractional bits, rounded down and saturating. Before that
/// rounding it is within 2.2e-6 of its value.
#[inline(always)]
pub const fn exp2(x: i32) -> u64 {
    let (whole, fraction) = (x >> POINT, x & (ONE - 1));
    let mantissa = (ONE + fraction - interpolate(&EXP_BOW, fraction)) as u32;
    match whole {
        // Ordinary ratios need no 64-bit shift, which is a call on a small core.
        -23..=8 => (mantissa << 8 >> (8 - whole)) as u64,
        9..=41 => (mantissa as u64) << whole,
        ..-23 => 0,
        _ => u64::MAX,
    }
}

/// The mean `sum` / `total`, which must be below 2⁴⁰. A `total` of 0 gives 0.
pub fn mean(sum: i128, total: u128) -> i64 {
    // A 32-bit toolchain has no 128-bit division, and the low bits do not matter.
    let (mut magnitude, mut total) = (sum.unsigned_abs(), total);
    while magnitude | total > u64::MAX.into() {
        (magnitude, total) = (magnitude >> 4, total >> 4);
    }
    let quotient = (magnitude as u64).checked_div(total as u64).unwrap_or(0) as i64;
    if sum < 0 { -quotient } else { quotient }
}

/// KL(p̂ : q̂) from the mean of log₂(pᵢ/qᵢ) under p̂, and the totals of p and q.
pub fn normalised_kl(mean_log_ratio: i64, p_total: u128, q_total: u128) -> Fixed {
    let bits = mean_log_ratio + i64::from(log2_wide(q_total) - log2_wide(p_total));
    nats(bits.max(0) as u64)
}

/// A score in bits, in nats.
pub fn nats(bits: u64) -> Fixed {
    const FACTOR: u64 = (LN_2 * (1u64 << 32) as f64) as u64;
    let nats = (bits >> 32) * FACTOR + (((bits & 0xffff_ffff) * FACTOR) >> 32);
    Fixed::from_bits(nats.saturating_mul(1 << (Fixed::FRACTION_BITS - POINT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_is_within_the_stated_bounds() {
        let one = f64::from(ONE);
        for fraction in 0..ONE {
            // The last mantissa with this fraction loses the most to truncation.
            let x = 1 << 31 | (fraction as u32) << 9 | 511;
            assert!((f64::from(log2(x)) / one - libm::log2(x.into())).abs() < 4.2e-6);
            let power = libm::exp2(f64::from(fraction) / one);
            assert!((exp2(fraction) as f64 / one / power - 1.0).abs() < 2.2e-6);
        }
    }
}
