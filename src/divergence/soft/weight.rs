//! A weight as two integers.

use crate::math::Lanes;
use crate::math::soft::Soft;
use crate::math::soft::logarithm::{ln_mantissa, octaves};

/// `mantissa`/2²³ · 2^`exponent`. The mantissa has 24 bits, or is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Weight {
    pub mantissa: u32,
    pub exponent: i32,
}

impl Weight {
    /// Its exponent is below that of any other weight.
    pub const ZERO: Self = Self {
        mantissa: 0,
        exponent: -1000,
    };
    /// What is negative or not finite. Its exponent is above that of any weight.
    const INVALID: Self = Self {
        mantissa: 0,
        exponent: 1000,
    };

    #[inline(always)]
    pub fn new(x: f32) -> Self {
        match x.to_bits() >> 23 {
            field @ 1..0xff => Self {
                mantissa: 1 << 23 | x.to_bits() << 9 >> 9,
                exponent: field as i32 - 127,
            },
            _ => Self::unusual(x.to_bits()),
        }
    }

    #[cold]
    #[inline(never)]
    fn unusual(bits: u32) -> Self {
        match Soft::splat(f32::from_bits(bits)) {
            Soft::ZERO => Self::ZERO,
            subnormal if bits >> 23 == 0 => Self::truncated(subnormal),
            _ => Self::INVALID,
        }
    }

    /// The first 24 bits of a positive number.
    #[inline(always)]
    pub fn truncated(x: Soft) -> Self {
        Self {
            mantissa: x.mantissa() >> 7,
            exponent: x.exponent(),
        }
    }

    /// For a weight that is not empty.
    #[inline(always)]
    pub fn value(self) -> Soft {
        Soft::from_parts(1 << 30 | self.mantissa << 7, self.exponent)
    }

    /// Whether this is 0, or invalid.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.mantissa == 0
    }

    /// The logarithm, within [`LN_ERROR`](crate::math::soft::logarithm::LN_ERROR).
    #[inline(always)]
    pub fn ln(self) -> i64 {
        ln_mantissa(self.mantissa, 0) + octaves(self.exponent)
    }

    /// ln(`self`/`other`), within twice [`LN_ERROR`](crate::math::soft::logarithm::LN_ERROR).
    #[inline(always)]
    pub fn ln_over(self, other: Self) -> i64 {
        octaves(self.exponent - other.exponent) + ln_mantissa(self.mantissa, 0)
            - ln_mantissa(other.mantissa, 0)
    }
}
