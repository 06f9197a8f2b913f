//! The four operations, each within 2⁻²⁶, from 32-bit products alone.

use core::ops::{Add, Div, Mul, Sub};

use super::{Lanes, Soft, ZERO};

impl Soft {
    /// `mantissa` · 2^(`exponent` − 29), for any mantissa.
    #[inline(always)]
    pub(super) fn normalised(mut mantissa: i32, mut exponent: i32) -> Self {
        // The top bit of this marks the highest place that differs from the sign.
        let mut magnitude = (mantissa ^ mantissa >> 31) as u32;
        if magnitude >> 29 == 0 {
            if mantissa == 0 {
                return ZERO;
            }
            // A Cortex-M0 has no instruction that counts leading zeros.
            while magnitude >> 25 == 0 {
                (mantissa, exponent) = (mantissa << 4, exponent - 4);
                magnitude = (mantissa ^ mantissa >> 31) as u32;
            }
            while (mantissa ^ mantissa << 1) << 1 >= 0 {
                (mantissa, exponent) = (mantissa << 1, exponent - 1);
            }
        } else if magnitude >> 30 != 0 {
            (mantissa, exponent) = (mantissa >> 1, exponent + 1);
        }
        Self { mantissa, exponent }
    }

    /// The sum, where a mantissa may also be 2³⁰ or −2²⁹.
    #[inline(never)]
    fn sum(self, other: Self) -> Self {
        let (large, small) = if self.exponent < other.exponent {
            (other, self)
        } else {
            (self, other)
        };
        let shift = large.exponent - small.exponent;
        let small = if shift < 31 {
            small.mantissa >> shift
        } else {
            0
        };
        Self::normalised(large.mantissa + small, large.exponent)
    }
}

impl Add for Soft {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.sum(other)
    }
}

impl Sub for Soft {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.sum(Self {
            mantissa: -other.mantissa,
            ..other
        })
    }
}

impl Mul for Soft {
    type Output = Self;

    /// Three products of 15-bit halves.
    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let halves = |x: i32| (x >> 15, x & 0x7fff);
        let ((a, a_low), (b, b_low)) = (halves(self.mantissa), halves(other.mantissa));
        let product = a * b + ((a * b_low + a_low * b) >> 15);
        Self::normalised(product, self.exponent + other.exponent + 1)
    }
}

/// 2⁸ over the middle of each 64th of [1, 2), rounded.
const RECIPROCALS: [u8; 64] = {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 64 {
        table[i] = ((1_usize << 16) / (129 + 2 * i)).div_ceil(2) as u8;
        i += 1;
    }
    table
};

impl Div for Soft {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        if other.mantissa <= 0 {
            return self.over_negative(other);
        }
        self.over_positive(other)
    }
}

impl Soft {
    #[cold]
    fn over_negative(self, other: Self) -> Self {
        if other == ZERO {
            return Self::splat(f32::NAN);
        }
        (ZERO - self).over_positive(ZERO - other)
    }

    /// Long division in two digits of 14 bits, each estimated from a reciprocal.
    #[inline(never)]
    fn over_positive(self, other: Self) -> Self {
        // 2¹⁵ over the divisor: seven bits from the table, doubled by one Newton step.
        let guess = i32::from(RECIPROCALS[(other.mantissa >> 23) as usize % 64]);
        let reciprocal = (guess * (((2 << 23) - guess * (other.mantissa >> 14)) >> 2)) >> 14;

        let first = ((self.mantissa >> 15) * reciprocal) >> 15;
        // The true remainder is small, so the high bits that these products lose cancel.
        let remainder = (self.mantissa << 11).wrapping_sub(first.wrapping_mul(other.mantissa >> 3));
        let second = ((remainder >> 15) * reciprocal) >> 11;
        Self::normalised((first << 15) + second, self.exponent - other.exponent)
    }
}
