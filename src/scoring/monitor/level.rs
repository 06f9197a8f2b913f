//! Powers as fixed-point logarithms, in which the monitor does all its work.
//!
//! Three digits are enough here, so short polynomials stand in for the tables of the integer scores,
//! which would be a fifth of the monitor's flash. Each is the least-squares fit at Chebyshev's nodes.

use core::f64::consts::LOG2_E;

use crate::integer::kernel::{ONE, POINT};
use crate::math::keep_shape;

/// log₂ of a power or of a ratio of powers, in which [`OCTAVE`] is a factor of 2, or 3 dB.
pub type Level = i32;

/// The fractional bits of a [`Level`]: as many as leave room for sums of three levels of `f64`.
pub const LEVEL_BITS: u32 = 18;
/// A factor of 2.
pub const OCTAVE: Level = 1 << LEVEL_BITS;
/// No power, and no floor under one, has a level beyond this.
pub const MAX_LEVEL: Level = 1100 * OCTAVE;
/// The level of a power of 0, or of one that is not above the caller's noise floor.
pub const EMPTY: Level = Level::MIN;

/// The bits that a divergence has beyond a [`Level`]'s.
pub const FINER: u32 = POINT - LEVEL_BITS;
/// The gaps that [`small_divergence`] takes are under this either way: 6 dB.
const SMALL_GAP: Level = 2 * OCTAVE;
/// 1/ln 2, with [`POINT`] fractional bits.
const BITS_PER_NAT: u32 = (LOG2_E * ONE as f64) as u32;

/// The level of `mantissa` · 2^`exponent`, within 8e-5 of an octave.
#[inline(never)]
pub fn level(mantissa: u32, exponent: i32) -> Level {
    match mantissa.leading_zeros() {
        32 => EMPTY,
        zeros => normal_level(mantissa << zeros, exponent - zeros as i32),
    }
}

/// [`level`] of a mantissa whose top bit is taken to be set.
#[inline(always)]
pub fn normal_level(mantissa: u32, exponent: i32) -> Level {
    /// log₂(1 + x)/x on [0, 1], from the highest power down, with 15 fractional bits.
    const P: [i32; 5] = [1483, -6341, 13607, -23227, 47249];
    let x = (mantissa >> 15) as u16;
    let slope = P
        .into_iter()
        .fold(0, |sum, c| ((sum * i32::from(x)) >> 16) + c);
    ((slope as u32 * u32::from(x)) >> (31 - LEVEL_BITS)) as Level + (exponent + 31) * OCTAVE
}

/// The Itakura–Saito divergence, (2ᵗ − 1)/ln 2 − t, of two powers whose levels differ by t = `gap`. It
/// is in bits, with [`POINT`] fractional bits, and stops growing at −256 and 32 octaves.
#[inline(never)]
pub fn divergence(gap: Level) -> u64 {
    let gap = gap.clamp(-256 * OCTAVE, 32 * OCTAVE);
    let is_small = (-SMALL_GAP..SMALL_GAP).contains(&gap);
    let (whole, rest) = if is_small {
        (0, gap)
    } else {
        (gap >> LEVEL_BITS, gap & (OCTAVE - 1))
    };
    // Each whole octave doubles 2ᵗ/ln 2, which is the divergence and its tangent.
    let tangent = |gap: Level| BITS_PER_NAT as i32 + (gap << FINER);
    let power = (small_divergence(rest).unwrap_or(0) as i32 + tangent(rest)) as u32;
    let power = match whole {
        0.. => u64::from(power) << whole,
        _ => (power >> (-whole).min(31)).into(),
    };
    power.wrapping_sub(tangent(gap) as u64)
}

/// 2ᵗ/ln 2 for t = `gap`, from −32 to 9 octaves, with [`POINT`] fractional bits.
#[inline(always)]
pub fn scaled_power(gap: Level) -> u32 {
    (divergence(gap) as u32)
        .wrapping_add(BITS_PER_NAT)
        .wrapping_add_signed(gap << FINER)
}

/// [`divergence`] for the gaps of healthy frames, within 1.2e-3 of the value, plus 1e-5.
#[inline(always)]
pub fn small_divergence(gap: Level) -> Option<u32> {
    /// The divergence over t² on [−2, 2], from the highest power down, with 16 fractional bits.
    const P: [i32; 5] = [15, 133, 911, 5241, 22712];
    if gap.wrapping_add(SMALL_GAP) as u32 >= 2 * SMALL_GAP as u32 {
        return None;
    }
    let t = gap >> (LEVEL_BITS - 14);
    let slope = P.into_iter().fold(0, |sum, c| ((sum * t) >> 14) + c);
    let slope = (slope * t) >> 15;
    Some((slope * t) as u32 >> (15 + 14 - POINT))
}

/// A length as the monitor counts it. No length is above 2²⁴.
#[inline(always)]
pub const fn count(length: usize) -> u32 {
    length as u32
}

/// The quotient, from the first 32 bits of `dividend`, so with no 64-bit division. It saturates, and
/// is 0 if `divisor` is.
#[inline(never)]
pub fn quotient(mut dividend: u64, mut divisor: u32) -> u32 {
    let mut scale = 1u32;
    while dividend > u32::MAX.into() {
        dividend >>= 1;
        // Whichever of the two has bits to spare gives one up.
        match divisor {
            0x1_0000.. => divisor >>= 1,
            _ => scale = scale.saturating_add(scale),
        }
        keep_shape();
    }
    let quotient = (dividend as u32).checked_div(divisor).unwrap_or(0);
    quotient.saturating_mul(scale)
}

/// The mean of levels whose weighted sum is `sum`, or 0 if they have no weight.
#[inline(never)]
pub fn mean(sum: i64, weight: u32) -> Level {
    let magnitude = quotient(sum.unsigned_abs(), weight).min(MAX_LEVEL as u32) as Level;
    if sum < 0 { -magnitude } else { magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn octaves(level: Level) -> f64 {
        f64::from(level) / f64::from(OCTAVE)
    }

    #[test]
    fn every_level_is_within_its_bound() {
        for mantissa in (1..1 << 17).flat_map(|high: u32| [high, high << 15 | 0x7fff]) {
            let error = octaves(level(mantissa, -3)) - (libm::log2(mantissa.into()) - 3.0);
            assert!(error.abs() <= 8e-5, "{mantissa}: {error}");
        }
    }

    #[test]
    fn every_divergence_is_within_its_bound() {
        for gap in (-SMALL_GAP..SMALL_GAP).chain((-256 * OCTAVE..32 * OCTAVE).step_by(1001)) {
            let exact = (libm::exp2(octaves(gap)) - 1.0) * LOG2_E - octaves(gap);
            let error = divergence(gap) as f64 / f64::from(ONE) - exact;
            assert!(error.abs() <= 1.2e-3 * exact + 1e-5, "{gap}: {error}");
        }
    }
}
