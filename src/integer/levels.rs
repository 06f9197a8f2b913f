//! The pass over two integer spectra.

use super::kernel::{ONE, SPLIT_LIMIT, itakura_saito_term, log2, split_term};
use super::{NoiseFloor, Power};
use crate::math::dsp::VECTORS;
use crate::math::keep_shape;

/// The bins that vector code sums between two looks at the limit.
const TILE: usize = 32;

/// What turns powers into logarithms: each side's exponent and any noise floor, as logarithms. The
/// pass is inlined, so that the default costs nothing.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    pub exponents: [i32; 2],
    pub floor: Option<i32>,
}

impl Levels {
    /// With an exponent of 0 for q.
    #[inline(never)]
    pub fn new(p_exponent: i8, NoiseFloor { level, exponent }: NoiseFloor) -> Self {
        Self {
            exponents: [i32::from(p_exponent) * ONE, 0],
            floor: (level > 0).then(|| log2(level) + i32::from(exponent) * ONE),
        }
    }

    /// Itakura–Saito in bits, or `None` once it passes `limit`.
    #[inline(always)]
    pub fn bits_within<P: Power>(self, limit: u64, [mut p, mut q]: [&[P]; 2]) -> Option<u64> {
        let mut room = limit;
        if !VECTORS {
            return Some(limit - self.bin_by_bin(room, p, q)?);
        }
        while !p.is_empty() {
            // A short remainder joins the last tile.
            let length = if p.len() < TILE * 3 / 2 {
                p.len()
            } else {
                TILE
            };
            let (p_tile, q_tile);
            ((p_tile, p), (q_tile, q)) = (p.split_at_checked(length)?, q.split_at_checked(length)?);
            room = match self.vector_sum(p_tile, q_tile) {
                Some(bits) => room.checked_sub(bits)?,
                None => self.bin_by_bin(room, p_tile, q_tile)?,
            };
        }
        Some(limit - room)
    }

    /// `room` less the terms.
    #[inline(always)]
    fn bin_by_bin<P: Power>(self, mut room: u64, p: &[P], q: &[P]) -> Option<u64> {
        for (p, q) in p.iter().zip(q).map(|(&p, &q)| (p.into(), q.into())) {
            if self.floor.is_some() || p != 0 && q != 0 {
                room = room.checked_sub(itakura_saito_term(self.log_ratio(p, q)))?;
            } else if p != q {
                return None;
            }
            keep_shape();
        }
        Some(room)
    }

    /// The sum of the terms, unless a ratio is about 2³⁰ or more. The loop has no branch.
    #[inline(always)]
    fn vector_sum<P: Power>(self, p: &[P], q: &[P]) -> Option<u64> {
        let (mut highs, mut lows, mut greatest) = (0, 0, 0);
        for (p, q) in p.iter().zip(q).map(|(&p, &q)| (p.into(), q.into())) {
            let t = match self.log_ratio(p, q) {
                t if self.floor.is_some() | (p.min(q) != 0) => t,
                _ if p == q => 0,
                _ => SPLIT_LIMIT,
            };
            let (high, low) = split_term(t.min(SPLIT_LIMIT - 1));
            (highs, lows, greatest) = (highs + high, lows + i64::from(low), greatest.max(t));
        }
        (greatest < SPLIT_LIMIT).then(|| (u64::from(highs) << 30).wrapping_add_signed(lows))
    }

    /// log₂(p/q). With no floor, it means nothing if either is 0.
    #[inline(always)]
    fn log_ratio(self, p: u32, q: u32) -> i32 {
        self.level(p, self.exponents[0]) - self.level(q, self.exponents[1])
    }

    #[inline(always)]
    fn level(self, power: u32, exponent: i32) -> i32 {
        match (log2(power) + exponent, self.floor) {
            (_, Some(floor)) if power == 0 => floor,
            (level, Some(floor)) => level.max(floor),
            (level, None) => level,
        }
    }
}
