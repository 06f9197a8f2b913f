//! Integer spectra, and the nearest of several.

use duplicate::duplicate_item;

use super::fixed;
use crate::capi::buffers::{Buffer, answer_both};
use crate::capi::pointer::input;
use crate::capi::status::bregman_status;
use crate::integer::{self, Fixed, NoiseFloor};
use crate::{Error, Match, Result};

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
            let references = Buffer::matrix(references, count, n)?.read();
            let query = (input(query, n)?, 0);
            Ok(with_bits(integer::search(
                references,
                &[],
                query,
                NoiseFloor::NONE,
            )))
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
            let exponents = input(exponents, count)?;
            let references = Buffer::matrix(references, count, n)?.read();
            let query = (input(query, n)?, exponent(query_exponent)?);
            let floor = noise_floor(floor_level, floor_exponent)?;
            Ok(with_bits(integer::search(
                references, exponents, query, floor,
            )))
        })
    }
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
