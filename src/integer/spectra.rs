//! Itakura–Saito on integer spectra, and the nearest of several.

use core::f64::consts::LOG2_E;

use super::Fixed;
use super::kernel::{ONE, SMALL, exp2, log2, nats, small_exp2};
use crate::error::check_lengths;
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
            && nats(bits) < nearest.divergence
        {
            (nearest, least) = (
                Match {
                    index,
                    divergence: nats(bits),
                },
                bits,
            );
        }
    }
    Ok(nearest)
}

/// log₂ log₂ e.
const SHIFT: i32 = (0.528_766_372_944_897_6 * ONE as f64) as i32;
const _: () = assert!((small_exp2(SHIFT) as f64 / ONE as f64 - LOG2_E).abs() < 2e-6);

/// The divergence in bits, or `None` as soon as it passes `limit`: no term is negative.
///
/// It is inlined, so that exponents of 0 and an absent floor cost nothing.
#[inline(always)]
fn bits_within<P: Power>(limit: u64, p: Block<P>, q: Block<P>, floor: NoiseFloor) -> Option<u64> {
    let log = |power: u32, exponent: i8| log2(power) + i32::from(exponent) * ONE;
    let floor = (floor.level > 0).then(|| log(floor.level, floor.exponent));
    let mut room = limit;
    for (&p_power, &q_power) in p.0.iter().zip(q.0) {
        let (p_power, q_power) = (p_power.into(), q_power.into());
        let log_ratio = if let Some(floor) = floor {
            let floored = |power, exponent| {
                if power == 0 {
                    floor
                } else {
                    log(power, exponent).max(floor)
                }
            };
            floored(p_power, p.1) - floored(q_power, q.1)
        } else if p_power != 0 && q_power != 0 {
            log(p_power, p.1) - log(q_power, q.1)
        } else {
            (p_power == q_power).then_some(0)?
        };
        room = room.checked_sub(term(log_ratio))?;
    }
    Some(limit - room)
}

/// With t = log₂(p/q), a bin adds 2ᵗ log₂ e − log₂ e − t bits. The factor goes into the exponent, so
/// there is nothing to multiply or divide.
#[inline(always)]
fn term(t: i32) -> u64 {
    let tangent = const { small_exp2(SHIFT) } + t;
    if t + SHIFT < SMALL {
        return (small_exp2(t + SHIFT) - tangent).max(0) as u64;
    }
    exp2(t + SHIFT) - tangent as u64
}
