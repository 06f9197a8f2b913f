//! Itakura–Saito on integer spectra, and the nearest of several.

use core::f64::consts::LOG2_E;

use super::Fixed;
use super::kernel::{ONE, exp2, log2, nats};
use crate::error::check_lengths;
use crate::{Error, Result};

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
    block_itakura_saito(p, 0, q, 0, NoiseFloor::NONE)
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
    let bits = bits_below(u64::MAX, (p, p_exponent), (q, q_exponent), floor);
    Ok(bits.map_or(Fixed::INFINITY, nats))
}

/// The index of the reference with the least [`itakura_saito`] from `query`, and that divergence.
/// Among equals the lowest index wins.
///
/// # Errors
///
/// No references, or no bins.
pub fn nearest<P: Power, const N: usize>(
    references: &[[P; N]],
    query: &[P; N],
) -> Result<(usize, Fixed)> {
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
) -> Result<(usize, Fixed)> {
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

pub(crate) fn search<'a, P: Power + 'a>(
    references: impl ExactSizeIterator<Item = Block<'a, P>>,
    query: Block<P>,
    floor: NoiseFloor,
) -> Result<(usize, Fixed)> {
    check_lengths(query.0, query.0)?;
    if references.len() == 0 {
        return Err(Error::Empty);
    }
    let (mut nearest, mut least) = ((0, Fixed::INFINITY), u64::MAX);
    for (index, reference) in references.enumerate() {
        if let Some(bits) = bits_below(least, query, reference, floor)
            && nats(bits) < nearest.1
        {
            (nearest, least) = ((index, nats(bits)), bits);
        }
    }
    Ok(nearest)
}

/// The logarithm of an empty bin.
const EMPTY: i32 = i32::MIN;
/// log₂ log₂ e.
const SHIFT: i32 = (0.528_766_372_944_897_6 * ONE as f64) as i32;
const _: () = assert!((exp2(SHIFT) as f64 / ONE as f64 - LOG2_E).abs() < 4e-6);

/// The divergence in bits, or `None` as soon as it reaches `limit`: no term is negative.
fn bits_below<P: Power>(limit: u64, p: Block<P>, q: Block<P>, floor: NoiseFloor) -> Option<u64> {
    let log = |power: u32, exponent: i8| match power {
        0 => EMPTY,
        _ => log2(power) + i32::from(exponent) * ONE,
    };
    let floor = log(floor.level, floor.exponent);
    let mut room = limit;
    for (&p_power, &q_power) in p.0.iter().zip(q.0) {
        let log_p = log(p_power.into(), p.1).max(floor);
        let log_q = log(q_power.into(), q.1).max(floor);
        if (log_p == EMPTY) != (log_q == EMPTY) {
            return None;
        }
        // With t = log₂(p/q), the term in bits is 2ᵗ log₂ e − log₂ e − t. The factor goes into the
        // exponent, so there is nothing to multiply or divide.
        let t = log_p - log_q;
        let tangent = const { exp2(SHIFT) as i32 } + t;
        room = room.checked_sub(exp2(t + SHIFT).saturating_add_signed(-i64::from(tangent)))?;
    }
    Some(limit - room)
}
