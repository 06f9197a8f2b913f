//! Counts as they are, or with a pseudo-count.

use super::Fixed;
use super::kernel::{ONE, log2};
use crate::Result;

/// How a count becomes a weight. It is a type, so that [`Plain`] costs nothing.
pub trait Smoothing: Copy {
    /// Whether there is a pseudo-count.
    const SMOOTHS: bool;

    /// log₂ of the weight, which with a pseudo-count is in units of 2⁻²⁴.
    fn log2(self, count: u32) -> i32;
}

#[derive(Clone, Copy)]
pub struct Plain;

impl Smoothing for Plain {
    const SMOOTHS: bool = false;

    #[inline(always)]
    fn log2(self, count: u32) -> i32 {
        log2(count)
    }
}

/// The two parts of a pseudo-count, in words that vector code can take.
#[derive(Clone, Copy)]
pub struct PseudoCount {
    whole: u32,
    fraction: u32,
}

impl PseudoCount {
    /// `None` for 0.
    #[inline(always)]
    pub fn new(pseudo_count: Fixed) -> Result<Option<Self>> {
        if pseudo_count == Fixed::ZERO {
            return Ok(None);
        }
        let (bits, one) = (pseudo_count.parameter(1 << 16)?, Fixed::ONE.to_bits());
        let (whole, fraction) = ((bits / one) as u32, (bits % one) as u32);
        Ok(Some(Self { whole, fraction }))
    }
}

impl Smoothing for PseudoCount {
    const SMOOTHS: bool = true;

    #[inline(always)]
    fn log2(self, count: u32) -> i32 {
        let Self { whole, fraction } = self;
        // A weight of more than 32 bits keeps at least 23.
        let (leading, dropped) = match count.wrapping_add(whole) {
            _ if count >> 23 != 0 => (count.midpoint(whole), 25),
            sum if count >> 16 != 0 => (sum << 8 | fraction >> 16, 16),
            sum @ 0x100.. => (sum << 15 | fraction >> 9, 9),
            sum => (sum << 24 | fraction, 0),
        };
        log2(leading) + dropped * ONE
    }
}
