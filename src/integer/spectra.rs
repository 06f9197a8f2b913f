//! Itakura–Saito on integer spectra, and the nearest of several.

use super::Fixed;
use super::kernel::{ONE, nats};
use super::levels::Levels;
use crate::error::check_lengths;
use crate::math::keep_shape;
use crate::{Error, Match, Result};

/// A spectrum's element: `u16` or `u32`.
pub trait Power: Copy + Into<u32> {}
impl Power for u16 {}
impl Power for u32 {}

/// The power `level` · 2^`exponent`, to which any lower power is raised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NoiseFloor {
    /// The mantissa; 0 for no floor.
    pub level: u32,
    /// The power of two.
    pub exponent: i8,
}

impl NoiseFloor {
    /// No floor: a bin that is empty on one side only is infinitely far.
    pub const NONE: Self = Self {
        level: 0,
        exponent: 0,
    };
}

/// Σ p/q − ln(p/q) − 1. A bin that is 0 on both sides adds 0, and on one side +∞.
///
/// # Errors
///
/// Empty, mismatched or overlong slices.
pub fn itakura_saito<P: Power>(p: &[P], q: &[P]) -> Result<Fixed> {
    check_lengths(p, q)?;
    Ok(plain_bits(u64::MAX, p, q).map_or(Fixed::INFINITY, nats))
}

/// [`itakura_saito`] of `p` · 2^`p_exponent` and `q` · 2^`q_exponent`, each raised to `floor`.
///
/// # Errors
///
/// As [`itakura_saito`].
pub fn block_itakura_saito<P: Power>(
    p: &[P],
    p_exponent: i8,
    q: &[P],
    q_exponent: i8,
    floor: NoiseFloor,
) -> Result<Fixed> {
    check_lengths(p, q)?;
    let mut levels = Levels::new(p_exponent, floor);
    levels.exponents[1] = i32::from(q_exponent) * ONE;
    Ok(scaled_bits(u64::MAX, p, q, &levels).map_or(Fixed::INFINITY, nats))
}

/// The reference with the least [`itakura_saito`] from `query`. Among equals the lowest index wins.
///
/// # Errors
///
/// No references, or no bins.
pub fn nearest<P: Power, const N: usize>(
    references: &[[P; N]],
    query: &[P; N],
) -> Result<Match<Fixed>> {
    check_lengths(query, query)?;
    if references.is_empty() {
        return Err(Error::Empty);
    }
    Ok(search(
        references.as_flattened(),
        &[],
        (query, 0),
        NoiseFloor::NONE,
    ))
}

/// [`nearest`] under [`block_itakura_saito`], with one of `exponents` for each reference.
///
/// # Errors
///
/// As [`nearest`], and a different number of exponents and references.
pub fn block_nearest<P: Power, const N: usize>(
    references: &[[P; N]],
    exponents: &[i8],
    query: &[P; N],
    query_exponent: i8,
    floor: NoiseFloor,
) -> Result<Match<Fixed>> {
    check_lengths(references, exponents)?;
    check_lengths(query, query)?;
    Ok(search(
        references.as_flattened(),
        exponents,
        (query, query_exponent),
        floor,
    ))
}

/// Powers, and the exponent that they share.
type Block<'a, P> = (&'a [P], i8);

/// The nearest of some rows as long as the query, which is of a valid length. Rows that have no
/// exponent have that of 0.
#[inline(never)]
pub(crate) fn search<P: Power>(
    mut rows: &[P],
    exponents: &[i8],
    (query, query_exponent): Block<P>,
    floor: NoiseFloor,
) -> Match<Fixed> {
    let mut levels = Levels::new(query_exponent, floor);
    let (mut best, mut index) = (Best::NONE, 0);
    while let Some((row, rest)) = rows.split_at_checked(query.len()) {
        levels.exponents[1] = exponents
            .get(index)
            .map_or(0, |&exponent| i32::from(exponent) * ONE);
        let bits = match levels.floor {
            None if levels.exponents[0] == levels.exponents[1] => plain_bits(best.bits, query, row),
            _ => scaled_bits(best.bits, query, row, &levels),
        };
        if let Some(bits) = bits {
            best.offer(index, bits);
        }
        (rows, index) = (rest, index + 1);
        keep_shape();
    }
    best.found
}

/// The nearest row so far, and its divergence before it became nats.
struct Best {
    found: Match<Fixed>,
    bits: u64,
}

impl Best {
    const NONE: Self = Self {
        found: Match {
            index: 0,
            divergence: Fixed::INFINITY,
        },
        bits: u64::MAX,
    };

    #[inline(never)]
    fn offer(&mut self, index: usize, bits: u64) {
        let divergence = nats(bits);
        if divergence < self.found.divergence {
            (self.found, self.bits) = (Match { index, divergence }, bits);
        }
    }
}

#[inline(never)]
fn plain_bits<P: Power>(limit: u64, p: &[P], q: &[P]) -> Option<u64> {
    Levels::default().bits_within(limit, [p, q])
}

#[inline(never)]
fn scaled_bits<P: Power>(limit: u64, p: &[P], q: &[P], levels: &Levels) -> Option<u64> {
    levels.bits_within(limit, [p, q])
}
