//! Itakura–Saito on integer spectra, and the nearest of several.

use super::Fixed;
use super::kernel::{ONE, log2, nats};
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
    score((p, 0), (q, 0), NoiseFloor::NONE)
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
    score((p, p_exponent), (q, q_exponent), floor)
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
    let references = references.iter().map(|row| (&row[..], 0));
    search(references, (query, 0), NoiseFloor::NONE)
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
    let rows = references.iter().map(|row| &row[..]);
    search(
        rows.zip(exponents.iter().copied()),
        (query, query_exponent),
        floor,
    )
}

/// Powers, and the exponent that they share.
type Block<'a, P> = (&'a [P], i8);

#[inline(always)]
fn score<P: Power>(p: Block<P>, q: Block<P>, floor: NoiseFloor) -> Result<Fixed> {
    check_lengths(p.0, q.0)?;
    Ok(bits_within(u64::MAX, p, q, floor).map_or(Fixed::INFINITY, nats))
}

#[inline(always)]
pub(crate) fn search<'a, P: Power + 'a>(
    references: impl ExactSizeIterator<Item = Block<'a, P>>,
    query: Block<P>,
    floor: NoiseFloor,
) -> Result<Match<Fixed>> {
    check_lengths(query.0, query.0)?;
    if references.len() == 0 {
        return Err(Error::Empty);
    }
    let (mut nearest, mut least) = (
        Match {
            index: 0,
            divergence: Fixed::INFINITY,
        },
        u64::MAX,
    );
    for (index, reference) in references.enumerate() {
        if let Some(bits) = bits_within(least, query, reference, floor)
            && let divergence = nats(bits)
            && divergence < nearest.divergence
        {
            (nearest, least) = (Match { index, divergence }, bits);
        }
        keep_shape();
    }
    Ok(nearest)
}

/// The divergence in bits, or `None` as soon as it passes `limit`: no term is negative.
#[inline(always)]
fn bits_within<P: Power>(limit: u64, p: Block<P>, q: Block<P>, floor: NoiseFloor) -> Option<u64> {
    if p.1 == q.1 && floor.level == 0 {
        return plain_bits(limit, p.0, q.0);
    }
    let exponents = [p.1, q.1].map(|exponent| i32::from(exponent) * ONE);
    let floor = (floor.level > 0).then(|| log2(floor.level) + i32::from(floor.exponent) * ONE);
    scaled_bits(limit, [p.0, q.0], Levels { exponents, floor })
}

#[inline(never)]
fn plain_bits<P: Power>(limit: u64, p: &[P], q: &[P]) -> Option<u64> {
    Levels::default().bits_within(limit, [p, q])
}

#[inline(never)]
fn scaled_bits<P: Power>(limit: u64, sides: [&[P]; 2], levels: Levels) -> Option<u64> {
    levels.bits_within(limit, sides)
}
