//! The C functions on integer inputs.

use duplicate::duplicate_item;

use super::buffers::{answer_both, rows};
use super::pointer::{answer, input};
use super::status::bregman_status;
use crate::integer::{self, Fixed, NoiseFloor};
use crate::{Error, Match, Result};

/// The functions on integer inputs execute no floating-point operation. Their results, scales and
/// pseudo-counts are `uint64_t` with this many fractional bits.
pub const BREGMAN_FIXED_FRACTION_BITS: u32 = 24;
const _: () = assert!(BREGMAN_FIXED_FRACTION_BITS == Fixed::FRACTION_BITS);

/// KL(p : q) in fixed point, for two histograms of `n` counts. Each is divided by its total, which
/// must not be 0. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_kl_u8] [u8]; [bregman_kl_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    q: *const Count,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::kl(input(p, n)?, input(q, n)?)) }
}

/// KL(p : q) in fixed point, after adding `pseudo_count` to each of the `n` counts of both. It is
/// in fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap the inputs.
#[duplicate_item(name Count; [bregman_smoothed_kl_u8] [u8]; [bregman_smoothed_kl_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    q: *const Count,
    n: usize,
    pseudo_count: u64,
    out: *mut u64,
) -> bregman_status {
    let pseudo_count = Fixed::from_bits(pseudo_count);
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::smoothed_kl(input(p, n)?, input(q, n)?, pseudo_count)
        })
    }
}

/// The entropy in fixed point of a histogram of `n` counts, not all 0. `out` may overlap `p`.
#[duplicate_item(name Count; [bregman_entropy_u8] [u8]; [bregman_entropy_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(p: *const Count, n: usize, out: *mut u64) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::entropy(input(p, n)?)) }
}

/// The entropy in fixed point, after adding `pseudo_count` to each of the `n` counts. It is in
/// fixed point, and 0 or from 2^-16 to 2^16. `out` may overlap `p`.
#[duplicate_item(name Count; [bregman_smoothed_entropy_u8] [u8]; [bregman_smoothed_entropy_u16] [u16])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Count,
    n: usize,
    pseudo_count: u64,
    out: *mut u64,
) -> bregman_status {
    let pseudo_count = Fixed::from_bits(pseudo_count);
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::smoothed_entropy(input(p, n)?, pseudo_count)
        })
    }
}

/// KL in fixed point between the softmaxes of `x_scale * x` and `y_scale * y`, for `n` logits each.
/// The scales are in fixed point, from 2^-16 to 64. A zero point does not enter. `out` may overlap
/// the inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bregman_kl_logits_i8(
    x: *const i8,
    x_scale: u64,
    y: *const i8,
    y_scale: u64,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    let (x_scale, y_scale) = (Fixed::from_bits(x_scale), Fixed::from_bits(y_scale));
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            integer::kl_logits(input(x, n)?, x_scale, input(y, n)?, y_scale)
        })
    }
}

/// The Itakura-Saito divergence in fixed point, for two spectra of `n` powers. A bin that is 0 on
/// one side only gives `BREGMAN_FIXED_INFINITY`. `out` may overlap the inputs.
#[duplicate_item(name Power; [bregman_itakura_saito_u16] [u16]; [bregman_itakura_saito_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Power,
    q: *const Power,
    n: usize,
    out: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe { fixed(out, || integer::itakura_saito(input(p, n)?, input(q, n)?)) }
}

/// The Itakura-Saito divergence in fixed point, of `p * 2^p_exponent` and `q * 2^q_exponent`, with
/// each of their `n` powers raised to at least `floor_level * 2^floor_exponent`. The exponents are
/// from -128 to 127. `out` may overlap the inputs.
#[duplicate_item(name Power; [bregman_block_itakura_saito_u16] [u16]; [bregman_block_itakura_saito_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    p: *const Power,
    p_exponent: i32,
    q: *const Power,
    q_exponent: i32,
    n: usize,
    floor_level: u32,
    floor_exponent: i32,
    out: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        fixed(out, || {
            let (p, q) = (input(p, n)?, input(q, n)?);
            let floor = noise_floor(floor_level, floor_exponent)?;
            integer::block_itakura_saito(p, exponent(p_exponent)?, q, exponent(q_exponent)?, floor)
        })
    }
}

/// Finds which of `count` rows of `n` powers has the least Itakura-Saito divergence from `query`,
/// and that divergence in fixed point. Among equals the lowest index wins. The outputs may overlap
/// the inputs.
#[duplicate_item(name Power; [bregman_nearest_u16] [u16]; [bregman_nearest_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    references: *const Power,
    count: usize,
    n: usize,
    query: *const Power,
    index: *mut usize,
    divergence: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(index, divergence, || {
            let references = rows(references, count, n)?.iter().map(|row| (row, 0));
            integer::search(references, (input(query, n)?, 0), NoiseFloor::NONE).map(with_bits)
        })
    }
}

/// The nearest reference under the block Itakura-Saito divergence: row `i` of `references` stands
/// for itself times `2^exponents[i]`. Among equals the lowest index wins. The outputs may overlap
/// the inputs.
#[duplicate_item(name Power; [bregman_block_nearest_u16] [u16]; [bregman_block_nearest_u32] [u32])]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn name(
    references: *const Power,
    exponents: *const i8,
    count: usize,
    n: usize,
    query: *const Power,
    query_exponent: i32,
    floor_level: u32,
    floor_exponent: i32,
    index: *mut usize,
    divergence: *mut u64,
) -> bregman_status {
    // SAFETY: the module's rule.
    unsafe {
        answer_both(index, divergence, || {
            let exponents = input(exponents, count)?.iter().copied();
            let references = rows(references, count, n)?.iter().zip(exponents);
            let query = (input(query, n)?, exponent(query_exponent)?);
            let floor = noise_floor(floor_level, floor_exponent)?;
            integer::search(references, query, floor).map(with_bits)
        })
    }
}

/// [`answer`] for a fixed-point score.
#[inline(always)]
unsafe fn fixed(out: *mut u64, call: impl FnOnce() -> Result<Fixed>) -> bregman_status {
    // SAFETY: the caller's promise is the same.
    unsafe { answer(out, || call().map(Fixed::to_bits)) }
}

fn with_bits(Match { index, divergence }: Match<Fixed>) -> (usize, u64) {
    (index, divergence.to_bits())
}

/// C would narrow an `int8_t` argument silently.
fn exponent(exponent: i32) -> Result<i8> {
    i8::try_from(exponent).or(Err(Error::ParameterOutOfRange))
}

fn noise_floor(level: u32, power_of_two: i32) -> Result<NoiseFloor> {
    exponent(power_of_two).map(|exponent| NoiseFloor { level, exponent })
}
