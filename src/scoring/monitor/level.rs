//! Powers as fixed-point logarithms, in which the monitor does all its work.

use crate::integer::kernel::{self, POINT};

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

/// The bits that the kernel's logarithms have beyond a [`Level`]'s.
pub const FINER: u32 = POINT - LEVEL_BITS;

/// The level of `mantissa` · 2^`exponent`.
#[inline(always)]
pub fn level(mantissa: u32, exponent: i32) -> Level {
    match mantissa {
        0 => EMPTY,
        _ => (kernel::log2(mantissa) >> FINER) + exponent * OCTAVE,
    }
}

/// The Itakura–Saito divergence of two powers whose levels differ by `gap`, in bits, with
/// [`POINT`] fractional bits. It stops growing where the kernel's range ends.
#[inline(never)]
pub fn divergence(gap: Level) -> u64 {
    kernel::itakura_saito_term(gap.clamp(-256 * OCTAVE, 40 * OCTAVE) << FINER)
}

/// [`divergence`] for the gaps of healthy frames, which have no need of 64 bits.
#[inline(always)]
pub fn small_divergence(gap: Level) -> Option<u32> {
    (-8 * OCTAVE..8 * OCTAVE)
        .contains(&gap)
        .then(|| kernel::itakura_saito_term(gap << FINER) as u32)
}

/// A length as the monitor counts it. No length is above 2²⁴.
#[inline(always)]
pub const fn count(length: usize) -> u32 {
    length as u32
}

/// The quotient, or 0 if `divisor` is.
#[inline(never)]
pub fn quotient(dividend: u64, divisor: u64) -> u64 {
    dividend.checked_div(divisor).unwrap_or(0)
}

/// The mean of levels whose weighted sum is `sum`, or 0 if they have no weight.
#[inline(always)]
pub fn mean(sum: i64, weight: u64) -> Level {
    quotient(sum.unsigned_abs(), weight) as Level * sum.signum() as Level
}
