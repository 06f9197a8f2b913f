//! Log-sum-exp, with each logit's depth below the greatest in fixed point.

use super::estimate::Estimate;
use super::total::MOST_BINS;
use crate::math::soft::Soft;
use crate::math::soft::exponential::{EXP_ERROR, power};
use crate::math::soft::logarithm::POINT;
use crate::math::{Lanes, keep_shape};

/// The fractional bits of a depth.
const DEPTH_POINT: u32 = 26;

/// The error of ln Σ e^(x − max), in units of 2⁻³⁸.
///
/// The sum is at least 1, and has 30 fractional bits. In those units, a depth is off by up to 2·2⁴
/// from its two conversions; a power by [`EXP_ERROR`], and 4 more at a depth of 32; the sum by 1 for
/// each term, shifted or left out; and its conversion by 1.
const fn error(n: usize) -> u32 {
    ((2 << (30 - DEPTH_POINT)) + EXP_ERROR + 4 + n as u32 + 1) << (POINT - 30)
}

#[inline(never)]
pub fn logsumexp(x: &[f32]) -> Option<Estimate> {
    let top = x.iter().fold(i32::MIN, |top, x| {
        keep_shape();
        top.max(ordered(x.to_bits() as i32))
    });
    let top = f32::from_bits(ordered(top) as u32);
    // Below 2²⁰ the cut-off is rounded by less than 1. This also refuses +∞ and a positive NaN.
    if x.len() > MOST_BINS || top.abs().to_bits() >= 1_048_576_f32.to_bits() {
        return None;
    }
    let (level, top) = (wrapped(top), Soft::splat(top));
    let cut_off = ordered((top - Soft::of(31.0)).total().to_bits() as i32);
    let mut sum = 0;
    for &x in x {
        if ordered(x.to_bits() as i32) >= cut_off {
            let fall = i64::from(wrapped(x).wrapping_sub(level));
            let (mantissa, k) = power(fall << (POINT - DEPTH_POINT));
            sum += i64::from(mantissa >> (-k).min(31));
        } else if x.to_bits() > f32::NEG_INFINITY.to_bits() {
            return None;
        }
        keep_shape();
    }
    let ln = Soft::from_signed(sum, -30).ln();
    Some(Estimate {
        score: top + ln,
        size: top.abs() + ln,
        error: error(x.len()),
    })
}

/// Turns a float's bits into an integer that is ordered as the float is, and back.
#[inline(always)]
fn ordered(bits: i32) -> i32 {
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

/// The low 32 bits of `x` in fixed point, for |x| < 2²⁹.
#[inline(always)]
fn wrapped(x: f32) -> i32 {
    let bits = x.to_bits();
    let mantissa = 1 << 23 | bits << 9 >> 9;
    let magnitude = match (bits << 1 >> 24) as i32 - (150 - DEPTH_POINT as i32) {
        shift @ 0.. => mantissa.wrapping_shl(shift as u32),
        shift => mantissa >> (-shift).min(31),
    } as i32;
    if x.is_sign_negative() {
        magnitude.wrapping_neg()
    } else {
        magnitude
    }
}
